"""Opens an input file for any reader."""

import mmap
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from explorer.model.errors import InputError


@contextmanager
def mapped(path: Path, name: str) -> Iterator[bytes | mmap.mmap]:
    """The file's bytes, without reading them all into memory."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            what = "a directory" if stat.S_ISDIR(status.st_mode) else "not a regular file"
            raise InputError(f"this is {what}", place=name, next_step="Name the files themselves.")
        with path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if status.st_size else None
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot be read: {getattr(error, 'strerror', None) or error}",
            place=name,
            next_step="Check the path and its permissions.",
        ) from None
    if data is None:
        yield b""
    else:
        with data:
            yield data


def folders_above(path: Path) -> list[Path]:
    """The nearest first. Those in the working folder have the short names that a user gave."""
    here = Path.cwd()
    folders = Path(os.path.abspath(path)).parents  # noqa: PTH100 (resolving would follow links)
    return [own.relative_to(here) if own.is_relative_to(here) else own for own in folders]
