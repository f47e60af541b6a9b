"""Works a threshold's derivation backwards: which option, at what value, gives another verdict."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from explorer.model.records import Rule, ThresholdStep
from explorer.model.settings import TargetScale
from explorer.model.thresholds.inline_params import SINGLE_BLOCK_PERCENT

BASE = "threshold"
_REPLACING = {
    Rule.HOT_SITE: "hot-callsite-threshold",
    Rule.LOCALLY_HOT_SITE: "locally-hot-callsite-threshold",
}
_CAPPING = {
    Rule.COLD_SITE: "inline-cold-callsite-threshold",
    Rule.COLD_CALLEE: "inlinecold-threshold",
}
_RAISING = dict.fromkeys((Rule.HINT, Rule.HOT_CALLEE), "inlinehint-threshold")
_WITHOUT_OPTION = (
    *(Rule.UNREACHABLE, Rule.HOT_BEFORE_LINK, Rule.MINSIZE, Rule.OPTSIZE),
    *(Rule.ATTRIBUTE, Rule.UNEXPLAINED),
)
_SCALING = (Rule.TARGET_ADJUSTMENT, Rule.TARGET_MULTIPLIER, Rule.SINGLE_BLOCK, Rule.VECTOR)
_HIGHEST = 999_999


def change_for(knob: str, value: int) -> str:
    return f"threshold={value}" if knob == BASE else f"flag=-{knob}={value}"


def to_inline(cost: int, steps: Sequence[ThresholdStep], scale: TargetScale) -> dict[str, int]:
    """The lowest option values that inline this cost. Empty if no option reaches its threshold."""
    chosen = _before_scaling(steps)
    if not chosen:
        return {}
    value, last = _lowest_value_that_inlines(cost, steps, scale), chosen[-1]
    if last.rule in _CAPPING:
        return {_CAPPING[last.rule]: value} | ({BASE: value} if chosen[-2].value < value else {})
    return {_REPLACING.get(last.rule, BASE): value}


def to_refuse(cost: int, steps: Sequence[ThresholdStep], scale: TargetScale) -> dict[str, int]:
    """The highest option values that refuse this cost."""
    chosen = _before_scaling(steps)
    if not chosen or (value := _lowest_value_that_inlines(cost, steps, scale) - 1) < 0:
        return {}
    rule = chosen[-1].rule
    also_base = {BASE: value} if rule in _RAISING and chosen[0].value > value else {}
    return {(_REPLACING | _CAPPING | _RAISING).get(rule, BASE): value} | also_base


def _before_scaling(steps: Sequence[ThresholdStep]) -> list[ThresholdStep]:
    if not steps or steps[0].rule is not Rule.BASE:
        return []
    chosen = [step for step in steps if step.rule not in _SCALING]
    return [] if any(step.rule in _WITHOUT_OPTION for step in chosen) else chosen


def _lowest_value_that_inlines(
    cost: int, steps: Sequence[ThresholdStep], scale: TargetScale
) -> int:
    gains = {b.rule: b.value - a.value for a, b in pairwise(steps)}
    bonuses = gains.get(Rule.SINGLE_BLOCK, 0) + gains.get(Rule.VECTOR, 0)
    whole_vector = (steps[-1].value - bonuses) * scale.vector_bonus_percent // 100

    def threshold(value: int) -> int:
        scaled = (value + gains.get(Rule.TARGET_ADJUSTMENT, 0)) * scale.multiplier
        single = scaled * SINGLE_BLOCK_PERCENT // 100 if Rule.SINGLE_BLOCK in gains else 0
        vector = scaled * scale.vector_bonus_percent // 100 if Rule.VECTOR in gains else 0
        withdrawn = 0 if gains.get(Rule.VECTOR) == whole_vector else vector // 2
        return scaled + single + vector - withdrawn

    return bisect_right(range(_HIGHEST), cost, key=threshold)
