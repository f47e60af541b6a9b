"""Words a decision's summary, and what might change it, in the language of the user's code."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.analysis.evidence import FunctionFacts
from explorer.analysis.library import is_prebuilt
from explorer.analysis.names import name_of, short
from explorer.inliners.cost_model.reasons import BY_REMARK, NO_DEFINITION, PREBUILT, REASONS
from explorer.model.records import Decision, Inliner, Origin, Rule, ThresholdStep

# No body costs this little unless it got the credit for the last call to a static function.
_SURELY_LAST_CALL = -5000


@dataclass(frozen=True)
class _Spelling:
    inline: str
    always: str
    never: str
    cold: str


_C = _Spelling("`inline`", "`always_inline`", "`noinline`", "`cold`")
_RUST = _Spelling("`#[inline]`", "`#[inline(always)]`", "`#[inline(never)]`", "`#[cold]`")


@dataclass(frozen=True)
class Words:
    summary: str
    advice: str | None


def words_for(
    decision: Decision,
    steps: Sequence[ThresholdStep],
    callee: FunctionFacts | None,
    *,
    is_copy: bool,
) -> Words:
    """`is_copy` says that the caller got this call by inlining the function that holds it."""
    symbols = (decision.caller, decision.callee or "")
    spelling = _RUST if any(name_of(symbol).is_rust for symbol in symbols) else _C
    names = {"caller": short(decision.caller), "callee": short(decision.callee), **vars(spelling)}
    opening = _opening(decision) + (f" into {names['caller']}" if is_copy else "")
    if decision.cost is not None and decision.threshold is not None:
        summary = f"{opening}: {_numbers(decision, decision.cost, decision.threshold)}."
        advice = None if decision.inlined else _cost_advice(decision, steps, callee)
        return Words(summary, advice and advice.format_map(names))
    reason = decision.reason or BY_REMARK.get(decision.remark or "")
    if reason not in REASONS:
        said = f'LLVM says "{decision.reason}"' if decision.reason else "LLVM gives no reason"
        return Words(f"{opening}: {said} (remark {decision.remark}).", None)
    prebuilt = reason == NO_DEFINITION and is_prebuilt(decision.callee or "")
    known = PREBUILT if prebuilt else REASONS[reason]
    return Words(f"{opening}: {known.meaning.format_map(names)}.", known.advice.format_map(names))


def _opening(decision: Decision) -> str:
    if decision.origin == Origin.DERIVED:
        return "Not considered"
    if not decision.inlined:
        return "Not inlined"
    return (
        "Inlined by the profile loader" if decision.inliner == Inliner.SAMPLE_LOADER else "Inlined"
    )


def _numbers(decision: Decision, cost: int, threshold: int) -> str:
    if decision.cost_exact is False:
        return (
            f"it costs at least {cost}. The count looks cut off, so the true cost may be far "
            f"higher, and the true threshold lower than {threshold}"
        )
    if decision.cost_exact is None:
        return (
            f"it costs at least {cost}, against a threshold of {threshold}. The count may be "
            "cut off, and the true cost far higher"
        )
    if not decision.inlined:
        return f"it costs {cost}, and must cost less than {threshold}"
    if cost < _SURELY_LAST_CALL:
        return (
            f"it costs {cost}, below the threshold of {threshold}. So low a cost points to the "
            "credit for the last call to a static function"
        )
    return f"it costs {cost}, below the threshold of {threshold}"


def _cost_advice(
    decision: Decision, steps: Sequence[ThresholdStep], callee: FunctionFacts | None
) -> str:
    """Names the rules that hold the threshold down. Nothing here was tried on the compiler."""
    if not decision.cost_exact:
        return (
            "Get the true figures first: give the source or IR, or compile with "
            "-mllvm -inline-cost-full."
        )
    rules = {step.rule for step in steps}
    options = []
    if Rule.ATTRIBUTE in rules:
        options.append('Raise or remove the "function-inline-threshold" attribute.')
    elif Rule.UNREACHABLE in rules:
        options.append("Probably leave it: this path ends in a throw, an abort or an exit.")
    elif Rule.MINSIZE in rules:
        options.append("{caller} is built for least size: drop `minsize` or -Oz if speed matters.")
    elif Rule.COLD_CALLEE in rules:
        options.append("If {callee} runs often, drop its {cold} attribute, or renew the profile.")
    elif Rule.COLD_SITE in rules:
        options.append("If the call runs often, mark its branch as likely, or use a profile.")
    else:
        if Rule.HINT not in rules and not (callee and "inlinehint" in (callee.attributes or ())):
            options.append("An {inline} hint on {callee} can raise the threshold.")
        if callee and callee.linkage == "external":
            options.append("If this is its only call, making it `static` earns a large credit.")
        options.append("Moving its rare paths to another function lowers the cost.")
    return " ".join((*options, "{always} overrides the cost."))
