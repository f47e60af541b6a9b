"""Measures the kernels of AMDGPU code. Their occupancy is asked of the back end, with probes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from explorer.engine.cache import disk
from explorer.engine.llvm.measure.kernel_calls import KernelCalls, Reach
from explorer.engine.llvm.optimiser_runs import OptimiserRuns
from explorer.ir.gpu.kernels import Demand, occupancy_probe
from explorer.ir.records import Function
from explorer.model.attributes import value_of
from explorer.model.observed.kernels import Bound, Kernel, KernelsMeasured, Limit, OccupancyStep
from explorer.readers.gpu import amd
from explorer.toolchain.gpu.ptxas import is_relocatable
from explorer.toolchain.llvm.codegen import FIRST_WITH_RESOURCE_REMARKS, MachineCode, assembly_of

_REGISTER_BYTES = 4
_VGPRS = 256
# Every processor allocates registers in multiples of four.
_COUNTS = range(4, _VGPRS + 1, 4)
_ROOMIEST = Demand(256)
_WAVES = disk.record_kind("waves", list[int])
_OF_THE_PROCESSOR = ('"target-cpu"', '"target-features"')


def amd_kernels(
    compilation: OptimiserRuns, code: MachineCode, calls: KernelCalls
) -> KernelsMeasured:
    job, unit, compiler = compilation.job, compilation.prepared.unit, compilation.prepared.clang
    remarked = amd.remarked_waves(code.remarks.decode(errors="replace"))
    is_linked_later = is_relocatable(job.settings.flags)
    kernels = []
    for own in amd.descriptors(code.output):
        reach, function = calls.reach(own.name), compilation.final_module.functions.get(own.name)
        bound, doubt = _bound(reach, is_linked_later)
        kernel = Kernel(
            kernel=own.name,
            registers=own.vgpr_count,
            spill_bytes=own.vgpr_spill_count * _REGISTER_BYTES,
            stack_bytes=own.private_segment_fixed_size,
            shared_bytes=own.group_segment_fixed_size,
            block_size=_block_size(own, function, job.settings.block_size),
            scalar_registers=own.sgpr_count,
            bound=bound,
            stack_unbounded=own.uses_dynamic_stack,
            notes=(*doubt, *reach.notes, *_notes(own, reach)),
            unit=job.name,
            processor=unit.processor or "",
            measured_by="LLVM's back end",
        )
        if function and unit.processor and compiler.compiler.major >= FIRST_WITH_RESOURCE_REMARKS:
            kernel = _with_occupancy(kernel, own, function, remarked.get(own.name), compilation)
        kernels.append(kernel)
    return KernelsMeasured(tuple(kernels))


def _bound(reach: Reach, is_linked_later: bool) -> tuple[Bound | None, list[str]]:
    if is_linked_later or reach.undefined:
        why = "It is relocatable code" if is_linked_later else "It calls code that this unit lacks"
        return Bound.BEFORE_LINK, [f"{why}, and the device link will optimise it again."]
    if reach.calls_indirectly:
        return Bound.LOWER, ["For its indirect call, the back end assumes the largest function."]
    return None, []


def _notes(own: amd.Descriptor, reach: Reach) -> Iterator[str]:
    if own.agpr_count:
        yield f"Its registers include {own.agpr_count} AGPRs."
    if own.sgpr_spill_count:
        yield f"It also spills {own.sgpr_spill_count} scalar registers, to vector registers' lanes."
    if len(reach.functions) > 1 and own.private_segment_fixed_size:
        yield "The back end counts its callees' spills only as stack."


def _block_size(own: amd.Descriptor, function: Function | None, wanted: int) -> int:
    if own.reqd_workgroup_size:
        return math.prod(own.reqd_workgroup_size)
    sizes = function and value_of(function.attributes, "amdgpu-flat-work-group-size")
    return min(max(wanted, int((sizes or "1").partition(",")[0])), own.max_flat_workgroup_size)


def _with_occupancy(
    kernel: Kernel,
    own: amd.Descriptor,
    function: Function,
    remarked: int | None,
    compilation: OptimiserRuns,
) -> Kernel:
    """The remark is for the best block size, and does not say what limits it. So each resource
    is tried alone in an empty kernel, at this block size."""
    size, attributes = kernel.block_size, function.attributes
    named = [attribute for attribute in attributes if attribute.startswith(_OF_THE_PROCESSOR)]
    by_count = {count: _registers(count) for count in _COUNTS}
    waves = _waves(compilation, named, [_ROOMIEST, Demand(size), *by_count.values()])
    others = {
        Limit.SHARED_MEMORY: Demand(size, own.group_segment_fixed_size),
        Limit.REGISTERS: _registers(own.vgpr_count, own.agpr_count),
    }
    waves |= _waves(compilation, named, [d for d in others.values() if d not in waves])
    allowed = {Limit.BLOCK_SIZE: waves[Demand(size)]} | {k: waves[d] for k, d in others.items()}
    if remarked is not None and remarked < min(allowed.values()):
        capped = (value_of(attributes, "amdgpu-waves-per-eu") or "").partition(",")[2]
        allowed[Limit.LAUNCH_BOUNDS if capped == str(remarked) else Limit.SCALAR_REGISTERS] = (
            remarked
        )
    limit, most = min(allowed, key=allowed.__getitem__), waves[_ROOMIEST]
    ceiling = min(count for other, count in allowed.items() if other is not Limit.REGISTERS)
    last = {min(waves[demand], ceiling): count for count, demand in by_count.items()}
    last[allowed[limit]] = max(last.get(allowed[limit], 0), kernel.registers)
    return replace(
        kernel,
        occupancy=allowed[limit] / most,
        limited_by=limit if allowed[limit] < most else None,
        warps=allowed[limit],
        most_warps=most,
        steps=tuple(sorted(OccupancyStep(count, n / most) for n, count in last.items())),
    )


def _registers(count: int, accumulators: int = 0) -> Demand:
    count = max(-(-count // _COUNTS.step) * _COUNTS.step, _COUNTS.start)
    if count > _VGPRS and accumulators:
        return _ROOMIEST._replace(registers=(f"v{_VGPRS - 1}", f"a{count - _VGPRS - 1}"))
    return _ROOMIEST._replace(registers=(f"v{count - 1}",))


def _waves(
    compilation: OptimiserRuns, attributes: Sequence[str], demands: Sequence[Demand]
) -> dict[Demand, int]:
    if not demands:
        return {}
    clang, probe = compilation.prepared.clang, occupancy_probe(demands, attributes)
    key = disk.digest([clang.compiler, clang.flags, bytes(probe), disk.stamps()])
    scope = replace(compilation.cache_scope, key=key)
    waves = scope.get_or_compute(_WAVES, lambda: amd.waves_in_assembly(assembly_of(clang, probe)))
    return dict(zip(demands, waves, strict=True))
