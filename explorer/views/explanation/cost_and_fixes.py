"""The sections of a site's panel for its cost breakdown, its tested fixes and its bytes."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from explorer.analysis.explain.explanations import SiteStory
from explorer.analysis.names.symbols import short
from explorer.model.changes import settings_among
from explorer.model.observed.kernels import Metric
from explorer.model.records import CostKind, CostPart, Explanation, Fix, Goal, Verdict, VerifiedIn
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import Entry, Line, Section, Span, Tone, line
from explorer.views.explanation.patch_lines import patch_entries
from explorer.views.kernels.figures import change_line

_LINES_SHOWN, _INLINED_SHOWN = 8, 5
_LINES_OPENED, _INSTRUCTIONS_SHOWN = 2, 2
_TEXT_WIDTH = 46
_CHANGES_SHOWN = 3
_HARMS = {Metric.OCCUPANCY: "lowers occupancy", Metric.SPILLS: "adds spills"}
_OF_CODE = (CostKind.LINE, CostKind.INLINED)


def cost_sections(story: SiteStory, *, whole: bool) -> Iterator[Section]:
    """Yields the cost breakdown. With `whole`, it lists every line and every instruction."""
    decision = story.deciding
    if decision.cost_note:
        yield Section("Parts", (Entry(line(decision.cost_note, Tone.MUTED)),))
    if decision.cost_parts is None:
        return
    parts = list(zip(decision.cost_parts, story.cost_sources, strict=True))
    code = [(part, source) for part, source in parts if part.kind in _OF_CODE]
    shown = code if whole or len(code) <= _LINES_SHOWN + 1 else code[:_LINES_SHOWN]
    entries = []
    for rank, (part, source) in enumerate(shown):
        entries.append(Entry(_code_line(part, source), line(str(part.cost)), not part.inlined))
        if whole or rank < _LINES_OPENED:
            entries += _instructions(part, whole=whole)
    if rest := code[len(shown) :]:
        total = line(str(sum(part.cost for part, _ in rest)))
        entries.append(Entry(line(f"{counted(len(rest), 'more line')}", Tone.MUTED), total))
    for part, _ in parts:
        if part.kind not in _OF_CODE:
            entries.append(_credit(part))
            entries += _instructions(part, whole=True) if whole else ()
    entries.append(Entry(line("in all", Tone.STRONG), line(str(decision.cost), Tone.STRONG)))
    yield Section("Parts", tuple(entries))
    yield Section("Of which", tuple(_by_origin(decision, [part for part, _ in code])))


def _code_line(part: CostPart, source: str | None) -> Line:
    if not part.file:
        return line(part.label)
    place = f"{wording.file_name(part.file)}:{part.line}"
    if part.cost < 0:
        return (Span(place), Span(" a call through a pointer turns direct", Tone.MUTED))
    if part.inlined:
        return (Span(place), Span(" inlined ", Tone.MUTED), Span(short(part.inlined)))
    text = _cut(" ".join((source or "").split()), _TEXT_WIDTH - len(place))
    return (Span(place), Span(f" {text}", Tone.MUTED))


def _cut(text: str, width: int) -> str:
    return text if len(text) <= max(width, 12) else text[: max(width, 12) - 1] + "…"


def _instructions(part: CostPart, *, whole: bool) -> Iterator[Entry]:
    costliest = sorted(part.instructions, key=lambda instruction: -instruction.cost)
    for instruction in part.instructions if whole else costliest[:_INSTRUCTIONS_SHOWN]:
        text = instruction.text if whole else _cut(instruction.text, _TEXT_WIDTH - 6)
        yield Entry(
            (Span(f"  {instruction.cost:>3} ", Tone.MUTED), Span(text, Tone.CODE)), (), not whole
        )


def _credit(part: CostPart) -> Entry:
    if part.cost:
        return Entry(
            line(part.label), line(str(part.cost), Tone.INLINED if part.cost < 0 else Tone.PLAIN)
        )
    saved = "" if not part.saved else f", which saves {part.saved}"
    return Entry((Span(part.label), Span(saved, Tone.INLINED)), line("0", Tone.MUTED))


def _by_origin(decision: Explanation, code: Sequence[CostPart]) -> Iterator[Entry]:
    inlined: Counter[str] = Counter()
    for part in code:
        if part.inlined:
            inlined[short(part.inlined)] += part.cost
    if not inlined:
        return
    own = sum(part.cost for part in code if not part.inlined)
    yield Entry(line(f"the code of {short(decision.callee)} itself"), line(str(own)))
    ranked = inlined.most_common()
    for name, cost in ranked[:_INLINED_SHOWN]:
        yield Entry((Span(name), Span(", already inlined", Tone.MUTED)), line(str(cost)))
    if rest := ranked[_INLINED_SHOWN:]:
        label = line(counted(len(rest), "more inlined function"), Tone.MUTED)
        yield Entry(label, line(str(sum(cost for _, cost in rest))))


def fix_sections(decision: Explanation) -> Iterator[Section]:
    fixes = (*decision.fixes, *decision.failed_fixes)
    label = "Keep out" if fixes and fixes[0].goal is Goal.KEEP_OUT else "Fix"
    entries = [entry for fix in decision.fixes for entry in _fix(fix)]
    if decision.fix_note:
        entries.append(Entry(wording.with_code(decision.fix_note)))
    yield Section(label, tuple(entries))
    mark = wording.MARKS[Verdict.NOT_INLINED]
    failures = dict.fromkeys(map(_failure, decision.failed_fixes))
    failed = (Entry((mark, Span(f" {text}", Tone.MUTED))) for text in failures)
    yield Section("No use", tuple(failed))


def _failure(fix: Fix) -> str:
    if fix.patch:
        return f"{fix.advice} Tried in source: {fix.outcome}".replace("`", "")
    return f"{changes_in_brief(fix.changes)}: {fix.outcome}" if fix.changes else fix.outcome


def _fix(fix: Fix) -> Iterator[Entry]:
    resort = Span("Last resort: " if fix.last_resort else "", Tone.PARTLY)
    mark = wording.MARKS[Verdict.INLINED]
    yield Entry((mark, Span(" "), resort, *wording.with_code(fix.advice)))
    effects = [fix.outcome, _flips(fix.other_flips or 0)]
    for name, delta in (("code", fix.code_bytes_delta), ("stack", fix.stack_bytes_delta)):
        effects += [] if delta is None else [f"{name} {wording.signed(delta)} B"]
    if fix.verified_in is VerifiedIn.IR and settings_among(fix.changes) != fix.changes:
        effects.append("verified in IR only")
    yield Entry(line("  " + "; ".join(effects), Tone.MUTED))
    if fix.speed_note:
        is_gain = bool(fix.speedup_interval and fix.speedup_interval[0] > 1)
        yield Entry(line(f"  {fix.speed_note}", Tone.INLINED if is_gain else Tone.MUTED))
    yield from _kernel_entries(fix)
    if fix.patch:
        place, *lines = patch_entries(fix.patch)
        text = (*place.text, Span(", verified in source", Tone.MUTED))
        yield from (replace(place, text=text, changes=fix.to_try, heads_patch=True), *lines)
    else:
        yield Entry(line(f"  {_changes(fix)}", Tone.MUTED), changes=fix.changes)


def _kernel_entries(fix: Fix) -> Iterator[Entry]:
    harms = [words for m, words in _HARMS.items() if any(k.worsens(m) for k in fix.kernels)]
    if harms:
        yield Entry(line(f"  It {' and '.join(harms)}.", Tone.WARNING))
    yield from (Entry((Span("  "), *change_line(own))) for own in fix.kernels[:_CHANGES_SHOWN])
    if (more := len(fix.kernels) - _CHANGES_SHOWN) > 0:
        yield Entry(line(f"  and {counted(more, 'more kernel')}", Tone.MUTED))
    elif fix.registers_delta == 0 and not fix.kernels:
        yield Entry(line("  no kernel's registers or occupancy change", Tone.MUTED))


def _flips(count: int) -> str:
    return f"{counted(count, 'other call flips', 'other calls flip')}" if count else "no other flip"


def changes_in_brief(changes: Sequence[str]) -> str:
    more = len(changes) - _CHANGES_SHOWN
    return wording.changes_text(changes[:_CHANGES_SHOWN]) + f" and {more} more" * (more > 0)


def _changes(fix: Fix) -> str:
    words = shlex.join(word for c in fix.changes[:_CHANGES_SHOWN] for word in ("--with", c))
    more = len(fix.changes) - _CHANGES_SHOWN
    return words + (f" and {more} more, listed in the JSON" if more > 0 else "")


def size_section(decision: Explanation) -> Section:
    size, entries = decision.footprint, []
    if size is None:
        return Section("Bytes", ())
    if size.inlined_code_bytes or size.inlined_local_bytes:
        figures = _bytes(size.inlined_code_bytes, size.inlined_local_bytes, "locals")
        entries.append(Entry((Span("this call, inlined: "), figures)))
    for symbol, code, frame in (
        (decision.callee, size.callee_code_bytes, size.callee_frame_bytes),
        (decision.caller, size.caller_code_bytes, size.caller_frame_bytes),
    ):
        if symbol is not None:
            gone = Span("no body is emitted", Tone.MUTED)
            figures = gone if code is None and frame is None else _bytes(code, frame, "frame")
            entries.append(Entry((Span(f"{short(symbol)}: "), figures)))
    return Section("Bytes", tuple(entries))


def _bytes(code: int | None, stack: int | None, stack_name: str) -> Span:
    known = ((code, "code"), (stack, stack_name))
    return Span(", ".join(f"{name} {size:,}" for size, name in known if size is not None))
