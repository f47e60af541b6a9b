"""Chooses the headers for CUDA, HIP or OpenMP source: none if it can, or else a toolkit's."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from explorer.engine.cache import disk
from explorer.engine.job import Job
from explorer.model.errors import InputError, Notice
from explorer.readers.input_kinds import CLANG_IR_COMMAND
from explorer.toolchain.gpu import toolkits
from explorer.toolchain.gpu.toolkits import Toolkit
from explorer.toolchain.gpu.wrapper_headers import wrapper_flags, wrapper_folder
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.flags import without_outputs
from explorer.toolchain.llvm.offload import Device
from explorer.toolchain.llvm.options import last_value
from explorer.toolchain.processes.workspace import Finished

FIRST_WITH_PREDICATES = 23
CUDA_PATH = re.compile(r"--cuda-path=(.+)", re.DOTALL)
_ROCM_PATH = re.compile(r"--(?:rocm|hip)-path=(.+)", re.DOTALL)
_TO_NOWHERE = ("-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", os.devnull)
_PREDICATE_BUILTIN = re.compile(r"__builtin_amdgcn_(?:processor_is|is_invocable)")
_VENDOR_HEADER = re.compile(rb"crt/host_defines\.h|hip/hip_(?:runtime|common)\.h")
_OF_A_VENDOR = re.compile(
    r"'(?:[\w/]*(?:cuda|hip|omp|thrust|cub|roc|crt|cooperative)[\w/.]*' file not found"
    r"|(?:thread|block|grid)(?:Idx|Dim)'|__\w+'|(?:cuda|hip|omp_|atomic)\w+'|dim3'|float[234]')"
    r"|LaunchKernel|call to __host__ function|reference to __host__ function"
)
_HOST_SIDE = (
    "No GPU is named, so this is the host's side. For a kernel's, pass --cpu sm_80 or --cpu gfx90a."
)
_COMPILES = disk.record_kind("compiles", bool)


class _Vendor(NamedTuple):
    name: str
    flag: re.Pattern[str]
    how_to_get: str


_VENDORS = {
    "cuda": _Vendor("CUDA", CUDA_PATH, toolkits.GET_CUDA),
    "hip": _Vendor("HIP", _ROCM_PATH, toolkits.GET_HIP),
}


class _Fails(Exception):
    """Keeps a failure out of the cache."""


def with_headers(
    job: Job, clang: Clang, source: Sequence[str], device: Device | None, language: str
) -> tuple[Clang, list[Notice]]:
    """clang with flags under which the source compiles. An error says what is missing."""
    language = offload.language_for(device, language)
    vendor = _VENDORS.get(language)
    named = last_value(vendor.flag, clang.flags) if vendor else None
    # The host's side of a kernel needs the runtime's declarations only once its code is made.
    check = [*(["-fsyntax-only"] if device else _TO_NOWHERE), "-w", *source]
    bare = replace(clang, flags=(*clang.flags, *offload.WITHOUT_TOOLKIT))
    said, is_whole = _without_toolkit(bare, check)
    if not said.status and is_whole and not named:
        return bare, []
    _refuse_predicates(job, clang, said)
    own = _named_toolkit(job, language, named)
    found = [own] if own and not job.settings.place else _toolkits(language, own, device)
    if found and (wrappers := _wrappers(clang)) is not None:
        options = {
            kit: _with_toolkit(clang, kit, (*wrappers, *kit.macros_for(device, clang.flags)))
            for kit in found
        }
        is_settled = len(found) == 1 and device is not None
        chosen = next((k for k in found if is_settled or _compiles(job, options[k], check)), None)
        if chosen is None and device is None:
            first = options[found[0]]
            first.check(first.run(check), f"{_HOST_SIDE}\nOr fix the error.")
        chosen = chosen or found[0]
        return options[chosen], list(_notices(job, named, own or found[0], chosen))
    if not said.status:
        return bare, []
    if not clang.compiler.embedded and not clang.run(check).status:
        return clang, []
    raise _missing(job, clang, said, device, vendor, has_toolkit=bool(found))


def _without_toolkit(bare: Clang, check: Sequence[str]) -> tuple[Finished, bool]:
    """The compiler's answer, and whether it did without any of a vendor's headers.

    Those may parse without clang's wrappers, but then define `__global__` as nothing.
    """
    read = bare.tools.folder / "headers.d"
    said = bare.run(["-MD", "-MF", str(read), *check])
    if said.crash:
        bare.check(said)
    return said, not _VENDOR_HEADER.search(disk.content(read))


def _named_toolkit(job: Job, language: str, named: str | None) -> Toolkit | None:
    if named is None:
        return None
    folder = (job.tools.directory or Path()) / named
    own = toolkits.cuda_at(folder) if language == "cuda" else toolkits.rocm_at(folder)
    if own is None and not job.settings.place:
        if not os.path.isdir(folder):  # noqa: PTH112 (a name may be too long)
            raise InputError(
                f"there is no toolkit in {named}",
                place=job.name,
                next_step="Name the folder that holds its `bin` and `include`, or name none.",
            )
        # Its parts lie elsewhere, and the user's other flags say where.
        return Toolkit(_VENDORS[language].name, folder, None, ())
    return own


def _toolkits(language: str, own: Toolkit | None, device: Device | None) -> list[Toolkit]:
    """The build's own and then the machine's. Those that lack the processor come last."""
    if language not in _VENDORS:
        return []
    installed = toolkits.cuda_toolkits() if language == "cuda" else toolkits.rocm_toolkits()
    found = dict.fromkeys([own, *installed] if own else installed)
    return sorted(found, key=lambda kit: bool(device and not kit.supports(device.processor)))


def _wrappers(clang: Clang) -> tuple[str, ...] | None:
    """The flags for the wrapper headers that the compiler lacks, or None if there are none."""
    if not clang.compiler.embedded:
        return ()
    folder = wrapper_folder(clang)
    return wrapper_flags(folder) if folder else None


def _with_toolkit(clang: Clang, toolkit: Toolkit, wrappers: Sequence[str]) -> Clang:
    """The user's own choice of a device library or a code object version stands."""
    given = {flag.partition("=")[0] for flag in clang.flags}
    given -= {"--cuda-path", "--rocm-path"}
    added = (flag for flag in toolkit.flags if flag.partition("=")[0] not in given)
    return replace(clang, flags=(*clang.flags, *added, *wrappers))


