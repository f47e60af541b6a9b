"""Unpacks a static library with the embedded archiver."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from explorer.toolchain.llvm.discovery import EMBEDDED, find_compiler
from explorer.toolchain.processes.workspace import Workspace


def members_of(archive: Path, tools: Workspace) -> Iterator[tuple[str, bytes]]:
    """Each member's name and contents, in order."""
    ar = (find_compiler(EMBEDDED, tools).executable, "ar")
    listed = os.fsdecode(tools.run("the embedded archiver", [*ar, "tv", archive]).stdout)
    contents, at = tools.run("the embedded archiver", [*ar, "p", archive]).stdout, 0
    for size, name in re.findall(r"(?m)^\S+ \S+ +(\d+) \w+ +\d+ \S+ \d+ (.*)", listed):
        yield Path(name).name, contents[at : (at := at + int(size))]
