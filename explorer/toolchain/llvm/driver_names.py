"""Finds the compiler in a command, behind any launcher, and reads what its name implies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from pathlib import PureWindowsPath

_NAME = re.compile(
    r"(?:(?P<prefix>[\w.]+(?:-[\w.]+)*?)-)??"
    r"(?P<kind>clang-cl|(?:arm|amd)?clang(?:\+\+)?|cl|g?cc|[cg]\+\+|hipcc|icp?x|em(?:cc|\+\+)"
    r"|mpi(?:cc|cxx|c\+\+))(?:-?\d[\d.]*)?(?:-(?:posix|win32))?(?:\.exe)?",
    re.IGNORECASE,
)
_WITH_OWN_FLAGS = ("nvcc", "rustc", "swiftc")
_OF_MSVC = {"x86": "i686", "x64": "x86_64", "arm": "thumbv7", "arm64": "aarch64"}
_NAMES_ANOTHER = ("-c", "-o", "-x", "-ccbin", "--compiler-bindir")
_SHELL_OPERATOR = re.compile(r"&&|\|\|?|;|\d?>.*")
_CHANGES_A_COMPILE = re.compile(
    r"(?:CPATH|(?:C|CPLUS|OBJC)_INCLUDE_PATH|CCC_OVERRIDE_OPTIONS|SDKROOT|INCLUDE|_?CL_?)=.*",
    re.DOTALL,
)


@dataclass(frozen=True)
class Driver:
    """A compiler that takes clang's, GCC's or MSVC's flags."""

    program: str
    is_cxx: bool
    is_cl: bool
    target: str | None
    """What a cross compiler's name starts with."""
    variables: tuple[str, ...] = ()
    """The settings in front of it that can change a compile, such as `CPATH=include`."""

    @property
    def name(self) -> str:
        return _base_name(self.program)


def find_driver(words: Sequence[str]) -> tuple[Driver, list[str]] | None:
    """A command's compiler and its arguments, or None if it runs none."""
    for at, word in enumerate(takewhile(lambda word: word not in _NAMES_ANOTHER, words)):
        if not re.match(r"-|\w+=", word) and (name := _NAME.fullmatch(_base_name(word))):
            arguments = list(takewhile(lambda w: not _SHELL_OPERATOR.fullmatch(w), words[at + 1 :]))
            modes = [w.partition("=")[2] for w in arguments if w.startswith("--driver-mode=")]
            kind = (modes[-1] if modes else name["kind"]).lower()
            driver = Driver(
                word,
                is_cxx=kind.endswith(("++", "cxx", "icpx")),
                is_cl=kind.endswith("cl"),
                target=name["prefix"] or _implied_target(word, kind, arguments),
                variables=tuple(filter(_CHANGES_A_COMPILE.fullmatch, words[:at])),
            )
            return driver, [word for word in arguments if not word.startswith("--driver-mode=")]
    return None


def unknown_driver(words: Sequence[str], source: str) -> tuple[Driver, list[str]] | None:
    """The same for a program of any name, such as a wrapper, if its flags look like GCC's."""
    if "-c" not in words or _base_name(words[0]).startswith(_WITH_OWN_FLAGS):
        return None
    first = next(at for at, word in enumerate(words) if word[:1] in "-@" or word.endswith(source))
    return Driver(words[0], False, False, _implied_target("", "", words)), list(words[first:])


def _implied_target(program: str, kind: str, arguments: Sequence[str]) -> str | None:
    """The target of Emscripten, of the cl.exe in a folder named for one, or of Apple's `-arch`."""
    if kind.startswith("em"):
        return "wasm32-unknown-emscripten"
    if kind == "cl" and (own := _OF_MSVC.get(PureWindowsPath(program).parent.name.lower())):
        return f"{own}-pc-windows-msvc"
    named = [value for flag, value in pairwise(arguments) if flag == "-arch"]
    is_for_ios = any(re.match("-m(?:ios|iphoneos)-version-min", word) for word in arguments)
    return f"{named[0]}-apple-{'ios' if is_for_ios else 'macosx'}" if named else None


def _base_name(program: str) -> str:
    return PureWindowsPath(program).name  # It takes either kind of slash.
