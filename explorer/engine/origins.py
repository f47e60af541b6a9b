"""Finds the code from which a remarks file may have come, and the flags to compile it with."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from explorer.engine.database import units_of
from explorer.engine.listed import Listed
from explorer.engine.request import Request
from explorer.model.levels import Level
from explorer.model.settings import Settings
from explorer.model.text import printable
from explorer.readers import compile_commands
from explorer.readers.compile_commands import Command
from explorer.readers.inputs import SOURCE_LANGUAGES

# clang puts this in place of the object file's suffix.
_ENDING = re.compile(r"\.opt\.(?:yaml|bitstream)(?:\.\w+)?$")
_RECORD_FILE = "-foptimization-record-file="
_MOST_COMMANDS = 4
_IR_SUFFIXES = (".ll", ".bc")
UNIT_SUFFIXES = tuple(suffix for suffix in SOURCE_LANGUAGES if suffix[1] != "h" or suffix == ".hip")


def origins(
    remarks: Path, sources: Iterable[Path], settings: Settings, level: Level | None
) -> Iterator[Request]:
    """The likeliest first. `sources` are the files that the remarks name, and `level` is the one
    that their thresholds show. What the user stated comes before both."""
    settings = replace(settings, units=())
    stem = Path(_ENDING.sub("", str(remarks)))
    beside = [stem, *(Path(f"{stem}{suffix}") for suffix in (*_IR_SUFFIXES, *UNIT_SUFFIXES))]
    code = [
        path
        for path in (*beside, *sources)
        if path.suffix in (*_IR_SUFFIXES, *UNIT_SUFFIXES) and os.path.isfile(path)  # noqa: PTH113
    ]
    listed = list(_of_database(remarks, stem, code, settings))
    flags = (level.flag,) if level else ()
    listed += [Listed(path, printable(str(path)), flags=flags) for path in code]
    seen = set()
    for unit in listed:
        if (real := os.path.realpath(unit.path)) not in seen:
            seen.add(real)
            yield Request((unit.path,), unit.settings_from(settings))


def _of_database(
    remarks: Path, stem: Path, code: Iterable[Path], settings: Settings
) -> Iterator[Listed]:
    """The command that wrote the remarks; or else those that compile the files that they name."""
    if not (database := _database_above(remarks)):
        return
    name = printable(str(database))
    commands = compile_commands.read_commands(database, name, database.parent)
    written = {os.path.realpath(path) for path in (remarks, stem)}
    files = [os.path.realpath(path) for path in code]
    own = [command for command in commands if _remarks_of(command) in written] or [
        command for file in files for command in commands if os.path.realpath(command.file) == file
    ]
    yield from units_of(own[:_MOST_COMMANDS], name, settings, [])


def _database_above(remarks: Path) -> Path | None:
    """It names a compiler to run, so one that someone else put there is not trusted."""
    for folder in remarks.absolute().parents:
        with suppress(OSError):
            database = folder / compile_commands.FILE_NAME
            if database.is_file() and database.stat().st_uid == remarks.stat().st_uid:
                return database
    return None


def _remarks_of(command: Command) -> str:
    """The file's path if the command names it, else that without its ending."""
    path, words = Path(command.file.stem), command.arguments
    for word, following in zip(words, (*words[1:], ""), strict=True):
        if word.startswith(_RECORD_FILE):
            return os.path.realpath(command.directory / word.removeprefix(_RECORD_FILE))
        if word.startswith("-o") and (output := word[2:] or following):
            path = Path(os.path.splitext(output)[0])  # noqa: PTH122 (the name may be empty)
    return os.path.realpath(command.directory / path)