def _compiles(job: Job, clang: Clang, check: Sequence[str]) -> bool:
    """Whether the source compiles with this toolkit. That takes seconds, so a yes is kept."""

    def compute() -> bool:
        job.progress("trying a toolkit's headers")
        if clang.run(check).status:
            raise _Fails
        return True

    parts = [clang.compiler, clang.flags, job.name, disk.content_digest(job.path), disk.stamps()]
    folder = disk.folder() if job.settings.cache else None
    scope = disk.CacheScope(disk.digest(parts), job.memory, folder)
    try:
        return scope.get_or_compute(_COMPILES, compute)
    except _Fails:
        return False


def _notices(job: Job, named: str | None, first: Toolkit, chosen: Toolkit) -> Iterator[Notice]:
    used = f"so {chosen.label} in {chosen.folder} was used"
    if chosen != first:
        yield Notice(job.name, f"clang cannot use {first.label} in {first.folder} for it, {used}")
    elif named and job.settings.place and not os.path.isdir(job.settings.place.directory / named):  # noqa: PTH112
        yield Notice(job.name, f"the build's toolkit, {named}, is not on this machine, {used}")


def _refuse_predicates(job: Job, clang: Clang, said: Finished) -> None:
    builtin = _PREDICATE_BUILTIN.search(said.stderr)
    if builtin and clang.compiler.major < FIRST_WITH_PREDICATES:
        raise InputError(
            f"{builtin[0]} needs clang {FIRST_WITH_PREDICATES}, and this is {clang.compiler.label}",
            place=job.name,
            next_step=f"Name that clang with --llvm. Or give the IR that it makes, which the "
            f"embedded one reads:\n{_ir_command(job, Device(offload.SPIRV, 'amdgcnspirv'))}",
        )


def _missing(
    job: Job,
    clang: Clang,
    said: Finished,
    device: Device | None,
    vendor: _Vendor | None,
    *,
    has_toolkit: bool,
) -> InputError:
    needs_toolkit = _OF_A_VENDOR.search(said.stderr)
    steps = [] if needs_toolkit else ["Fix the error. If it needs the vendor's headers:"]
    if device is None:
        steps[:0] = [_HOST_SIDE]
    if vendor is None:
        steps += ["Name your own clang with --llvm."]
    elif has_toolkit:
        steps += [
            f"{vendor.name} is here, but not clang's wrapper headers for it. Install clang "
            f"{clang.compiler.major}, or run {toolkits.INSTALL_CUDA}."
        ]
    else:
        steps += [vendor.how_to_get]
    steps += ["Or give the device IR, from a machine that has a toolkit:"]
    return InputError(
        f"{clang.compiler.label} could not compile it"
        + ("; it seems to need the vendor's headers" if needs_toolkit else ""),
        place=job.name,
        detail=said.message,
        next_step="\n".join((*steps, _ir_command(job, device or Device(offload.NVPTX, "ARCH")))),
    )


def _ir_command(job: Job, device: Device) -> str:
    flags = offload.without_device(without_outputs(job.settings.flags))
    words = [*flags, "--offload-device-only", f"--offload-arch={device.processor}", str(job.path)]
    return f"{CLANG_IR_COMMAND} {shlex.join([*words, '-o', 'device.ll'])}"
