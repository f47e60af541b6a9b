"""Finds each inlined call's share of the code and frames that rustc emitted."""

from collections import defaultdict
from dataclasses import replace

from explorer.engine.cargo.logged_calls import plain_symbol
from explorer.engine.cargo.rustc_run import RustcRun
from explorer.engine.llvm.measure.code_and_frames import inlined_copies
from explorer.ir.inlined_calls import inlined_calls
from explorer.model.observed.emitted_code import InlinedCopy, origin_by_place

_Path = tuple[str, ...]


def named_copies(run: RustcRun) -> list[InlinedCopy]:
    """The copies, with the symbols that the final IR has for the places in the object's DWARF."""
    callees: dict[tuple[_Path, int, int], list[str]] = defaultdict(list)
    for call in inlined_calls(run.final_module):
        outer = tuple(frame.function for frame in reversed(call.chain))
        callees[outer, call.location.line, call.location.column].append(call.callee)
    merged: dict[tuple[str, _Path], InlinedCopy] = {}
    for copy in inlined_copies(run):
        path, places, origin = [plain_symbol(copy.holder)], [], None
        for line, column, name in (step.split(":", 2) for step in copy.path):
            there = callees.get((tuple(path), int(line), int(column)), [name])
            stem = name.partition("<")[0].strip("{}").partition("#")[0]
            path.append(next((symbol for symbol in there if stem in symbol), there[0]))
            places.append(f"{line}:{column}:{path[-1]}")
            origin = origin_by_place(path[-2], path[-1], int(line), int(column))
        # Code is named as DWARF names it, and locals as the IR does.
        other = merged.get(key := (copy.holder, tuple(places)))
        merged[key] = replace(
            copy,
            path=tuple(path[1:]),
            code_bytes=copy.code_bytes + (other.code_bytes if other else 0),
            local_bytes=copy.local_bytes + (other.local_bytes if other else 0),
            origin=origin,
        )
    return list(merged.values())
