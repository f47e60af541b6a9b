"""The warnings that a build's steps are not the whole of it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from explorer.model.errors import Notice
from explorer.model.text import counted
from explorer.readers.files import as_shown

CLEAN_BUILD = "Clean the build (make clean, ninja -t clean), and record it again."
_MOST_NAMED = 5


def listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[:_MOST_NAMED]) + (", ..." if distinct[_MOST_NAMED:] else "")


def already_built(name: str, paths: Sequence[str]) -> Notice:
    files = counted(len(paths), "file")
    names = listed(str(as_shown(Path(path))) for path in paths)
    return Notice(
        name,
        f"this is only part of the program: it lacks the commands for {files} "
        f"that the build found up to date: {names}",
        f"{CLEAN_BUILD} If these come prebuilt, nothing is wrong.",
    )


def build_failed(name: str, status: int) -> Notice:
    return Notice(
        name,
        f"the build failed with status {status}, so this holds only the steps that succeeded",
        "Mend the build and record to the same file, which adds the rest.",
    )


def variables_left_out(name: str, variables: Iterable[str]) -> Notice:
    return Notice(
        name,
        f"the build's commands depend on variables, which are not set here: {listed(variables)}",
        "Set them in your environment, or give their flags after `--`.",
    )
