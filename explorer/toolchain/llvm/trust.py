"""Decides whether the clang that a compile database names may be run.

A database can come with someone else's repository, so no program inside that may run unasked.
"""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

_CLANG = re.compile(r"(?:[\w.]+-)*clang(?:\+\+|-cl)?(?:-[\d.]+)?(?:\.exe)?")
_REPOSITORY_MARKS = (".git", ".hg", ".svn", ".jj")


def installed_clang(program: str, directory: Path) -> str | None:
    """The path of the program that a command in `directory` runs, if it is named as a clang.

    So is `cc`, where it is a link to one.
    """
    found = shutil.which(str(directory / program) if os.sep in program else program)
    names = (Path(program).name, _real(Path(found)).name) if found else ()
    return found if any(map(_CLANG.fullmatch, names)) else None


def is_in_project(program: str, found: str, database_folder: Path, source: Path) -> bool:
    """Whether a compiler may have come with the project. `found` is the file that `program` names.

    A relative path always counts as the project's, since the project can choose where it leads.
    """
    if not Path(found).is_absolute() or (os.sep in program and not Path(program).is_absolute()):
        return True
    places = (_real(Path(found).parent), _real(Path(found)))
    trees = list(_trees(_real(database_folder), _real(source.parent)))
    return any(place.is_relative_to(tree) for place in places for tree in trees)


def _trees(database_folder: Path, source_folder: Path) -> Iterator[Path]:
    """The folders that belong to the project: its own two, what holds both, and its repository."""
    shared = Path(os.path.commonpath((database_folder, source_folder)))
    repositories = (
        folder
        for start in (database_folder, source_folder)
        for folder in (start, *start.parents)
        if any(os.path.lexists(folder / mark) for mark in _REPOSITORY_MARKS)
    )
    everything = (Path(shared.anchor), _real(Path("~").expanduser()))
    yield from (database_folder, source_folder)
    yield from (folder for folder in (shared, *repositories) if folder not in everything)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
