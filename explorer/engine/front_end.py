"""Turns source or IR into the module and the flags on which the compiler decides."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace

from explorer.engine import cache
from explorer.engine.job import Job
from explorer.engine.marks import Positions
from explorer.engine.profiled import PROBE_FLAG, probed_ir_notice
from explorer.engine.suitability import ir_notices, level_of, unreadable_ir
from explorer.model.errors import InputError, Notice
from explorer.model.module import Module
from explorer.model.settings import InputKind, Settings
from explorer.readers.files import mapped
from explorer.readers.inputs import SOURCE_LANGUAGES
from explorer.readers.ir import read_module, written_positions
from explorer.readers.ir_producer import BITCODE_MAGIC, BITCODE_WRAPPER_MAGIC, read_producer
from explorer.toolchain.clang import Clang
from explorer.toolchain.discovery import Compiler, find_compiler
from explorer.toolchain.flags import Invocation, target_flags, without_outputs
from explorer.toolchain.process import Workspace

NO_INPUT = ("-x", "ir", "-")
"""Arguments that let the driver resolve flags without a file."""

# The compiler finds C++ modules by itself, and preprocessed text does not show which.
_READS_MODULES = re.compile(r"-fmodules$|-fmodule-file|-fprebuilt-module-path")


@dataclass(frozen=True)
class Start:
    """A unit as the first pass meets it."""

    module: Module
    flags: tuple[str, ...]
    invocation: Invocation
    notices: tuple[Notice, ...]


@dataclass(frozen=True)
class Opened:
    """An input whose key is known. The front end runs only once `start` is called."""

    job: Job
    compiler: Compiler
    tools: Workspace
    shelf: cache.Shelf
    start: Callable[[], Start]
    written: Callable[[], Positions] = dict


def _encode(start: Start) -> cache.Members:
    rest = [start.flags, start.invocation.arguments, [asdict(notice) for notice in start.notices]]
    return {"module": start.module.text.encode("latin-1"), "rest": json.dumps(rest).encode()}


def _decode(members: cache.Members) -> Start:
    flags, arguments, notices = json.loads(members["rest"])
    return Start(
        read_module(members["module"].decode("latin-1")),
        tuple(flags),
        Invocation(tuple(arguments)),
        tuple(Notice(**notice) for notice in notices),
    )


_START = cache.Kind("start", _encode, _decode)


def open_unit(job: Job, tools: Workspace) -> Opened:
    llvm = job.settings.llvm
    compiler = job.memory.kept(("compiler", llvm), lambda: find_compiler(llvm, tools))
    job.memory.require_unchanged(job.name, None, cache.digest([cache.content(job.path)]))
    return (_from_source if job.kind is InputKind.SOURCE else _from_ir)(job, compiler, tools)


def configured(
    compiler: Compiler, settings: Settings, tools: Workspace, triple: str | None, *defaults: str
) -> Clang:
    """The user's flags override our defaults, and an explicit level overrides their flags."""
    flags = (
        *target_flags(settings.target or triple or compiler.host, settings.cpu),
        *defaults,
        *without_outputs(settings.flags),
        *([settings.level.flag] if settings.level else []),
    )
    return Clang(compiler, flags, tools)


def _shelf(
    job: Job, compiler: Compiler, invocation: Invocation, content: Iterable[bytes]
) -> cache.Shelf:
    settings = replace(job.settings, changes=(), timeout=0, source_root=None)
    described = cache.digest([job.name, settings, compiler, invocation])
    read = cache.digest([*cache.named_files(invocation.arguments[1:]), *content])
    job.memory.require_unchanged(job.name, described, read)
    has_modules = any(_READS_MODULES.match(flag) for flag in invocation.arguments)
    key = cache.digest([described, read, cache.stamps(compiler)])
    return cache.Shelf(key, job.memory, on_disk=settings.cache and not has_modules)


def _from_source(job: Job, compiler: Compiler, tools: Workspace) -> Opened:
    path = job.path
    language = SOURCE_LANGUAGES.get(path.suffix, "c")
    mode = "g++" if language.startswith("c++") else "gcc"
    defaults = (f"--driver-mode={mode}", "-O2", "-gline-tables-only", "-gcolumn-info")
    clang = configured(
        compiler, job.settings, tools, None, *defaults, *job.profile_flags, "-x", language
    )
    source = [f"./{path}" if str(path).startswith(("-", "@")) else str(path)]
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
        return Start(module, clang.flags, invocation, tuple(notices))

    # Preprocessed text is left out of what must not change: __TIME__ alone would change it.
    shelf = _shelf(job, compiler, invocation, cache.files_read(path, preprocessed.stdout))
    shelf = shelf.within(preprocessed.stdout)
    return Opened(job, compiler, tools, shelf, lambda: shelf.kept(_START, compute))


def _bundled_headers_notice(name: str) -> Notice:
    return Notice(
        name,
        "no C++ library for this target was found, so the embedded libc++ headers were used; "
        "calls into another library are decided differently",
        "Install your library's headers, or pass them: -- --sysroot=DIR",
    )


def _from_ir(job: Job, compiler: Compiler, tools: Workspace) -> Opened:
    with mapped(job.path, job.name) as mapping:
        data = bytes(mapping).removeprefix(b"\xef\xbb\xbf")
    producer = job.memory.kept(("producer", job.name), lambda: read_producer(data, job.name))
    invocation = configured(
        compiler, job.settings, tools, producer.triple, *job.profile_flags
    ).invocation(NO_INPUT)

    def compute() -> Start:
        job.progress("reading IR")
        copy = tools.folder / "input.ll"
        copy.write_bytes(data)
        printer = Clang(compiler, (*target_flags(invocation.triple, None), "-w"), tools)
        try:
            module = read_module(printer.unoptimised_ir(["-x", "ir", str(copy)]))
        except InputError as error:
            error.detail = (error.detail or "").replace(str(copy), job.name)
            raise unreadable_ir(error, producer, compiler) from None
        defaults = [level_of(module).flag, *_relocation_flags(module, producer.llvm_major)]
        has_probes = "!llvm.pseudo_probe_desc" in module.text
        defaults += [flag for flag in job.profile_flags if not (has_probes and flag == PROBE_FLAG)]
        clang = configured(compiler, job.settings, tools, producer.triple, *defaults)
        notices = list(ir_notices(job.name, module, producer, compiler, job.settings))
        if has_probes and job.profile:
            notices.append(probed_ir_notice(job.name, job.profile))
        return Start(module, clang.flags, clang.invocation(NO_INPUT), tuple(notices))

    def written() -> Positions:
        is_bitcode = data.startswith((BITCODE_MAGIC, BITCODE_WRAPPER_MAGIC))
        return {} if is_bitcode else written_positions(data.decode("latin-1"))

    shelf = _shelf(job, compiler, invocation, [data])
    return Opened(job, compiler, tools, shelf, lambda: shelf.kept(_START, compute), written)


def _relocation_flags(module: Module, producer_major: int | None) -> list[str]:
    """The cost of a switch or of an address depends on the relocation model of the build."""
    if '!"PIC Level"' in module.text or producer_major is None:
        return []
    return ["-fno-pic"]
