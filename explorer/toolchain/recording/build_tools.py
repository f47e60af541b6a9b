"""Recognises a build's compilers, archivers and linkers, and the files of each step."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from pathlib import PurePath

from explorer.model.build_steps import BuildStep
from explorer.toolchain.gpu.nvcc_command import is_nvcc
from explorer.toolchain.llvm.driver_names import find_driver

_VERSION = r"(?:-?\d[\d.]*)?(?:-(?:posix|win32))?(?:\.exe)?"
_ARCHIVER = re.compile(rf"(?:[\w.-]+-|em)?ar{_VERSION}")
_LINKER = re.compile(rf"(?:[\w.-]+-)?(?:ld(?:64)?(?:\.(?:bfd|gold|lld|mold))?|lld){_VERSION}")

_SOURCE = re.compile(r".*\.(?:c|cc|cp|cpp|cxx|c\+\+|c[cxp+]+m|cu|hip|cl|ii?|mm?|sx?)", re.I | re.S)
_TAKES_A_VALUE = re.compile(
    r"-(?:[oxIDULlBFTuzem]|M[FTQJ]|X[\w-]+|mllvm|target|arch|rpath|rpath-link|soname|plugin|Map"
    r"|include|include-pch|imacros|i(?:system|quote|dirafter|sysroot|prefix)|dynamic-linker"
    r"|framework|install_name|dumpbase|dumpbase-ext|dumpdir|-param|-sysroot|-output|-config)"
)
_ONLY_ASKS = re.compile(
    r"-(?:E|MM?|###|fsyntax-only|cc1\w*|-?(?:version|help(?:=.*)?|print-(?!gc|icf|map|mem).*)"
    r"|dump(?:machine|\w*version|specs)|-analyze)"
)
_STOPS_BEFORE_LINK = ("-c", "-S", "--precompile", "/c")
# The test programs of Autoconf, CMake and Meson.
_TEST_PROGRAM = re.compile(
    r"/(?:(?:lib)?conftest\w*(?:\.[^/]*)?$|conftest\.dir/|meson-private/"
    r"|CMakeFiles/(?:CMakeTmp|CMakeScratch|_CMakeLTOTest-\w+|[\d.]+[^/]*/CompilerId\w+)/)"
)


class Tool(Enum):
    DRIVER = auto()
    ARCHIVER = auto()
    LINKER = auto()


@lru_cache(maxsize=1024)
def tool_named(program: str) -> Tool | None:
    name = PurePath(program).name
    if find_driver([program]) or is_nvcc(program):
        return Tool.DRIVER
    return (
        Tool.ARCHIVER
        if _ARCHIVER.fullmatch(name)
        else Tool.LINKER
        if _LINKER.fullmatch(name)
        else None
    )


@dataclass(frozen=True)
class StepFiles:
    """The files on a step's command line, as absolute paths."""

    tool: Tool
    sources: tuple[str, ...]
    inputs: tuple[str, ...]
    """The others that it reads: objects and libraries."""
    outputs: tuple[str, ...]
    links: bool = False


def files_of(step: BuildStep) -> StepFiles | None:
    """A step's files, or None if it builds nothing: a query, a preprocessor run, a test program."""
    # `zig cc` has its tool's name second.
    at = next((at for at, word in enumerate(step.words[:2]) if tool_named(word)), None)
    if at is None or not (tool := tool_named(step.words[at])):
        return None
    arguments, folder = step.words[at + 1 :], str(step.directory)
    if tool is Tool.ARCHIVER:
        files = _of_archiver(arguments, folder)
    else:
        files = _of_compile_or_link(tool, arguments, folder)
    if files is None or os.devnull in (*files.sources, *files.outputs):
        return None
    # A project may have a source called conftest.c, but a configure script deletes its own.
    tests = [path for path in (*files.sources, *files.outputs) if _TEST_PROGRAM.search(path)]
    is_own = all("/conftest" in path for path in tests) and any(map(os.path.isfile, tests))
    return None if tests and not is_own else files


def _whole(folder: str, name: str) -> str:
    return os.path.normpath(os.path.join(folder, name))  # noqa: PTH118 (Path is five times slower)


def _of_archiver(arguments: Sequence[str], folder: str) -> StepFiles | None:
    if "-M" in arguments:  # Its script comes on stdin.
        return StepFiles(Tool.ARCHIVER, (), (), ())
    words = [
        word
        for before, word in zip(("", *arguments), arguments, strict=False)
        if not word.startswith("--") and before not in ("--plugin", "--target", "--format")
    ]
    letters = "".join(words[:1] + [word for word in words[1:] if word.startswith("-")])
    paths = tuple(_whole(folder, word) for word in words[1:] if not word.startswith("-"))
    if paths and re.search("[qr]", letters):
        return StepFiles(Tool.ARCHIVER, (), paths[1:], paths[:1])
    return (
        StepFiles(Tool.ARCHIVER, (), paths[:1], ())
        if paths and re.search("[xdm]", letters)
        else None
    )


def _of_compile_or_link(tool: Tool, arguments: Sequence[str], folder: str) -> StepFiles | None:
    sources: list[str] = []
    inputs: list[str] = []
    values: dict[str, list[str]] = {"-o": [], "-L": [], "-l": [], "-x": ["none"]}
    links, has_response_file = True, False
    remaining = iter(arguments)
    for word in remaining:
        if _TAKES_A_VALUE.fullmatch(word):
            values.get("-o" if word == "--output" else word, []).append(next(remaining, ""))
        elif _ONLY_ASKS.fullmatch(word) and not (tool is Tool.LINKER and word in ("-E", "-M")):
            return None
        elif word in _STOPS_BEFORE_LINK and tool is Tool.DRIVER:
            links = False
        elif word[:2] in values:
            values[word[:2]].append(word[2:])
        elif word.startswith("-Wl,"):
            parts = word.split(",")
            inputs += (
                _whole(folder, part) for part in parts if re.fullmatch(r"[^-].*\.[ao]", part)
            )
        elif word.startswith("@"):
            has_response_file = True
        elif word == "-" or not word.startswith("-"):
            is_source = tool is Tool.DRIVER and (
                values["-x"][-1] != "none" or _SOURCE.fullmatch(word)
            )
            (sources if is_source else inputs).append(_whole(folder, word))
    if not (sources or inputs or has_response_file or (values["-l"] and values["-o"])):
        return None
    for library in values["-l"]:
        name = library[1:] if library.startswith(":") else f"lib{library}.a"
        inputs += _archive_found(name, [_whole(folder, own) for own in values["-L"]])
    suffix = ".s" if "-S" in arguments else ".o"
    implied = ["a.out"] if links else [PurePath(source).stem + suffix for source in sources]
    outputs = tuple(_whole(folder, name) for name in values["-o"][-1:] or implied)
    return StepFiles(tool, tuple(sources), tuple(inputs), outputs, links)


def _archive_found(name: str, folders: Sequence[str]) -> list[str]:
    """The archive that `-l` takes from the `-L` folders, unless a shared library comes first."""
    for folder in folders:
        if os.path.isfile(_whole(folder, name.removesuffix(".a") + ".so")):  # noqa: PTH113
            break
        if os.path.isfile(path := _whole(folder, name)):  # noqa: PTH113 (a name may be too long)
            return [path]
    return []
