"""Turns the commands of a compile database into units, with the flags that clang can take."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path, PureWindowsPath

from explorer.engine.inputs.unit_spec import UnitSpec, is_wanted
from explorer.model.errors import ExplorerError, InputError, Notice
from explorer.model.settings import BuildPlace, Settings
from explorer.model.text import counted, printable
from explorer.readers.compile_commands import Command
from explorer.readers.files import as_shown
from explorer.readers.input_kinds import SOURCE_LANGUAGES
from explorer.toolchain.gpu.hipcc_command import INLINE_ALL, KEEPS_CALLS, hipcc_arguments
from explorer.toolchain.gpu.nvcc_command import DEFAULT_PROCESSOR, NVCC, nvcc_command
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.database_flags import BuildCommand, FlagFilter, UsableFlags
from explorer.toolchain.llvm.discovery import find_compiler
from explorer.toolchain.llvm.driver_names import Driver, find_driver, unknown_driver
from explorer.toolchain.llvm.flags import target_flags, with_whole_paths
from explorer.toolchain.llvm.trust import installed_clang, is_in_project, project_trees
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
    NVCC = auto()
    HIPCC = auto()
    NO_GPU = auto()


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
        "the build's compiler, {names}, is in the project's own tree or beside it, and was not "
        "run, so the embedded clang decides here",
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
    _Difference.NVCC: (
        "the build uses nvcc, which has an inliner of its own: clang decides here, and nvcc may "
        "not agree",
        "For nvcc's own verdicts, open what it prints with -opt-info inline.",
    ),
    _Difference.HIPCC: (
        "some releases of hipcc force every device function inline, and that is not done here",
        f"If HIPCC_VERBOSE=1 shows these flags in your build, add: -- {INLINE_ALL}",
    ),
    _Difference.NO_GPU: (
        f"no particular GPU is named in {{commands}}, so this is {DEFAULT_PROCESSOR}: {{names}}",
        "Name yours with --cpu.",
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
        maker = _UnitMaker(trees_of(database, commands), settings, tools)
        units = [unit for command in commands if (unit := maker.unit(command))]
    if any(unit.is_offloaded for unit in units):
        units = [replace(unit, stays_on_host=not unit.is_offloaded) for unit in units]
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


def trees_of(given: Path, commands: Iterable[Command]) -> list[Path]:
    """The folders of the project whose database, recording or build folder is `given`."""
    own = given if given.is_dir() else given.parent
    return project_trees([own, *(command.file.parent for command in commands)])


def _named_apart(units: Sequence[UnitSpec]) -> Iterator[UnitSpec]:
    counts = Counter(unit.name for unit in units)
    for unit in units:
        made = printable(str(as_shown(unit.output))) if unit.output else ""
        yield replace(unit, name=f"{unit.name} [{made}]") if counts[unit.name] > 1 else unit


class _UnitMaker:
    def __init__(self, trees: Sequence[Path], settings: Settings, tools: Workspace) -> None:
        self._trees, self._settings, self._tools = trees, settings, tools
        self._filters: dict[str | None, FlagFilter] = {}
        self._clangs: dict[tuple[str, Path], str | None] = {}
        self._first_flags: dict[Path, tuple[str, ...]] = {}
        self.differences: dict[_Difference, list[str]] = defaultdict(list)

    def unit(self, command: Command) -> UnitSpec | None:
        path = as_shown(command.file)
        unit = UnitSpec(path, printable(str(path)), was_found=True, output=command.output)
        try:
            found, is_code = self._driver(command, unit.name), path.suffix in SOURCE_LANGUAGES
        except ExplorerError as unread:
            return replace(unit, fault=unread)
        if not (found := found or (unknown_driver(command.words, path.name) if is_code else None)):
            program = PureWindowsPath(command.words[0]).name
            if is_code:
                step = "Open the file itself, with its flags after `--`."
                error = InputError(
                    f"the flags of {program} are not understood", place=unit.name, next_step=step
                )
                return replace(unit, fault=error)
            self.differences[_Difference.SKIPPED].append(program)
            return None
        driver, arguments = found
        if not is_wanted(unit.name, self._settings.units):
            return unit if path.suffix in SOURCE_LANGUAGES else None
        try:
            unit = replace(unit, llvm=self._own_clang(driver, command))
            known = self._filter(unit.settings_from(self._settings).llvm)
            read = known.read(driver, arguments, command.directory, command.file)
            language = read.language or SOURCE_LANGUAGES.get(path.suffix, "")
            if language.endswith("-header"):  # Its code is compiled where it is included.
                return None
            if language not in SOURCE_LANGUAGES.values():
                self.differences[_Difference.SKIPPED].append(driver.name)
                return None
            is_cxx = language == "c" and driver.is_cxx and not read.language
            self._note_compiler(unit, driver, command)
            self.differences[_Difference.UNSAFE] += (*driver.variables, *command.unexpanded)
            language = "c++" if is_cxx else language
            return self._with_flags(unit, read, known.usable(read, language), language)
        except ExplorerError as error:
            return replace(unit, fault=error)

    def _driver(self, command: Command, name: str) -> tuple[Driver, list[str]] | None:
        """The command's compiler, and its arguments as clang would be given them."""
        is_opened = is_wanted(name, self._settings.units)
        noted = self.differences if is_opened else defaultdict(list)
        if nvcc := nvcc_command(command.words, command.directory, command.file):
            noted[_Difference.REJECTED] += nvcc.lost
            noted[_Difference.NVCC] += [name] * nvcc.is_cuda
            noted[_Difference.NO_GPU] += [name] * (not (nvcc.names_gpu or self._settings.cpu))
            return Driver(NVCC if nvcc.is_cuda else "cc", False, False, None), nvcc.arguments
        found = find_driver(command.words)
        if found is None or not found[0].name.startswith("hipcc"):
            return found
        said = (*command.words, *self._settings.flags)
        if not any(word == KEEPS_CALLS or "-amdgpu-function-calls" in word for word in said):
            noted[_Difference.HIPCC].append(name)
        return found[0], hipcc_arguments(found[1], command.file)

    def _own_clang(self, driver: Driver, command: Command) -> str | None:
        key = driver.program, command.directory
        if key not in self._clangs:
            found = installed_clang(*key)
            is_own = found and not is_in_project(driver.program, found, self._trees)
            self._clangs[key] = found if is_own else None
        return self._clangs[key]

    def _note_compiler(self, unit: UnitSpec, driver: Driver, command: Command) -> None:
        if unit.llvm or self._settings.chosen_llvm or driver.name == NVCC:
            return
        if found := installed_clang(driver.program, command.directory):
            self.differences[_Difference.UNTRUSTED].append(found)
        else:
            target = f" (for {driver.target})" if "-" in (driver.target or "") else ""
            self.differences[_Difference.OTHER_COMPILER].append(driver.name + target)

    def _filter(self, llvm: str | None) -> FlagFilter:
        if llvm not in self._filters:
            compiler = find_compiler(llvm, self._tools)
            host = tuple(target_flags(compiler.host, None))
            self._filters[llvm] = FlagFilter(Clang(compiler, host, self._tools))
        return self._filters[llvm]

    def _with_flags(
        self, unit: UnitSpec, command: BuildCommand, usable: UsableFlags, language: str
    ) -> UnitSpec:
        settings, folder = self._settings, command.directory
        flags = usable.flags
        if self._first_flags.setdefault(unit.path, flags) != flags:
            self.differences[_Difference.REPEATED].append(unit.name)
        self.differences[_Difference.UNSAFE] += usable.unsafe
        self.differences[_Difference.REJECTED] += usable.rejected
        has_level = any(re.match("-O|--optimize", flag) for flag in (*flags, *settings.flags))
        if not (has_level or settings.level or language in _OPTIMISED_UNASKED):
            self.differences[_Difference.NO_LEVEL].append(unit.name)
        built_by = NVCC if command.driver.name == NVCC else None
        if os.path.isdir(folder):  # noqa: PTH112 (a name may be too long)
            return replace(unit, flags=flags, place=BuildPlace(folder, command.spelling, built_by))
        # A build's folder is often deleted while its database is kept.
        place = BuildPlace(Path.cwd(), str(unit.path), built_by)
        return replace(unit, flags=tuple(with_whole_paths(flags, folder)), place=place)
