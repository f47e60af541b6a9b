"""The marks, figures and phrases that every view uses for a call."""

import re
from collections.abc import Iterable

from explorer.analysis.names.symbols import short
from explorer.analysis.sites.frequency import COLD, LOOP_FACTOR
from explorer.inliners.mlir.reasons import Cause as MlirCause
from explorer.model.changes import KINDS, Change, EditFunction
from explorer.model.observed.sample_loader import Cause
from explorer.model.records import Decision, Site, Unjudged, Verdict
from explorer.model.text import counted
from explorer.views.document import Line, Span, Tone, line

MARKS = {
    Verdict.INLINED: Span("✓", Tone.INLINED),
    Verdict.PARTLY: Span("◐", Tone.PARTLY),
    Verdict.NOT_INLINED: Span("✗", Tone.REFUSED),
    Verdict.NOT_CONSIDERED: Span("○", Tone.MUTED),
}
VERDICT_WORDS = {
    Verdict.INLINED: "inlined",
    Verdict.PARTLY: "partly inlined",
    Verdict.NOT_INLINED: "not inlined",
    Verdict.NOT_CONSIDERED: "not considered",
}
BAR_WIDTH = 9

SHORT_REASONS = {
    "always inline attribute": "always",
    "definition unavailable": "no definition",
    "noinline function attribute": "noinline",
    "noinline call site attribute": "noinline call",
    Unjudged.INDIRECT: "indirect",
    Unjudged.NOT_COMPILED: "profile only",
    Unjudged.RULED_OUT: "ruled out",
    Unjudged.BY_RUNTIME: "by runtime",
    "conflicting attributes": "conflict",
    "conflicting target features": "conflict",
    Cause.NO_CONTEXT: "no context",
    Cause.BUDGET: "budget spent",
    Cause.COLD_TARGET: "cold target",
    Cause.MARKED: "marked",
    Cause.NOT_MARKED: "not marked",
    MlirCause.ALWAYS: "always",
    MlirCause.NEVER: "never",
}


def verdict_of(decision: Decision) -> Verdict:
    return Verdict.INLINED if decision.inlined else Verdict.NOT_INLINED


def call_line(verdict: Verdict, caller: str, call: Site | Decision) -> Line:
    callee = "(asm)" if call.reason == Unjudged.ASSEMBLY else short(call.callee)
    names = (Span(f" {short(caller)}"), Span(" → ", Tone.MUTED), Span(callee, Tone.STRONG))
    return (MARKS[verdict], *names)


def file_name(path: str) -> str:
    return re.split(r"[\\/]", path)[-1]


def place(call: Site | Decision) -> str:
    """Returns `file.c:15:37`, with `#2` for the second of two calls at one place."""
    parts = (call.file and file_name(call.file), call.line, call.line and call.column)
    text = ":".join(str(part) for part in parts if part)
    if isinstance(call, Site) and call.ordinal:
        return f"{text} #{call.ordinal + 1}".lstrip()
    return text


def line_number(site: Site, *, has_twin: bool) -> str:
    """Returns `72`, or `72:31` where the line alone does not tell two calls apart."""
    number = str(site.line or "")
    if has_twin and site.line and site.column:
        number += f":{site.column}"
    return f"{number} #{site.ordinal + 1}".lstrip() if site.ordinal else number


def outcome_text(
    cost: int | None, threshold: int | None, cost_exact: bool | None, reason: str | None
) -> str:
    """Returns `cost/threshold`, or the reason. A cut-off cost stands alone, as no near miss."""
    if cost is None:
        return SHORT_REASONS.get(reason or "", reason or "")
    if cost_exact:
        return f"{cost}/{threshold}"
    return f"≥{cost} cut off{'?' if cost_exact is None else ''}"


def outcome(call: Site | Decision, reason: str | None) -> Line:
    text = outcome_text(call.cost, call.threshold, call.cost_exact, reason)
    return line(text, Tone.MUTED if call.cost is None else Tone.PLAIN)


