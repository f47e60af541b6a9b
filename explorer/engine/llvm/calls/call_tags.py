"""Gives every call a column of its own, so that each remark leads back to one instruction.

A remark names only a file, line and column. Template instances share those, as do the calls of one
macro and a destructor's normal and unwinding calls, and a refusal has no inline chain to help.
Debug locations change no decision, and profiles count by line, so the column can carry a mark.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from explorer.ir.debug_info import DebugInfo
from explorer.ir.lexer import quote
from explorer.ir.module import Call, CallKind, Module, Patch, Replacement
from explorer.model.records import Frame
from explorer.model.remarks.remark import Location

# Columns have 16 bits. Marks stay clear of the real ones, which calls made by passes inherit.
_MARKS = range(1 << 12, 1 << 16)
_COLUMN = re.compile(r"column: \d+, ")

STAND_IN_FILE = "<no debug info>"

Positions = Mapping[str, Sequence[tuple[int, int]]]


class TrueFrame(NamedTuple):
    """A link of an inline chain in optimised code."""

    location: Location | None
    callee: str | None
    """What was inlined there: its symbol, or without a mark its name in the debug info."""
    call: int | None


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

    def true_frames(self, debug: DebugInfo, node: str | None) -> Iterator[TrueFrame]:
        """An instruction's own place, then the calls that it was inlined at."""
        inner = None
        for position in debug.positions(node):
            yield self.true_frame(position.location, inner)
            inner = position.function

    def true_frame(self, location: Location, inlined: str | None) -> TrueFrame:
        marked = self.calls_at(location)
        if len(marked) != 1:
            return TrueFrame(None if location.file == STAND_IN_FILE else location, inlined, None)
        call = self.calls[marked[0]]
        is_named = call.kind is CallKind.DIRECT
        return TrueFrame(call.location, call.callee if is_named else inlined, marked[0])

    def restore(self, frame: Frame, function_lines: Mapping[str, int]) -> Frame:
        """A frame of an inline chain, with the call's true column."""
        marked = [self.calls[index] for index in self.by_column.get(frame.column, ())]
        if not marked:
            return frame
        call = marked[0]
        if len(marked) > 1:  # Only a module with more calls than marks uses one twice.
            call = min(
                marked, key=lambda call: abs(_offset(call, function_lines) - frame.line_offset)
            )
        if call.location is None:
            return Frame(frame.function, 0, 0, 0)
        return Frame(frame.function, frame.line_offset, call.location.column, frame.discriminator)


def mark_calls(
    module: Module, name: str, written: Callable[[], Positions], patch: Patch, *, keep_columns: bool
) -> Marked:
    """`written` gives the positions in the user's own .ll file, which stand in for the source's
    where there is no debug info. Inline replay files match on columns, and need them kept."""
    marker = _Marker(module, patch)
    for index, call in enumerate(module.calls):
        if call.location is None or call.debug_node is None:
            continue
        if keep_columns:
            marker.positions[index] = (call.location.line, call.location.column)
        else:
            marker.mark(index, call.location.line, call.debug_node)
    if bare := _needing_debug_info(module):
        marker.add_debug_info(bare, name, written())
    by_position, by_column = defaultdict(list), defaultdict(list)
    for index, position in marker.positions.items():
        by_position[position].append(index)
        if position[1] == _mark(index):
            by_column[position[1]].append(index)
    return Marked(marker.text(), marker.calls, dict(by_position), dict(by_column))


def _needing_debug_info(module: Module) -> dict[str, list[int]]:
    """Functions without debug info, and their calls. Beside others that have it, only those
    that call one callee twice: the rest need no marks, and keep the locations that LLVM gives."""
    bare = defaultdict(list)
    for index, call in enumerate(module.calls):
        if module.functions[call.caller].location is None:
            bare[call.caller].append(index)

    def needs_it(calls: list[Call]) -> bool:
        has_twins = len({call.callee for call in calls}) < len(calls)
        # Code that was inlined from elsewhere has locations, which would not fit a new scope.
        return (has_twins or not module.has_debug_info) and not any(c.location for c in calls)

    return {name: own for name, own in bare.items() if needs_it([module.calls[i] for i in own])}


def _mark(index: int) -> int:
    return _MARKS[index % len(_MARKS)]


def _offset(call: Call, function_lines: Mapping[str, int]) -> int:
    return call.location.line - function_lines.get(call.function, 0) if call.location else 0


class _Marker:
    """Collects edits to a module's text, and the metadata nodes to append to it."""

    def __init__(self, module: Module, patch: Patch) -> None:
        self.calls = list(module.calls)
        self.positions: dict[int, tuple[int, int]] = {}
        self._module = module
        self._next_node = max(map(int, module.metadata), default=-1) + 1
        self._appended = [patch.appended]
        self._edits = list(patch.replacements)

    def mark(self, index: int, line: int, debug_node: str) -> None:
        original = _COLUMN.sub("", self._module.metadata[debug_node], 1)
        node = self._node(original.replace("(", f"(column: {_mark(index)}, ", 1))
        start = self._module.text.rindex(f"!dbg !{debug_node}", *self.calls[index].span)
        self._edits.append(Replacement(start, start + len(f"!dbg !{debug_node}"), f"!dbg {node}"))
        self.positions[index] = (line, _mark(index))

    def add_debug_info(self, bare: Mapping[str, list[int]], name: str, written: Positions) -> None:
        """Just enough of it to carry the marks."""
        file = self._node(f'!DIFile(filename: "{STAND_IN_FILE}", directory: "")')
        unit = self._node(
            f"distinct !DICompileUnit(language: DW_LANG_C, file: {file}, "
            "emissionKind: LineTablesOnly)"
        )
        signature = self._node("!DISubroutineType(types: !{})")
        self._appended.append(f"!llvm.dbg.cu = !{{{unit}}}\n")
        if '!"Debug Info Version"' not in self._module.text:
            version = self._node('!{i32 2, !"Debug Info Version", i32 3}')
            self._appended.append(f"!llvm.module.flags = !{{{version}}}\n")
        for symbol, indices in bare.items():
            known = written.get(symbol, ())
            known = known if len(known) == 1 + len(indices) else ()
            scope = self._node(
                f"distinct !DISubprogram(name: {quote(symbol)}, file: {file}, type: {signature}, "
                f"line: {known[0][0] if known else 1}, spFlags: DISPFlagDefinition, unit: {unit})"
            )
            brace = self._module.functions[symbol].header[1] - 1
            self._edits.append(Replacement(brace, brace, f"!dbg {scope} "))
            for order, index in enumerate(indices, 1):
                self._locate(index, scope, Location(name, *known[order]) if known else None)

    def text(self) -> str:
        return Patch(tuple(self._edits), "".join(self._appended)).applied_to(self._module.text)

    def _locate(self, index: int, scope: str, location: Location | None) -> None:
        call, line = self.calls[index], location.line if location else 1
        node = self._node(f"!DILocation(line: {line}, column: {_mark(index)}, scope: {scope})")
        self._edits.append(Replacement(call.span[1], call.span[1], f", !dbg {node}"))
        self.positions[index] = (line, _mark(index))
        self.calls[index] = replace(call, location=location, debug_node=node[1:])

    def _node(self, content: str) -> str:
        node = f"!{self._next_node}"
        self._next_node += 1
        self._appended.append(f"{node} = {content}\n")
        return node
