"""The part of a diff's report that says why each call flipped."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from explorer.analysis.diff.difference import Flip
from explorer.analysis.names.symbols import short
from explorer.model.flip_causes import CostChange, FlipCause
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import Block, Entry, Line, Section, Span, Tone, line

LINES_SHOWN = 5
_CALLERS_SHOWN, _SOURCE_WIDTH = 4, 60


def cause_blocks(flips: Sequence[Flip]) -> list[Block]:
    """One entry for all the calls to a callee that flipped for the same causes."""
    groups: dict[tuple[str, str, tuple[FlipCause, ...]], list[str]] = defaultdict(list)
    for flip in flips:
        if flip.why:
            groups[short(flip.callee), flip.why, flip.causes].append(short(flip.function))
    if not groups:
        return []
    blocks: list[Block] = [(), line("Why", Tone.MUTED)]
    for (callee, why, causes), callers in groups.items():
        names = list(dict.fromkeys(callers))
        more = f" and {len(names) - _CALLERS_SHOWN:,} more" if names[_CALLERS_SHOWN:] else ""
        where = f" in {', '.join(names[:_CALLERS_SHOWN])}{more}: "
        blocks.append((Span(callee, Tone.STRONG), Span(where), *wording.with_code(why)))
        blocks += [own for cause in causes for own in _lines(cause.lines or ())]
    notes = (cause.note for _, _, causes in groups for cause in causes if cause.note)
    return [*blocks, *(line(note, Tone.MUTED) for note in dict.fromkeys(notes))]


def cause_section(flip: Flip) -> Section:
    """One flip's causes, for its site's panel."""
    lines = [own for cause in flip.causes for own in _lines(cause.lines or ())]
    notes = [line(cause.note, Tone.MUTED) for cause in flip.causes if cause.note]
    texts = [wording.with_code(flip.why), *lines, *notes] if flip.why else []
    return Section("Why", tuple(map(Entry, texts)))


def where_and_what(change: CostChange) -> tuple[str, str]:
    """A part's place, and its source or else its label."""
    if change.line is None:
        return "", change.label
    place = f"{wording.file_name(change.file or '')}:{change.line}"
    source = " ".join((change.source or "").split())
    source = source if len(source) <= _SOURCE_WIDTH else f"{source[: _SOURCE_WIDTH - 1]}…"
    label = "" if change.label == f"line {change.line}" else change.label
    what = f"{source}  ({label})" if source and label else source or label
    return f"{place}{'' if change.after else ' before'}", what


def _lines(changes: Sequence[CostChange]) -> Iterator[Line]:
    rows = [(c.after - c.before, *where_and_what(c)) for c in changes[:LINES_SHOWN]]
    if rest := changes[LINES_SHOWN:]:
        rows.append((sum(c.after - c.before for c in rest), "", counted(len(rest), "other part")))
    width = max((len(place) for _, place, _ in rows), default=0)
    for delta, place, what in rows:
        where = Span(f"{place:{width}}  " if place else "", Tone.MUTED)
        yield (Span(f"{wording.signed(delta):>9}  "), where, Span(what))