def marked_outcome(site: Site) -> Line:
    """Returns a site's verdict with its figures, as in `✗ 265/225`."""
    return (MARKS[Verdict(site.verdict)], Span(" "), *outcome(site, site.reason))


def changes_text(changes: Iterable[Change | str]) -> str:
    """Spells changes to be read: a mangled name becomes `vector::resize(…)`, one of that name."""

    def readable(text: str) -> str:
        key, _, value = text.partition("=")
        function, _, detail = value.rpartition(":")
        is_of_function = issubclass(KINDS.get(key, Change), EditFunction)
        if not is_of_function or short(function) == function:
            return text
        return f"{key}={short(function)}(…):{detail}"

    return " ".join(readable(str(change)) for change in changes)


def bar(call: Site | Decision) -> Line:
    """Returns a bar for the cost with a tick at the threshold; none for a mere lower bound."""
    if call.cost is None or call.threshold is None or not call.cost_exact:
        return ()
    cost, threshold = max(call.cost, 0), max(call.threshold, 0)
    cells = BAR_WIDTH - 1
    if call.cost < call.threshold or call.reason == MlirCause.WITHIN:
        used = min(cells - 1, -(-cells * cost // threshold)) if threshold else 0
        return (Span("━" * used, Tone.INLINED), Span("·" * (cells - used) + "┃", Tone.MUTED))
    allowed = min(cells - 1, cells * threshold // cost) if cost else 0
    return (Span("━" * allowed + "┃", Tone.MUTED), Span("━" * (cells - allowed), Tone.REFUSED))


def heat(site: Site) -> Line:
    """Returns a share of the run, a profile's count, or an estimate with a tilde."""
    if site.live is False:
        return line("gone", Tone.MUTED)
    if site.heat is not None:
        return line(share(site.heat, site.heat_estimated), Tone.PLAIN if site.heat else Tone.MUTED)
    if site.hotness is not None:
        return line(f"{site.hotness:,}")
    if site.estimate <= COLD:
        return line("cold", Tone.MUTED)
    return line(f"~{_rounded(site.estimate)}", Tone.MUTED)


def percent(part: float) -> str:
    """Returns `23%`, `4.5%` or `<0.1%`."""
    if 0 < part < 0.001:
        return "<0.1%"
    return f"{part:.1%}" if 0 < part < 0.0995 else f"{part:.0%}"


def share(part: float, is_estimated: bool | None) -> str:
    return "≈" * bool(is_estimated and part >= 0.001) + percent(part)


def heat_note(site: Site) -> Line:
    """Returns the share of the run to put after a call's figures, if it has any."""
    return line(f" {share(site.heat, site.heat_estimated)}", Tone.PARTLY) if site.heat else ()


def signed(number: int) -> str:
    return f"{number:+,}" if number else "±0"


def _rounded(number: float) -> str:
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:.0f}{suffix}"
    return f"{number:.0f}" if number >= 0.95 else f"{number:.1g}"


def ranking(*, has_profile: bool, has_ir: bool) -> str:
    estimate = (
        f"×{LOOP_FACTOR} for each loop, times the odds of the branches"
        if has_ir
        else "the number of times that LLVM judged the call"
    )
    if has_profile:
        return "Ranked by the profile's count, among the misses with a remedy (~ is an estimate)."
    return f"Ranked by what can be changed, then by estimated heat: {estimate}."


def collapsed(count: int) -> str:
    return f"{counted(count, 'call')} inside the standard library collapsed"


def with_code(text: str, tone: Tone = Tone.PLAIN) -> Line:
    """Returns the sentence with its words in backticks set as code."""
    parts = re.split(r"`([^`]+)`", text)
    return tuple(Span(part, Tone.CODE if at % 2 else tone) for at, part in enumerate(parts) if part)
