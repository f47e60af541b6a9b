"""Reads a build's compile_commands.json. None of its commands is ever run as it stands."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from explorer.model.errors import InputError
from explorer.readers.files import mapped

FILE_NAME = "compile_commands.json"
SIGN = re.compile(rb'\s*\[\s*\{\s*"(?:directory|command|arguments|file|output)"\s*:')

_LAUNCHER = re.compile(r"s?ccache|distcc|icecc|buildcache|env|\w+=.*", re.DOTALL)
_COMPILER = re.compile(r"(?:[\w.]+-)*(?:clang(?:\+\+)?|g?cc|[cg]\+\+|hipcc)(?:-[\d.]+)?(?:\.exe)?")
_MAKE_ONE = "Make it again: cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or bear -- make"


@dataclass(frozen=True)
class Command:
    file: Path
    directory: Path
    program: str
    arguments: tuple[str, ...]
    """Without the program and the file."""

    @property
    def is_compiler(self) -> bool:
        """By its name: one that takes the flags of clang or GCC."""
        return _COMPILER.fullmatch(Path(self.program).name) is not None


def read_commands(path: Path, name: str, base: Path) -> list[Command]:
    """A relative `directory` starts from `base`."""
    with mapped(path, name) as data:
        text = bytes(data).decode("utf-8-sig", errors="surrogateescape")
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
            directory = _normal(base / entry["directory"])
            words = entry.get("arguments") or shlex.split(entry["command"] + "")
            file = _normal(directory / entry["file"])
            if not isinstance(words, list) or any("\0" in word + "" for word in words):
                raise ValueError
            while _LAUNCHER.fullmatch(words[0]) or _LAUNCHER.fullmatch(Path(words[0]).name):
                words = words[1:]
        except (AttributeError, IndexError, KeyError, TypeError, ValueError):
            raise InputError(
                f"entry {number} lacks a `directory`, a `file`, or a command that can be read",
                place=name,
                next_step=_MAKE_ONE,
            ) from None
        rest = (word for word in words[1:] if word != "--" and _normal(directory / word) != file)
        yield Command(file, directory, words[0], tuple(rest))


def _normal(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (resolving would follow links)
