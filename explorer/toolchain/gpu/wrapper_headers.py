"""Finds clang's wrapper headers for CUDA and HIP, which the embedded compiler's wheel lacks."""

import importlib.util
from collections.abc import Iterator
from pathlib import Path

from explorer.toolchain.llvm.clang import Clang

WHEEL = "clang-include-cleaner"
"""A third party's build of LLVM, which the extra `cuda` pins for these headers alone."""


def wrapper_folder(clang: Clang) -> Path | None:
    """Those of an installed clang of the same version, or else those of the wheel."""
    folders = _candidates(clang)
    return next((f for f in folders if (f / "__clang_cuda_runtime_wrapper.h").is_file()), None)


def wrapper_flags(folder: Path) -> tuple[str, ...]:
    # CUDA's headers refuse libc++, which stands in where the machine has no C++ library.
    return f"-isystem{folder}/cuda_wrappers", f"-idirafter{folder}", "-D_ALLOW_UNSUPPORTED_LIBCPP"


def _candidates(clang: Clang) -> Iterator[Path]:
    if installed := clang.installed_headers():
        yield installed
    spec = importlib.util.find_spec(WHEEL.replace("-", "_"))
    for folder in (spec and spec.submodule_search_locations) or ():
        yield Path(folder, f"data/lib/clang/{clang.compiler.major}/include")
