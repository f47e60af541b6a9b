"""Carries out `--verbose` and `--keep-temps`."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from pathlib import Path

from explorer.cli.output import note
from explorer.model.errors import InputError

_HANDLER = logging.StreamHandler()


@contextmanager
def tool_runs_printed(*, cached: bool) -> Iterator[None]:
    """Prints the `explorer` logger's records on stderr."""
    logger = logging.getLogger("explorer")
    level, _HANDLER.stream = logger.level, sys.stderr
    logger.setLevel(logging.DEBUG)
    logger.addHandler(_HANDLER)
    try:
        yield
    finally:
        logger.removeHandler(_HANDLER)
        logger.setLevel(level)
    if cached:
        note("# What is in the cache runs no tool. To see every run, add --no-cache.")


@contextmanager
def log_held_back() -> Iterator[None]:
    """Delays what `--verbose` prints until the block ends: the terminal UI draws on stderr."""
    held = _HANDLER.stream = StringIO()
    try:
        yield
    finally:
        _HANDLER.stream = sys.stderr
        sys.stderr.write(held.getvalue())


@contextmanager
def temps_kept(folder: str) -> Iterator[None]:
    """Keeps the tools' files in `folder`, and says so at the end, even after an error."""
    from explorer.toolchain.processes.kept_temps import keeping_temps

    if not folder:
        raise InputError("--keep-temps names no folder", next_step="Try --keep-temps temps.")
    with keeping_temps(Path(folder)) as kept:
        try:
            yield
        finally:
            where = kept.made[0] if len(kept.made) == 1 else kept.folder
            said = "The tools' files are in" if kept.made else "No tool ran, so nothing was kept in"
            note(f"{said} {where}")
