"""A unit's IR before optimisation, and the flags with which the optimiser takes it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from explorer.engine.cache import disk
from explorer.engine.inputs.profile_flags import PROBE_FLAG
from explorer.engine.job import Job
from explorer.engine.llvm.gpu.device_module import on_device
from explorer.engine.llvm.profile.loader_setup import probed_ir_notice
from explorer.ir.assembly import Assembly
from explorer.ir.indexing import read_module
from explorer.ir.module import Module
from explorer.ir.records import Guarded
from explorer.model.errors import Notice
from explorer.model.input_kind import InputKind
from explorer.model.settings import Settings
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import Compiler
from explorer.toolchain.llvm.flags import Invocation, target_flags, without_outputs
from explorer.toolchain.llvm.options import TARGET, last_value
from explorer.toolchain.processes.workspace import Workspace

NO_INPUT = ("-x", "ir", "-")
"""Arguments that let the driver resolve flags without a file."""

# The other flags are in the IR by now, or are meant for the host and do not fit the device.
_FOR_PASSES = re.compile(
    r"-f(?:no-)?(?:unroll-loops|(?:slp-|tree-)?vectorize|builtin.*|lto.*|profile-.*|pass-plugin=.*)"
    r"|-m(?:no-)?wavefrontsize64"
)


@dataclass(frozen=True)
class UnoptimisedIr:
    """A module as the first pass meets it."""

    module: Module
    flags: tuple[str, ...]
    invocation: Invocation
    notices: tuple[Notice, ...]
    guards: Mapping[int, Guarded]


class _Stored(NamedTuple):
    flags: tuple[str, ...]
    invocation: Invocation
    notices: tuple[Notice, ...]
    guards: Mapping[int, Guarded]


def _encode(start: UnoptimisedIr) -> disk.Members:
    rest = _Stored(start.flags, start.invocation, start.notices, start.guards)
    return {"module": bytes(start.module.assembly), "rest": disk.to_json(rest)}


def _decode(members: disk.Members) -> UnoptimisedIr:
    module = read_module(Assembly.from_bytes(members["module"]))
    return UnoptimisedIr(module, *disk.from_json(members["rest"], _Stored))


UNOPTIMISED = disk.Kind("unoptimised", _encode, _decode)


def configured(
    compiler: Compiler, settings: Settings, tools: Workspace, triple: str | None, *defaults: str
) -> Clang:
    """clang with our defaults, then the user's flags, then any level that they gave."""
    target = settings.target or triple or offload.triple_of(settings.cpu)
    target = target or (settings.cpu and last_value(TARGET, settings.flags)) or compiler.host
    flags = (
        *target_flags(target, settings.cpu),
        *defaults,
        *without_outputs(settings.flags),
        *([settings.level.flag] if settings.level else []),
    )
    return Clang(compiler, flags, tools)


def one_side(
    job: Job, clang: Clang, made_by: Invocation, module: Module, notices: Sequence[Notice]
) -> UnoptimisedIr:
    """The host or device side of an offloading compile, as IR for that side's own target."""
    flags = [flag for flag in without_outputs(job.settings.flags) if _FOR_PASSES.fullmatch(flag)]
    flags += (word for option in made_by.llvm_options for word in ("-mllvm", option))
    if made_by.triple.startswith(("nvptx", "amdgcn")):
        flags += (word for option in made_by.for_code_generator for word in ("-Xclang", option))
    cpu = made_by.cpu if offload.is_gpu(made_by.triple) else None
    settings = replace(job.settings, target=made_by.triple, cpu=cpu, flags=tuple(flags))
    defaults = (made_by.level.flag, *relocation_flags(module, clang.compiler.major))
    return as_ir(replace(job, settings=settings), clang, module, made_by.triple, defaults, notices)


def as_ir(
    job: Job,
    clang: Clang,
    module: Module,
    triple: str,
    defaults: Sequence[str],
    notices: Sequence[Notice],
) -> UnoptimisedIr:
    settings, flags, notices = job.settings, list(defaults), list(notices)
    has_probes = module.assembly.has_named_metadata("llvm.pseudo_probe_desc")
    # IR without debug info was not made for a profile, and probes would only change its decisions.
    takes_probes = module.has_debug_info and not has_probes
    flags += [flag for flag in job.profile_flags if takes_probes or flag != PROBE_FLAG]
    if has_probes and job.profile:
        notices.append(probed_ir_notice(job.name, job.profile))
    guards: Mapping[int, Guarded] = {}
    if offload.is_gpu(triple) or settings.processor:
        gpu = on_device(job, clang.compiler, clang.tools, module, triple, settings.cpu)
        module, guards = gpu.module, gpu.guards
        notices += gpu.notices
        settings = replace(settings, target=gpu.triple, cpu=gpu.processor)
        if job.kind is InputKind.IR or settings.processor:
            flags += (word for option in gpu.language_options for word in ("-mllvm", option))
            flags += gpu.language_flags
    final = configured(clang.compiler, settings, clang.tools, triple, *flags)
    return UnoptimisedIr(module, final.flags, final.invocation(NO_INPUT), tuple(notices), guards)


def relocation_flags(module: Module, producer_major: int | None) -> list[str]:
    """Flags for the module's relocation model, which changes what switches and addresses cost."""
    if module.assembly.has_flag("PIC Level") or producer_major is None:
        return []
    return ["-fno-pic"]
