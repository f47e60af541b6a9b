"""Measures a unit's code and frames, and the share that each inlined call has in them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from explorer.engine.cache import disk
from explorer.engine.llvm.measure.stack_slots import locals_by_origin
from explorer.engine.llvm.optimiser_runs import OptimiserRuns
from explorer.ir.gpu.openmp_regions import regions_started
from explorer.ir.module import Module
from explorer.ir.records import LOCAL_LINKAGES, CallKind
from explorer.model.input_kind import InputKind
from explorer.model.observed.emitted_code import (
    ByteKind,
    Emitted,
    EmittedCode,
    InlinedCopy,
    LoadedBytes,
)
from explorer.model.remarks.remark import Location
from explorer.readers import machine_code
from explorer.readers.objects.dwarf import inlined_code
from explorer.readers.objects.object_file import ObjectFile
from explorer.toolchain.llvm.codegen import MachineCode, generate, linked

Path = tuple[tuple[str, int | None], ...]
"""Inlined calls, outermost first: each callee, and the call's number where a tag tells it."""


_DEBUG_FLAG = re.compile(
    r"-g(?:[123]|gdb[123]?|lldb|sce|dbx|dwarf(?:-\d)?|mlt|line-tables-only|full)?"
)

_CODE = disk.Kind[MachineCode]("code", vars, lambda members: MachineCode(**members))
_EMITTED = disk.record_kind("emitted", EmittedCode)
_COPIES = disk.record_kind("copies", list[InlinedCopy])


def emitted_code(compilation: OptimiserRuns) -> EmittedCode:
    return compilation.cache_scope.get_or_compute(_EMITTED, lambda: _emitted(compilation))


def inlined_copies(compilation: OptimiserRuns) -> list[InlinedCopy]:
    return compilation.cache_scope.get_or_compute(_COPIES, lambda: _copies(compilation))


def code_as_built(compilation: OptimiserRuns) -> MachineCode:
    """The object file, with nothing loaded that the user's build would lack."""
    # Line tables can mark PTX as a debug build, which ptxas would not optimise.
    is_ptx = (compilation.prepared.unit.target or "").startswith("nvptx")
    is_stripped = is_ptx or _own_debug_info_adds_unwind_entries(compilation)
    return _code(compilation, debug_info=not is_stripped)


def _code(compilation: OptimiserRuns, *, debug_info: bool = True) -> MachineCode:
    def compute() -> MachineCode:
        prepared, ir = compilation.prepared, compilation.optimised().ir
        compilation.job.progress("generating code")
        return generate(prepared.clang, prepared.unit.target or "", ir, debug_info=debug_info)

    scope = compilation.cache_scope.within(debug_info)
    return compilation.own_code() or scope.get_or_compute(_CODE, compute)


def _own_debug_info_adds_unwind_entries(compilation: OptimiserRuns) -> bool:
    """Whether the line tables that were added to the user's build would show in its sizes.

    With debug info, a function that needs no unwind entry gets one if another has `.eh_frame`.
    """
    if compilation.job.kind is InputKind.SOURCE:
        has_its_own = any(map(_DEBUG_FLAG.fullmatch, compilation.job.settings.flags))
    else:
        has_its_own = bool(compilation.job.made) or compilation.prepared.module.has_debug_info
    needs_entry = {
        "nounwind" not in own.attributes or any(a.startswith("uwtable") for a in own.attributes)
        for own in compilation.final_module.definitions
        if own.linkage != "available_externally"
    }
    return not has_its_own and len(needs_entry) > 1


def _read(compilation: OptimiserRuns, data: bytes) -> ObjectFile | None:
    is_readable = machine_code.is_object_file(data)
    return machine_code.read_object(data, compilation.job.name) if is_readable else None


def _emitted(compilation: OptimiserRuns) -> EmittedCode:
    code = code_as_built(compilation)
    is_stripped = _own_debug_info_adds_unwind_entries(compilation)
    file, unit = _read(compilation, code.output), compilation.prepared.unit
    pieces: dict[str | None, list[tuple[ByteKind, int]]] = defaultdict(list)
    for kind, size, comdat in file.pieces if file else ():
        pieces[comdat].append((kind, size))
    return EmittedCode(
        functions=tuple(_functions(compilation.final_module, code, file)),
        loaded=LoadedBytes.of(pieces[None]) if file else None,
        comdats={name: LoadedBytes.of(own) for name, own in pieces.items() if name is not None},
        has_debug_info=bool(file and (file.dwarf or is_stripped) and file.takes_dwarf),
        gpu_triple=unit.target if unit.has_gpu_code else None,
    )


def _functions(module: Module, code: MachineCode, file: ObjectFile | None) -> Iterator[Emitted]:
    sizes = {}
    if file:
        sizes = {
            machine_code.name_in_ir(f.name, file, module.functions): f.size for f in file.functions
        }
    frames = {row[0]: row[1:] for row in machine_code.frames(code.stack_usage, module.functions)}
    targets, uses = module.aliases(), module.use_counts()
    callees: dict[str, dict[str, None]] = {name: {} for name in module.functions}
    indirect = set()
    for call in module.calls:
        if call.kind is CallKind.INDIRECT:
            indirect.add(call.caller)
        elif call.kind is CallKind.INTRINSIC:
            # The code generator may make it a call, and freestanding code has its own memcpy.
            name = (call.callee or "").split(".")[1]
            if name != call.caller and name in module.functions and module.functions[name].defined:
                callees[call.caller][name] = None
        elif call.callee:
            callees[call.caller][targets.get(call.callee, call.callee)] = None
            callees[call.caller].update(dict.fromkeys(regions_started(module, call)))
            uses[call.callee] -= 1
    for name, function in module.functions.items():
        if function.defined and function.linkage != "available_externally":
            frame, is_dynamic = frames.get(name, (None, False))
            yield Emitted(
                symbol=name,
                is_local=function.linkage in LOCAL_LINKAGES,
                code_bytes=sizes.get(name),
                frame_bytes=frame,
                has_dynamic_frame=is_dynamic,
                callees=tuple(callees[name]),
                calls_indirectly=name in indirect,
                address_is_taken=uses[name] > 0,
            )


def _copies(compilation: OptimiserRuns) -> list[InlinedCopy]:
    prepared, module = compilation.prepared, compilation.final_module
    data = _code(compilation).output
    compilation.job.progress("finding each inlined call's share")
    code: Counter[tuple[str, Path]] = Counter()
    is_elf = data.startswith(machine_code.ELF_MAGIC)
    if file := _read(compilation, linked(prepared.clang, data) if is_elf else data):
        for holders, places, size in inlined_code(file):
            names = (machine_code.name_in_ir(own, file, module.functions) for own in holders)
            frames = (prepared.tags.true_frame(Location("", *at[:2]), at.name) for at in places)
            if holder := next(filter(None, names), None):
                code[holder, tuple((frame.callee or "", frame.call) for frame in frames)] += size
    stack: Counter[tuple[str, Path]] = Counter()
    for holder, path, size in locals_by_origin(module, prepared):
        for depth in range(1, len(path) + 1):
            stack[holder, path[:depth]] += size
    return [
        InlinedCopy(holder, tuple(name for name, _ in path), path[-1][1], code[key], stack[key])
        for key in dict.fromkeys((*code, *stack))
        for holder, path in [key]
    ]
