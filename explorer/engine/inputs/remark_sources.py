"""Finds the code from which a remarks file may have come, and the flags to compile it with."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.engine.inputs.compile_database import units_of
from explorer.engine.inputs.unit_spec import UnitSpec, failure_notice
from explorer.model.errors import InputError, Notice
from explorer.model.levels import Level
from explorer.model.request import Request
from explorer.model.settings import Settings
from explorer.model.text import printable
from explorer.readers import compile_commands
from explorer.readers.compile_commands import Command
from explorer.readers.files import folders_above
from explorer.readers.input_kinds import UNIT_SUFFIXES

# clang puts this in place of the object file's suffix.
_ENDING = re.compile(r"\.opt\.(?:yaml|bitstream)(?:\.\w+)?$")
_RECORD_FILE = "-foptimization-record-file="
_MOST_COMMANDS = 4
_IR_SUFFIXES = (".ll", ".bc")


@dataclass(frozen=True)
class Provenance:
    request: Request
    database: str | None = None
    """The compile database that gave the flags."""
    notices: tuple[Notice, ...] = ()


def origins(
    remarks: Path, sources: Iterable[Path], settings: Settings, level: Level | None
) -> Iterator[Provenance]:
    """The units that may have written the remarks, the likeliest first.

    `sources` are the files that the remarks name, and `level` is the one that their thresholds
    show. What the user stated comes before both.
    """
    settings = replace(settings, units=())
    stem = Path(_ENDING.sub("", str(remarks)))
    beside = [stem, *(Path(f"{stem}{suffix}") for suffix in (*_IR_SUFFIXES, *UNIT_SUFFIXES))]
    code = [
        path
        for path in (*beside, *sources)
        if path.suffix in (*_IR_SUFFIXES, *UNIT_SUFFIXES) and os.path.isfile(path)  # noqa: PTH113
    ]
    notices: list[Notice] = []
    listed: list[tuple[UnitSpec, str | None]] = []
    if database := _database_above(remarks):
        name = printable(str(database))
        try:
            commands = compile_commands.read_commands(database, name, database.parent)
            own = _commands_for(remarks, stem, code, commands)[:_MOST_COMMANDS]
            units = units_of(own, database, settings, notices)
            listed += ((unit, name) for unit in units if not unit.fault)
            notices += (failure_notice(unit, unit.fault) for unit in units if unit.fault)
            notices += [] if own else [Notice(name, "it has no command for this unit")]
        except InputError as error:
            notices.append(Notice(error.place or name, error.message))
    flags = (level.flag,) if level else ()
    listed += ((UnitSpec(path, printable(str(path)), flags=flags), None) for path in code)
    seen = set()
    for unit, source in listed:
        if (real := os.path.realpath(unit.path)) not in seen:
            seen.add(real)
            yield Provenance(
                Request((unit.path,), unit.settings_from(settings)), source, tuple(notices)
            )


def _commands_for(
    remarks: Path, stem: Path, code: Iterable[Path], commands: Sequence[Command]
) -> list[Command]:
    """The command that wrote the remarks, or else those that compile the files that they name."""
    written = {os.path.realpath(path) for path in (remarks, stem)}
    files = [os.path.realpath(path) for path in code]
    return [command for command in commands if _remarks_of(command) in written] or [
        command for file in files for command in commands if os.path.realpath(command.file) == file
    ]


def _database_above(remarks: Path) -> Path | None:
    """The nearest compile database with the remarks' owner. It names a compiler to run."""
    for folder in folders_above(remarks):
        with suppress(OSError):
            database = folder / compile_commands.FILE_NAME
            if database.is_file() and database.stat().st_uid == remarks.stat().st_uid:
                return database
    return None


def _remarks_of(command: Command) -> str:
    """The path of a command's remarks file: whole if it names one, else without its suffix."""
    path, words = Path(command.file.stem), command.words
    for word, following in zip(words, (*words[1:], ""), strict=True):
        if word.startswith(_RECORD_FILE):
            return os.path.realpath(command.directory / word.removeprefix(_RECORD_FILE))
        if word.startswith("-o") and (output := word[2:] or following):
            path = Path(os.path.splitext(output)[0])  # noqa: PTH122 (the name may be empty)
    return os.path.realpath(command.directory / path)
