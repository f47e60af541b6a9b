"""What a build and its what-ifs share while they are open."""

import shutil
import tempfile
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from explorer.model.errors import InputError
from explorer.readers.unpacking import Plain, plain
from explorer.toolchain.processes.cancellation import raise_if_cancelled

Value = TypeVar("Value")

_MOST_RESULTS = 32
_WAIT_SECONDS = 0.1


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    value: list[Any] = field(default_factory=list)


def working_folder() -> Path | None:
    try:
        return Path.cwd()
    except OSError:  # It was deleted.
        return None


class MemoryCache:
    """The latest results, each worked out by one thread only."""

    def __init__(self) -> None:
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()
        self._digests: dict[Hashable, str] = {}
        self._lock = threading.Lock()
        self._plain: dict[Path, Plain] = {}
        self._folder: Path | None = None
        self.working_folder = working_folder()

    def get_or_compute(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            if len(self._slots) > _MOST_RESULTS:
                self._slots.popitem(last=False)
        while not slot.lock.acquire(timeout=_WAIT_SECONDS):
            raise_if_cancelled()
        try:
            if not slot.value:
                slot.value.append(compute())
            value: Value = slot.value[0]
            return value
        finally:
            slot.lock.release()

    def plain(self, path: Path, name: str, *, keep_bom: bool = True) -> Plain:
        """A copy lasts as long as this memory, since a pipe can be read only once."""
        with self._lock:
            if path not in self._plain:
                self._plain[path] = plain(path, name, self._own_folder, keep_bom=keep_bom)
            return self._plain[path]

    def _own_folder(self) -> Path:
        if self._folder is None:
            self._folder = Path(tempfile.mkdtemp(prefix="inline-explorer-"))
            weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        return self._folder

    def require_unchanged(self, name: str, key: Hashable, digest: str) -> None:
        """A re-run on other code would be compared with the build as if a change had done that."""
        if self._digests.setdefault((name, key), digest) != digest:
            raise InputError(
                "this file, or one that it reads, has changed since it was opened",
                place=name,
                next_step="Open it again.",
            )

    def __reduce__(self) -> tuple[type["MemoryCache"], tuple[()]]:
        return MemoryCache, ()
