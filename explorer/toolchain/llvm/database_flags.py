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
from explorer.toolchain.llvm.flag_safety import (
    Verdict,
    acts_in_driver,
    harmless_llvm_options,
    verdict_on,
)
from explorer.toolchain.llvm.flags import Invocation
from explorer.toolchain.llvm.options import (
    LANGUAGE,
    TARGET,
    Option,
    Parser,
    driver_words,
    last_value,
    options_of,
)
from explorer.toolchain.llvm.rejected_flags import doubtful, rejected
from explorer.toolchain.llvm.response_files import expanded, with_configs

_OTHER_INPUT = re.compile(
    r"(?!-).*\.(?:(?i:c|cp|(?:cc|cpp|cxx|c\+\+)m?|mm?|s)|cui?|hipi?|cl|clcpp|m?ii?|iim|ll|bc"
    r"|o|obj|lo|a|lib|so(?:\.\d+)*|dylib)",
    re.DOTALL,
)
_GPU_TARGET = re.compile(r"nvptx|amdgcn|spirv")
_FOR_GPU = re.compile(r"nvptx|amdgcn|spirv|offload|openmp-target")
_CL_OUTPUT = re.compile(r"[/-]Fo.*", re.DOTALL)
_LACKS_VALUE = re.compile(r"argument to '.*' is missing")
_FIRST_WITH_NVPTX_ARCH = 16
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


class FlagFilter:
    """Makes commands usable with one clang. It asks that clang each question once."""

    def __init__(self, clang: Clang) -> None:
        self._clang = clang
        self._rejected = cache(lambda options, language: rejected(clang, options, language))
        self._takes = cache(lambda flag: not clang.run([flag, "-fsyntax-only", "-xc", "-"]).status)
        self._wants_value = cache(self._ask_if_it_wants_a_value)
        self._translated = cache(
            lambda words, directory, suffix: clang_cl.translated(
                clang.in_folder(directory), words, suffix
            )
        )

    def read(
        self, driver: Driver, arguments: Sequence[str], directory: Path, source: Path
    ) -> BuildCommand:
        words = with_configs(list(expanded(arguments, directory, windows=driver.is_cl)), directory)
        kept: list[str] = []
        spelling, language = None, None
        for before, word in zip(("", *words), words, strict=False):
            path = re.sub(r"^[/-]T[cp](?=.)", "", word) if driver.is_cl else word
            is_source = _is_same_file(directory / path, source)
            is_input = is_source or word == "--" or _is_other_input(word, directory, driver)
            if not is_input or (before in kept[-1:] and self._wants_value(before, driver.is_cl)):
                kept.append(word)
            elif is_source:
                spelling, language = path, last_value(LANGUAGE, kept)
                kept += [word[:3].upper()] if path != word else []
        language = None if language == "none" else _SAME_LANGUAGE.get(language or "", language)
        return BuildCommand(driver, directory, spelling or str(source), tuple(kept), language)

    def usable(self, command: BuildCommand, language: str) -> UsableFlags:
        folder, target = command.directory, command.driver.target
        by_name, lost = [f"--target={target}"] if target else [], list[str]()
        if by_name and not self._takes(by_name[0]):
            # A prefix of one word, as in `musl-gcc`, need not be meant as a target.
            lost, by_name = by_name if "-" in (target or "") else [], []
        if command.driver.is_cl:
            words = (*by_name, *(w for w in command.words if not _CL_OUTPUT.fullmatch(w)))
            options, lost = self._translated(words, folder, Path(command.spelling).suffix)
            language = last_value(LANGUAGE, driver_words(options)) or language
        elif command.words[:1] == ("-cc1",):
            options = clang_cl.for_driver(self._clang, Invocation(command.words), language)
        else:
            options = options_of([*by_name, *command.words])
        options = [_with_real_paths(o) for o in options if not LANGUAGE.fullmatch(str(o))]
        verdicts = {o: verdict_on(o, folder, lambda: self._llvm_options) for o in options}
        if _GPU_TARGET.match(last_value(TARGET, driver_words(options)) or ""):
            verdicts |= {o: Verdict.UNSAFE for o in options if o.flag.endswith("=native")}
        kept = [
            *self._without_gpu_tools(options),
            *(o for o in options if verdicts[o] is Verdict.KEEP),
        ]
        refused = self._rejected(doubtful(kept), language)
        return UsableFlags(
            ("-x", language, *driver_words([option for option in kept if option not in refused])),
            tuple(str(option) for option in options if verdicts[option] is Verdict.UNSAFE),
            (*lost, *map(str, refused)),
        )

    def _without_gpu_tools(self, options: Sequence[Option]) -> list[Option]:
        """Flags that stop the driver from running a tool to learn the machine's GPU.

        It would look for that in folders that other flags name, such as `--cuda-path`.
        """
        if not any(_FOR_GPU.search(str(o)) for o in options if not o.flag.startswith(("-I", "-D"))):
            return []
        tools = [
            "amdgpu",
            *(["nvptx"] if self._clang.compiler.major >= _FIRST_WITH_NVPTX_ARCH else []),
        ]
        return options_of(f"--{tool}-arch-tool={os.devnull}" for tool in tools)

    def _ask_if_it_wants_a_value(self, flag: str, is_cl: bool) -> bool:
        if not flag.startswith(("-", "/") if is_cl else "-") or acts_in_driver(flag):
            return flag in ("-MJ", "-gen-cdb-fragment-path")
        mode = f"--driver-mode={'cl' if is_cl else 'gcc'}"
        return bool(_LACKS_VALUE.search(self._clang.run([mode, "-###", flag]).stderr))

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
