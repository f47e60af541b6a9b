"""Measures a GPU unit's kernels, by its vendor's means."""

from collections.abc import Sequence
from pathlib import Path

from explorer.engine.cache import disk
from explorer.engine.llvm.measure.amd_kernels import amd_kernels
from explorer.engine.llvm.measure.code_and_frames import code_as_built
from explorer.engine.llvm.measure.kernel_calls import KernelCalls
from explorer.engine.llvm.measure.nvidia_kernels import nvidia_kernels
from explorer.engine.llvm.optimiser_runs import OptimiserRuns
from explorer.model.observed.emitted_code import Emitted
from explorer.model.observed.kernels import KernelsMeasured
from explorer.toolchain.gpu.ptxas import find_ptxas

_KERNELS = disk.record_kind("kernels", KernelsMeasured)


def unit_kernels(
    compilation: OptimiserRuns, functions: Sequence[Emitted], triple: str, cuda_path: str | None
) -> KernelsMeasured:
    job, candidates = compilation.job, []
    if is_nvidia := triple.startswith("nvptx"):
        folder = (job.tools.directory or Path()) / cuda_path if cuda_path else None
        candidates = find_ptxas(folder, is_trusted=job.settings.place is None)

    def compute() -> KernelsMeasured:
        code, calls = code_as_built(compilation), KernelCalls(functions, compilation.final_module)
        if is_nvidia:
            return nvidia_kernels(compilation, code.output, calls, candidates)
        return amd_kernels(compilation, code, calls)

    scope = compilation.cache_scope.within(
        job.settings.block_size, candidates, disk.stamps(*candidates)
    )
    return scope.get_or_compute(_KERNELS, compute)
