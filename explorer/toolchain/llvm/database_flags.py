"""Turns a build's own compile command into flags that are safe to run, and says what was lost."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from explorer.toolchain.llvm import clang_cl
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.driver_names import Driver
from explorer.toolchain.llvm.flag_safety import Verdict, harmless_llvm_options, verdict_on
from explorer.toolchain.llvm.options import (
    LANGUAGE,
    Option,
    Parser,
    driver_words,
    last_value,
    options_of,
)
from explorer.toolchain.llvm.rejected_flags import doubtful, rejected
from explorer.toolchain.llvm.response_files import expanded, with_configs

_OTHER_INPUT = re.compile(
    r"(?!-).*\.(?:[cC]|cc|cp|cpp|cxx|c\+\+|cu|hip|mm?|[sS]|o|obj|lo|a|lib|so(?:\.\d+)*|dylib)",
    re.DOTALL,
)
_TAKES_A_FILE = re.compile(r"-o|--output|-M[FJQT]|--?(?:include|imacros)|-X\w+|-D|[/-]FI")
_CL_OUTPUT = re.compile(r"[/-]Fo.*", re.DOTALL)
# The same code, but `-module` would first be precompiled, in a job of its own.
_SAME_LANGUAGE = {"c++-module": "c++"}


@dataclass(frozen=True)
class BuildCommand:
    """A compile command with its response files read, and its inputs set apart."""

    driver: Driver
    directory: Path
    spelling: str
    """The source's path, as the command has it."""
    words: tuple[str, ...]
    language: str | None = None
    """What `-x` names for the source."""


@dataclass(frozen=True)
class UsableFlags:
    flags: tuple[str, ...]
    unsafe: tuple[str, ...]
    """The flags left out since they might run or write something."""
    rejected: tuple[str, ...]
    """Those left out since this clang lacks them."""


def read_command(
    driver: Driver, arguments: Sequence[str], directory: Path, source: Path
) -> BuildCommand:
    words = list(expanded(arguments, directory, windows=driver.is_cl))
    words = with_configs(words, directory)
    kept: list[str] = []
    spelling, language = None, None
    for before, word in zip(("", *words), words, strict=False):
        path = re.sub(r"^[/-]T[cp](?=.)", "", word) if driver.is_cl else word
        is_value = _TAKES_A_FILE.fullmatch(before)
        if not is_value and _is_same_file(directory / path, source):
            spelling, language = path, last_value(LANGUAGE, kept)
            kept += [word[:3].upper()] if path != word else []
        elif word != "--" and (is_value or not _is_other_input(word, directory, driver)):
            kept.append(word)
    language = None if language == "none" else _SAME_LANGUAGE.get(language or "", language)
    return BuildCommand(
        driver,
        directory,
        spelling or str(source),
        tuple(kept),
        language,
    )


class FlagFilter:
    """Makes commands usable with one clang. It asks that clang about each set of flags once."""

    def __init__(self, clang: Clang) -> None:
        self._clang = clang
        self._rejected = cache(lambda options, language: rejected(clang, options, language))
        self._takes = cache(lambda flag: not clang.run([flag, "-fsyntax-only", "-xc", "-"]).status)
        self._translated = cache(
            lambda words, directory, suffix: clang_cl.translated(
                clang.in_folder(directory), words, suffix
            )
        )

    def usable(self, command: BuildCommand, language: str) -> UsableFlags:
        driver, folder = command.driver, command.directory
        options, lost = options_of(command.words), list[str]()
        if driver.is_cl:
            words = tuple(word for word in command.words if not _CL_OUTPUT.fullmatch(word))
            options, lost = self._translated(words, folder, Path(command.spelling).suffix)
            language = last_value(LANGUAGE, driver_words(options)) or language
        options = [_with_real_paths(o) for o in options if not LANGUAGE.fullmatch(str(o))]
        verdicts = {o: verdict_on(o, folder, lambda: self._llvm_options) for o in options}
        by_name = [f"--target={driver.target}"] if driver.target else []
        if by_name and not self._takes(by_name[0]):
            # A prefix of one word, as in `musl-gcc`, need not be meant as a target.
            lost, by_name = [*lost, *(by_name if "-" in (driver.target or "") else [])], []
        kept = [*options_of(by_name), *(o for o in options if verdicts[o] is Verdict.KEEP)]
        refused = self._rejected(doubtful(kept), language)
        return UsableFlags(
            ("-x", language, *driver_words([option for option in kept if option not in refused])),
            tuple(str(option) for option in options if verdicts[option] is Verdict.UNSAFE),
            (*lost, *map(str, refused)),
        )

    @cached_property
    def _llvm_options(self) -> dict[str, bool]:
        return harmless_llvm_options(self._clang)


def _with_real_paths(option: Option) -> Option:
    """The option, with a prefix map left to change `__FILE__` but not the debug info."""
    if option.parser is Parser.DRIVER and option.flag.startswith("-ffile-prefix-map="):
        return Option(option.parser, (option.flag.replace("file", "macro", 1),))
    return option


def _is_other_input(word: str, directory: Path, driver: Driver) -> bool:
    is_a_flag = driver.is_cl and word.startswith("/") and not os.path.lexists(directory / word)
    return not is_a_flag and _OTHER_INPUT.fullmatch(word) is not None


def _is_same_file(path: Path, source: Path) -> bool:
    return path.name == source.name and os.path.realpath(path) == os.path.realpath(source)
