"""Handles the paths that differ on Windows: those on two drives, and those in a typed line."""

import os
import shlex
from collections.abc import Iterable
from pathlib import Path


def shared_folder(paths: Iterable[Path]) -> Path:
    """The deepest folder that holds all these absolute paths. On two drives it has no parts."""
    try:
        return Path(os.path.commonpath(list(paths)))
    except ValueError:
        return Path()


def typed_words(line: str) -> list[str]:
    """The line split as a shell does, but a backslash that separates folders escapes nothing."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = words.escape.replace(os.sep, "")
    return list(words)
