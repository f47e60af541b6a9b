"""Gives every call a column of its own, so that each remark leads back to one instruction.

A remark names only a file, line and column. Template instances share those, as do the calls of one
macro and a destructor's normal and unwinding calls, and a refusal has no inline chain to help.
Debug locations change no decision, and profiles count by line, so the column can carry a mark.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from explorer.model.module import Call, Module
from explorer.model.records import Frame
from explorer.model.remark import Location
from explorer.readers.ir_syntax import quote

# Columns have 16 bits. Marks stay clear of the real ones, which calls made by passes inherit.
_MARKS = range(1 << 12, 1 << 16)
_COLUMN = re.compile(r"column: \d+, ")

_Edit = tuple[int, int, str]


@dataclass(frozen=True)
class Marked:
    """The module's text for the optimiser, and the way back from its locations to the calls."""

    text: str
    calls: Sequence[Call]
    by_position: Mapping[tuple[int, int], Sequence[int]]
    by_column: Mapping[int, Sequence[int]]
    """Empty where the calls kept their own columns."""

    def calls_at(self, location: Location | None) -> Sequence[int]:
        return self.by_position.get((location.line, location.column), ()) if location else ()

    def restore(self, frame: Frame, function_lines: Mapping[str, int]) -> Frame:
        """A frame of an inline chain, with the call's true column."""
        marked = [self.calls[index] for index in self.by_column.get(frame.column, ())]
        if not marked:
            return frame
        # Only a module with more calls than marks uses one twice.
        call = min(marked, key=lambda call: abs(_offset(call, function_lines) - frame.line_offset))
        if call.location is None:
            return Frame(frame.function, 0, 0, 0)
        return Frame(frame.function, frame.line_offset, call.location.column, frame.discriminator)


def mark_calls(module: Module, *, keep_columns: bool = False) -> Marked:
    """For a module with debug info. Inline replay files match on columns, and need them kept."""
    nodes = _Nodes(module)
    edits: list[_Edit] = []
    positions = {}
    for index, call in enumerate(module.calls):
        if call.location is None or call.debug_node is None:
            continue
        positions[index] = (call.location.line, call.location.column)
        if not keep_columns:
            positions[index] = (call.location.line, _mark(index))
            original = _COLUMN.sub("", module.metadata[call.debug_node], 1)
            node = nodes.add(original.replace("(", f"(column: {_mark(index)}, ", 1))
            start = module.text.rindex(f"!dbg !{call.debug_node}", *call.span) + len("!dbg ")
            edits.append((start, start + 1 + len(call.debug_node), node))
    text = _edited(module.text, edits) + nodes.text()
    return _marked(text, module.calls, positions, marks=not keep_columns)


def add_marks(
    module: Module, name: str, written: Mapping[str, Sequence[tuple[int, int]]]
) -> Marked:
    """For a module without debug info, which gets just enough of it to carry the marks.

    `written` has the positions in the user's own .ll file, which then stand in for the source's.
    """
    nodes = _Nodes(module)
    file = nodes.add(f'!DIFile(filename: {quote(name)}, directory: "")')
    unit = nodes.add(
        f"distinct !DICompileUnit(language: DW_LANG_C, file: {file}, emissionKind: LineTablesOnly)"
    )
    signature = nodes.add("!DISubroutineType(types: !{})")
    own_calls = defaultdict(list)
    for index, call in enumerate(module.calls):
        own_calls[call.caller].append(index)
    edits: list[_Edit] = []
    calls, positions = list(module.calls), {}
    for symbol, indices in own_calls.items():
        known = written.get(symbol, ())
        known = known if len(known) == 1 + len(indices) else ()
        scope = nodes.add(
            f"distinct !DISubprogram(name: {quote(symbol)}, file: {file}, type: {signature}, "
            f"line: {known[0][0] if known else 1}, spFlags: DISPFlagDefinition, unit: {unit})"
        )
        brace = module.functions[symbol].header[1] - 1
        edits.append((brace, brace, f"!dbg {scope} "))
        for order, index in enumerate(indices, 1):
            line = known[order][0] if known else 1
            node = nodes.add(f"!DILocation(line: {line}, column: {_mark(index)}, scope: {scope})")
            edits.append((calls[index].span[1], calls[index].span[1], f", !dbg {node}"))
            positions[index] = (line, _mark(index))
            if known:
                calls[index] = replace(calls[index], location=Location(name, *known[order]))
    named = f"!llvm.dbg.cu = !{{{unit}}}\n"
    if '!"Debug Info Version"' not in module.text:
        version = nodes.add('!{i32 2, !"Debug Info Version", i32 3}')
        named += f"!llvm.module.flags = !{{{version}}}\n"
    return _marked(_edited(module.text, edits) + nodes.text() + named, calls, positions, marks=True)


def _mark(index: int) -> int:
    return _MARKS[index % len(_MARKS)]


def _offset(call: Call, function_lines: Mapping[str, int]) -> int:
    return call.location.line - function_lines.get(call.function, 0) if call.location else 0


def _marked(
    text: str, calls: Sequence[Call], positions: Mapping[int, tuple[int, int]], *, marks: bool
) -> Marked:
    by_position, by_column = defaultdict(list), defaultdict(list)
    for index, position in positions.items():
        by_position[position].append(index)
        if marks:
            by_column[position[1]].append(index)
    return Marked(text, calls, dict(by_position), dict(by_column))


def _edited(text: str, edits: Iterable[_Edit]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end, replacement in edits:
        pieces += (text[position:start], replacement)
        position = end
    return "".join((*pieces, text[position:]))


class _Nodes:
    """Metadata nodes to append to a module."""

    def __init__(self, module: Module) -> None:
        self._first = max(map(int, module.metadata), default=-1) + 1
        self._nodes: list[str] = []

    def add(self, node: str) -> str:
        self._nodes.append(node)
        return f"!{self._first + len(self._nodes) - 1}"

    def text(self) -> str:
        return "".join(f"!{at} = {node}\n" for at, node in enumerate(self._nodes, self._first))
