"""Spreads the reading of remarks over processes, since threads would only take turns at it."""

import os
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.model.text import printable

if TYPE_CHECKING:
    from explorer.engine.scan import Scan
    from explorer.toolchain.worker import Worker

# Less is read in the time that a process takes to start.
WORTHWHILE_BYTES = 4 << 20
_SCAN = ("explorer.engine.scan", "scan")
_FIRST_BYTES = (b"--- !", b"RMRK")

_ahead: dict[tuple[Path, str], "Worker"] = {}


def read_ahead(words: Iterable[str]) -> None:
    """Begins on the large remark files that a command line names. Importing the libraries takes as
    long as reading 200 MB, and leaves the other cores idle."""
    for path in map(Path, dict.fromkeys(words)):
        with suppress(OSError, ValueError):
            if len(_ahead) + 1 < (os.cpu_count() or 1) and _is_large_remarks(path):
                key = (path, printable(str(path)))
                _ahead[key] = _asked(None, *key)


def _is_large_remarks(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size < WORTHWHILE_BYTES:
        return False
    with path.open("rb") as file:
        return file.read(8).startswith(_FIRST_BYTES)


def _asked(worker: "Worker | None", path: Path, name: str) -> "Worker":
    from explorer.toolchain.worker import Worker

    worker = worker or Worker()
    worker.ask(*_SCAN, path, name)
    return worker


class Scanners:
    """Scans one build's files: here, until they prove to be enough work for other processes."""

    def __init__(self, *, in_parallel: bool = False) -> None:
        self._in_parallel = in_parallel and (os.cpu_count() or 1) > 1
        self._bytes = 0
        self._idle: list[Worker] = []
        self._lock = threading.Lock()

    def scan(self, path: Path, name: str) -> "Scan":
        from explorer.engine.scan import scan

        worker = None
        with self._lock, suppress(OSError):
            worker = _ahead.pop((path, name), None)
            self._bytes += path.stat().st_size
            if not worker and self._in_parallel and self._bytes >= WORTHWHILE_BYTES:
                worker = _asked(self._idle.pop() if self._idle else None, path, name)
        found: Scan | None = worker.answer() if worker else None
        if worker and found and self._in_parallel:
            self._idle.append(worker)
        # What failed there fails here too, with its message; or else it works after all.
        return found or scan(path, name)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def __reduce__(self) -> tuple[type["Scanners"], tuple[()]]:
        return Scanners, ()
