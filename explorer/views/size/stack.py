"""The report of `stack`: frame sizes, deepest call paths, and the inlined callees behind them."""

from collections.abc import Iterator, Sequence
from functools import partial

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import matching_symbols, short
from explorer.analysis.size.footprint import Footprint, FunctionStack, Share
from explorer.model.text import counted
from explorer.views.document import Block, Column, Line, Span, Table, Tone, line
from explorer.views.overview import heading
from explorer.views.size.kinds import total_and_split

ROWS_SHOWN = 10
_PATH_SHOWN = 4
_NAME = Column("Function", least=18, keep_end=True)
_LIMITS = (
    "Bytes of frames only: return addresses and functions without a body here are not counted, "
    "and a tail call counts as a call."
)


def named(footprint: Footprint, function: str | None) -> list[FunctionStack]:
    if function is None:
        return footprint.functions
    symbols = matching_symbols(function, (row.function for row in footprint.functions))
    return [row for row in footprint.functions if row.function in symbols]


def stack_blocks(findings: Findings, footprint: Footprint, limit: int | None) -> list[Block]:
    rows = footprint.functions
    code = f", {total_and_split(footprint.loaded)}" if footprint.loaded else ""
    blocks: list[Block] = [heading(findings.units), line(counted(len(rows), "function") + code)]
    if not rows:
        return blocks
    entries = [row for row in rows if row.entry]
    frames = sorted((row for row in rows if row.frame_bytes), key=lambda r: -(r.frame_bytes or 0))
    large = sorted((row for row in rows if row.code_bytes), key=lambda r: -(r.code_bytes or 0))
    for title, listed, table in (
        ("Deepest path from each entry", entries, _path_table),
        ("Largest frames", frames, _frame_table),
        ("Largest code", large, partial(_code_table, footprint)),
    ):
        if listed:
            more = len(listed) - len(listed[:limit])
            rest = Span(f"  ({more:,} more)" if more else "", Tone.MUTED)
            blocks += [(), (Span(title, Tone.STRONG), rest), table(listed[:limit])]
    return [*blocks, (), line(_LIMITS, Tone.MUTED)]


def function_blocks(row: FunctionStack, limit: int | None) -> list[Block]:
    """Returns the stack report of one function."""
    figures = [
        f"{name} {size:,}"
        for name, size in (("code", row.code_bytes), ("frame", row.frame_bytes))
        if size is not None
    ]
    blocks: list[Block] = [
        (Span(short(row.function), Tone.STRONG), Span("  " + ", ".join(figures))),
        (Span("Deepest path: "), *_depth(row), Span(" bytes  "), *_bounds(row)),
        (),
    ]
    steps = tuple(
        (line(" " * min(depth, 12) + short(symbol)), _bytes(frame))
        for depth, (symbol, frame) in enumerate(zip(row.path, row.path_frames, strict=True))
    )
    blocks.append(Table((Column("Path", least=18), Column("Frame", right=True)), steps))
    if row.inlined:
        columns = (
            Column("Inlined into it", least=18, keep_end=True),
            *(Column(title, right=True) for title in ("Copies", "Code", "Locals")),
            Column("", optional=True),
        )
        shares = tuple(
            (
                *(line(short(s.callee)), _bytes(s.copies), _bytes(s.code_bytes)),
                _bytes(s.local_bytes or None),
                line(f"mostly of {short(s.locals_of)}" if _is_nested(s) else "", Tone.MUTED),
            )
            for s in row.inlined[:limit]
        )
        blocks += [(), Table(columns, shares)]
        if more := len(row.inlined) - len(shares):
            blocks.append(line(f"{more:,} more.", Tone.MUTED))
    return blocks


def _is_nested(share: Share) -> bool:
    return share.locals_of not in (None, share.callee)


def _bytes(size: int | None) -> Line:
    return line("" if size is None else f"{size:,}")


def _depth(row: FunctionStack) -> Line:
    return line(f"{'≥' if row.unbounded else ''}{row.path_bytes:,}", Tone.STRONG)


def _bounds(row: FunctionStack) -> Line:
    causes = ", ".join(f"{cause.reason} in {short(cause.function)}" for cause in row.unbounded_by)
    return line(f"unbounded: {causes}", Tone.PARTLY) if causes else ()


def _path_table(rows: Sequence[FunctionStack]) -> Table:
    columns = (
        Column("Entry", least=18, keep_end=True),
        Column("Bytes", right=True),
        Column("Unbounded", least=9),
        Column("Through", least=20),
    )
    return Table(
        columns,
        tuple(
            (
                line(short(row.function)),
                _depth(row),
                line(", ".join(cause.reason for cause in row.unbounded_by), Tone.PARTLY),
                line(" → ".join(_abridged(row.path[1:])), Tone.MUTED),
            )
            for row in rows
        ),
    )


def _abridged(path: Sequence[str]) -> Iterator[str]:
    yield from map(short, path[:_PATH_SHOWN])
    if len(path) > _PATH_SHOWN:
        yield f"{len(path) - _PATH_SHOWN:,} more"


def _frame_table(rows: Sequence[FunctionStack]) -> Table:
    def cause(row: FunctionStack) -> Line:
        if not row.inlined or not (share := row.inlined[0]).local_bytes:
            return ()
        through = f", through {short(share.callee)}" if _is_nested(share) else ""
        return (Span(f"{share.local_bytes:,} {short(share.locals_of)}"), Span(through, Tone.MUTED))

    columns = (_NAME, Column("Frame", right=True), Column("Most inlined locals", least=20))
    return Table(
        columns, tuple((line(short(r.function)), _bytes(r.frame_bytes), cause(r)) for r in rows)
    )


def _code_table(footprint: Footprint, rows: Sequence[FunctionStack]) -> Table:
    def cells(row: FunctionStack) -> tuple[Line, ...]:
        if not footprint.knows_shares(row.unit):
            return line(short(row.function)), _bytes(row.code_bytes), line("?", Tone.MUTED), ()
        most = max(row.inlined, key=lambda share: share.code_bytes or 0, default=None)
        inlined = sum(share.code_bytes or 0 for share in row.inlined) / (row.code_bytes or 1)
        copies = f" ×{most.copies}" if most and most.copies > 1 else ""
        return (
            *(line(short(row.function)), _bytes(row.code_bytes), line(f"{inlined:.0%}")),
            line(f"{most.code_bytes or 0:,} {short(most.callee)}{copies}") if most else (),
        )

    columns = (
        *(_NAME, Column("Code", right=True), Column("Inlined", right=True)),
        Column("Largest share", least=20),
    )
    return Table(columns, tuple(map(cells, rows)))
