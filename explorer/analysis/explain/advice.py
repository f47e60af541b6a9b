"""Words a decision's summary, and what might change it, in the language of the user's code."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from explorer.analysis.explain.ir_facts import CallFacts, FunctionFacts
from explorer.analysis.explain.refused_call import in_source
from explorer.analysis.explain.source_spelling import spelling_for
from explorer.analysis.names.symbols import name_of, short
from explorer.inliners.cost_model.reasons import (
    BY_REMARK,
    REASONS,
    Reason,
)
from explorer.inliners.mlir.wording import mlir_words
from explorer.inliners.nvcc import nvcc_words
from explorer.inliners.sample_loader.reasons import CAUSES
from explorer.model.observed.attribute_conflicts import is_conflict
from explorer.model.records import Decision, Inliner, Origin, Rule, ThresholdStep
from explorer.model.thresholds.inline_params import SURELY_LAST_CALL

_BEYOND_FLATTEN = (
    " {outer} forces {inner} in, as `flatten` does, but in this clang that reaches one level only, "
    "and not the calls in {inner}."
)
_FLATTEN_TOO = "Put `flatten` on {inner} too."
_BY_INLINER: dict[str, str] = {
    Inliner.SAMPLE_LOADER: " by the profile loader",
    Inliner.PREINLINER: " by the preinliner",
}
_LEFT_FOR_LINK = (
    "The link judges it again, as a hot call. To see that verdict, link with "
    "`-fsave-optimization-record`, and open the files that it writes."
)
_MAY_BE_LEFT_FOR_LINK = (
    "If this is an LTO compile with a sample profile, the call may instead be hot, and left for "
    "the link."
)
_MAY_BE_UNREACHABLE = (
    "If a throw, an abort or an exit follows the call, that is the cause instead, and the link "
    "refuses it too."
)
_CAPPED = {
    Rule.ATTRIBUTE: 'Raise or remove the "function-inline-threshold" attribute.',
    Rule.UNREACHABLE: "Probably leave it: this path ends in a throw, an abort or an exit.",
    Rule.MINSIZE: "{caller} is built for least size: drop {least_size} if speed matters.",
    Rule.COLD_CALLEE: "If {callee} runs often, drop its {cold} attribute, or renew the profile.",
    Rule.COLD_SITE: "If the call runs often, mark its branch as likely, or profile such a run.",
}
_COLD_UNMARKED = (
    "{callee} has no {cold} attribute: the profile finds it cold, or all its paths make a cold "
    "call."
)


@dataclass(frozen=True)
class Circumstances:
    """What the wording needs to know besides the decision itself."""

    is_copy: bool = False
    """The caller got this call by inlining the function that holds it."""
    threshold_with_hint: int | None = None
    callee: FunctionFacts | None = None
    call: CallFacts | None = None
    context: str | None = None
    note: str | None = None
    particular: Reason | None = None
    """The reason as it holds for this call, if more is known than LLVM said."""
    flattening: tuple[str, str] | None = None
    """A function that forces its calls, and its callee, beyond which this call lies."""
    other_rules: frozenset[Rule] = frozenset()
    """The rules of the less likely derivations that give the same threshold."""


@dataclass(frozen=True)
class Words:
    """A decision in words: its verdict, its cause as the rest of that sentence, and advice."""

    verdict: str
    cause: str
    advice: tuple[str, ...]


def words_for(decision: Decision, steps: Sequence[ThresholdStep], known: Circumstances) -> Words:
    if decision.inliner == Inliner.MLIR:
        shown = short(decision.caller), short(decision.callee)
        verdict, cause, step = mlir_words(decision, *shown, is_copy=known.is_copy)
        return Words(verdict, f"{cause}. {known.note or ''}".rstrip(), (step,) if step else ())
    if decision.inliner == Inliner.NVCC:
        verdict, cause, step = nvcc_words(decision, in_source(decision.callee))
        return Words(verdict, cause, (step,) if step else ())
    spelling = spelling_for(decision)
    names = {"caller": in_source(decision.caller), "callee": in_source(decision.callee)}
    names |= vars(spelling)
    opening = _opening(decision) + (f" into {names['caller']}" if known.is_copy else "")
    opening += _BY_INLINER.get(decision.inliner, "")
    note = f" {known.note}" if known.note else ""
    reason = decision.reason or BY_REMARK.get(decision.remark or "") or ""
    is_derived = decision.origin == Origin.DERIVED and decision.inliner != Inliner.COST_MODEL
    entry = (CAUSES.get(reason) if is_derived else None) or REASONS.get(reason)
    entry = known.particular or entry
    advice: Iterable[str] = (entry.advice,) if entry else ()
    if decision.cost is not None and decision.threshold is not None:
        meaning = _numbers(decision, decision.cost, decision.threshold)
        if not decision.inlined and any(step.rule is Rule.HOT_BEFORE_LINK for step in steps):
            has_twin = Rule.UNREACHABLE in known.other_rules
            meaning += (
                f". The call is {'probably ' * has_twin}left for the link, as hot calls are in an "
                "LTO compile with a sample profile"
            )
            advice = (_LEFT_FOR_LINK, _MAY_BE_UNREACHABLE) if has_twin else (_LEFT_FOR_LINK,)
        elif not is_derived:
            advice = () if decision.inlined else _cost_advice(decision, steps, known)
            if known.flattening:
                outer, inner = names["outer"], names["inner"] = tuple(map(short, known.flattening))
                note += _BEYOND_FLATTEN.format(outer=outer, inner=inner)
                advice = (_FLATTEN_TOO, *advice)
    elif is_conflict(reason) and known.note:
        meaning = known.particular.meaning.format_map(names) if known.particular else known.note
        note = ""
    elif entry:
        meaning = entry.meaning.format_map(names)
    else:
        said = f'LLVM says "{decision.reason}"' if decision.reason else "LLVM gives no reason"
        meaning = f"{said} (remark {decision.remark})"
    return Words(opening, f"{meaning}.{note}", tuple(text.format_map(names) for text in advice))


def _opening(decision: Decision) -> str:
    if decision.origin == Origin.DERIVED and decision.inliner == Inliner.COST_MODEL:
        return "Not considered"
    return "Inlined" if decision.inlined else "Not inlined"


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
    if cost < SURELY_LAST_CALL:
        return (
            f"it costs {cost}, below the threshold of {threshold}. So low a cost points to the "
            "credit for the last call to a static function"
        )
    return f"it costs {cost}, below the threshold of {threshold}"


def _cost_advice(
    decision: Decision, steps: Sequence[ThresholdStep], known: Circumstances
) -> Iterator[str]:
    """Names the rules that hold the threshold down. Nothing here was tried on the compiler."""
    if not decision.cost_exact:
        yield (
            "Get the true figures first: give the source or IR, or compile with "
            "`{llvm_option}-inline-cost-full`."
        )
        return
    rules = {step.rule for step in steps}
    is_external = known.callee is not None and known.callee.linkage == "external"
    if Rule.COLD_SITE in rules and known.call and known.call.cold:
        yield "Probably leave it: this path is taken only on an exception or a fatal error."
    elif capping := next((text for rule, text in _CAPPED.items() if rule in rules), None):
        is_marked = known.callee is None or "cold" in (known.callee.attributes or ["cold"])
        is_by_code = capping == _CAPPED[Rule.COLD_CALLEE] and not is_marked
        yield _COLD_UNMARKED if is_by_code else capping
        if Rule.UNREACHABLE in rules and Rule.HOT_BEFORE_LINK in known.other_rules:
            yield _MAY_BE_LEFT_FOR_LINK
    else:
        hinted = known.threshold_with_hint
        has_hint = known.callee is not None and "inlinehint" in (known.callee.attributes or ())
        if hinted is not None and not has_hint and (decision.cost or 0) < hinted:
            proviso = "{if_shared}" if is_external else ""
            yield f"Mark {{callee}} {{inline}}{proviso}: that raises the threshold to {hinted}."
        if (
            is_external
            and known.callee
            and known.callee.uses == 1
            and spelling_for(decision).private
        ):
            # A member cannot move alone, and a symbol does not tell a class from a namespace.
            has_scope = len(name_of(decision.callee or "").path) > 1
            what = "{callee} or its class or namespace" if has_scope else "{callee}"
            how = "move that whole into an unnamed namespace" if has_scope else "{private}"
            yield f"If no other file uses {what}, {how}: its only call earns a large credit."
        yield "Move the rare paths of {callee} to another function."
    yield "As a last resort, {always} overrides the cost."
