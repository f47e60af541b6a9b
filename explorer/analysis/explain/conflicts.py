"""Words a conflict of attributes by the source attributes and the flags that are behind it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from explorer.analysis.explain.refused_call import Compiled, listed, literal, named
from explorer.analysis.explain.source_spelling import Spelling
from explorer.inliners.cost_model.attribute_sources import (
    STRICT_FP_PRAGMA,
    AttributeSource,
    source_of,
)
from explorer.inliners.cost_model.reasons import Prospect, Reason
from explorer.model.attributes import key_of
from explorer.model.observed.attribute_conflicts import Conflict, Culprit, WideCall

_CPU_FLAG = r"-m(?:arch|cpu|tune)=.*"
_BLOCK_LIMIT = (
    "Mark {callee} {inline}, which exempts it, or raise `{llvm_option}-amdgpu-inline-max-bb`."
)
_NO_CALLER_FITS = "No caller can match that: move it from {callee} to a function further out."

_Clause = tuple[str, str]
"""A part of the cause, and its advice."""


@dataclass(frozen=True)
class Pair:
    """The two functions of a conflict."""

    caller: Compiled
    callee: Compiled
    words: Spelling
    triple: str = ""
    caller_is_version: bool = False

    @property
    def is_one_file(self) -> bool:
        """One compile of source made both, so no flag sets them apart."""
        return self.caller.unit is not None and self.caller.unit == self.callee.unit


def conflict_reason(conflict: Conflict, pair: Pair) -> Reason:
    clauses = list(dict.fromkeys(_clauses(conflict, pair)))
    advice = " ".join(dict.fromkeys(advice for _, advice in clauses))
    return Reason(", and ".join(cause for cause, _ in clauses), advice, Prospect.EDIT)


def wide_call_target(wide: WideCall, words: Spelling, triple: str) -> str:
    """The argument of the `target` attribute that gives the callee its caller's features."""
    return f"arch={wide.cpu}" if wide.cpu else words.features(",".join(wide.features), triple)


def _clauses(conflict: Conflict, pair: Pair) -> Iterator[_Clause]:
    if conflict.culprit is Culprit.BLOCK_LIMIT:
        yield conflict.cause, _BLOCK_LIMIT
    elif conflict.wide_call:
        yield _wide_call(conflict.wide_call, pair)
    elif conflict.culprit is Culprit.BODY:
        yield conflict.cause, "Give {callee} the same target attributes as {caller}."
    if conflict.missing_features:
        yield _features(conflict, pair)
    for outer, inner in conflict.differing:
        if source := source_of(key_of(outer or inner or "")):
            cause, advice = _attribute(source, pair, in_caller=bool(outer), in_callee=bool(inner))
            is_matchless = conflict.is_confirmed and not conflict.lifts
            yield cause, _NO_CALLER_FITS if is_matchless else advice
        else:
            alone = replace(conflict, missing_features=(), differing=((outer, inner),))
            flags = _by_flag(_CPU_FLAG, pair)
            cause = literal(alone.cause) + (f": {flags[0]}" if flags else "")
            yield cause, flags[1] if flags else "Compile both for the same target."


def _wide_call(wide: WideCall, pair: Pair) -> _Clause:
    target = literal(wide_call_target(wide, pair.words, pair.triple))
    inner = named(wide.callee) if wide.callee else "a function pointer"
    what = "a vector" if wide.has_vector else "a struct"
    cause = (
        f"{{callee}} passes {what} to or from {inner}, and only {{caller}} is compiled for "
        f"{target.removeprefix('arch=') or 'its target'}. Other features can change that call's "
        "ABI, and LLVM's check for this refuses any difference"
    )
    same = pair.words.target % target if target else "the target of {caller}"
    return (
        cause,
        f"Give {{callee}} {same} too, if it runs only where that exists, or mark it {{always}}.",
    )


