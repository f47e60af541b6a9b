"""Finds and reads the source files that debug info names."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.engine.llvm.overlay import patched_texts
from explorer.model.errors import InputError
from explorer.readers.files import folders_above, mapped

_LARGEST_BYTES = 1 << 27


@dataclass(frozen=True)
class SourceFile:
    name: str
    """As the debug info spells it."""
    path: Path
    lines: tuple[str, ...]
    """As they are in the file, with any control characters."""
    is_newer: bool
    """It was written after the IR or remarks that point into it."""


def locate(findings: Findings, unit: str, file: str) -> Path:
    """A source file's path: where the compiler saw it, or else under the source root."""
    for path in _candidates(findings, unit, file):
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
            return path
    root = findings.request.settings.source_root
    raise InputError(
        "the source file was not found" + (f", nor under {root}" if root else ""),
        place=file,
        next_step="Name the folder that holds it with --source-root.",
    )


def read_source(findings: Findings, unit: str, file: str) -> SourceFile:
    path = locate(findings, unit, file)
    with mapped(path, file) as data:
        if len(data) > _LARGEST_BYTES:
            step = "Open it in an editor."
            raise InputError("the file is too large to show", place=file, next_step=step)
        patched = patched_texts(findings.request.settings.changes, [path])
        text = patched.get(path, data[:]).decode("utf-8-sig", errors="replace")
    # Not splitlines: a compiler starts no new line at a form feed.
    lines = re.split(r"\r\n|\r|\n", text)
    known = findings.units[unit]
    is_older_input = not findings.backend(unit).contents.is_source or known.baseline is not None
    is_newer = is_older_input and written_after(path, Path(known.baseline or unit))
    return SourceFile(file, path, tuple(lines if lines[-1] else lines[:-1]), is_newer)


def _candidates(findings: Findings, unit: str, file: str) -> Iterator[Path]:
    known, contents = findings.units[unit], findings.backend(unit).contents
    if contents.is_source or file == unit:
        yield Path(file)
    folder = Path(known.directory or "")
    if folder.is_absolute() or Path(file).is_absolute():
        # clang drops from an absolute path the part that it shares with the working folder.
        yield from (start / file for start in (folder, *folder.parents))
    if root := findings.request.settings.source_root:
        parts = [part for part in re.split(r"[\\/]", os.path.normpath(folder / file)) if part]
        parts = [part for part in parts if part != ".."]
        yield from (root.joinpath(*parts[start:]) for start in range(len(parts)))
    yield Path(unit).parent / folder / file
    yield folder / file
    if not contents.knows_settings:  # The part that clang dropped is above a build's folder.
        yield from (above / file for above in folders_above(Path(unit)))
    # A prefix map or a moved checkout leaves an input's own name pointing nowhere.
    if contents.is_source and Path(file).name == Path(unit).name:
        yield Path(unit)


def written_after(path: Path, other: Path) -> bool:
    return _written(path) > _written(other)


def _written(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return float("inf")
