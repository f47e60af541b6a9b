"""Reads a build's link command, and asks clang's driver for the linker's line behind it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from explorer.model.errors import InputError
from explorer.toolchain.link.link_line import LinkLine, parse_link_line
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.database_flags import BuildCommand, FlagFilter
from explorer.toolchain.llvm.driver_names import Driver
from explorer.toolchain.llvm.flags import parse_jobs
from explorer.toolchain.llvm.options import LANGUAGE, options_of
from explorer.toolchain.llvm.response_files import expanded, response_file, with_configs

_TAKES_A_VALUE = re.compile(
    r"-[oLlTuzexIDUBF]|-M[FJQT]|-X\w+|-target|-i(?:nclude|macros|sysroot|system|quote|dirafter)"
    r"|--(?:sysroot|output|param)|-mllvm|-rpath|-framework|-arch|-install_name|-specs"
)
_FOR_LINKER = re.compile(r"-[LlTuze].*|-rpath", re.DOTALL)
_FOR_DRIVER = ("-unwindlib", "-undef", "-emit")


@dataclass(frozen=True)
class LinkCommand:
    """A link, as the build runs it."""

    directory: Path
    output: Path
    driver: Driver | None
    """None if the build calls the linker itself."""
    flags: tuple[str, ...]
    """Those that the driver acts on."""
    for_linker: tuple[str, ...]
    """The inputs, and the words that the driver only passes on, in order."""


def read_link(driver: Driver | None, arguments: Sequence[str], directory: Path) -> LinkCommand:
    words = with_configs(list(expanded(arguments, directory)), directory)
    flags, passed = split_for_linker(words) if driver else ([], words)
    passed = list(expanded(passed, directory))
    named = re.findall(r"(?:^|\0)(?:-o(?!bj)|--output=?)\0?([^\0]+)", "\0".join((*flags, *passed)))
    output = Path(os.path.realpath(directory / (named[-1] if named else "a.out")))
    return LinkCommand(directory, output, driver, tuple(flags), tuple(passed))


def split_for_linker(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """A driver's own flags, and the words that reach the linker as they are."""
    flags: list[str] = []
    passed: list[str] = []
    words = iter(arguments)
    for word in words:
        own = [word, next(words, "")] if _TAKES_A_VALUE.fullmatch(word) else [word]
        if word == "-Xlinker":
            passed.append(own[1])
        elif word.startswith("-Wl,"):
            passed += filter(None, word.split(",")[1:])
        elif not word.startswith("-") or (
            _FOR_LINKER.fullmatch(word) and not word.startswith(_FOR_DRIVER)
        ):
            passed += own
        else:
            flags += own
    return flags, passed


def link_line(
    command: LinkCommand, clang: Clang, added: Sequence[str]
) -> tuple[LinkLine, list[str]]:
    """The linker's line with the `added` flags, and the driver's flags that it was made with."""
    more, more_passed = split_for_linker(added)
    passed = [*command.for_linker, *more_passed]
    if (driver := command.driver) is None:
        return parse_link_line(passed, command.directory), []
    own = tuple(w for o in options_of(command.flags) for w in o.for_driver if _is_for_link(str(o)))
    usable = FlagFilter(clang).usable(BuildCommand(driver, command.directory, "", own), "c")
    flags = [*usable.flags[2:], *more]
    # Nothing is run, but the driver wants a linker that exists, and inputs that do.
    asked = [f"--driver-mode={'g++' if driver.is_cxx else 'gcc'}", *flags, "-###", "-fuse-ld=lld"]
    asked += [f"--ld-path={clang.compiler.executable}", "-Xlinker", "--no-fatal-warnings"]
    asked += [word for own in passed for word in ("-Xlinker", own)]
    (file := clang.tools.folder / "link.rsp").write_bytes(response_file(asked))
    said = clang.in_folder(command.directory).run([f"@{file}"])
    if said.status or not (jobs := parse_jobs(said.stderr)):
        raise InputError(
            "the compiler does not take this link's flags",
            place=clang.tools.place,
            detail="\n".join(re.findall(r"(?m)^.*error: .*", said.stderr)) or said.message,
            next_step="Name the build's own compiler with --llvm.",
        )
    line = parse_link_line(jobs[-1][1:], command.directory)
    return LinkLine(line.items, (*usable.unsafe, *usable.rejected, *line.left_out)), flags


def _is_for_link(option: str) -> bool:
    return not LANGUAGE.fullmatch(option) and not option.startswith(("-std=", "-X", "-mllvm"))
