"""What the readers of Ninja files and of CMake's Makefiles share: text, order, and the result."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from explorer.model.errors import InputError
from explorer.model.text import printable
from explorer.readers.builds.shell import ShellCommand
from explorer.readers.files import as_shown, mapped

_Node = TypeVar("_Node", bound=Hashable)

CONFIGURE_AGAIN = "Configure the build again, or record it: inline-explorer record --help"


@dataclass(frozen=True)
class FolderCommands:
    commands: list[ShellCommand]
    """Those of the default target, each after the ones that it depends on."""
    changed_since: Path | None
    """A file that the build files were generated from, and that is newer than they are."""


def text_of(path: Path) -> str:
    with mapped(path, printable(str(as_shown(path)))) as data:
        text = os.fsdecode(bytes(data)).replace("\r\n", "\n")
    if "\0" in text:
        raise damaged(path, "it is not text")
    return text


def damaged(path: Path, cause: str, line: int | None = None) -> InputError:
    place = printable(str(as_shown(path))) + (f":{line}" if line else "")
    return InputError(
        f"this build file cannot be read: {cause}", place=place, next_step=CONFIGURE_AGAIN
    )


def first_newer(paths: Iterable[Path], generated: Path) -> Path | None:
    made = generated.stat().st_mtime_ns
    files = filter(os.path.isfile, paths)
    return next((path for path in files if path.stat().st_mtime_ns > made), None)


def post_order(
    roots: Iterable[_Node], needs: Callable[[_Node], Iterable[_Node]]
) -> Iterator[_Node]:
    """Each node that the roots reach, once, after those that it needs."""
    seen: set[_Node] = set()
    path: list[_Node] = []
    pending = [iter(roots)]
    while pending:
        for node in pending[-1]:
            if node not in seen:
                seen.add(node)
                path.append(node)
                pending.append(iter(needs(node)))
                break
        else:
            pending.pop()
            if path:
                yield path.pop()
