"""Lists the units that the inputs stand for: a file, or those of a folder or a compile database."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from explorer.engine.memory import Memory
from explorer.model.errors import ExplorerError, InputError, Notice
from explorer.model.settings import InputKind, Settings
from explorer.model.text import counted, printable
from explorer.readers import compile_commands
from explorer.readers.compile_commands import Command
from explorer.readers.encodings import STDIN
from explorer.readers.inputs import SOURCE_LANGUAGES, identify, is_compile_database
from explorer.toolchain.clang import Clang
from explorer.toolchain.database_flags import named_clang, unknown_flags, usable_flags
from explorer.toolchain.discovery import ENVIRONMENT_VARIABLE, find_compiler
from explorer.toolchain.process import workspace

_PACKED = r"(?:\.(?:gz|xz|zst|bz2))?"
# In the order of preference. A build's folder holds other YAML too, hence the `opt`.
_SOUGHT = (
    rf"(.*opt(?:\.ld)?)\.(?:yaml|bitstream)((?:\.thin\.\d+)?)(?:\.(?:yaml|bitstream))?{_PACKED}",
    rf"({re.escape(compile_commands.FILE_NAME)})()",
    rf"(.*)\.(?:ll|bc)(){_PACKED}",
    r"(.*\.(?:c|cc|cpp|cxx|cu|hip|mlir))()",
)
_SKIPPED_FOLDERS = re.compile(r"\..*|CompilerId\w+|CMakeScratch|CMakeTmp")


@dataclass(frozen=True)
class Listed:
    path: Path
    name: str
    was_found: bool = False
    """It was not named itself, so the other units load without it if it fails."""
    flags: tuple[str, ...] = ()
    llvm: str | None = None
    """The clang that its command names."""

    def settings_from(self, settings: Settings) -> Settings:
        chosen = settings.llvm or os.environ.get(ENVIRONMENT_VARIABLE)
        llvm = settings.llvm if chosen else self.llvm
        return replace(settings, flags=(*self.flags, *settings.flags), llvm=llvm)


@dataclass(frozen=True)
class Listing:
    units: tuple[Listed, ...]
    notices: tuple[Notice, ...]


def list_units(inputs: Sequence[Path], settings: Settings, memory: Memory) -> Listing:
    units: dict[str, Listed] = {}
    notices: list[Notice] = []
    for given in inputs:
        is_folder = given != STDIN and os.path.isdir(given)  # noqa: PTH112 (a name may be too long)
        for path in _in_folder(given) if is_folder else [given]:
            name = "<stdin>" if path == STDIN else printable(str(path))
            own = [Listed(path, name, is_folder)]
            may_be_database = not is_folder or path.name == compile_commands.FILE_NAME
            if may_be_database and is_compile_database(
                plain := memory.plain(path, name).path, name
            ):
                commands = compile_commands.read_commands(plain, name, path.parent)
                own = list(_of_database(commands, name, settings, notices))
            for unit in own:
                units.setdefault(os.path.realpath(unit.path), unit)
    wanted = [unit for unit in units.values() if _is_wanted(unit.name, settings.units)]
    if not wanted:
        raise InputError(
            f"none of {counted(len(units), 'unit')} matches --unit"
            if units
            else "it has no C or C++ unit",
            place=printable(str(inputs[0])),
            next_step=f"The units have names such as {next(iter(units.values())).name}."
            if units
            else "Give the database of a build that uses clang or GCC.",
        )
    return Listing(tuple(wanted), tuple(notices))


def kind_of(unit: Listed, settings: Settings, memory: Memory) -> InputKind:
    found = memory.plain(unit.path, unit.name)
    language_given = any(flag.startswith("-x") for flag in settings.flags)
    kind = identify(found.path, unit.name, language_given=language_given)
    if kind is InputKind.SOURCE and found.is_copy:
        raise InputError(
            "source must be a plain file, since its headers are found beside it",
            place=unit.name,
            next_step="Save it as UTF-8 text, or give its IR.",
        )
    if kind is not InputKind.REMARKS:
        found.whole(unit.name)
    return kind


def _is_wanted(name: str, patterns: Sequence[str]) -> bool:
    return not patterns or any(
        p in name or fnmatch(name, p) or fnmatch(name, f"*/{p}") for p in patterns
    )


def _in_folder(folder: Path) -> list[Path]:
    """The files of the first kind that it has, and of two forms of one file the text."""
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _SKIPPED_FOLDERS.fullmatch(name))
        files += [Path(parent, name) for name in sorted(names, reverse=True)]
    for pattern in map(re.compile, _SOUGHT):
        found: dict[tuple[object, ...], Path] = {}
        for path in files:
            if (match := pattern.fullmatch(path.name)) and path.is_file() and path.stat().st_size:
                found.setdefault((path.parent, *match.groups()), path)
        if found:
            return sorted(found.values())
    raise InputError(
        "this folder has no remarks, compile_commands.json, IR or source",
        place=printable(str(folder)),
        next_step="Build with clang's -fsave-optimization-record, or name the files themselves.",
    )


def _of_database(
    commands: Sequence[Command], name: str, settings: Settings, notices: list[Notice]
) -> Iterator[Listed]:
    skipped: Counter[str] = Counter()
    others, dropped = set(), set()

    @cache
    def unknown(llvm: str | None, flags: tuple[str, ...]) -> list[str]:
        with workspace(settings.timeout, name) as tools:
            return unknown_flags(Clang(find_compiler(llvm, tools), flags, tools))

    here = Path.cwd()
    for command in commands:
        path = command.file.relative_to(here) if command.file.is_relative_to(here) else command.file
        program = Path(command.program).name
        if not command.is_compiler or path.suffix not in SOURCE_LANGUAGES:
            skipped[program] += 1
            continue
        named = named_clang(command.program, command.directory)
        unit = Listed(path, printable(str(path)), was_found=True, llvm=named)
        if _is_wanted(unit.name, settings.units):
            llvm = unit.settings_from(settings).llvm
            others |= set() if llvm else {program}
            try:
                flags = usable_flags(command.arguments, command.directory)
                doubtful = (f for f in flags if f.startswith(("-f", "-m", "--")) and f != "-mllvm")
                refused = unknown(llvm, tuple(doubtful))
            except ExplorerError as error:
                notices.append(failure_notice(unit, error))
                continue
            dropped |= set(refused)
            as_cxx = ["-x", "c++"] if "++" in program and path.suffix == ".c" else []
            unit = replace(unit, flags=(*as_cxx, *(f for f in flags if f not in refused)))
        yield unit
    if skipped:
        what = counted(skipped.total(), "command")
        notices.append(
            Notice(
                name,
                f"left out {what} that compile no C or C++ with clang or GCC: {', '.join(skipped)}",
            )
        )
    if others:
        message = f"the build uses {', '.join(sorted(others))}, but the embedded clang decides here"
        notices.append(Notice(name, message, "Name the clang that you care about with --llvm."))
    if dropped:
        notices.append(
            Notice(name, f"left out the flags that clang lacks: {' '.join(sorted(dropped))}")
        )


def failure_notice(unit: Listed, error: ExplorerError) -> Notice:
    said = next((line for line in (error.detail or "").splitlines() if "error" in line), None)
    return Notice(
        unit.name,
        f"this unit is left out: {error.message}" + (f": {said}" if said else ""),
        "Open it alone with --unit to see the whole error.",
    )
