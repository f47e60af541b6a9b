"""Opens source or IR: works out its flags and cache key, and runs clang's front end on demand."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from explorer.engine.cache import disk
from explorer.engine.cache.memory import changed_since_opened
from explorer.engine.job import Job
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
from explorer.model.changes import SetFlag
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

# The compiler finds C++ modules by itself, and preprocessed text does not show which.
_READS_MODULES = re.compile(r"-fmodules$|-fmodule-file|-fprebuilt-module-path")
_OF_CLANG = re.compile(
    r"'(opencl-c[\w.-]*|(?:sanitizer|fuzzer|xray|profile|orc)/[\w.]+)' file not found"
)
LINE_TABLES = ("-gline-tables-only", "-gcolumn-info")
"""Added to the user's flags, so that remarks have places."""
_CLOCK = re.compile(rb"__(?:TIME|DATE|TIMESTAMP)__")


@dataclass(frozen=True)
class OpenUnit:
    """An input whose cache key is known. The front end runs only once `unoptimised` is called."""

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


@dataclass(frozen=True)
class _Preprocessed:
    """What the driver and the preprocessor say of a source file. It is kept for later runs."""

    flags: tuple[str, ...]
    invocation: Invocation
    files: tuple[Path, ...]
    digest: str
    notices: tuple[Notice, ...]

    def is_same_code(self, other: "_Preprocessed") -> bool:
        return self.files == other.files and (
            self.digest == other.digest or any(_CLOCK.search(disk.content(f)) for f in self.files)
        )


def open_source(job: Job) -> OpenUnit:
    compiler, settings, path = _compiler(job), job.settings, job.path
    _read(job)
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
    def preprocess() -> _Preprocessed:
        if not has_sides:
            return _preprocess(job, bare, source, language)
        clang, notices = with_headers(job, bare, source, device, language)
        of_library = "c++" if language in offload.LANGUAGES else language
        found = _preprocess(job, clang, source, of_library)
        return replace(found, notices=(*notices, *found.notices))

    found = job.memory.fact(job.name, ("preprocessed", compiler, bare.flags), preprocess)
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
        if not texts and not preprocess().is_same_code(found):
            raise changed_since_opened(job.name)
        job.progress("compiling to IR")
        ir, warnings = patched().front_end(source)
        queries.keep_warnings(warnings)
        module = read_module(with_paths(ir, _from_here) if settings.place else ir)
        if has_sides or offload.is_gpu(invocation.triple):
            own = device_notices(job.name, device) if has_sides else ()
            return one_side(job, clang, invocation, module, [*found.notices, *own])
        return UnoptimisedIr(module, clang.flags, invocation, found.notices, {})

    # The files count, since preprocessed text has lost the columns. That text is no part of what
    # must stay unchanged: __TIME__ alone would change it.
    scope = _cache_scope(job, compiler, invocation, map(disk.content_digest, found.files))
    scope = scope.within(found.digest, settings.place and job.memory.working_folder)
    if texts:
        scope = scope.within(list(texts), *texts.values())
        if any(_directives(text) != _directives(disk.content(f)) for f, text in texts.items()):
            included = disk.included_files(patched().preprocess(source).stdout)
            scope = scope.within(*(disk.content(_folder(job) / file) for file in included))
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


def _preprocess(job: Job, clang: Clang, source: list[str], language: str) -> _Preprocessed:
    """Runs the preprocessor, with other headers in place of those that are missing.

    The embedded compiler's library stands in for the machine's, and an installed clang's own
    headers for those that the embedded one lacks.
    """
    plain = without_precompiled_header(clang.flags)
    if plain != clang.flags and clang.run(["-fsyntax-only", "-"]).status:
        clang = replace(clang, flags=plain)  # It is missing, stale or another compiler's.
    invocation = clang.invocation(source)
    job.progress("reading headers")
    said, notices = clang.preprocess(source), []
    if said.status and "file not found" in said.stderr:
        bundled = clang.bundled_header_flags(invocation.host_triple, language)
        retried = replace(clang, flags=(*clang.flags, *bundled))
        if bundled and not (again := retried.preprocess(source)).status:
            clang, said = retried, again
            if language.startswith("c++"):
                notices.append(_bundled_headers_notice(job.name))
    if said.status and clang.compiler.embedded and (header := _OF_CLANG.search(said.stderr)):
        borrowed = clang.borrowed_header_flags()
        if not borrowed:
            clang.check(
                said,
                f"{header[1]} comes with clang, but not with the embedded one. "
                f"Install clang {clang.compiler.major}, or name another with --llvm.",
            )
        return _preprocess(job, replace(clang, flags=(*clang.flags, *borrowed)), source, language)
    clang.check(said)
    files = (job.path, *(_folder(job) / file for file in disk.included_files(said.stdout)))
    return _Preprocessed(clang.flags, invocation, files, disk.digest([said.stdout]), tuple(notices))


def _folder(job: Job) -> Path:
    return job.tools.directory or Path()


def _bundled_headers_notice(name: str) -> Notice:
    return Notice(
        name,
        "no C++ library for this target was found, so the embedded libc++ headers were used; "
        "calls into another library are decided differently",
        "Install your library's headers, or pass them: -- --sysroot=DIR",
    )


def _cache_scope(
    job: Job, compiler: Compiler, invocation: Invocation, content: Iterable[bytes]
) -> disk.CacheScope:
    settings = replace(
        job.settings, changes=(), timeout=0, source_root=None, units=(), program=None
    )
    settings = replace(settings, block_size=DEFAULT_BLOCK_SIZE)
    described = disk.digest([job.name, settings, compiler, invocation])
    read = disk.digest([*disk.named_files(invocation.arguments[1:], _folder(job)), *content])
    job.memory.require_unchanged(job.name, described, read)
    has_modules = any(_READS_MODULES.match(flag) for flag in invocation.arguments)
    # The driver names the real compiler, which a wrapper script would hide.
    programs = (compiler.executable, compiler.opt, Path(invocation.arguments[0]))
    key = disk.digest([described, read, disk.stamps(*programs)])
    if settings.cache and not has_modules:
        return disk.CacheScope(key, job.memory, disk.folder())
    # The memory cannot hold the IR of many units, which a fix would then have to compile again.
    folder = job.memory.spill_folder() if job.is_one_of_several else None
    return disk.CacheScope(key, job.memory, folder)
