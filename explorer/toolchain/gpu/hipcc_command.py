"""Adds to a command of hipcc's the flags that hipcc itself hands to clang."""

from collections.abc import Sequence
from pathlib import Path

INLINE_ALL = "-mllvm -amdgpu-early-inline-all=true -mllvm -amdgpu-function-calls=false"
"""What some releases of hipcc add, unless they are given `KEEPS_CALLS`."""
KEEPS_CALLS = "--hipcc-func-supp"

_AS_HIP = (".cpp", ".cxx", ".cc", ".C", ".cu", ".hip")


def hipcc_arguments(arguments: Sequence[str], source: Path) -> list[str]:
    """The defaults go first, so that the command's own `-x` and `-O` win."""
    own = (word for word in arguments if not word.startswith("--hipcc-"))
    return [
        *["-x", "hip"] * (source.suffix in _AS_HIP),
        "-O3",
        *(word.replace("--amdgpu-target=", "--offload-arch=") for word in own),
    ]
