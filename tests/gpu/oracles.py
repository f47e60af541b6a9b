"""Kernels' figures as clang-22 gives them in one go: with `ptxas -v`, or as resource remarks."""

import importlib.util
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

import explorer
from tests.support import DATA, ROOT

CUDA_SOURCE, HIP_SOURCE = explorer.sample("rare_path.cu"), explorer.sample("rare_path.hip")
LIMITS = DATA / "gpu" / "limits.cu"

_SPEC = importlib.util.find_spec("nvidia")
WHEELS = Path(next(iter(_SPEC.submodule_search_locations)) if _SPEC else "nvidia")
TOOLKIT, RUNTIME = WHEELS / "cuda_nvcc", WHEELS / "cuda_runtime" / "include"
WITH_WHEELS = f"--cuda-path={TOOLKIT}"
needs_cuda = pytest.mark.skipif(not TOOLKIT.is_dir(), reason="needs the extra `cuda`")

_CUDA = (
    *(WITH_WHEELS, f"-isystem{RUNTIME}", f"-isystem{WHEELS}/cuda_cccl/include"),
    f"-idirafter{ROOT}/explorer/toolchain/gpu/headers",
)


def _run(*command, text=None):
    done = subprocess.run(list(map(str, command)), input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@cache
def by_ptxas(text, processor, *flags, ptxas=()):
    """Each kernel's registers, and the bytes of spill stores in its part of the log."""
    headers = _CUDA if "#include" in text else (WITH_WHEELS, "-nogpuinc")
    command = ["clang-22", "-w", "--offload-device-only", f"--offload-arch={processor}", *flags]
    ptx = _run(*command, *headers, "-S", "-o", "-", "-xcuda", "-", text=text).stdout
    arguments = ("-v", f"-arch={processor}", *ptxas, "-o", "/dev/null", "/dev/stdin")
    log = _run(TOOLKIT / "bin" / "ptxas", *arguments, text=ptx).stderr
    return {
        part.partition("'")[0]: (
            int(re.search(r"Used (\d+) registers", part)[1]),
            sum(map(int, re.findall(r"(\d+) bytes spill stores", part))),
        )
        for part in log.split("Compiling entry function '")[1:]
    }


@cache
def by_remarks(text, processor, *flags):
    """Each kernel's remarks, by their names."""
    command = ["clang-22", "-w", "--offload-device-only", f"--offload-arch={processor}", *flags]
    command += ["-nogpuinc", "-nogpulib", "-Rpass-analysis=kernel-resource-usage"]
    log = _run(*command, "-S", "-o", "-", "-xhip", "-", text=text).stderr
    return {
        part.split()[0]: dict(re.findall(r"remark: +([\w ]+?)(?: \[\S+)?: (\S+)", part))
        for part in log.split("Function Name: ")[1:]
    }


def marked_noinline(text, *functions):
    for name in functions:
        pattern = (
            rf"(?m)^(?=[^\n(]*__device__ [^\n(]*\b{name}\()(template <[^>]*> )?(.*?__device__)"
        )
        text, count = re.subn(pattern, r"\1\2 __attribute__((noinline))", text)
        assert count, name
    return text


def by_name(kernels):
    return {kernel.kernel: kernel for kernel in kernels}
