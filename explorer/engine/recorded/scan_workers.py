"""Reads large remarks files in worker processes, since the GIL would serialise threads."""

import os
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.model.text import printable

if TYPE_CHECKING:
    from explorer.engine.recorded.scan import Scan
    from explorer.toolchain.processes.worker import Worker

# Less is read in the time that a process takes to start.
WORTHWHILE_BYTES = 4 << 20
SMALLEST_PART_BYTES = 32 << 20
# What a worker reads while the command imports its libraries.
HEAD_START_BYTES = 48 << 20
_MOST_PROCESSES = 8
_MODULE = "explorer.engine.recorded.scan"
_YAML, _BITSTREAM = b"--- !", b"RMRK"
_DENSITY = {_YAML: 1, _BITSTREAM: 12}


def _worker() -> "Worker":
    from explorer.toolchain.processes.worker import Worker

    return Worker()


class _WholeScan:
    """One worker's scan of whole files. A failed one is redone here, for its result or error."""

    def __init__(self, worker: "Worker", function: str, *arguments: object) -> None:
        self._function, self._arguments, self.worker = function, arguments, worker
        worker.ask(_MODULE, function, *arguments)

    def result(self) -> "Scan":
        here = getattr(import_module(_MODULE), self._function)
        found: Scan = self.worker.answer() or here(*self._arguments)
        return found


class _SplitScan:
    """The scan of YAML or a log in parts: one for each worker, and the last for this process."""

    def __init__(self, path: Path, name: str, form: str, cuts: list[int]) -> None:
        self._file, self._spans = (path, name, form), list(pairwise(cuts))
        self._workers = [_worker() for _ in self._spans[1:]]
        for worker, span in zip(self._workers, self._spans, strict=False):
            worker.ask(_MODULE, "read_part", *self._file, span)

    def result(self) -> "Scan":
        from explorer.engine.recorded.scan import read_part, scan_of_parts

        last = read_part(*self._file, self._spans[-1])
        parts = []
        for worker, span in zip(self._workers, self._spans, strict=False):
            parts.append(worker.answer() or read_part(*self._file, span))
            worker.close()
        return scan_of_parts(*self._file, [*parts, last])


_started_scans: dict[tuple[Path, str], _WholeScan | _SplitScan] = {}


def read_ahead(words: Iterable[str]) -> None:
    """Starts scanning the large remarks files that a command line names, on the idle cores."""
    large = [path for path in map(Path, dict.fromkeys(words)) if _magic_if_large(path)]
    for path in large[: _processes() - 1]:
        name = printable(str(path))
        with suppress(OSError):
            shared = _split_scan(path, name, HEAD_START_BYTES) if len(large) == 1 else None
            _started_scans[path, name] = shared or _WholeScan(_worker(), "scan", path, name)


def _processes() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(usable) or os.cpu_count() or 1, _MOST_PROCESSES)


def _magic_if_large(path: Path) -> bytes | None:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(8)
            for magic, density in _DENSITY.items():
                if head.startswith(magic) and path.stat().st_size * density >= WORTHWHILE_BYTES:
                    return magic
    return None


def _split_scan(path: Path, name: str, head_start: int) -> _SplitScan | None:
    """Starts a scan in parts, sized to end together. None unless it is worth splitting."""
    size = path.stat().st_size
    workers = min(_processes(), size // SMALLEST_PART_BYTES) - 1
    if workers < 1 or (magic := _magic_if_large(path)) == _BITSTREAM:
        return None
    form = "YAML" if magic else import_module(_MODULE).form_in(path, name)
    each = min((size + head_start) // (workers + 1), size // workers)
    return _SplitScan(path, name, form, [*range(0, each * workers + 1, each), size])


class Scanners:
    """Scans a build's remarks files: in this process, until there is enough work for workers."""

    def __init__(self, units: int = 0) -> None:
        """`units` is the number of files. With 0, as under an executor, no process is started."""
        self._units = units if _processes() > 1 else 0
        self._bytes = 0
        self._idle: list[Worker] = []
        self._lock = threading.Lock()

    def scan(self, path: Path, name: str) -> "Scan":
        from explorer.engine.recorded.scan import scan

        begun = _started_scans.pop((path, name), None)
        with self._lock, suppress(OSError):
            begun = begun or self._begin(path, name)
        return self._result(begun) if begun else scan(path, name)

    def scan_together(self, files: Sequence[tuple[Path, str]]) -> "Scan":
        from explorer.engine.recorded.scan import scan_together

        begun = None
        with suppress(OSError):
            size = sum(path.stat().st_size for path, _ in files)
            with self._lock:
                begun = self._by_a_worker(size, "scan_together", files)
        return self._result(begun) if begun else scan_together(files)

    def _begin(self, path: Path, name: str) -> _WholeScan | _SplitScan | None:
        if self._units == 1:
            return _split_scan(path, name, 0)
        return self._by_a_worker(path.stat().st_size, "scan", path, name)

    def _by_a_worker(self, size: int, function: str, *arguments: object) -> _WholeScan | None:
        self._bytes += size
        if self._units < 2 or self._bytes < WORTHWHILE_BYTES:
            return None
        return _WholeScan(self._idle.pop() if self._idle else _worker(), function, *arguments)

    def _result(self, begun: _WholeScan | _SplitScan) -> "Scan":
        found = begun.result()
        if isinstance(begun, _WholeScan) and self._units > 1 and begun.worker.close.alive:
            self._idle.append(begun.worker)
        return found

    def close(self, inputs: Iterable[Path]) -> None:
        """Ends the idle workers, and drops the scans begun on inputs that were not wanted."""
        for path in inputs:
            _started_scans.pop((path, printable(str(path))), None)
        while self._idle:
            self._idle.pop().close()

    def __reduce__(self) -> tuple[type["Scanners"], tuple[()]]:
        return Scanners, ()
