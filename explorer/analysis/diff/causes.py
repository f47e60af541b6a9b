"""Compares two decisions on one call, and names what changed: cost, threshold or attributes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from explorer.analysis.explain.ir_facts import CallFacts, FunctionFacts
from explorer.analysis.names.symbols import short
from explorer.inliners.mlir.reasons import Cause as MlirCause
from explorer.ir.records import LOCAL_LINKAGES
from explorer.model.flip_causes import CauseKind, FlipCause
from explorer.model.observed.mlir_inliner import ALWAYS, NEVER
from explorer.model.records import Basis, Explanation, Inliner, Rule, ThresholdStep
from explorer.model.thresholds.inline_params import LAST_CALL_CREDITS

_OF_RULE = {
    Rule.HINT: ("callee", "inlinehint"),
    Rule.COLD_CALLEE: ("callee", "cold"),
    Rule.OPTSIZE: ("caller", "optsize"),
    Rule.MINSIZE: ("caller", "minsize"),
}
# These settle a verdict without a count.
_DECISIVE = (
    *((holder, name) for holder in ("callee", "call") for name in ("noinline", "alwaysinline")),
    *((holder, "optnone") for holder in ("callee", "caller")),
)
_BY_LIMIT = (MlirCause.ALWAYS, MlirCause.NEVER)
_LIMITS: dict[int | None, str] = {ALWAYS: f"{ALWAYS} (always)", NEVER: f"{NEVER} (never)"}
_BONUSES = (Rule.SINGLE_BLOCK, Rule.VECTOR)
_CAPS = (Rule.MINSIZE, Rule.COLD_SITE, Rule.COLD_CALLEE, Rule.UNREACHABLE)
_SETTERS = (Rule.UNREACHABLE, Rule.HOT_BEFORE_LINK, Rule.ATTRIBUTE, Rule.UNEXPLAINED)


@dataclass(frozen=True)
class Judged:
    """One build's decision, with what its IR showed. Remarks show no attributes."""

    decision: Explanation
    callee: FunctionFacts | None
    caller: FunctionFacts | None
    call: CallFacts | None

    def has(self, holder: str, attribute: str) -> bool | None:
        facts = {"callee": self.callee, "caller": self.caller, "call": self.call}[holder]
        return None if facts is None or facts.attributes is None else attribute in facts.attributes


def causes_of(was: Judged, now: Judged) -> tuple[FlipCause, ...]:
    """What worked towards the new verdict, the largest first. There is always one."""
    old, new = was.decision, now.decision
    if old.inlined != new.inlined and old.inliner == new.inliner:
        found = sorted(_of_figures(was, now), key=lambda c: -abs((c.after or 0) - (c.before or 0)))
        if found:
            rules = (rule for cause in found for rule in cause.rules if rule in _OF_RULE)
            return (*found, *_attributes(was, now, [_OF_RULE[rule] for rule in rules]))
    if changed := tuple(_attributes(was, now, _DECISIVE)):
        return changed
    text = f"it was {_in_a_clause(old)}. It is now {_in_a_clause(new)}"
    # Remarks tell of an attribute only in their reasons.
    is_attribute = any("attribute" in (own.reason or "") for own in (old, new))
    is_conflict = any("conflict" in (own.reason or "") for own in (old, new))
    return (
        FlipCause(CauseKind.ATTRIBUTE if is_attribute or is_conflict else CauseKind.OTHER, text),
    )


def _in_a_clause(decision: Explanation) -> str:
    return decision.summary[:1].lower() + decision.summary[1:].removesuffix(".")


