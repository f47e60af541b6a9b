"""Sets the front end up for source that has a device side: CUDA, HIP or OpenMP offload."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from explorer.engine.job import Job
from explorer.model.errors import InputError, Notice
from explorer.model.settings import Settings
from explorer.readers.input_kinds import CLANG_IR_COMMAND
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.flags import without_outputs
from explorer.toolchain.llvm.offload import Device

FIRST_WITH_PREDICATES = 23
_TO_NOWHERE = ("-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o")
_PREDICATE_BUILTIN = re.compile(r"__builtin_amdgcn_(?:processor_is|is_invocable)")
_OF_A_VENDOR = re.compile(
    r"'(?:[\w/]*(?:cuda|hip|omp|thrust|cub|roc)[\w/.]*' file not found"
    r"|(?:thread|block|grid)(?:Idx|Dim)'|__\w+'|(?:cuda|hip|omp_|atomic)\w+'|dim3'|float[234]')"
    r"|LaunchKernel|call to __host__ function|reference to __host__ function"
)


def for_side(settings: Settings, device: Device | None, language: str) -> Settings:
    """The settings for one side, as the driver takes them: the host's target, and device flags."""
    return replace(
        settings,
        target=None if offload.is_gpu(settings.target or "") else settings.target,
        cpu=None if offload.triple_of(settings.cpu) else settings.cpu,
        flags=(*offload.without_device(settings.flags), *offload.side_flags(device, language)),
    )


def with_headers(job: Job, clang: Clang, source: Sequence[str], device: Device | None) -> Clang:
    """clang with flags under which the source compiles: without the vendor's toolkit if it can.

    Only the user's own clang looks for a toolkit. The error says how to make the IR elsewhere.
    """
    bare = replace(clang, flags=(*clang.flags, *offload.WITHOUT_TOOLKIT))
    # The host's side of a kernel needs the runtime's declarations only once its code is made.
    only_check = ["-fsyntax-only"] if device else [*_TO_NOWHERE, os.devnull]
    check = [*only_check, "-w", *source]
    if not (said := bare.run(check)).status:
        return bare
    if said.crash:
        bare.check(said)
    if not clang.compiler.embedded and not clang.run(check).status:
        return clang
    builtin = _PREDICATE_BUILTIN.search(said.stderr)
    if builtin and clang.compiler.major < FIRST_WITH_PREDICATES:
        raise InputError(
            f"{builtin[0]} needs clang {FIRST_WITH_PREDICATES}, and this is {clang.compiler.label}",
            place=job.name,
            next_step=f"Name that clang with --llvm. Or give the IR that it makes, which the "
            f"embedded one reads:\n{_ir_command(job, Device(offload.SPIRV, 'amdgcnspirv'))}",
        )
    needs_toolkit = _OF_A_VENDOR.search(said.stderr)
    if device is None:
        first = "No GPU is named, so this is the host's side. For a kernel's, pass --cpu sm_80 or "
        first += "--cpu gfx90a.\nFor the vendor's headers, name"
    else:
        first = "Name" if needs_toolkit else "Fix the error. If it needs the vendor's headers, name"
    raise InputError(
        f"{clang.compiler.label} could not compile it"
        + ("; it seems to need the vendor's headers" if needs_toolkit else ""),
        place=job.name,
        detail=said.message,
        next_step=f"{first} your own clang with --llvm, with its toolkit (-- --cuda-path=DIR or "
        "--rocm-path=DIR). Or give the device IR, from a machine that has one:\n"
        + _ir_command(job, device or Device(offload.NVPTX, "ARCH")),
    )


def device_notices(name: str, device: Device | None) -> Iterator[Notice]:
    if device is None:
        yield Notice(
            name,
            "no GPU is named, so this is the host's side, without the kernels' code",
            "For the device's side, name a processor: --cpu sm_80, or --cpu gfx90a.",
        )
    elif device.others:
        yield Notice(
            name,
            f"the flags name several processors, and this is {device.processor}",
            f"For another, pass --cpu {device.others[0]}.",
        )


def _ir_command(job: Job, device: Device) -> str:
    flags = offload.without_device(without_outputs(job.settings.flags))
    words = [*flags, "--offload-device-only", f"--offload-arch={device.processor}", str(job.path)]
    return f"{CLANG_IR_COMMAND} {shlex.join([*words, '-o', 'device.ll'])}"
