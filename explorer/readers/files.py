"""Maps an input file into memory, and searches it without keeping its pages."""

import mmap
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from explorer.model.errors import InputError

_STEP_BYTES, _OVERLAP_BYTES = 8 << 20, 4096
_MAPPED_ABOVE_BYTES = 1 << 18
# Linux may map this much around a byte that is read, and so bring back a part that was released.
_HUGE_PAGE_BYTES = 2 << 20


@contextmanager
def mapped(path: Path, name: str) -> Iterator[bytes | mmap.mmap]:
    """The file's bytes, without reading them all into memory."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            what = "a directory" if stat.S_ISDIR(status.st_mode) else "not a regular file"
            raise InputError(f"this is {what}", place=name, next_step="Name the files themselves.")
        with path.open("rb") as file:
            data: bytes | mmap.mmap = (
                mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                if status.st_size > _MAPPED_ABOVE_BYTES
                else file.read(status.st_size)
            )
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot be read: {getattr(error, 'strerror', None) or error}",
            place=name,
            next_step="Check the path and its permissions.",
        ) from None
    if isinstance(data, bytes):
        yield data
    else:
        with data:
            yield data


def release(data: bytes | mmap.mmap, start: int, end: int) -> None:
    """Releases the mapped pages that a reader has passed, which count as the process's memory."""
    start, end = start - start % _HUGE_PAGE_BYTES, end - end % _HUGE_PAGE_BYTES
    if start < end and isinstance(data, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        data.madvise(mmap.MADV_DONTNEED, start, end - start)


def matches(
    pattern: re.Pattern[bytes], data: bytes | mmap.mmap, first: int = 0, stop: int | None = None
) -> Iterator[re.Match[bytes]]:
    """Each match of a pattern whose matches are short, releasing the pages that were searched."""
    stop = len(data) if stop is None else stop
    for start in range(first, stop, _STEP_BYTES):
        end = min(start + _STEP_BYTES, stop)
        found = pattern.finditer(data, start, end + _OVERLAP_BYTES)
        yield from (match for match in found if match.start() < end)
        release(data, start, end)


def folders_above(path: Path) -> list[Path]:
    """A path's parent folders, nearest first. Those in the working folder are relative to it."""
    here = Path.cwd()
    folders = Path(os.path.abspath(path)).parents  # noqa: PTH100 (resolving would follow links)
    return [own.relative_to(here) if own.is_relative_to(here) else own for own in folders]


def as_shown(path: Path) -> Path:
    """An absolute path without `..`, made relative if it is inside the working folder."""
    plain, here = Path(os.path.normpath(path)), Path.cwd()
    if ".." in path.parts and not os.path.lexists(plain) and os.path.lexists(path):
        plain = Path(os.path.realpath(path))  # `..` follows a symbolic link.
    return plain.relative_to(here) if plain.is_relative_to(here) else plain
