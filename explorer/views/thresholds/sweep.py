"""A sweep of the threshold as a table, with bars that show where the gain flattens out."""

from collections.abc import Iterable, Sequence

from explorer.experiments.sweep import SweepPoint
from explorer.model.observed.mlir_inliner import ALWAYS
from explorer.views.document import Column, Line, Span, Table, Tone, line, plain_text
from explorer.views.kernels.figures import in_brief
from explorer.views.kernels.report import side_by_side
from explorer.views.thresholds.mlir_ratio import limit_text

_BAR_WIDTH = 14
_KERNELS_SHOWN = 3


def is_always(point: SweepPoint) -> bool:
    return point.ops is not None and point.threshold == ALWAYS


def in_order(points: Iterable[SweepPoint]) -> list[SweepPoint]:
    return sorted(points, key=lambda point: (is_always(point), point.threshold))


def sweep_table(found: Iterable[SweepPoint]) -> Table:
    points = in_order(found)
    if any(point.ops is not None for point in points):
        return _ratio_table(points)
    now = next((point.code_bytes for point in points if point.current), None)
    inlined = _bars([point.inlined for point in points], Tone.INLINED)
    code = _bars([point.code_bytes or 0 for point in points], Tone.CODE)
    rows = tuple(
        (
            (Span("now " if point.current else "", Tone.STRONG), Span(f"{point.threshold:,}")),
            *(line(f"{point.inlined:,}"), inlined_bar, line(f"{point.calls_left:,}")),
            line("" if point.code_bytes is None else f"{point.code_bytes:,}"),
            line(
                f"{point.code_bytes / now - 1:+.1%}"
                if now and point.code_bytes and not point.current
                else "",
                Tone.MUTED,
            ),
            *(code_bar, line(f"{point.stack_bytes:,}")),
        )
        for point, inlined_bar, code_bar in zip(points, inlined, code, strict=True)
    )
    bar = Column("", optional=True)
    columns = (
        *(Column("Threshold", right=True), Column("Inlines", right=True), bar),
        *(Column("Too costly", right=True), Column("Code bytes", right=True)),
        *(Column("", right=True), bar, Column("Stack", right=True)),
    )
    return _with_kernels(Table(columns, rows), points)


def _with_kernels(table: Table, points: Sequence[SweepPoint]) -> Table:
    """Adds a column for each of the GPU kernels that change most, in place of any empty ones."""
    if not (kernels := side_by_side([point.kernels for point in points])[:_KERNELS_SHOWN]):
        return table
    kept = [at for at in range(len(table.columns)) if any(plain_text(r[at]) for r in table.rows)]
    added = (Column(name, right=True, optional=at > 0) for at, (name, _) in enumerate(kernels))
    rows = (
        (*(row[at] for at in kept), *(line(in_brief(own[number])) for _, own in kernels))
        for number, row in enumerate(table.rows)
    )
    return Table((*(table.columns[at] for at in kept), *added), tuple(rows))


def _ratio_table(points: Sequence[SweepPoint]) -> Table:
    inlined = _bars([point.inlined for point in points], Tone.INLINED)
    ops = _bars([point.ops or 0 for point in points], Tone.CODE)
    rows = tuple(
        (
            (Span("now " if point.current else "", Tone.STRONG), Span(limit_text(point.threshold))),
            *(line(f"{point.inlined:,}"), inlined_bar, line(f"{point.calls_left:,}")),
            *(line(f"{point.ops:,}"), ops_bar),
        )
        for point, inlined_bar, ops_bar in zip(points, inlined, ops, strict=True)
    )
    bar = Column("", optional=True)
    figures = (Column(title, right=True) for title in ("Threshold", "Inlines", "Too large", "Ops"))
    threshold, inlines, left, size = figures
    return Table((threshold, inlines, bar, left, size, bar), rows)


def _bars(values: Sequence[int], tone: Tone) -> list[Line]:
    largest = max(max(values, default=0), 1)
    return [line("━" * round(_BAR_WIDTH * value / largest), tone) for value in values]
