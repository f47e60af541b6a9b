"""Lists the units that the inputs stand for: a file, a folder, a database or a build."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from stat import S_ISREG
from typing import TYPE_CHECKING

from explorer.engine.cache.memory import MemoryCache
from explorer.engine.inputs.build_steps import steps_of
from explorer.engine.inputs.unit_spec import UnitSpec, is_wanted, no_unit_matches
from explorer.engine.program import Program
from explorer.model.errors import InputError, Notice
from explorer.model.input_kind import InputKind
from explorer.model.settings import Settings
from explorer.model.text import printable
from explorer.readers import compile_commands
from explorer.readers.input_kinds import MANIFEST, identify, is_baseline, is_compile_database
from explorer.readers.unpacking import STDIN

if TYPE_CHECKING:
    from explorer.engine.inputs.programs import BuildUnits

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
class Listing:
    units: tuple[UnitSpec, ...]
    notices: tuple[Notice, ...]
    program: Program | None = None


def list_units(inputs: Sequence[Path], settings: Settings, memory: MemoryCache) -> Listing:
    units: dict[str, UnitSpec] = {}
    notices: list[Notice] = []
    for given in inputs:
        if given.name == MANIFEST:
            from explorer.engine.cargo.cargo_program import CargoProgram

            return Listing((), (), CargoProgram.of(given, is_alone=len(inputs) == 1))
        is_folder = given != STDIN and os.path.isdir(given)  # noqa: PTH112 (a name may be too long)
        found = _in_folder(given) if is_folder else [given]
        if build := _as_build(given, found, settings, memory, notices, is_alone=len(inputs) == 1):
            if build.program:
                return Listing(tuple(build.units), tuple(notices), build.program)
            for unit in build.units:
                units.setdefault(os.path.realpath(unit.path), unit)
            continue
        if not found and (given / MANIFEST).is_file():
            raise InputError(
                "a folder's Cargo.toml is not built unasked, since that runs its build scripts",
                place=printable(str(given)),
                next_step=f"Name the file: {printable(str(given / MANIFEST))}",
            )
        if not found:
            raise InputError(
                "this folder has no remarks, compile_commands.json, IR or source",
                place=printable(str(given)),
                next_step="Build with clang's -fsave-optimization-record, or name the files "
                "themselves.",
            )
        for path in found:
            name = "<stdin>" if path == STDIN else printable(str(path))
            own = [UnitSpec(path, name, is_folder)]
            may_be_database = not is_folder or path.name == compile_commands.FILE_NAME
            if may_be_database and is_compile_database(
                plain := memory.plain(path, name).path, name
            ):
                from explorer.engine.inputs.compile_database import units_of

                commands = compile_commands.read_commands(plain, name, path.parent)
                own = units_of(commands, path, settings, notices)
            for unit in own:
                units.setdefault(os.path.realpath(unit.path), unit)

    def holds_units(unit: UnitSpec) -> bool:
        """Whether it is a baseline, whose own units the patterns are for."""
        return not unit.was_found and is_baseline(
            memory.plain(unit.path, unit.name).path, unit.name
        )

    wanted = [
        unit for unit in units.values() if is_wanted(unit.name, settings.units) or holds_units(unit)
    ]
    place = printable(str(inputs[0]))
    if not units:
        step = "Give the database of a build that uses clang or GCC."
        raise InputError("it has no C or C++ unit", place=place, next_step=step)
    if not wanted:
        raise no_unit_matches([unit.name for unit in units.values()], place)
    if settings.program and not notices and not any(map(holds_units, wanted)):
        step = "Open a CMake or Ninja build folder, a recording or a Cargo.toml."
        notices.append(Notice(place, "--program has no effect, since this input has no link", step))
    return Listing(tuple(wanted), tuple(notices))


def _as_build(
    given: Path,
    found: Sequence[Path],
    settings: Settings,
    memory: MemoryCache,
    notices: list[Notice],
    *,
    is_alone: bool,
) -> "BuildUnits | None":
    """The units of a recording or a build folder, unless the files `found` in it come first."""
    name = "<stdin>" if given == STDIN else printable(str(given))
    has_remarks = found != [given] and found and re.fullmatch(_SOUGHT[0], found[0].name)
    if has_remarks and not settings.program:
        return None
    has_database = given / compile_commands.FILE_NAME in found
    try:
        steps = steps_of(given, name, memory, settings.timeout, notices)
    except InputError as error:
        if not has_database or settings.program:
            raise
        notices.append(Notice(name, f"{error.message}, so its compile database is opened"))
        return None
    if steps is None:
        return None
    from explorer.engine.inputs.programs import build_units

    return build_units(
        steps, given, settings, notices, is_alone=is_alone, has_database=has_database
    )


def kind_of(unit: UnitSpec, settings: Settings, memory: MemoryCache) -> InputKind:
    found = memory.plain(unit.path, unit.name)
    language_given = any(flag.startswith("-x") for flag in settings.flags)
    kind = identify(found.path, unit.name, language_given=language_given)
    if kind is InputKind.SOURCE and found.is_copy:
        raise InputError(
            "source must be a plain file, since its headers are found beside it",
            place=unit.name,
            next_step="Save it as UTF-8 text, or give its IR.",
        )
    if kind not in (InputKind.REMARKS, InputKind.NVCC_LOG):
        found.whole(unit.name)
    return kind


def _in_folder(folder: Path) -> list[Path]:
    """A folder's files of the most preferred kind. Of a file in two forms, the text counts."""
    listed = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _SKIPPED_FOLDERS.fullmatch(name))
        listed[Path(parent)] = sorted(names, reverse=True)
    for pattern in map(re.compile, _SOUGHT):
        found: dict[tuple[object, ...], Path] = {}
        for above, names in listed.items():
            for match in filter(None, map(pattern.fullmatch, names)):
                if _is_filled_file(path := above / match[0]):
                    found.setdefault((above, *match.groups()), path)
        if found:
            return sorted(found.values(), key=attrgetter("parts"))
    return []


def _is_filled_file(path: Path) -> bool:
    try:
        status = path.stat()
    except OSError:
        return False
    return S_ISREG(status.st_mode) and status.st_size > 0
