"""Reads an archiver's command, and unpacks a static library."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from explorer.toolchain.llvm.discovery import EMBEDDED, find_compiler
from explorer.toolchain.llvm.response_files import expanded
from explorer.toolchain.processes.workspace import Workspace

_ARCHIVER = re.compile(r"(?:[\w.]+-)*ar(?:-[\d.]+)?(?:\.exe)?")


class Addition(NamedTuple):
    archive: Path
    members: tuple[Path, ...]


def added_by(words: Sequence[str], directory: Path) -> Addition | None:
    """What a command adds to a static library, or None if it adds nothing."""
    if not _ARCHIVER.fullmatch(Path(words[0]).name):
        return None
    rest = iter(expanded(words[1:], directory))
    letters, files = "", []
    for word in rest:
        if word.startswith("--"):
            _ = next(rest, None) if word == "--plugin" else None
        elif word.startswith("-") or not letters:
            letters += word
        else:
            files.append(Path(os.path.realpath(directory / word)))
    return Addition(files[0], tuple(files[1:])) if files and re.search("[rq]", letters) else None


def members_of(archive: Path, tools: Workspace) -> Iterator[tuple[str, bytes]]:
    """Each member's name and contents, in order."""
    ar = (find_compiler(EMBEDDED, tools).executable, "ar")
    listed = os.fsdecode(tools.run("the embedded archiver", [*ar, "tv", archive]).stdout)
    contents, at = tools.run("the embedded archiver", [*ar, "p", archive]).stdout, 0
    for size, name in re.findall(r"(?m)^\S+ \S+ +(\d+) \w+ +\d+ \S+ \d+ (.*)", listed):
        yield Path(name).name, contents[at : (at := at + int(size))]
