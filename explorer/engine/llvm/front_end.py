"""Opens source or IR: works out its flags and cache key, and runs clang's front end on demand."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from explorer.engine.cache import disk
from explorer.engine.cache.memory import changed_since_opened
from explorer.engine.job import Job
from explorer.engine.llvm import headers
from explorer.engine.llvm.gpu.device_source import device_notices, for_side
from explorer.engine.llvm.gpu.processors import look_up
from explorer.engine.llvm.gpu.vendor_headers import CUDA_PATH, with_headers
from explorer.engine.llvm.ir_warnings import change_notices, ir_notices, level_of, unreadable_ir
from explorer.engine.llvm.overlay import overlay_flags, patched_texts
from explorer.engine.llvm.source_queries import SourceQueries
from explorer.engine.llvm.unoptimised_ir import (
    NO_INPUT,
    UNOPTIMISED,
    UnoptimisedIr,
    as_ir,
    configured,
    one_side,
    relocation_flags,
)
from explorer.ir.assembly import Assembly
from explorer.ir.bitcode.producer import BITCODE_MAGIC, BITCODE_WRAPPER_MAGIC, read_producer
from explorer.ir.edits.newer_syntax import respelled
from explorer.ir.edits.source_paths import with_paths
from explorer.ir.indexing import Positions, read_module, written_positions
from explorer.model.changes import ApplyPatch, SetFlag
from explorer.model.errors import InputError, Notice
from explorer.model.settings import DEFAULT_BLOCK_SIZE
from explorer.readers.files import as_shown, mapped
from explorer.readers.input_kinds import SOURCE_LANGUAGES
from explorer.readers.unpacking import without_bom
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import Compiler, find_compiler
from explorer.toolchain.llvm.flags import Invocation, target_flags, without_precompiled_header
from explorer.toolchain.llvm.options import LANGUAGE, last_value

LINE_TABLES = ("-gline-tables-only", "-gcolumn-info")
"""Added to the user's flags, so that remarks have places."""


@dataclass(frozen=True)
class OpenUnit:
    """An input whose cache key is known. The front end may wait until `unoptimised` is called."""

    job: Job
    compiler: Compiler
    cache_scope: disk.CacheScope
    unoptimised: Callable[[], UnoptimisedIr]
    written: Callable[[], Positions] = dict
    notices: tuple[Notice, ...] = ()
    """The notices about the job's changes, which `cache_scope` leaves out."""
    source: SourceQueries | None = None
    cuda_path: str | None = None
    """The toolkit that it is compiled with."""

    def scope_with_changes(self) -> disk.CacheScope:
        """The scope of the optimiser's results, which depend on the changes too."""
        changes = self.job.settings.changes
        files = disk.named_files(c.value for c in changes if isinstance(c, SetFlag))
        return self.cache_scope.within(changes, self.job.edits, self.job.is_linked, *files)


