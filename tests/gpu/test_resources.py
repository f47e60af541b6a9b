"""Kernels' figures, against clang-22 with ptxas, its resource remarks, and cuda_occupancy.h."""

import itertools
import json
import subprocess

import pytest

import explorer
from explorer.model.nvidia_occupancy import multiprocessor
from tests.gpu.oracles import (
    CUDA_SOURCE,
    HIP_SOURCE,
    LIMITS,
    RUNTIME,
    WITH_WHEELS,
    by_name,
    by_ptxas,
    by_remarks,
    marked_noinline,
    needs_cuda,
)
from tests.support import DATA, load, needs

pytestmark = needs("clang-22")

_CALCULATOR = r"""
#include <cstdio>
#include <cuda_occupancy.h>
int main() {
  int sm, warps, bytes, threads, registers, shared;
  while (scanf("%d %d %d %d %d %d", &sm, &warps, &bytes, &threads, &registers, &shared) == 6) {
    cudaOccDeviceProp gpu;
    gpu.computeMajor = sm / 10, gpu.computeMinor = sm % 10, gpu.numSms = 1, gpu.warpSize = 32;
    gpu.maxThreadsPerBlock = 1024, gpu.maxThreadsPerMultiprocessor = 32 * warps;
    gpu.regsPerBlock = gpu.regsPerMultiprocessor = 65536;
    gpu.sharedMemPerBlock = 49152, gpu.sharedMemPerMultiprocessor = bytes;
    gpu.reservedSharedMemPerBlock = sm >= 80 ? 1024 : 0;
    gpu.sharedMemPerBlockOptin = bytes - gpu.reservedSharedMemPerBlock;
    cudaOccFuncAttributes kernel;
    kernel.maxThreadsPerBlock = 1024, kernel.numRegs = registers, kernel.sharedSizeBytes = shared;
    cudaOccDeviceState state;
    cudaOccResult result;
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &gpu, &kernel, &state, threads, 0))
      return 1;
    printf("%d\n", result.activeBlocksPerMultiprocessor * ((threads + 31) / 32));
  }
}
"""


def figures(build):
    return {k.kernel: (k.registers, k.spill_bytes) for k in build.kernels()}


@needs_cuda
@pytest.mark.parametrize(
    ("processor", "kept_out"), [("sm_70", ()), ("sm_80", ("repair", "spread")), ("sm_90", ())]
)
def test_nvidias_registers_and_spills_are_those_of_ptxas(processor, kept_out):
    build = load(CUDA_SOURCE, cpu=processor, flags=["-O3", WITH_WHEELS])
    build = build.what_if(*(f"add={name}:noinline" for name in kept_out)) if kept_out else build
    text = marked_noinline(CUDA_SOURCE.read_text(), *kept_out)
    assert figures(build) == by_ptxas(text, processor, "-O3")


@pytest.mark.parametrize("processor", ["gfx906", "gfx90a", "gfx1100"])
def test_amds_figures_are_those_of_the_resource_remarks(processor):
    plain = load(HIP_SOURCE, cpu=processor, flags=["-O3"])
    changed = plain.what_if("add=repair:noinline", "add=spread:noinline")
    for build, kept_out in ((plain, ()), (changed, ("repair", "spread"))):
        remarks = by_remarks(marked_noinline(HIP_SOURCE.read_text(), *kept_out), processor, "-O3")
        kernels = by_name(build.kernels())
        assert set(kernels) == {"smooth", "gather"}
        for name, own in kernels.items():
            said = (remarks[name][key] for key in ("VGPRs", "ScratchSize", "Occupancy"))
            assert (own.registers, own.stack_bytes, own.warps) == tuple(map(int, said))