def _features(conflict: Conflict, pair: Pair) -> _Clause:
    cause = literal(replace(conflict, differing=()).cause)
    leading = conflict.missing_features[: conflict.leading]
    by_name = "|".join(f"-m{re.escape(feature[1:])}" for feature in conflict.missing_features)
    if flags := _by_flag(f"{_CPU_FLAG}|{by_name}", pair):
        return f"{cause}: {flags[0]}", "Compile both files for the same features."
    spelled = pair.words.target % pair.words.features(",".join(leading), pair.triple)
    if pair.caller_is_version:
        return (
            cause,
            "{caller} has several versions, and only one for those features can inline it.",
        )
    if pair.words.marks_calls:  # clang heeds only one such attribute.
        spelled += ", or extend the `target` that it has"
    return cause, f"If {{caller}} runs only where that exists, give it {literal(spelled)}."


def _attribute(source: AttributeSource, pair: Pair, *, in_caller: bool, in_callee: bool) -> _Clause:
    if flags := _by_flag(source.flag_pattern, pair):
        return flags
    holder, other = ("{caller}", "{callee}") if in_caller else ("{callee}", "{caller}")
    written = source.written and f"`{source.written}`"
    if source.exemption:
        return _sanitizer(source, pair, holder, other)
    if (in_caller and in_callee) or "…" in written:  # One of its values may turn it off.
        what = " or ".join(filter(None, (written, source.flags)))
        return f"{{caller}} and {{callee}} differ in {what}", "Give both the same."
    if source.written == STRICT_FP_PRAGMA:
        by = written if pair.is_one_file else f"{written}, {source.flags}"
        return (
            f"only {holder} follows strict floating-point rules, as under {by}",
            f"Start the body of {other} with {written}, or compile it with `-ffp-model=strict`.",
        )
    if not written:
        cause = f"only {holder} is compiled with {source.flags}"
        return cause, "Compile both with that flag, or neither."
    if pair.is_one_file or not source.flags:
        return (
            f"only {holder} has {written}",
            f"Give it to {other} too, or remove it from {holder}.",
        )
    cause = f"only {holder} has {written}, or is compiled with {source.flags}"
    return cause, f"Do the same for {other}, or for neither."


def _sanitizer(source: AttributeSource, pair: Pair, checked: str, exempt: str) -> _Clause:
    if pair.words.language == "Rust":
        name = source.flags.strip("`").partition("=")[2]
        cause = f"the {name} sanitizer checks {checked}, and not {exempt}"
        return cause, f"Exempt {checked} too, or neither."
    exemption = f"`{source.exemption}`"
    if (
        "disable_sanitizer_instrumentation"
        in (pair.caller if exempt == "{caller}" else pair.callee).attributes
    ):
        how = "by `disable_sanitizer_instrumentation`"
    elif not (pair.caller.unit and pair.callee.unit):
        how = f"by {exemption} or by its file's flags"
    elif any("list=" in flag for flag in (*pair.caller.flags, *pair.callee.flags)):
        how = f"by {exemption} or by the ignore list"
    else:
        how = f"by {exemption}"
    cause = f"{exempt} is exempt from {source.flags} {how}, and {checked} is not"
    if checked == "{callee}":
        return (
            cause,
            f"Give {{callee}} {exemption} too, or mark it {{always}} to keep its other calls "
            "checked.",
        )
    return (
        cause,
        f"Probably leave it: inlined, its code would be checked. {exemption} "
        "on {caller} too would inline it, and leave both unchecked.",
    )


def _by_flag(pattern: str, pair: Pair) -> _Clause | None:
    """The difference in these flags between the two compiles, if both are known."""
    if not (pattern and pair.caller.unit and pair.callee.unit):
        return None
    sides = [
        (
            literal(side.unit or ""),
            [f"`{literal(f)}`" for f in side.flags if re.fullmatch(pattern, f)],
        )
        for side in (pair.callee, pair.caller)
    ]
    (file, flags), (other_file, other_flags) = sorted(sides, key=lambda side: not side[1])
    if set(flags) == set(other_flags):
        return None
    has = listed(flags, "and")
    if other_flags:
        cause = f"{file} is compiled with {has}, and {other_file} with {listed(other_flags, 'and')}"
        return cause, "Compile both files with the same flags."
    cause = f"{file} is compiled with {has}, and {other_file} is not"
    return cause, f"Compile {other_file} with {has} too, or {file} without."
