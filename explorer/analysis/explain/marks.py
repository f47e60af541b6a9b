"""Words the verdicts that an attribute or a linkage forces, by the one that this code has."""

from explorer.analysis.explain.refused_call import RefusedCall, literal, named
from explorer.inliners.cost_model.reasons import MARKED_BY_INLINER, REASONS, Prospect, Reason
from explorer.model.attributes import key_of
from explorer.model.levels import Level

_REPLACEABLE = ("weak", "linkonce", "extern_weak", "common")
_NO_INLINE_FLAGS = ("-fno-inline", "-fno-inline-functions", "-finline-hint-functions")
_COROUTINE = ("presplitcoroutine", "coroutine.presplit")
_SKIPPED = "{callee} is marked {always}, but "


def interposable_reason(refused: RefusedCall) -> Reason | None:
    linkage = refused.callee and refused.callee.linkage
    if linkage is None:
        return None
    if linkage in _REPLACEABLE:
        meaning = "another definition may replace {callee} in the link, since it is `weak`"
        return Reason(meaning, "Remove `weak` from {callee}.", Prospect.EDIT)
    return Reason(
        "another definition may replace {callee} when the library is loaded, as "
        "`-fsemantic-interposition` allows",
        "Give {callee} hidden visibility, or drop that flag.",
        Prospect.EDIT,
    )


def noinline_reason(refused: RefusedCall) -> Reason | None:
    attributes, flags = refused.callee_attributes, refused.compiled(refused.decision.callee).flags
    if (refused.decision.callee or "").startswith("__clang_"):
        return Reason("clang writes {callee}, and marks it {never}", "Leave it.", Prospect.NONE)
    if "optnone" in attributes and refused.words.language != "Rust":
        return _unoptimised("{callee}", refused, refused.decision.callee)
    if flag := next((flag for flag in reversed(flags) if flag in _NO_INLINE_FLAGS), None):
        meaning = f"{{callee}} is compiled with `{flag}`, which marks functions {{never}}"
        return Reason(
            meaning, f"Build without `{flag}`, or mark {{callee}} {{always}}.", Prospect.EDIT
        )
    if flags or refused.words.language == "Rust" or refused.compiled(refused.decision.callee).unit:
        advice = "Remove {never} from {callee}, unless it is there to save code or stack."
        return Reason("{callee} is marked {never}", advice, Prospect.EDIT)
    return None


def optnone_reason(refused: RefusedCall) -> Reason | None:
    return _unoptimised("{caller}", refused, refused.decision.caller)


def noinline_call_reason(refused: RefusedCall) -> Reason | None:
    is_marked = refused.call is None or "noinline" in refused.call.attributes
    return None if is_marked else MARKED_BY_INLINER


def forced_reason(refused: RefusedCall) -> Reason | None:
    if refused.callee is None or refused.callee.attributes is None:
        return None
    if "alwaysinline" in refused.callee_attributes:
        meaning = "{callee} is marked {always}, so no cost was counted"
        return Reason(meaning, "To let the cost decide, remove that mark.", Prospect.NONE)
    if refused.words.marks_calls and refused.call and "alwaysinline" in refused.call.attributes:
        return Reason(
            f"`flatten` on {named(refused.function)}, or `[[clang::always_inline]]` on the "
            "statement, forces this call, so no cost was counted",
            "To let the cost decide, remove that mark.",
            Prospect.NONE,
        )
    return None


def unoptimised_reason(refused: RefusedCall) -> Reason | None:
    """Why a call at -O0 is left although it is forced. The always-inliner skips those silently."""
    attributes, callee = refused.callee_attributes, refused.decision.callee or ""
    on_call = refused.call.attributes if refused.call else ()
    if "alwaysinline" not in (*attributes, *on_call):
        return None
    marked = _SKIPPED if "alwaysinline" in attributes else "this call is forced, but "
    if any(key_of(attribute) in _COROUTINE for attribute in attributes):
        return Reason(
            marked + "a coroutine cannot be inlined before it is split into its parts, and at -O0 "
            "no inliner runs after that",
            "Build with `-O1` or more: its starting part is then inlined.",
            Prospect.EDIT,
        )
    if "noinline" in on_call:
        return REASONS["noinline call site attribute"]
    if not (refused.callee and refused.callee.defined):
        return Reason(
            marked + "its body is not in this unit", "Define it in a header.", Prospect.REWORK
        )
    called = refused.facts.callees(refused.unit.name, callee)
    if callee in called:
        entry = REASONS["recursive"]
    elif any(own.startswith("llvm.va_start") for own in called):
        entry = REASONS["varargs"]
    else:
        meaning = "LLVM cannot copy its body, and at -O0 does not say why"
        entry = Reason(meaning, "Open it with `-O2` to get the reason.", Prospect.REWORK)
    return Reason(f"forcing does not help: {entry.meaning}", entry.advice, entry.prospect)


def noduplicate_reason(refused: RefusedCall) -> Reason | None:
    if refused.callee and refused.callee.linkage in ("internal", "private"):
        advice = "Only a function's last call is exempt: call {callee} from one place."
        return Reason(REASONS["noduplicate"].meaning, advice, Prospect.REWORK)
    return None


def _unoptimised(role: str, refused: RefusedCall, symbol: str | None) -> Reason | None:
    home = refused.compiled(symbol).unit
    if home is None:
        return None
    if refused.findings.units[home].level is Level.O0:
        meaning = f"{role} is in {literal(home)}, which is compiled at -O0"
        return Reason(meaning, "Compile that file with `-O2`.", Prospect.EDIT)
    meaning = f"{role} has `optnone`, or stands after `#pragma clang optimize off`"
    return Reason(meaning, "Remove that, if you are not debugging it.", Prospect.EDIT)
