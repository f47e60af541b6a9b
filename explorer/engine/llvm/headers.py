"""Finds the files that a source file reads, and headers to stand in for those that are missing."""

import os
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from explorer.engine.cache import disk
from explorer.engine.job import Job
from explorer.ir.assembly import Assembly
from explorer.model.errors import InputError, Notice
from explorer.toolchain.llvm import dependency_file
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.flags import Invocation, without_precompiled_header

# The compiler finds C++ modules by itself, and preprocessed text does not show which.
_READS_MODULES = re.compile(r"-fmodules$|-fmodule-file|-fprebuilt-module-path")
_OF_CLANG = re.compile(
    r"'(opencl-c[\w.-]*|(?:sanitizer|fuzzer|xray|profile|orc)/[\w.]+)' file not found"
)
_CLOCK = re.compile(rb"__(?:TIME|DATE|TIMESTAMP)__")
_DEPENDENCIES = "dependencies.d"


@dataclass(frozen=True)
class Headers:
    """What the driver and the preprocessor say of a source file. It is kept for later runs."""

    flags: tuple[str, ...]
    invocation: Invocation
    files: tuple[Path, ...]
    """The source file first."""
    digest: str
    """Of what else decides the code: the files' identities, or the preprocessed text."""
    notices: tuple[Notice, ...] = ()

    def is_same_code(self, other: "Headers") -> bool:
        return self.files == other.files and (
            self.digest == other.digest
            or _defines_clock(self.invocation)
            or any(map(_reads_clock, self.files))
        )


class Compiled(NamedTuple):
    headers: Headers
    made: tuple[Assembly, str]
    """The unoptimised IR, and the warnings."""


def reads_modules(invocation: Invocation) -> bool:
    return any(_READS_MODULES.match(flag) for flag in invocation.arguments)


def by_compiling(job: Job, clang: Clang, source: Sequence[str]) -> Compiled | None:
    """Has the front end list the headers, which saves a run. None if it takes the preprocessor."""
    if "-include-pch" in clang.flags or not _lists_all(invocation := _invocation(job, clang)):
        return None
    job.progress("compiling to IR")
    started = time.time_ns()
    try:
        made = clang.front_end([*_listing(job), *source])
    except InputError:
        return None
    files = _listed(job)
    # The files are hashed only now, so one that was saved meanwhile is not what was compiled.
    if files is None or any(file.stat().st_ctime_ns >= started for file in files):
        return None
    return Compiled(Headers(clang.flags, invocation, files, _identities(files)), made)


def by_preprocessing(
    job: Job, clang: Clang, source: Sequence[str], language: str, *, has_sides: bool = False
) -> Headers:
    """Runs the preprocessor, with other headers in place of those that are missing.

    The embedded compiler's library stands in for the machine's, and an installed clang's own
    headers for those that the embedded one lacks.
    """
    plain = without_precompiled_header(clang.flags)
    if plain != clang.flags and clang.run(["-fsyntax-only", "-"]).status:
        clang = replace(clang, flags=plain)  # It is missing, stale or another compiler's.
    invocation = clang.invocation(source) if has_sides else _invocation(job, clang)
    is_listed = not has_sides and _lists_all(invocation)
    arguments = [*(_listing(job) if is_listed else ()), *source]
    job.progress("reading headers")
    said, notices = clang.preprocess(arguments), []
    if said.status and "file not found" in said.stderr:
        bundled = clang.bundled_header_flags(invocation.host_triple, language)
        retried = replace(clang, flags=(*clang.flags, *bundled))
        if bundled and not (again := retried.preprocess(arguments)).status:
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
        clang = replace(clang, flags=(*clang.flags, *borrowed))
        return by_preprocessing(job, clang, source, language, has_sides=has_sides)
    clang.check(said)
    if is_listed and (files := _listed(job)):
        return Headers(clang.flags, invocation, files, _identities(files), tuple(notices))
    files = (job.path, *(folder_of(job) / file for file in disk.included_files(said.stdout)))
    return Headers(clang.flags, invocation, files, disk.digest([said.stdout]), tuple(notices))


def folder_of(job: Job) -> Path:
    return job.tools.directory or Path()


def _invocation(job: Job, clang: Clang) -> Invocation:
    """What the driver makes of the flags, which a build's units mostly share."""
    key = ("invocation", clang.compiler, clang.flags, folder_of(job))
    return job.memory.get_or_compute(key, lambda: clang.invocation(["-"]), is_small=True)


def _lists_all(invocation: Invocation) -> bool:
    """Whether a dependency file names all that is read, and the same in every kind of run."""
    is_precompiled = "-include-pch" in invocation.arguments or reads_modules(invocation)
    return not is_precompiled and not _defines_clock(invocation)


def _listing(job: Job) -> tuple[str, ...]:
    return dependency_file.flags_to_write(job.tools.folder / _DEPENDENCIES)


def _listed(job: Job) -> tuple[Path, ...] | None:
    """The files that the last run listed, if they alone decide the code."""
    files = dependency_file.files_named(job.tools.folder / _DEPENDENCIES, folder_of(job))
    return (job.path, *files) if files and not any(map(_reads_clock, files)) else None


def _identities(files: Sequence[Path]) -> str:
    """A digest of their names, and of how many are one file to `#pragma once`."""
    distinct = {(own.st_dev, own.st_ino) for own in map(Path.stat, files)}
    return disk.digest([*map(os.fsencode, files), len(distinct)])


def _defines_clock(invocation: Invocation) -> bool:
    return any(_CLOCK.search(os.fsencode(flag)) for flag in invocation.arguments)


def _reads_clock(file: Path) -> bool:
    return _has_clock_macro(file, disk.content_digest(file))


@lru_cache(maxsize=1 << 12)
def _has_clock_macro(file: Path, _digest: bytes) -> bool:
    return bool(_CLOCK.search(disk.content(file)))


def _bundled_headers_notice(name: str) -> Notice:
    return Notice(
        name,
        "no C++ library for this target was found, so the embedded libc++ headers were used; "
        "calls into another library are decided differently",
        "Install your library's headers, or pass them: -- --sysroot=DIR",
    )