def open_source(job: Job, *, to_decide: bool = False) -> OpenUnit:
    compiler, settings, path = _compiler(job), job.settings, job.path
    digest = _read(job)[1]
    device = offload.chosen_device(settings.target, settings.cpu, settings.flags)
    if settings.processor and not (device and device.triple == offload.SPIRV):
        # Source needs nothing resolved late: its front end can be told the processor.
        name = look_up(settings.processor, Clang(compiler, (), job.tools), ()).name
        flags = offload.without_device(settings.flags)
        settings = replace(settings, target=None, cpu=name, processor=None, flags=flags)
        job, device = replace(job, settings=settings), offload.chosen_device(None, name, ())
    language = last_value(LANGUAGE, settings.flags) or SOURCE_LANGUAGES.get(path.suffix, "c")
    mode = "gcc" if language in ("c", "cpp-output") else "g++"
    level = () if settings.place else ("-O2",)
    defaults = (f"--driver-mode={mode}", *level, *LINE_TABLES)
    spelling = settings.place.spelling if settings.place else str(path)
    source = [f"./{spelling}" if spelling.startswith(("-", "@")) else spelling]
    uses_openmp = any(flag.startswith("-fopenmp") for flag in settings.flags)
    has_sides = language in offload.LANGUAGES or (device is not None and uses_openmp)
    settings = for_side(settings, device, language) if has_sides else settings
    bare = configured(
        compiler, settings, job.tools, None, *defaults, *job.profile_flags, "-x", language
    )

    @cache
    def preprocess() -> headers.Headers:
        if not has_sides:
            return headers.by_preprocessing(job, bare, source, language)
        clang, notices = with_headers(job, bare, source, device, language)
        of_library = "c++" if language in offload.LANGUAGES else language
        found = headers.by_preprocessing(job, clang, source, of_library, has_sides=True)
        return replace(found, notices=(*notices, *found.notices))

    first_run: headers.Compiled | None = None

    def find_headers() -> headers.Headers:
        nonlocal first_run
        is_patched = any(isinstance(change, ApplyPatch) for change in settings.changes)
        if to_decide and not (has_sides or is_patched or _may_be_cached(job, bare, digest)):
            first_run = headers.by_compiling(job, bare, source)
        return first_run.headers if first_run else preprocess()

    found = job.memory.fact(job.name, ("preprocessed", compiler, bare.flags), find_headers)
    clang, invocation = replace(bare, flags=found.flags), found.invocation
    texts = patched_texts(settings.changes, found.files)

    @cache
    def patched() -> Clang:
        # A precompiled header holds the text as it was.
        is_in_header = any(not file.samefile(path) for file in texts)
        flags = without_precompiled_header(clang.flags) if is_in_header else clang.flags
        return replace(clang, flags=(*flags, *overlay_flags(texts, job.tools.folder)))

    def compute() -> UnoptimisedIr:
        # A header may have appeared since the key was made, and its code must not go under that.
        if not (texts or first_run or preprocess().is_same_code(found)):
            raise changed_since_opened(job.name)
        job.progress("compiling to IR")
        ir, warnings = first_run.made if first_run else patched().front_end(source)
        queries.keep_warnings(warnings)
        module = read_module(with_paths(ir, _from_here) if settings.place else ir)
        if has_sides or offload.is_gpu(invocation.triple):
            own = device_notices(job.name, device) if has_sides else ()
            return one_side(job, clang, invocation, module, [*found.notices, *own])
        return UnoptimisedIr(module, clang.flags, invocation, found.notices, {})

    # `found.digest` is no part of what must stay unchanged: __TIME__ alone would change it.
    scope = _cache_scope(job, compiler, invocation, map(disk.content_digest, found.files))
    scope = scope.within(found.digest, settings.place and job.memory.working_folder)
    if texts:
        scope = scope.within(list(texts), *texts.values())
        if any(_directives(text) != _directives(disk.content(f)) for f, text in texts.items()):
            included = disk.included_files(patched().preprocess(source).stdout)
            scope = scope.within(
                *(disk.content(headers.folder_of(job) / file) for file in included)
            )
    queries = SourceQueries(patched, source, found.files, scope, invocation)
    return OpenUnit(
        job,
        compiler,
        scope,
        lambda: scope.get_or_compute(UNOPTIMISED, compute),
        source=queries,
        cuda_path=last_value(CUDA_PATH, found.flags),
    )