@needs_cuda
def test_nvidias_occupancy_is_that_of_its_own_calculator(write, tmp_path):
    source, program = write("calculator.cpp", _CALCULATOR), tmp_path / "calculator"
    subprocess.run(["clang++-22", f"-I{RUNTIME}", source, "-o", program], check=True)
    known = [own for number in range(200) if (own := multiprocessor(f"sm_{number}"))]
    sizes, counts, shared = (32, 96, 256, 1000), range(1, 256, 3), (0, 100, 9000, 49152)
    cases = list(itertools.product(known, sizes, counts, shared))
    asked = "".join(f"{m.number} {m.warps} {m.shared_bytes} {t} {r} {s}\n" for m, t, r, s in cases)
    said = subprocess.run([program], input=asked, capture_output=True, text=True, check=True)
    assert len(known) > 10
    assert [m.resident_warps(*rest)[0] for m, *rest in cases] == list(map(int, said.stdout.split()))


@needs_cuda
def test_launch_bounds_callees_and_shared_memory_count_on_nvidia():
    build = load(LIMITS, cpu="sm_80", flags=["-O3", WITH_WHEELS, "-nogpuinc"])
    kernels, expected = by_name(build.kernels()), by_ptxas(LIMITS.read_text(), "sm_80", "-O3")
    assert figures(build) == expected
    assert kernels["squeezed"].spill_bytes > 0
    assert kernels["squeezed"].occupancy == 1
    assert (kernels["staged"].block_size, kernels["staged"].limited_by) == (128, "shared memory")
    assert kernels["recursive"].stack_unbounded
    assert by_name(build.kernels(block_size=1024))["calls"].warps == 0


def test_launch_bounds_shared_memory_and_indirect_calls_count_on_amd():
    kernels = by_name(load(LIMITS, cpu="gfx90a", flags=["-O3"]).kernels())
    remarks = by_remarks(LIMITS.read_text(), "gfx90a", "-O3")
    assert kernels["squeezed"].spill_bytes == 4 * int(remarks["squeezed"]["VGPRs Spill"]) > 0
    assert kernels["staged"].warps == int(remarks["staged"]["Occupancy"])
    assert kernels["staged"].limited_by == "shared memory"
    assert (kernels["indirect"].bound, kernels["calls"].bound) == ("lower", None)


@needs_cuda
def test_relocatable_code_claims_no_gain_from_leaving_a_callee_out():
    flags = ["-O3", WITH_WHEELS, "-nogpuinc", "-fgpu-rdc", "-DEXTERNAL"]
    kernels = by_name(load(LIMITS, cpu="sm_80", flags=flags).kernels())
    alone = by_ptxas(LIMITS.read_text(), "sm_80", "-O3", "-fgpu-rdc", ptxas=("-c",))["calls"][0]
    assert kernels["calls"].registers > 80 > alone
    assert kernels["calls"].bound == kernels["external"].bound == "lower"


@needs_cuda
def test_a_processor_of_unknown_limits_has_registers_and_no_occupancy():
    build = load(LIMITS, cpu="sm_53", flags=["-O3", WITH_WHEELS, "-nogpuinc"])
    assert figures(build) == by_ptxas(LIMITS.read_text(), "sm_53", "-O3")
    assert {kernel.occupancy for kernel in build.kernels()} == {None}


def test_without_ptxas_the_error_names_the_extra(monkeypatch):
    monkeypatch.setattr("explorer.engine.llvm.measure.kernels.find_ptxas", lambda *_, **__: [])
    with pytest.raises(explorer.InputError, match="only ptxas") as raised:
        load(LIMITS, cpu="sm_86").kernels()
    assert "inline-explorer[cuda]" in raised.value.next_step


def test_code_for_a_cpu_has_no_kernels(cli):
    done = cli("kernels", explorer.sample("thresholds"))
    assert (done.status, "--cpu sm_80" in done.err) == (2, True)


@needs_cuda
def test_libdevices_code_is_fused_as_from_source_and_its_inline_assembly_is_read(cli):
    source = DATA / "gpu" / "repeated_asm.cu"
    build = load(source, cpu="sm_80", flags=[WITH_WHEELS])
    assert figures(build) == by_ptxas(source.read_text(), "sm_80", "-O2")
    done = cli("stack", source, "--cpu", "sm_80", "--format", "json", "--", WITH_WHEELS)
    assert {"_Z4oncePf", "_Z5twicePf"} <= {row["function"] for row in json.loads(done.out)}
