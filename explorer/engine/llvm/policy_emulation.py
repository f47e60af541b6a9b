"""Makes LLVM scale thresholds by a policy, for which it has no option.

Each of its thresholds is set so that the target's own multiplier gives the policy's number. Where
no whole number does, or a cap has no option, a first run shows each call's rule, and the
exact threshold is then put on the call.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from explorer.engine.llvm.calls.matching import Matching
from explorer.ir.module import Module
from explorer.model.levels import Level
from explorer.model.records import Inliner
from explorer.model.settings import TargetScale, Unit
from explorer.model.thresholds.inline_params import (
    SINGLE_BLOCK_PERCENT,
    option_values,
    under_policy,
)
from explorer.model.thresholds.policies import Policy

_PRIVATE_ARRAY = 4000
_STEPS = (0, 1, -1, 2, -2, 3, -3)


@dataclass(frozen=True)
class Emulation:
    options: tuple[str, ...]
    exact: Mapping[int, int]
    """For each threshold that those options can give, the policy's own."""
    has_exact_options: bool

    def may_need_pins(self, module: Module) -> bool:
        sized = ({"optsize", "minsize"} & set(f.attributes) for f in module.functions.values())
        return not self.has_exact_options or any(sized)

    def pins(self, matching: Matching) -> dict[int, int]:
        """The policy's threshold for each call whose copies fell under one rule and missed it."""
        seen = defaultdict(set)
        for remark, call in zip(matching.remarks, matching.indices, strict=True):
            if remark.inliner is Inliner.COST_MODEL and remark.threshold is not None:
                seen[call].add(remark.threshold)
        single = ((call, min(own)) for call, own in seen.items() if len(own) == 1)
        return {c: self.exact[t] for c, t in single if c is not None and self.exact.get(t, t) != t}

    def count_inexact(self, thresholds: Sequence[int]) -> int:
        wanted = set(self.exact.values())
        return sum(t not in wanted and self.exact.get(t, t) != t for t in thresholds)


def emulation(unit: Unit, policy: Policy, scale: TargetScale) -> Emulation:
    given = option_values(unit.llvm_options)
    numbers, multiplier = under_policy(unit, policy), scale.multiplier
    has_own_base = "inline-threshold" in given or unit.level in (Level.O3, Level.OS, Level.OZ)
    knobs = {
        "inline-threshold" if has_own_base else "inlinedefault-threshold": numbers.base,
        "inlinehint-threshold": numbers.hint,
        "inline-cold-callsite-threshold": numbers.cold_site,
        "inlinecold-threshold": numbers.cold_callee,
        "hot-callsite-threshold": numbers.hot_site,
        "locally-hot-callsite-threshold": numbers.locally_hot_site,
    }
    wanted = {name: policy.of(value) for name, value in knobs.items() if value is not None}
    extras = [0]
    if (unit.target or "").startswith("amdgcn"):
        extras.append(given.get("amdgpu-inline-arg-alloca-cost", _PRIVATE_ARRAY))

    def outcomes(value: int, own: int) -> Iterator[tuple[int, int]]:
        for extra in extras:
            both = (value + extra) * multiplier, own + extra * policy.multiplier
            yield from zip(*(_with_bonuses(start, scale) for start in both), strict=True)

    exact, options = {0: 0}, []
    for cap in () if has_own_base else (numbers.optsize, numbers.minsize):
        exact = dict(outcomes(cap, policy.of(cap))) | exact if cap is not None else exact
    for name, own in sorted(wanted.items(), key=lambda item: item[1] % multiplier != 0):
        # A number must tell its rule, and 220 with a bonus is 330 without one.
        near = (own // multiplier + step for step in (_STEPS if own % multiplier else [0]))
        free = (
            v for v in near if v >= 0 and all(exact.get(a, b) == b for a, b in outcomes(v, own))
        )
        value = next(free, own // multiplier)
        exact |= {a: b for a, b in outcomes(value, own) if a not in exact or own % multiplier == 0}
        options.append(f"-{name}={value}")
    return Emulation(tuple(options), exact, has_exact_options=multiplier == 1)


def _with_bonuses(threshold: int, scale: TargetScale) -> Iterator[int]:
    single = threshold * SINGLE_BLOCK_PERCENT // 100
    vector = threshold * scale.vector_bonus_percent // 100
    return (threshold + a + b for b, a in product((0, vector - vector // 2, vector), (0, single)))
