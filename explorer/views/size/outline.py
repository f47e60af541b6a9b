"""Each emitted function's code, frame and deepest stack as a row that unfolds to its inlines."""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum

from explorer.analysis.names.symbols import name_of, short
from explorer.analysis.size.footprint import Footprint, FunctionStack
from explorer.analysis.size.footprint import Share as InlinedShare
from explorer.views.document import Line, Span, Tone, line
from explorer.views.outline import Lane, Lazy, Node, Outline, Share, Subject
from explorer.views.sites.browser import SiteBrowser
from explorer.views.size.stack import function_blocks

LEGEND = "≥ unbounded  ✓ inlined code, locals"
_LANES = (
    Lane("Code", 7),
    Lane("Frame", 6),
    Lane("Stack", 7),
    Lane("", 6, right=False, shown_from=60, share=0.16),
)
_SHARES_SHOWN = 12
_LONGEST_PARAMETERS = 44


class SizeOrder(StrEnum):
    FRAME = "frame"
    STACK = "deepest stack"
    CODE = "code"


_KEYS: dict[SizeOrder, Callable[[FunctionStack], int]] = {
    SizeOrder.FRAME: lambda row: row.frame_bytes or 0,
    SizeOrder.STACK: lambda row: row.path_bytes,
    SizeOrder.CODE: lambda row: row.code_bytes or 0,
}


def sized(footprint: Footprint, order: SizeOrder) -> list[FunctionStack]:
    return sorted(footprint.functions, key=_KEYS[order], reverse=True)


def size_outline(rows: list[FunctionStack], order: SizeOrder, browser: SiteBrowser) -> Outline:
    names = Counter(short(row.function) for row in rows)
    largest = max(map(_KEYS[order], rows), default=0)

    def inlined(holder: FunctionStack, share: InlinedShare) -> Node:
        calls = browser.by_caller.rows(holder.function).filter(callee=share.callee)
        notes = [f" ×{share.copies}"] if share.copies > 1 else []
        if share.locals_of not in (None, share.callee):
            notes.append(f"  locals of {short(share.locals_of)}")
        amount = share.code_bytes or 0 if order is SizeOrder.CODE else share.local_bytes
        return Node(
            (Span("✓ ", Tone.INLINED), Span(short(share.callee)), Span("".join(notes), Tone.MUTED)),
            (
                *(_bytes(share.code_bytes), _bytes(share.local_bytes or None), ()),
                Share(amount, largest, Tone.INLINED),
            ),
            Subject(calls["id"][0], holder.function) if len(calls) else Subject(None, share.callee),
            key=share.callee,
        )

    def make(index: int) -> Node:
        row = rows[index]
        shares = list(row.inlined)
        if order is SizeOrder.CODE:
            shares.sort(key=lambda share: -(share.code_bytes or 0))
        depth = f"{'≥' if row.unbounded else ''}{row.path_bytes:,}"
        return Node(
            _name(row.function, is_shared=names[short(row.function)] > 1),
            (
                *(_bytes(row.code_bytes), _bytes(row.frame_bytes)),
                line(depth, Tone.PARTLY if row.unbounded else Tone.PLAIN),
                Share(_KEYS[order](row), largest),
            ),
            Subject(None, row.function, lambda: function_blocks(row, _SHARES_SHOWN)),
            Lazy(len(shares), lambda at: inlined(row, shares[at])),
            key=row.function,
        )

    return Outline(Lazy(len(rows), make), _LANES)


def _name(symbol: str, *, is_shared: bool) -> Line:
    """Returns a function's short name, and among overloads the start of its parameters."""
    name = name_of(symbol)
    rest = name.full.rpartition(f"{name.path[-1]}(")[2] if is_shared else name.full
    parameters = "" if rest == name.full else f"({rest}"
    if len(parameters) > _LONGEST_PARAMETERS:
        parameters = parameters[: _LONGEST_PARAMETERS - 1] + "…"
    return (Span(name.short, Tone.STRONG), Span(parameters, Tone.MUTED))


def _bytes(size: int | None) -> Line:
    return line("" if size is None else f"{size:,}")
