"""Measures the kernels of NVPTX code with ptxas, and relocatable ones after nvlink if it can."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from explorer.engine.llvm.measure.kernel_calls import KernelCalls, Reach
from explorer.engine.llvm.optimiser_runs import OptimiserRuns
from explorer.model.nvidia_occupancy import multiprocessor
from explorer.model.observed.kernels import Bound, Kernel, KernelsMeasured, Unmeasured
from explorer.readers.gpu import nvidia
from explorer.toolchain.gpu import ptxas
from explorer.toolchain.gpu.toolkits import GET_CUDA
from explorer.toolchain.processes.workspace import Workspace

_UNRESOLVED = "Unresolved extern"
_IF_REFUSED = "Fix what it names. For a newer processor, set CUDA_PATH to a newer toolkit."
_UNDEFINED = "It calls code that this unit lacks, which the device link will add to these figures."
_NOT_LINKED = (
    "It is relocatable code, and nvlink could not be run on this unit alone. The device link may "
    "add to these figures."
)


def nvidia_kernels(
    compilation: OptimiserRuns, ptx: bytes, calls: KernelCalls, candidates: Sequence[Path]
) -> KernelsMeasured:
    job, unit, text = compilation.job, compilation.prepared.unit, ptx.decode("latin-1")

    def unmeasured(why: str, next_step: str, detail: str | None = None) -> KernelsMeasured:
        return KernelsMeasured((), (Unmeasured(job.name, why, next_step, detail),))

    if not (bounds := nvidia.launch_bounds(text)):
        return KernelsMeasured()
    if not candidates:
        return unmeasured("only ptxas knows NVIDIA's registers, and none was found", GET_CUDA)
    if (processor := unit.processor) is None:
        return unmeasured("no GPU is named", "Pass --cpu sm_80, or another.")
    job.progress("running ptxas")
    options = ptxas.ptxas_options(job.settings.flags, unit.level)
    arguments = [f"-arch={processor}", *options.kept]
    is_relocatable = ptxas.is_relocatable(job.settings.flags)
    made = ptxas.assemble(candidates, ptx, arguments + ["-c"] * is_relocatable, job.tools)
    if not is_relocatable and _UNRESOLVED in made.said.stderr:
        is_relocatable = True  # No other build could take this code.
        made = ptxas.assemble([made.ptxas], ptx, [*arguments, "-c"], job.tools)
    if made.said.status:
        return unmeasured(f"ptxas refuses its code for {processor}", _IF_REFUSED, made.errors)
    version = job.memory.get_or_compute(
        ("ptxas", made.ptxas), lambda: ptxas.version_of(made.ptxas, job.tools), is_small=True
    )
    cubin = _Cubin(made, processor, job.tools, is_relocatable, nvidia.has_module_shared(text))
    lost = [f"ptxas was not given {' '.join(options.left_out)}."] * bool(options.left_out)
    kernels = []
    for name, threads in bounds.items():
        reach = calls.reach(name)
        entry, tools, doubt = cubin.at_launch(name, reach)
        # Where the tools cannot add up the stack, they give only the kernel's own frame.
        frames = {own: frame for own, frame in entry.frames.items() if own in reach.functions}
        wanted = job.settings.block_size
        kernel = Kernel(
            kernel=name,
            registers=entry.registers,
            spill_bytes=sum(frame.spill_stores for frame in frames.values()),
            stack_bytes=max([entry.stack_bytes, *(frame.bytes for frame in frames.values())]),
            shared_bytes=entry.shared_bytes,
            block_size=threads.required or min(wanted, threads.most or wanted),
            bound=Bound.LOWER if doubt else None,
            stack_unbounded=reach.has_unbounded_stack,
            notes=(*filter(None, [doubt]), *reach.notes, *lost),
            unit=job.name,
            processor=processor,
            measured_by=" ".join(filter(None, (tools, version))),
        )
        kernels.append(_with_occupancy(kernel))
    return KernelsMeasured(tuple(kernels))


@dataclass
class _Cubin:
    made: ptxas.Assembled
    processor: str
    tools: Workspace
    is_relocatable: bool
    has_module_shared: bool

    def at_launch(self, name: str, reach: Reach) -> tuple[nvidia.Entry, str, str | None]:
        """A kernel's figures, the tools that gave them, and why they are a bound if they are.

        For relocatable code, ptxas leaves a kernel's callees out.
        """
        entry = self._report.entries[name]
        if not self.is_relocatable:
            return entry, "ptxas", None
        entry = replace(entry, frames=self._report.frames)
        if name in self._linked and not (reach.undefined or reach.calls_indirectly):
            return replace(self._linked[name], frames=entry.frames), "ptxas and nvlink", None
        is_alone = reach.functions == {name} and not (reach.undefined or reach.calls_indirectly)
        if is_alone and not self.has_module_shared:
            return entry, "ptxas", None
        most = max(entry.registers, *(self._registers.get(own, 0) for own in reach.functions))
        is_open = reach.undefined or reach.calls_indirectly
        return replace(entry, registers=most), "ptxas", _UNDEFINED if is_open else _NOT_LINKED

    @cached_property
    def _report(self) -> nvidia.Report:
        return nvidia.read_report(self.made.said.stderr)

    @cached_property
    def _linked(self) -> dict[str, nvidia.Entry]:
        said = ptxas.device_link(self.made, self.processor, self.tools)
        return nvidia.read_report(said.stderr).entries if said and not said.status else {}

    @cached_property
    def _registers(self) -> dict[str, int]:
        return nvidia.function_registers(self.made.cubin.read_bytes())


def _with_occupancy(kernel: Kernel) -> Kernel:
    if (limits := multiprocessor(kernel.processor)) is None:
        note = f"The limits of {kernel.processor} are not known, so neither is its occupancy."
        return replace(kernel, notes=(*kernel.notes, note))
    warps, limit = limits.resident_warps(kernel.block_size, kernel.registers, kernel.shared_bytes)
    return replace(
        kernel,
        occupancy=warps / limits.warps,
        limited_by=limit if warps < limits.warps else None,
        warps=warps,
        most_warps=limits.warps,
        steps=limits.steps(kernel.block_size, kernel.shared_bytes),
    )
