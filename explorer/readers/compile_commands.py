"""Reads a build's compile_commands.json. None of its commands is ever run as it stands."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mslex

from explorer.model.errors import InputError
from explorer.readers.builds.shell import ShellCommand, commands_in
from explorer.readers.files import mapped
from explorer.readers.unpacking import without_bom

FILE_NAME = "compile_commands.json"
SIGN = re.compile(rb'\s*\[\s*\{\s*"(?:directory|command|arguments|file|output)"\s*:')
LONGEST_WORD = 128 << 10
"""The longest argument: Linux passes no longer one, and shlex is quadratic in a word's length."""

_WORD = re.compile(r"""(?>[^ \t\r\n'"\\]++|\\.|'[^']*+'?|"(?>[^"\\]++|\\.)*+"?)++""", re.DOTALL)
_FOR_WINDOWS = re.compile(r'"?[A-Za-z]:\\|(?:\S*[/\\-])?cl(?:\.exe|-\d+)? ', re.IGNORECASE)
_NEEDS_SHELL = re.compile(r"&&|; |`|\$\(")
_AUTOMAKE_FOLDER = re.compile(r"`test -f [^`]*`")
_MAKE_ONE = "Make it again: cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or bear -- make"


@dataclass(frozen=True)
class Command:
    file: Path
    directory: Path
    words: tuple[str, ...]
    """The whole command, with any launcher."""
    output: Path | None = None
    """The object file, if it is known apart from the command."""
    unexpanded: tuple[str, ...] = ()
    """The words that are missing, since only a shell could tell them."""


def read_commands(path: Path, name: str, base: Path) -> list[Command]:
    """The commands of a compile database. A relative `directory` starts from `base`."""
    with mapped(path, name) as data:
        text = without_bom(bytes(data)).decode(errors="surrogateescape")
    # Joining the pieces that `clang -MJ` writes leaves a last comma, which clang's tools accept.
    start, bracket, rest = text.rpartition("]")
    if start.rstrip().endswith(",") and not rest.strip():
        text = start.rstrip()[:-1] + bracket
    try:
        entries = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{name}:{error.lineno}:{error.colno}"
        raise InputError(
            f"this is not JSON: {error.msg}", place=place, next_step=_MAKE_ONE
        ) from None
    except (RecursionError, ValueError):
        entries = None
    if not isinstance(entries, list) or not entries:
        raise InputError("this is no list of compile commands", place=name, next_step=_MAKE_ONE)
    return list(_commands(entries, name, base))


def _commands(entries: Sequence[Any], name: str, base: Path) -> Iterator[Command]:
    for number, entry in enumerate(entries, 1):
        try:
            given = entry.get("arguments")
            words = given or _WORD.findall(entry["command"])
            texts = [entry["directory"], entry["file"], *words]
            if not isinstance(words, list) or b"\0" in "".join(texts).encode(
                errors="surrogateescape"
            ):
                raise ValueError
            if max(map(len, texts)) > LONGEST_WORD:
                raise InputError(
                    f"entry {number} has a path or an argument above {LONGEST_WORD >> 10} KiB",
                    place=name,
                    next_step=_MAKE_ONE,
                )
            os.fsencode(entry["directory"] + entry["file"])  # The locale may lack a letter of them.
            directory = _normal(base / entry["directory"])
            file = _normal(directory / entry["file"])
            own = (
                ShellCommand(directory, given)
                if given
                else _split(entry["command"], directory, file)
            )
            first, *rest = own.words
        except (AttributeError, KeyError, TypeError, ValueError):
            raise InputError(
                f"entry {number} lacks a `directory`, a `file`, or a command that can be read",
                place=name,
                next_step=_MAKE_ONE,
            ) from None
        yield Command(file, own.directory, (first, *rest), unexpanded=own.unexpanded)


def _split(line: str, directory: Path, file: Path) -> ShellCommand:
    """The words of a command, by the rules of the system that it was written for."""
    if _FOR_WINDOWS.match(line):
        return ShellCommand(directory, tuple(mslex.split(line, like_cmd=False, check=False)))
    if _NEEDS_SHELL.search(line):
        commands = commands_in(_AUTOMAKE_FOLDER.sub("", line), directory)
        if own := [c for c in commands if any(word.endswith(file.name) for word in c.words)]:
            return next((command for command in own if "-c" in command.words), own[0])
    return ShellCommand(directory, tuple(shlex.split(line)))


def _normal(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (resolving would follow links)
