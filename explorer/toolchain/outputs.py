"""Saves an output file atomically, and never over an input."""

import os
from collections.abc import Iterable
from pathlib import Path

from explorer.model.errors import InputError
from explorer.toolchain.atomic_write import write_whole


def refuse_inputs(path: Path, inputs: Iterable[Path | None]) -> None:
    if os.path.realpath(path) in (os.path.realpath(other) for other in inputs if other):
        raise InputError("this is an input", place=str(path), next_step="Choose another name.")


def require_writable(path: Path) -> None:
    """For an output that takes long to make."""
    folder = Path(os.path.realpath(path)).parent
    if os.path.isdir(path) or not (os.path.exists(path) or os.access(folder, os.W_OK | os.X_OK)):  # noqa: PTH110, PTH112
        step = "Name a file, in a folder that exists and can be written."
        raise InputError("cannot be written", place=str(path), next_step=step)


def save(path: Path, data: bytes, inputs: Iterable[Path | None]) -> None:
    refuse_inputs(path, inputs)
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # A device or a pipe, which must not be replaced by a file.
        else:
            write_whole(path, data)
    except OSError as error:
        raise InputError(
            f"cannot be written: {error.strerror}",
            place=str(path),
            next_step="Check that its folder exists, and has room.",
        ) from None
