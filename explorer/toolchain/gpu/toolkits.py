"""Finds the CUDA toolkits and ROCm installations, and the flags with which clang uses each."""

import importlib.util
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from explorer.toolchain.llvm.offload import Device

INSTALL_CUDA = 'pip install "inline-explorer[cuda]"'
GET_CUDA = f"{INSTALL_CUDA} adds NVIDIA's own wheels. Or set CUDA_PATH to a toolkit."
GET_HIP = (
    "Install ROCm's HIP and its device library, and set ROCM_PATH if they are not in /opt/rocm. "
    "On Debian: apt-get install libamdhip64-dev rocm-device-libs"
)

_STAND_INS = Path(__file__).parent / "headers"
_USUAL_CUDA = ("/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda")
_USUAL_ROCM = ("/opt/rocm", "/usr/local", "/usr")
_CUDA_HEADERS = ("include/cccl", "targets/*/include", "targets/*/include/cccl")
_DEVICE_LIBRARIES = (
    *("amdgcn/bitcode", "lib/amdgcn/bitcode", "lib/*/amdgcn/bitcode"),
    *("lib*/llvm*/lib/clang/*/lib/amdgcn/bitcode", "lib*/llvm*/lib/clang/*/amdgcn/bitcode"),
    "lib*/clang/*/lib/amdgcn/bitcode",
)
_FIRST_WITHOUT_VOLTA, _TURING = 13, 75
_FIRST_WITHOUT_WAVE_MACRO = 7


@dataclass(frozen=True)
class Toolkit:
    """A vendor's headers and device library."""

    name: str
    folder: Path
    version: str | None
    flags: tuple[str, ...]
    is_from_wheels: bool = False

    @property
    def label(self) -> str:
        return " ".join(filter(None, (self.name, self.version)))

    def supports(self, processor: str) -> bool:
        number = re.match(r"sm_(\d+)", processor)
        is_new = self._major >= _FIRST_WITHOUT_VOLTA
        return not (number and is_new and int(number[1]) < _TURING)

    def macros_for(self, device: Device | None, flags: Sequence[str]) -> list[str]:
        """Those that older HIP headers expect of the compiler, and that clang no longer defines."""
        if self.name != "HIP" or self._major >= _FIRST_WITHOUT_WAVE_MACRO:
            return []
        is_rdna = device is not None and re.match(r"gfx1\d[\d-]", device.processor)
        size = 32 if is_rdna and "-mwavefrontsize64" not in flags else 64
        return [f"-D__AMDGCN_WAVEFRONT_SIZE{end}={size}" for end in ("", "__")]

    @property
    def _major(self) -> int:
        return int((self.version or "0").partition(".")[0])

    def tool(self, name: str) -> Path | None:
        found = shutil.which(name, path=self.folder / "bin")
        return Path(found) if found else None


def cuda_toolkits() -> list[Toolkit]:
    """Those that the environment names, then the installed ones, and last that of the wheels."""
    folders = [*_named("CUDA_PATH", "CUDA_HOME"), *_around("ptxas", "nvcc"), *_USUAL_CUDA]
    return _distinct(map(cuda_at, [*map(Path, folders), *_in_wheels("cuda_nvcc")]))


def rocm_toolkits() -> list[Toolkit]:
    folders = [*_named("ROCM_PATH", "HIP_PATH"), *_around("hipcc"), *_USUAL_ROCM]
    return _distinct(map(rocm_at, map(Path, folders)))


def cuda_at(folder: Path) -> Toolkit | None:
    """The toolkit in this folder, if it has what clang looks for."""
    if not all(os.path.isdir(folder / part) for part in ("bin", "nvvm/libdevice")):  # noqa: PTH112
        return None
    folder = folder.resolve()
    headers = [found for pattern in _CUDA_HEADERS for found in sorted(folder.glob(pattern))]
    if is_from_wheels := folder.name == "cuda_nvcc":
        headers = [folder.parent / name / "include" for name in ("cuda_runtime", "cuda_cccl")]
    headers = list(dict.fromkeys(own.resolve() for own in headers if own.is_dir()))
    # With -nostdinc, as for the embedded libc++, the driver leaves the toolkit's own folder out.
    last = (folder / "include", _STAND_INS)
    flags = [f"--cuda-path={folder}", "-Wno-unknown-cuda-version"]
    flags += [f"-include{_STAND_INS / 'nvcc_host_math.h'}"]
    flags += [*(f"-isystem{own}" for own in headers), *(f"-idirafter{own}" for own in last)]
    places = (*headers, folder / "include", *[Path("/usr/include")] * folder.is_relative_to("/usr"))
    numbers = (_number(place / "cuda.h", "CUDA_VERSION") for place in places)
    if (number := next(filter(None, numbers), None)) is None:
        return None
    version = f"{number // 1000}.{number % 1000 // 10}"
    return Toolkit("CUDA", folder, version, tuple(flags), is_from_wheels)


def rocm_at(folder: Path) -> Toolkit | None:
    header = folder / "include/hip/hip_version.h"
    if (major := _number(header, "HIP_VERSION_MAJOR")) is None:
        return None
    folder = folder.resolve()
    version = f"{major}.{_number(header, 'HIP_VERSION_MINOR') or 0}"
    found = (f for pattern in _DEVICE_LIBRARIES for f in sorted(folder.glob(f"{pattern}/ocml.bc")))
    flags = [f"--rocm-path={folder}", f"--hip-version={version}"]
    if library := next(found, None):
        flags.append(f"--rocm-device-lib-path={library.parent}")
        # An older library has no part for the code object version that clang would choose.
        versions = [own.stem[-3] for own in library.parent.glob("oclc_abi_version_?00.bc")]
        if (newest := max(versions, default="4")) < "6":
            flags.append(f"-mcode-object-version={newest}")
    return Toolkit("HIP", folder, version, tuple(flags))


def _distinct(found: Iterable[Toolkit | None]) -> list[Toolkit]:
    return list(dict.fromkeys(filter(None, found)))


def _named(*variables: str) -> Iterator[str]:
    return filter(None, map(os.environ.get, variables))


def _around(*programs: str) -> Iterator[str]:
    """The folders above the `bin` that holds each program of the PATH."""
    found = filter(None, map(shutil.which, programs))
    return (str(Path(path).resolve().parent.parent) for path in found)


def _in_wheels(name: str) -> list[Path]:
    spec = importlib.util.find_spec("nvidia")
    return [Path(folder, name) for folder in (spec and spec.submodule_search_locations) or ()]


def _number(header: Path, macro: str) -> int | None:
    try:
        if not header.is_file():
            return None
        with header.open("rb") as file:
            found = re.search(rf"#define {macro} +(\d{{1,9}})".encode(), file.read(1 << 16))
    except (OSError, ValueError):
        return None
    return int(found[1]) if found else None
