"""Tags each call with a unique debug column, so that each remark leads back to one instruction.

A remark names only a file, line and column. Template instances share those, as do the calls of one
macro and a destructor's normal and unwinding calls, and a refusal has no inline chain to help.
Debug locations change no decision, and profiles count by line, so the column can carry a tag.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from explorer.ir.debug_info import DebugInfo
from explorer.ir.edits.editor import Editor
from explorer.ir.indexing import Positions
from explorer.ir.module import Module
from explorer.ir.records import Call, CallKind
from explorer.model.records import Frame
from explorer.model.remarks.remark import Location

# Columns have 16 bits. Tags stay clear of the real ones, which calls made by passes inherit.
TAGS = range(1 << 12, 1 << 16)
STAND_IN_FILE = "<no debug info>"


class TrueFrame(NamedTuple):
    """A link of an inline chain in optimised code, with its tag resolved."""

    location: Location | None
    callee: str | None
    """What was inlined there: its symbol, or without a tag its name in the debug info."""
    call: int | None


@dataclass(frozen=True)
class CallTags:
    """A module's calls, and the way back to them from the locations in remarks and optimised IR."""

    calls: Sequence[Call]
    by_position: Mapping[tuple[int, int], Sequence[int]]
    by_column: Mapping[int, Sequence[int]]
    """Empty where the calls kept their own columns."""

    def calls_at(self, location: Location | None) -> Sequence[int]:
        if location is None:
            return ()
        found = self.by_position.get((location.line, location.column), ())
        if len(found) < 2:
            return found
        # The units of a link each use the same tags.
        places = ((at, self.calls[at].location) for at in found)
        return [at for at, own in places if own and own.file == location.file] or found

    def is_indirect(self, location: Location, callee: str) -> bool:
        """Whether the call of `callee` there was written as one through a pointer."""
        there = [self.calls[at] for at in self.calls_at(location)]
        has_pointer = any(call.kind is CallKind.INDIRECT for call in there)
        return has_pointer and all(call.callee != callee for call in there)

    def true_frames(self, debug: DebugInfo, node: str | None) -> Iterator[TrueFrame]:
        """An instruction's own place, then the calls that it was inlined at."""
        inner = None
        for position in debug.positions(node):
            yield self.true_frame(position.location, inner)
            inner = position.function

    def true_frame(self, location: Location, inlined: str | None) -> TrueFrame:
        tagged = self.calls_at(location)
        if len(tagged) != 1:
            return TrueFrame(None if location.file == STAND_IN_FILE else location, inlined, None)
        call = self.calls[tagged[0]]
        is_named = call.kind is CallKind.DIRECT
        return TrueFrame(call.location, call.callee if is_named else inlined, tagged[0])

    def restore(self, frame: Frame, function_lines: Mapping[str, int]) -> Frame:
        """A frame of a remark's inline chain, with the call's true column."""
        tagged = [self.calls[index] for index in self.by_column.get(frame.column, ())]
        if not tagged:
            return frame
        call = tagged[0]
        if len(tagged) > 1:  # Only a module with more calls than tags uses one twice.
            call = min(
                tagged, key=lambda call: abs(_offset(call, function_lines) - frame.line_offset)
            )
        if call.location is None:
            return Frame(frame.function, 0, 0, 0)
        return Frame(frame.function, frame.line_offset, call.location.column, frame.discriminator)


def tag_calls(
    editor: Editor,
    module: Module,
    name: str,
    written: Callable[[], Positions] | None,
    *,
    keep_columns: bool,
) -> CallTags:
    """Has the editor put a tag on each of the module's calls.

    `written` gives the positions in the user's own .ll file, which stand in for the source's
    where there is no debug info. Without it, such functions stay as they are, and get no tags.
    Inline replay files match on columns, and need them kept.
    """
    calls, positions = list(module.calls), {}
    for index, call in enumerate(calls):
        if call.location and keep_columns:
            positions[index] = (call.location.line, call.location.column)
        elif call.location:
            editor.set_column(index, _tag(index))
            positions[index] = (call.location.line, _tag(index))
    bare = _needing_debug_info(module) if written else {}
    in_file = written() if written and bare else {}
    for symbol, indices in bare.items():
        known = own if len(own := in_file.get(symbol, [])) == 1 + len(indices) else []
        scope = editor.add_subprogram(symbol, STAND_IN_FILE, known[0][0] if known else 1)
        for order, index in enumerate(indices, 1):
            location = Location(name, *known[order]) if known else None
            positions[index] = (location.line if location else 1, _tag(index))
            node = editor.add_location(index, scope, *positions[index])
            calls[index] = replace(calls[index], location=location, debug_node=node)
    by_position, by_column = defaultdict(list), defaultdict(list)
    for index, position in positions.items():
        by_position[position].append(index)
        if position[1] == _tag(index):
            by_column[position[1]].append(index)
    return CallTags(calls, dict(by_position), dict(by_column))


def _needing_debug_info(module: Module) -> dict[str, list[int]]:
    """The functions that need debug info to carry tags, each with its calls.

    Beside functions that have it, only those that call one callee twice need it. The rest keep the
    locations that LLVM gives.
    """
    bare, has_debug_info = defaultdict(list), module.has_debug_info
    for index, call in enumerate(module.calls):
        if module.functions[call.caller].location is None:
            bare[call.caller].append(index)

    def needs_it(calls: list[Call]) -> bool:
        has_twins = len({call.callee for call in calls}) < len(calls)
        # Code that was inlined from elsewhere has locations, which would not fit a new scope.
        return (has_twins or not has_debug_info) and not any(c.location for c in calls)

    return {name: own for name, own in bare.items() if needs_it([module.calls[i] for i in own])}


def _tag(index: int) -> int:
    return TAGS[index % len(TAGS)]


def _offset(call: Call, function_lines: Mapping[str, int]) -> int:
    return call.location.line - function_lines.get(call.function, 0) if call.location else 0
