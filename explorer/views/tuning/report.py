"""The result of `tune`: its answer, its edits, and the gain of the first few."""

import shlex
from collections.abc import Iterator

from explorer.model.text import counted
from explorer.model.tuning import CONFIDENCE, Measure, TunedEdit, Tuning
from explorer.views import wording
from explorer.views.document import Block, Column, Line, Span, Table, Tone, line
from explorer.views.kernels.report import change_blocks
from explorer.views.thresholds.distribution import share_bar
from explorer.views.tuning.figures import better_by, number, percent, points, with_unit

_BAR_WIDTH = 24
_REJECTED_SHOWN = 5
_NO_GAIN = {Measure.BYTES: "No edit made it smaller", Measure.OCCUPANCY: "No edit raised the mean"}


def tuning_blocks(found: Tuning, most: int | None, *, with_curve: bool = True) -> Iterator[Block]:
    yield from answer_lines(found)
    if found.edits:
        yield from ((), _edits_table(found, most))
        if most is not None and (more := len(found.edits) - most) > 0:
            yield line(f"and {counted(more, 'more edit')}", Tone.MUTED)
    yield from change_blocks(found.kernels, with_caveat=False)
    if with_curve and len(found.curve) > 2:
        yield from ((), curve_table(found))
    if notes := list(note_lines(found)):
        yield from ((), *notes)


def answer_lines(found: Tuning) -> Iterator[Line]:
    unit, so_far = found.unit, "" if found.finished else " so far"
    change = f"{number(found.before, unit)} → {with_unit(found.after, unit)}"
    if found.patch:
        edits = counted(len(found.edits), "edit")
        gain = Span(f"{better_by(found, found.after)}{so_far}", Tone.INLINED)
        yield (gain, Span(f" with {edits}: ", Tone.STRONG), Span(change))
    else:
        figure = change if found.interval else with_unit(found.before, unit)
        said = _NO_GAIN.get(unit, "No measurable gain")
        yield (Span(f"{said}{so_far}: ", Tone.STRONG), Span(figure))
    if found.interval and found.interval[0] < found.interval[1]:
        low, high = (f"{own / found.before - 1:+.2%}" for own in found.interval)
        yield line(
            f"In fresh runs, the {CONFIDENCE:.0%} interval of the change is {low} to {high}."
        )
    if found.patch:
        said = f"Measured on the patched source, after {counted(found.compiles, 'compile')}."
        yield line(said, Tone.MUTED)
    if setting := found.setting:
        how = "With the patch, the flags " if setting.with_patch else "With no patch, the flags "
        figures = f" make it {better_by(found, setting.after)}: {with_unit(setting.after, unit)}."
        yield (Span(how), Span(shlex.join(setting.flags), Tone.CODE), Span(figures))


def note_lines(found: Tuning) -> Iterator[Line]:
    # Among the hundreds of edits that a search for size tries, a few that do not build are no news.
    shown = 0 if found.unit is Measure.BYTES else _REJECTED_SHOWN
    for rejected in found.rejected[:shown]:
        text = f"{rejected.advice.removesuffix('.')}: {rejected.why}"
        yield (Span("Rejected: ", Tone.WARNING), *wording.with_code(text))
    if (more := len(found.rejected) - shown) > 0:
        said = f"and {more} more" if shown else f"{counted(more, 'edit')} did not build cleanly"
        yield line(f"{said}. The JSON says why.", Tone.MUTED)
    yield from (wording.with_code(note, Tone.MUTED) for note in found.notes)


def place_of(edit: TunedEdit) -> str:
    return f"{wording.file_name(edit.file)}:{edit.line}" if edit.file else ""


def gain_of(edit: TunedEdit, found: Tuning) -> str:
    if found.unit is Measure.BYTES:
        return f"{edit.gain:,.0f} B"
    if found.unit is Measure.OCCUPANCY:
        return points(edit.gain)
    return percent(edit.gain / found.before)


def gain_curve(found: Tuning) -> list[tuple[int, float]]:
    """The share that the first so many edits gain. It is negative where they lose."""
    if found.unit is Measure.OCCUPANCY:  # It is a share already, and may start at 0.
        return [(step.edits, step.after - found.before) for step in found.curve]
    sign = 1 if found.after > found.before else -1
    return [(step.edits, sign * (step.after / found.before - 1) + 0.0) for step in found.curve]


def curve_table(found: Tuning) -> Table:
    gains, rows = [gain for _, gain in gain_curve(found)], []
    for step, gain in zip(found.curve[1:], gains[1:], strict=True):
        figures = (f"{step.edits:,}", number(step.after, found.unit), percent(gain))
        bar = share_bar(max(gain, 0), max(gains), _BAR_WIDTH, Tone.INLINED)
        rows.append((*map(line, figures), bar))
    titles = ("First edits", found.unit.value.capitalize(), "Gain")
    return Table((*(Column(t, right=True) for t in titles), Column("", optional=True)), tuple(rows))


def _edits_table(found: Tuning, most: int | None) -> Table:
    rows = (
        (line(gain_of(own, found)), wording.with_code(own.advice), line(place_of(own), Tone.MUTED))
        for own in found.edits[:most]
    )
    place = Column("Where", least=12, keep_end=True, optional=True)
    return Table((Column("Gain", right=True), Column("Edit", least=30), place), tuple(rows))
