"""Turns a compile database's command into flags that are safe to use, from any folder."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.flags import expanded, without_outputs

_WITH_PATH = re.compile(
    r"(-I|-F|-isystem|-iquote|-idirafter|-include|-imacros|-isysroot|-ivfsoverlay|--sysroot=?"
    r"|-fprofile-(?:instr-|sample-)?use=|-fsanitize-(?:ignore|black)list=|--gcc-toolchain=)(.*)",
    re.DOTALL,
)
# What would load or run other code, write beside the build, or fail for a mere warning. A
# precompiled header fits only the compiler that made it, and its text is included anyway.
_DROPPED = re.compile(
    r"-f(?:pass-)?plugin.*|-B.+|--?specs=.*|--config.*|-Werror.*|-pedantic-errors|-Winvalid-pch"
    r"|-fmodule-output.*|-fmodules-cache-path=.*|-gen-cdb-fragment-path|--coverage|-ftest-coverage"
    r"|-fno-integrated-cc1|-fcrash-diagnostics.*|-fstack-usage|-gsplit-dwarf|--driver-mode=cl"
    r"|--\w+-arch-tool=.*|--(?:ptxas|ld)-path=.*",
    re.DOTALL,
)
_DROPPED_WITH_VALUE = ("-B", "--config", "-wrapper", "-include-pch", "-gen-cdb-fragment-path")
# Options for the compiler proper can do anything, so only these few pass.
_FOR_CC1 = re.compile(r"-include|-f(?:no-)?(?!.*(?:plugin|output|file|path|dir))[\w-]+")
_FOR_LLVM_WRITES = re.compile(r".*(?:output|-file|-dir|-path|load|-dump|-view|-dot)")
_UNKNOWN = re.compile(r"(?:unknown argument:?|unsupported option) '([^']+)'")


def usable_flags(arguments: Sequence[str], directory: Path) -> list[str]:
    kept = without_outputs(list(_safe_flags(expanded(arguments, directory))))
    return list(_with_resolved_paths(kept, directory))


def unknown_flags(clang: Clang) -> list[str]:
    """The flags that this clang rejects as unknown, such as GCC's own."""
    return _UNKNOWN.findall(clang.run(["-###", "-fsyntax-only", "-x", "c", "-"]).stderr)


def _safe_flags(flags: Iterator[str]) -> Iterator[str]:
    includes = False
    for flag in flags:
        if flag == "-Xclang":
            value = next(flags, "")
            if includes or _FOR_CC1.fullmatch(value):
                yield from (flag, value)
            includes = value == "-include"
        elif flag == "-mllvm":
            value = next(flags, "")
            yield from () if _FOR_LLVM_WRITES.match(value.partition("=")[0]) else (flag, value)
        elif flag in (*_DROPPED_WITH_VALUE, "-Xpreprocessor"):
            next(flags, None)
        elif not _DROPPED.fullmatch(flag) and not flag.startswith(("-Xclang=", "-mllvm=")):
            yield from _preprocessor_flags(flag) if flag.startswith("-Wp,") else (flag,)


def _preprocessor_flags(flag: str) -> list[str]:
    return [part for part in flag.split(",")[1:] if re.match(r"-[DUI].", part)]


def _with_resolved_paths(flags: Sequence[str], directory: Path) -> Iterator[str]:
    def whole(path: str) -> str:
        joined = os.path.normpath(directory / path)
        return joined if os.path.lexists(joined) else path

    takes_path = False
    for flag in flags:
        named = None if takes_path else _WITH_PATH.fullmatch(flag)
        if takes_path and flag != "-Xclang":
            flag, takes_path = whole(flag), False
        elif named and named[2]:
            flag = named[1] + whole(named[2])
        elif named:
            takes_path = True
        yield flag
