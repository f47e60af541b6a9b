"""`MemoryCache`: the results that a build and its what-ifs share while they are open."""

import shutil
import tempfile
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar

from explorer.model.errors import InputError
from explorer.readers.unpacking import Plain, plain
from explorer.toolchain.processes.cancellation import raise_if_cancelled
from explorer.toolchain.processes.kept_temps import TEMPORARY_PREFIX

Value = TypeVar("Value")
Facts = dict[Hashable, Any]
"""Small picklable results about one unit, such as the files that it reads."""

_MOST_RESULTS = 32
_WAIT_SECONDS = 0.1


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    value: list[Any] = field(default_factory=list)


class _PrivateFolder:
    """A temporary folder that is made on first use, and removed with this object."""

    def __init__(self) -> None:
        self._path: Path | None = None
        self._lock = threading.Lock()

    def __call__(self) -> Path:
        with self._lock:
            if self._path is None:
                self._path = Path(tempfile.mkdtemp(prefix=TEMPORARY_PREFIX))
                weakref.finalize(self, shutil.rmtree, self._path, ignore_errors=True)
            return self._path

    def holds(self, file: Path) -> bool:
        return file.parent == self._path


def changed_since_opened(unit: str) -> InputError:
    return InputError(
        "this file, or one that it reads, has changed since it was opened",
        place=unit,
        next_step="Open it again.",
    )


def working_folder() -> Path | None:
    try:
        return Path.cwd()
    except OSError:  # It was deleted.
        return None


class MemoryCache:
    """Holds the latest large results and every small one. Only units' facts are pickled."""

    def __init__(self, facts: dict[str, Facts] | None = None) -> None:
        self._latest: OrderedDict[Hashable, _Slot] = OrderedDict()
        self._small: dict[Hashable, _Slot] = {}
        self._facts = facts or {}
        self._lock = threading.Lock()
        self.private_folder = _PrivateFolder()
        self.working_folder = working_folder()
        self.is_copy = facts is not None
        """It is in another process, and ends with its task."""

    def get_or_compute(
        self, key: Hashable, compute: Callable[[], Value], *, is_small: bool = False
    ) -> Value:
        """The result under this key. One thread computes it, and the others wait."""
        with self._lock:
            slot = (self._small if is_small else self._latest).setdefault(key, _Slot())
            if not is_small:
                self._latest.move_to_end(key)
            if len(self._latest) > _MOST_RESULTS:
                self._latest.popitem(last=False)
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
        """The input unpacked. A copy lasts as long as this cache: a pipe can be read only once."""
        return self.get_or_compute(
            ("plain", path, keep_bom),
            lambda: plain(path, name, self.private_folder, keep_bom=keep_bom),
            is_small=True,
        )

    def spill_folder(self) -> Path | None:
        """Where results go that the memory cannot hold, if the disk cache is off."""
        return None if self.is_copy else self.private_folder()

    def facts_of(self, unit: str) -> Facts:
        return self._facts.setdefault(unit, {})

    def fact(self, unit: str, key: Hashable, compute: Callable[[], Value]) -> Value:
        """A small result about a unit, which goes with its tasks to other processes and back."""
        facts = self.facts_of(unit)
        value: Value = facts[key] if key in facts else facts.setdefault(key, compute())
        return value

    def require_unchanged(self, unit: str, key: Hashable, digest: str) -> None:
        """Raises InputError if the digest differs from the first that was given under this key.

        A re-run on other code would be compared with the build as if a change had done that.
        """
        if self.fact(unit, ("digest", key), lambda: digest) != digest:
            raise changed_since_opened(unit)

    def for_unit(self, unit: str) -> Self:
        """The same cache, of which a pickle holds only this unit's facts."""
        narrowed = vars(self) | {"_facts": {unit: self.facts_of(unit)}}
        own = object.__new__(type(self))
        vars(own).update(narrowed)
        return own

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, Facts]]]:
        return type(self), ({unit: dict(facts) for unit, facts in self._facts.items()},)
