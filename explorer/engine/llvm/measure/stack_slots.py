"""Finds which inlined call brought each stack slot of an optimised function, and its bytes."""

from collections.abc import Iterator, Sequence

from explorer.engine.llvm.optimiser_runs import OptimiserInput
from explorer.ir.instructions import stack_slots
from explorer.ir.module import Module
from explorer.ir.probes import folded_sizes, size_probe
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.flags import target_flags

_FIRST_WITH_OPAQUE_POINTERS = 15


def locals_by_origin(
    module: Module, prepared: OptimiserInput
) -> Iterator[tuple[str, tuple[tuple[str, int | None], ...], int]]:
    """For each slot that an inlined call brought: its function, those calls, and its bytes."""
    inlined = [
        (function.symbol, tuple((frame.callee or "", frame.call) for frame in calls), slot)
        for function in module.definitions
        for slot in stack_slots(module, function)
        if (calls := list(prepared.tags.true_frames(module.debug, slot.debug_node))[:0:-1])
    ]
    sizes = _sizes(list({slot.type for _, _, slot in inlined}), module, prepared)
    for holder, path, slot in inlined:
        yield holder, path, sizes.get(slot.type, 0) * slot.items


def _sizes(types: Sequence[str], module: Module, prepared: OptimiserInput) -> dict[str, int]:
    """The bytes of each type, by LLVM's own data layout."""
    if not types:
        return {}
    compiler = prepared.clang.compiler
    probe = size_probe(module, types, typed_pointers=compiler.major < _FIRST_WITH_OPAQUE_POINTERS)
    flags = (*target_flags(prepared.unit.target or "", None), "-O1")
    return folded_sizes(Clang(compiler, flags, prepared.clang.tools).optimise(probe).ir, types)