def open_ir(job: Job) -> OpenUnit:
    compiler, (data, digest) = _compiler(job), _read(job)
    data = without_bom(data)
    producer = job.memory.fact(job.name, "producer", lambda: read_producer(data, job.name))
    if "spirv" in (producer.triple or "") and offload.triple_of(job.settings.cpu) == offload.AMDGCN:
        processor = job.settings.processor or job.settings.cpu
        job = replace(job, settings=replace(job.settings, cpu=None, processor=processor))
    is_bitcode = data.startswith((BITCODE_MAGIC, BITCODE_WRAPPER_MAGIC))
    clang = configured(compiler, job.settings, job.tools, producer.triple, *job.profile_flags)
    invocation = job.memory.fact(
        job.name, ("invocation", compiler, clang.flags), lambda: clang.invocation(NO_INPUT)
    )

    def compute() -> UnoptimisedIr:
        job.progress("reading IR")
        copy = job.tools.folder / "input.ll"
        is_newer = (producer.llvm_major or 0) > compiler.major and not is_bitcode
        copy.write_bytes(bytes(respelled(Assembly.from_bytes(data))) if is_newer else data)
        printer = Clang(compiler, (*target_flags(invocation.triple, None), "-w"), job.tools)
        try:
            module = read_module(printer.unoptimised_ir(["-x", "ir", str(copy)]))
        except InputError as error:
            error.detail = (error.detail or "").replace(str(copy), job.name)
            raise unreadable_ir(error, producer, compiler) from None
        notices = list(ir_notices(job.name, module, producer, compiler, job.settings))
        defaults = [level_of(module).flag, *relocation_flags(module, producer.llvm_major)]
        return as_ir(job, printer, module, invocation.triple, defaults, notices)

    scope = _cache_scope(job, compiler, invocation, [digest.encode()])
    return OpenUnit(
        job,
        compiler,
        scope,
        lambda: scope.get_or_compute(UNOPTIMISED, compute),
        lambda: {} if is_bitcode else written_positions(Assembly.from_bytes(data)),
        tuple(change_notices(job.name, job.settings.changes)),
        cuda_path=last_value(CUDA_PATH, job.settings.flags),
    )


def _directives(text: bytes) -> list[bytes]:
    """A file's preprocessor directives. A patch that changes one may bring in other headers."""
    return re.findall(rb"(?m)^[ \t]*#.*", text)


def _from_here(name: str, folder: str) -> tuple[str, str]:
    """A file as the user would name it, so that all of a build's units spell it alike."""
    return name if name.startswith("<") else str(as_shown(Path(folder, name))), str(Path.cwd())


def _compiler(job: Job) -> Compiler:
    llvm = job.settings.llvm
    return job.memory.get_or_compute(
        ("compiler", llvm), lambda: find_compiler(llvm, job.tools), is_small=True
    )


def _read(job: Job) -> tuple[bytes, str]:
    """The input's bytes and their digest, which must be that of its first reading."""
    with mapped(job.path, job.name) as mapping:
        data = bytes(mapping)
    digest = disk.digest([data])
    job.memory.require_unchanged(job.name, None, digest)
    return data, digest


def _may_be_cached(job: Job, clang: Clang, digest: str) -> bool:
    """Whether this text was opened before with these flags."""
    key = [job.path.absolute(), digest, clang.compiler, clang.flags, disk.stamps()]
    return job.settings.cache and disk.mark_as_seen(disk.digest(key))


def _cache_scope(
    job: Job, compiler: Compiler, invocation: Invocation, content: Iterable[bytes]
) -> disk.CacheScope:
    settings = replace(
        job.settings, changes=(), timeout=0, source_root=None, units=(), program=None
    )
    settings = replace(settings, block_size=DEFAULT_BLOCK_SIZE)
    described = disk.digest([job.name, settings, compiler, invocation])
    read = disk.digest(
        [*disk.named_files(invocation.arguments[1:], headers.folder_of(job)), *content]
    )
    job.memory.require_unchanged(job.name, described, read)
    # The driver names the real compiler, which a wrapper script would hide.
    programs = (compiler.executable, compiler.opt, Path(invocation.arguments[0]))
    key = disk.digest([described, read, disk.stamps(*programs)])
    if settings.cache and not headers.reads_modules(invocation):
        return disk.CacheScope(key, job.memory, disk.folder())
    # The memory cannot hold the IR of many units, which a fix would then have to compile again.
    folder = job.memory.spill_folder() if job.is_one_of_several else None
    return disk.CacheScope(key, job.memory, folder)
