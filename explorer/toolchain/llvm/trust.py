"""Decides whether the clang that a compile database names may be run.

A database can come with someone else's repository, so no program inside that may run unasked.
"""

import os
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from explorer.model.paths import shared_folder

_CLANG = re.compile(r"(?:[\w.]+-)*clang(?:\+\+|-cl)?(?:-[\d.]+)?(?:\.exe)?")
_REPOSITORY_MARKS = (".git", ".hg", ".svn", ".jj")


def installed_clang(program: str, directory: Path) -> str | None:
    """The path of the program that a command in `directory` runs, if it is named as a clang.

    So is `cc`, where it is a link to one.
    """
    found = shutil.which(str(directory / program) if _has_folder(program) else program)
    names = (Path(program).name, _real(Path(found)).name) if found else ()
    return found if any(map(_CLANG.fullmatch, names)) else None


def project_trees(folders: Iterable[Path]) -> list[Path]:
    """A project's folders: its own, what holds the first and another, and their repositories."""
    own = list(dict.fromkeys(map(_real, dict.fromkeys(folders))))
    above = dict.fromkeys(folder for start in own for folder in (start, *start.parents))
    repositories = (f for f in above if any(os.path.lexists(f / m) for m in _REPOSITORY_MARKS))
    shared = (shared_folder((own[0], folder)) for folder in own)
    return [*own, *(tree for tree in {*shared, *repositories} if not _is_everyones(tree))]


def is_in_project(program: str, found: str, trees: Sequence[Path]) -> bool:
    """Whether a compiler may have come with the project. `found` is the file that `program` names.

    A relative path always counts as the project's, since the project can choose where it leads.
    So does a neighbour that is not on the PATH, since nothing tells where the project ends.
    """
    if not Path(found).is_absolute() or (_has_folder(program) and not Path(program).is_absolute()):
        return True
    file = _real(Path(found))
    if any(p.is_relative_to(tree) for p in (_real(Path(found).parent), file) for tree in trees):
        return True
    on_path = shutil.which(Path(found).name)
    is_neighbour = not _is_everyones(shared_folder((file, trees[0])))
    return is_neighbour and not (on_path and _real(Path(on_path)) == file)


def _has_folder(program: str) -> bool:
    return os.sep in program or "/" in program


def _is_everyones(folder: Path) -> bool:
    """Whether it holds unrelated things: the root, a folder directly in it, or the home folder."""
    return len(folder.parts) <= 2 or folder == _real(Path("~").expanduser())


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
