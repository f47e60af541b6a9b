"""Finds the compiler in a command, behind any launcher, and reads what its name implies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PureWindowsPath

_NAME = re.compile(
    r"(?:(?P<prefix>[\w.]+(?:-[\w.]+)*?)-)??"
    r"(?P<kind>clang-cl|(?:arm|amd)?clang(?:\+\+)?|cl|g?cc|[cg]\+\+|hipcc|icp?x|em(?:cc|\+\+)"
    r"|mpi(?:cc|cxx|c\+\+))(?:-?\d[\d.]*)?(?:-(?:posix|win32))?(?:\.exe)?",
    re.IGNORECASE,
)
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
                target="wasm32-unknown-emscripten" if kind.startswith("em") else name["prefix"],
                variables=tuple(filter(_CHANGES_A_COMPILE.fullmatch, words[:at])),
            )
            return driver, [word for word in arguments if not word.startswith("--driver-mode=")]
    return None


def _base_name(program: str) -> str:
    return PureWindowsPath(program).name  # It takes either kind of slash.
