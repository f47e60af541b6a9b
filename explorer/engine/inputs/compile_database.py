"""Turns the commands of a compile database into units, with the flags that clang can take."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from explorer.engine.inputs.unit_spec import UnitSpec, is_wanted
from explorer.model.errors import ExplorerError, Notice
from explorer.model.settings import BuildPlace, Settings
from explorer.model.text import counted, printable
from explorer.readers.compile_commands import Command
from explorer.readers.files import as_shown
from explorer.readers.input_kinds import SOURCE_LANGUAGES
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.database_flags import BuildCommand, FlagFilter, read_command
from explorer.toolchain.llvm.discovery import find_compiler
from explorer.toolchain.llvm.driver_names import Driver, find_driver
from explorer.toolchain.llvm.flags import target_flags, with_whole_paths
from explorer.toolchain.llvm.trust import installed_clang, is_in_project
from explorer.toolchain.processes.workspace import Workspace, workspace

_MOST_NAMED = 12
_OPTIMISED_UNASKED = (*offload.LANGUAGES, "cl", "clcpp")


class _Difference(Enum):
    """A way in which what is compiled here differs from the build, or from what a user expects."""

    SKIPPED = auto()
    REPEATED = auto()
    OTHER_COMPILER = auto()
    UNTRUSTED = auto()
    UNSAFE = auto()
    REJECTED = auto()
    NO_LEVEL = auto()


_NOTICES = {
    _Difference.SKIPPED: (
        "left out {commands} that compile no C or C++ with clang or GCC: {names}",
        None,
    ),
    _Difference.REPEATED: (
        "compiled more than once with different flags, of which the first are used: {names}",
        "For another command, give a database that has only that one.",
    ),
    _Difference.OTHER_COMPILER: (
        "the build uses {names}, but the embedded clang decides here",
        "Name the clang that you care about with --llvm.",
    ),
    _Difference.UNTRUSTED: (
        "the build's compiler, {names}, is in the project's own tree and was not run, so the "
        "embedded clang decides here",
        "If you trust it, name it with --llvm.",
    ),
    _Difference.UNSAFE: (
        "left out what could run a program or write a file, and may change decisions: {names}",
        "If you trust a flag, give it yourself, after `--`.",
    ),
    _Difference.REJECTED: ("left out the flags that clang lacks: {names}", None),
    _Difference.NO_LEVEL: (
        "no -O flag in {commands}, so as in the build the level is -O0, where only always_inline "
        "is inlined: {names}",
        "To see an optimised build, pass -O2.",
    ),
}


def units_of(
    commands: Sequence[Command],
    database: Path,
    settings: Settings,
    notices: list[Notice],
    *,
    keep_repeats: bool = False,
) -> list[UnitSpec]:
    """A unit for each command that compiles with clang or GCC. Omissions go in `notices`.

    With `keep_repeats`, each compile of one file is a unit with a name of its own.
    """
    name = printable(str(database))
    with workspace(settings.timeout, name) as tools:
        maker = _UnitMaker(database if database.is_dir() else database.parent, settings, tools)
        units = [unit for command in commands if (unit := maker.unit(command))]
    if keep_repeats:
        del maker.differences[_Difference.REPEATED][:]
        units = list(_named_apart(units))
    for difference, (message, next_step) in _NOTICES.items():
        if found := maker.differences[difference]:
            names = sorted(set(found))
            listed = ", ".join(names[:_MOST_NAMED]) + (", ..." if names[_MOST_NAMED:] else "")
            message = message.format(names=listed, commands=counted(len(found), "command"))
            notices.append(Notice(name, message, next_step))
    return units


def _named_apart(units: Sequence[UnitSpec]) -> Iterator[UnitSpec]:
    counts = Counter(unit.name for unit in units)
    for unit in units:
        made = printable(str(as_shown(unit.output))) if unit.output else ""
        yield replace(unit, name=f"{unit.name} [{made}]") if counts[unit.name] > 1 else unit


class _UnitMaker:
    def __init__(self, folder: Path, settings: Settings, tools: Workspace) -> None:
        self._folder, self._settings, self._tools = folder, settings, tools
        self._filters: dict[str | None, FlagFilter] = {}
        self._first_flags: dict[Path, tuple[str, ...]] = {}
        self.differences: dict[_Difference, list[str]] = defaultdict(list)

    def unit(self, command: Command) -> UnitSpec | None:
        path = as_shown(command.file)
        unit = UnitSpec(path, printable(str(path)), was_found=True, output=command.output)
        if not (found := find_driver(command.words)):
            self.differences[_Difference.SKIPPED].append(Path(command.words[0]).name)
            return None
        driver, arguments = found
        if not is_wanted(unit.name, self._settings.units):
            return unit if path.suffix in SOURCE_LANGUAGES else None
        try:
            read = read_command(driver, arguments, command.directory, command.file)
            language = read.language or SOURCE_LANGUAGES.get(path.suffix, "")
            if language.endswith("-header"):  # Its code is compiled where it is included.
                return None
            if language not in SOURCE_LANGUAGES.values():
                self.differences[_Difference.SKIPPED].append(driver.name)
                return None
            is_cxx = language == "c" and driver.is_cxx and not read.language
            unit = replace(unit, llvm=self._own_clang(driver, command))
            return self._with_flags(unit, read, "c++" if is_cxx else language)
        except ExplorerError as error:
            return replace(unit, fault=error)

    def _own_clang(self, driver: Driver, command: Command) -> str | None:
        found = installed_clang(driver.program, command.directory)
        if found and not is_in_project(driver.program, found, self._folder, command.file):
            return found
        if not self._settings.chosen_llvm:
            if found:
                self.differences[_Difference.UNTRUSTED].append(found)
            else:
                target = f" (for {driver.target})" if "-" in (driver.target or "") else ""
                self.differences[_Difference.OTHER_COMPILER].append(driver.name + target)
        return None

    def _with_flags(self, unit: UnitSpec, command: BuildCommand, language: str) -> UnitSpec:
        settings, folder = self._settings, command.directory
        llvm = unit.settings_from(settings).llvm
        if llvm not in self._filters:
            compiler = find_compiler(llvm, self._tools)
            host = tuple(target_flags(compiler.host, None))
            self._filters[llvm] = FlagFilter(Clang(compiler, host, self._tools))
        usable = self._filters[llvm].usable(command, language)
        flags = usable.flags
        if self._first_flags.setdefault(unit.path, flags) != flags:
            self.differences[_Difference.REPEATED].append(unit.name)
        self.differences[_Difference.UNSAFE] += (*command.driver.variables, *usable.unsafe)
        self.differences[_Difference.REJECTED] += usable.rejected
        has_level = any(re.match("-O|--optimize", flag) for flag in (*flags, *settings.flags))
        if not (has_level or settings.level or language in _OPTIMISED_UNASKED):
            self.differences[_Difference.NO_LEVEL].append(unit.name)
        if os.path.isdir(folder):  # noqa: PTH112 (a name may be too long)
            return replace(unit, flags=flags, place=BuildPlace(folder, command.spelling))
        # A build's folder is often deleted while its database is kept.
        place = BuildPlace(Path.cwd(), str(unit.path))
        return replace(unit, flags=tuple(with_whole_paths(flags, folder)), place=place)
