"""Measures a unit's code and frames, and the share that each inlined call has in them."""

from collections import Counter
from collections.abc import Iterator

from explorer.engine.cache import disk
from explorer.engine.llvm.compilation import Compilation
from explorer.engine.llvm.measure.stack_slots import locals_by_origin
from explorer.ir.gpu.openmp_regions import regions_started
from explorer.ir.records import LOCAL_LINKAGES, CallKind
from explorer.model.observed.emitted_code import Emitted, InlinedCopy
from explorer.model.remarks.remark import Location
from explorer.readers import machine_code
from explorer.toolchain.llvm.codegen import MachineCode, generate, linked

Path = tuple[tuple[str, int | None], ...]
"""Inlined calls, outermost first: each callee, and the call's number where a tag tells it."""


_CODE = disk.Kind[MachineCode]("code", vars, lambda members: MachineCode(**members))
_EMITTED = disk.record_kind("emitted", list[Emitted])
_COPIES = disk.record_kind("copies", list[InlinedCopy])


def emitted_functions(compilation: Compilation) -> list[Emitted]:
    return compilation.cache_scope.get_or_compute(_EMITTED, lambda: list(_emitted(compilation)))


def inlined_copies(compilation: Compilation) -> list[InlinedCopy]:
    return compilation.cache_scope.get_or_compute(_COPIES, lambda: _copies(compilation))


def _code(compilation: Compilation) -> MachineCode:
    def compute() -> MachineCode:
        prepared, ir = compilation.prepared, compilation.optimised().ir
        compilation.job.progress("generating code")
        return generate(prepared.clang, prepared.unit.target or "", ir)

    return compilation.cache_scope.get_or_compute(_CODE, compute)


def _emitted(compilation: Compilation) -> Iterator[Emitted]:
    code, module = _code(compilation), compilation.final_module
    sizes = machine_code.function_sizes(code.elf) if code.elf else {}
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
                code_bytes=sizes.get(name, sizes.get(f"_{name}")),
                frame_bytes=frame,
                has_dynamic_frame=is_dynamic,
                callees=tuple(callees[name]),
                calls_indirectly=name in indirect,
                address_is_taken=uses[name] > 0,
            )


def _copies(compilation: Compilation) -> list[InlinedCopy]:
    prepared, elf, module = (
        compilation.prepared,
        _code(compilation).elf,
        compilation.final_module,
    )
    compilation.job.progress("finding each inlined call's share")
    code: Counter[tuple[str, Path]] = Counter()
    program = linked(prepared.clang, elf) if elf else b""
    for holders, places, size in machine_code.inlined_code(program) if program else ():
        holder = next((name for name in holders if name in module.functions), None)
        frames = (prepared.tags.true_frame(Location("", *at[:2]), at.name) for at in places)
        if holder is not None:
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
