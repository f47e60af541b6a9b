"""Compares every kernel's figures with those of clang-22, on many GPUs and at -O3.

Usage: python -m tests.benchmarks.kernels [FILE.cu ...]
Each file is compiled as it is, and with `noinline` on each function that is listed for it.
"""

import sys
from itertools import product
from pathlib import Path

from tests.gpu import oracles
from tests.gpu.oracles import by_name, by_ptxas, by_remarks, marked_noinline
from tests.support import DATA, SOURCES, load

NVIDIA, AMD = (
    ("sm_70", "sm_80", "sm_86", "sm_90", "sm_120"),
    ("gfx906", "gfx90a", "gfx942", "gfx1030", "gfx1100"),
)
LEVELS = ("-O3",)
CASES = (
    (oracles.CUDA_SOURCE, NVIDIA, ("repair", "spread")),
    (DATA / "gpu" / "repeated_asm.cu", NVIDIA, ("shape",)),
    (DATA / "gpu" / "libraries.cu", NVIDIA[1::2], ("shape",)),
    (oracles.LIMITS, (*NVIDIA, *AMD), ("wide",)),
    (oracles.HIP_SOURCE, AMD, ("repair", "spread")),
    (SOURCES / "private_array.hip", AMD, ()),
    (DATA / "gpu" / "linked_library.hip", AMD, ("distance",)),
)


def expected(text, processor, level):
    if processor.startswith("sm_"):
        return by_ptxas(text, processor, level, ptxas=(level,))
    return {
        name: (int(own["VGPRs"]), 4 * int(own["VGPRs Spill"]))
        for name, own in by_remarks(text, processor, level).items()
        if own["VGPRs"].isdigit() and "Occupancy" in own
    }


def main():
    cases = [(Path(name), NVIDIA[1::2], ()) for name in sys.argv[1:]] or CASES
    compared = wrong = 0
    for source, processors, functions in cases:
        for processor, level in product(processors, LEVELS):
            flags = [level, *[oracles.WITH_WHEELS] * processor.startswith("sm_")]
            plain, text = load(source, cpu=processor, flags=flags), source.read_text()
            for function in (None, *functions):
                build = plain.what_if(f"add={function}:noinline") if function else plain
                edited = marked_noinline(text, function) if function else text
                ours = by_name(build.kernels())
                for name, theirs in expected(edited, processor, level).items():
                    compared += 1
                    if (own := (ours[name].registers, ours[name].spill_bytes)) != theirs:
                        wrong += 1
                        print(source.name, processor, level, function, name, own, theirs)
    print(f"{compared - wrong} of {compared} kernels have the same registers and spills")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
