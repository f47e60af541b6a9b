"""Turns source or IR into the module and the flags on which the compiler decides."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.engine.cache import disk
from explorer.engine.job import Job
from explorer.engine.llvm.calls.call_tags import Positions
from explorer.engine.llvm.gpu.device_source import device_notices, for_side, with_headers
from explorer.engine.llvm.gpu.processors import look_up
from explorer.engine.llvm.ir_warnings import ir_notices, level_of, unreadable_ir
from explorer.engine.llvm.unoptimised_ir import (
    NO_INPUT,
    START,
    Start,
    as_ir,
    configured,
    one_side,
    relocation_flags,
)
from explorer.ir.bitcode.producer import BITCODE_MAGIC, BITCODE_WRAPPER_MAGIC, read_producer
from explorer.ir.edits.newer_syntax import respelled
from explorer.ir.indexing import read_module, written_positions
from explorer.model.errors import InputError, Notice
from explorer.model.settings import InputKind
from explorer.readers.files import mapped
from explorer.readers.input_kinds import SOURCE_LANGUAGES
from explorer.readers.unpacking import without_bom
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import Compiler, find_compiler
from explorer.toolchain.llvm.flags import Invocation, target_flags
from explorer.toolchain.llvm.offload import Device
from explorer.toolchain.processes.workspace import Workspace

# The compiler finds C++ modules by itself, and preprocessed text does not show which.
_READS_MODULES = re.compile(r"-fmodules$|-fmodule-file|-fprebuilt-module-path")


@dataclass(frozen=True)
class Opened:
    """An input whose key is known. The front end runs only once `start` is called."""

    job: Job
    compiler: Compiler
    tools: Workspace
    cache_scope: disk.CacheScope
    start: Callable[[], Start]
    written: Callable[[], Positions] = dict


def open_unit(job: Job, tools: Workspace) -> Opened:
    llvm = job.settings.llvm
    compiler = job.memory.get_or_compute(("compiler", llvm), lambda: find_compiler(llvm, tools))
    with mapped(job.path, job.name) as mapping:
        data = bytes(mapping)
    digest = disk.digest([data])
    job.memory.require_unchanged(job.name, None, digest)
    if job.kind is InputKind.IR:
        return _from_ir(job, compiler, tools, without_bom(data), digest)
    settings = job.settings
    device = offload.chosen_device(settings.target, settings.cpu, settings.flags)
    if settings.processor and not (device and device.triple == offload.SPIRV):
        # Source needs nothing resolved late: its front end can be told the processor.
        name = look_up(settings.processor, Clang(compiler, (), tools), ()).name
        flags = offload.without_device(settings.flags)
        settings = replace(settings, target=None, cpu=name, processor=None, flags=flags)
        job, device = replace(job, settings=settings), offload.chosen_device(None, name, ())
    return _from_source(job, compiler, tools, device)


def _cache_scope(
    job: Job, compiler: Compiler, invocation: Invocation, content: Iterable[bytes]
) -> disk.CacheScope:
    settings = replace(job.settings, changes=(), timeout=0, source_root=None, units=())
    described = disk.digest([job.name, settings, compiler, invocation])
    read = disk.digest([*disk.named_files(invocation.arguments[1:]), *content])
    job.memory.require_unchanged(job.name, described, read)
    has_modules = any(_READS_MODULES.match(flag) for flag in invocation.arguments)
    # The driver names the real compiler, which a wrapper script would hide.
    programs = (compiler.executable, compiler.opt, Path(invocation.arguments[0]))
    key = disk.digest([described, read, disk.stamps(*programs)])
    return disk.CacheScope(key, job.memory, on_disk=settings.cache and not has_modules)


def _from_source(job: Job, compiler: Compiler, tools: Workspace, device: Device | None) -> Opened:
    path, settings = job.path, job.settings
    language = offload.language_in(settings.flags) or SOURCE_LANGUAGES.get(path.suffix, "c")
    mode = "gcc" if language in ("c", "cpp-output") else "g++"
    defaults = (f"--driver-mode={mode}", "-O2", "-gline-tables-only", "-gcolumn-info")
    source = [f"./{path}" if str(path).startswith(("-", "@")) else str(path)]
    uses_openmp = any(flag.startswith("-fopenmp") for flag in settings.flags)
    has_sides = language in offload.LANGUAGES or (device is not None and uses_openmp)
    settings = for_side(settings, device, language) if has_sides else settings
    clang = configured(
        compiler, settings, tools, None, *defaults, *job.profile_flags, "-x", language
    )
    if has_sides:
        key, bare = ("headers", job.name, compiler, clang.flags), clang
        flags = job.memory.get_or_compute(
            key, lambda: with_headers(job, bare, source, device).flags
        )
        clang = replace(clang, flags=flags)
    invocation = clang.invocation(source)
    job.progress("reading headers")
    preprocessed = clang.preprocess(source)
    notices = []
    if preprocessed.status and "file not found" in preprocessed.stderr:
        bundled = clang.bundled_header_flags(invocation.triple, language)
        retried = replace(clang, flags=(*clang.flags, *bundled))
        if bundled and not (again := retried.preprocess(source)).status:
            clang, preprocessed = retried, again
            if language.startswith("c++"):
                notices.append(_bundled_headers_notice(job.name))
    clang.check(preprocessed)

    def compute() -> Start:
        job.progress("compiling to IR")
        module = read_module(clang.unoptimised_ir(source))
        if has_sides or offload.is_gpu(invocation.triple):
            own = device_notices(job.name, device) if has_sides else ()
            return one_side(job, clang, invocation, module, [*notices, *own])
        return Start(module, clang.flags, invocation, tuple(notices), {})

    # Preprocessed text is left out of what must not change: __TIME__ alone would change it.
    cache_scope = _cache_scope(
        job, compiler, invocation, disk.files_read(path, preprocessed.stdout)
    )
    cache_scope = cache_scope.within(preprocessed.stdout)
    return Opened(
        job, compiler, tools, cache_scope, lambda: cache_scope.get_or_compute(START, compute)
    )


def _bundled_headers_notice(name: str) -> Notice:
    return Notice(
        name,
        "no C++ library for this target was found, so the embedded libc++ headers were used; "
        "calls into another library are decided differently",
        "Install your library's headers, or pass them: -- --sysroot=DIR",
    )


def _from_ir(job: Job, compiler: Compiler, tools: Workspace, data: bytes, digest: str) -> Opened:
    producer = job.memory.get_or_compute(
        ("producer", job.name), lambda: read_producer(data, job.name)
    )
    if "spirv" in (producer.triple or "") and offload.triple_of(job.settings.cpu) == offload.AMDGCN:
        processor = job.settings.processor or job.settings.cpu
        job = replace(job, settings=replace(job.settings, cpu=None, processor=processor))
    is_bitcode = data.startswith((BITCODE_MAGIC, BITCODE_WRAPPER_MAGIC))
    invocation = configured(
        compiler, job.settings, tools, producer.triple, *job.profile_flags
    ).invocation(NO_INPUT)

    def compute() -> Start:
        job.progress("reading IR")
        copy = tools.folder / "input.ll"
        is_newer = (producer.llvm_major or 0) > compiler.major and not is_bitcode
        copy.write_bytes(respelled(data.decode("latin-1")).encode("latin-1") if is_newer else data)
        printer = Clang(compiler, (*target_flags(invocation.triple, None), "-w"), tools)
        try:
            module = read_module(printer.unoptimised_ir(["-x", "ir", str(copy)]))
        except InputError as error:
            error.detail = (error.detail or "").replace(str(copy), job.name)
            raise unreadable_ir(error, producer, compiler) from None
        notices = list(ir_notices(job.name, module, producer, compiler, job.settings))
        defaults = [level_of(module).flag, *relocation_flags(module, producer.llvm_major)]
        return as_ir(job, printer, module, invocation.triple, defaults, notices)

    def written() -> Positions:
        return {} if is_bitcode else written_positions(data.decode("latin-1"))

    cache_scope = _cache_scope(job, compiler, invocation, [digest.encode()])
    return Opened(
        job,
        compiler,
        tools,
        cache_scope,
        lambda: cache_scope.get_or_compute(START, compute),
        written,
    )