def _of_figures(was: Judged, now: Judged) -> Iterator[FlipCause]:
    old, new = was.decision, now.decision
    counts_nothing = old.reason in _BY_LIMIT or new.reason in _BY_LIMIT
    if new.inliner == Inliner.MLIR and old.limit != new.limit and counts_nothing:
        start, end = (_LIMITS.get(own.limit, str(own.limit)) for own in (old, new))
        text = f"the threshold {'rose' if new.inlined else 'fell'} from {start} to {end}"
        yield FlipCause(CauseKind.THRESHOLD, text, old.limit, new.limit, (Rule.BASE,))
        return
    if old.cost is None or new.cost is None or old.threshold is None or new.threshold is None:
        return
    against = -1 if new.inlined else 1
    if (new.cost - old.cost) * against > 0:
        name = "size ratio" if new.inliner == Inliner.MLIR else "cost"
        start, end = (f"{'' if own.cost_exact else 'at least '}{own.cost}" for own in (old, new))
        text = f"the {name} {'fell' if new.inlined else 'grew'} from {start} to {end}"
        yield FlipCause(CauseKind.COST, text + _last_call(was, now), old.cost, new.cost)
    if (old.threshold - new.threshold) * against > 0:
        rules = dict(_rules(old.threshold_steps, new.threshold_steps, rose=new.inlined))
        text = f"the threshold {'rose' if new.inlined else 'fell'}"
        text += f" from {old.threshold} to {new.threshold}"
        # A count that stopped early leaves bonuses in its threshold.
        is_sure = old.cost_exact and new.cost_exact
        rules = {rule: words for rule, words in rules.items() if is_sure or rule not in _BONUSES}
        text += f" ({'; '.join(rules.values())})" if rules else ""
        yield FlipCause(CauseKind.THRESHOLD, text, old.threshold, new.threshold, tuple(rules))


def _last_call(was: Judged, now: Judged) -> str:
    """What the IR shows of the credit for the last call to a static function, if that moved."""
    old, new = was.callee, now.callee
    moved = (now.decision.cost or 0) - (was.decision.cost or 0)
    if 2 * abs(moved) < min(LAST_CALL_CREDITS) or not (old and new and old.linkage and new.linkage):
        return ""
    name = short(now.decision.callee)
    credit = "only the last call to a static function gets a large credit"
    if (old.linkage in LOCAL_LINKAGES) != (is_local := new.linkage in LOCAL_LINKAGES):
        return f" ({name} is {'now' if is_local else 'no longer'} static, and {credit})"
    if is_local and ((new.uses or 0) - (old.uses or 0)) * moved > 0:
        return f" (the uses of {name} went from {old.uses} to {new.uses}, and {credit})"
    return ""


def _rules(
    old: tuple[ThresholdStep, ...], new: tuple[ThresholdStep, ...], *, rose: bool
) -> Iterator[tuple[Rule, str]]:
    """The rules that make one derivation end lower than the other, each with its words."""
    lower, higher = (old, new) if rose else (new, old)
    of_lower, of_higher = ("no longer", "now") if rose else ("now", "no longer")
    low, high = _effects(lower), _effects(higher)
    extra = [step for step in lower if step.rule not in high]
    lowering = [step for step in extra if low[step.rule] < 0 or step.rule in _CAPS]
    if setter := next((step for step in lowering if step.rule in _SETTERS), None):
        yield setter.rule, _words(of_lower, setter)
        return
    for was, now in zip(old, new, strict=False):
        if was.rule == now.rule and was.value != now.value and (now.value > was.value) == rose:
            yield now.rule, f"{now.text}: {now.value}, in place of {was.value}"
        if (was.rule, was.value) != (now.rule, now.value):
            break
    yield from ((step.rule, _words(of_lower, step)) for step in lowering)
    is_capped = any(step.rule in _CAPS for step in lowering)
    for step in higher:
        if step.rule not in low and high[step.rule] > 0 and not is_capped:
            yield step.rule, _words(of_higher, step)


def _effects(steps: tuple[ThresholdStep, ...]) -> dict[Rule, int]:
    """By how much each rule moved the threshold."""
    values = (0, *(step.value for step in steps))
    return {step.rule: step.value - start for step, start in zip(steps, values, strict=False)}


def _words(when: str, step: ThresholdStep) -> str:
    return f"{when}{', inferred' if step.basis is Basis.INFERRED else ''}: {step.text}"


def _attributes(was: Judged, now: Judged, wanted: Iterable[tuple[str, str]]) -> Iterator[FlipCause]:
    names = {"callee": short(now.decision.callee), "caller": short(now.decision.caller)}
    for holder, attribute in wanted:
        had, has = was.has(holder, attribute), now.has(holder, attribute)
        helps = attribute in ("alwaysinline", "inlinehint")
        if None not in (had, has) and had != has and (has == helps) == now.decision.inlined:
            text = f"{names.get(holder, 'the call')} {'now has' if has else 'lost'} `{attribute}`"
            yield FlipCause(CauseKind.ATTRIBUTE, text, attributes=(attribute,))
