"""Pauses Python's cycle collector."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LOCK = threading.Lock()
_was_enabled: list[bool] = []


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """Pauses the cycle collector for a block. Several threads may be inside at once.
    An index of IR or a profile's trie is many small objects and no garbage, and walking it again
    and again takes a third of the time."""
    with _LOCK:
        _was_enabled.append(gc.isenabled())
        gc.disable()
    try:
        yield
    finally:
        with _LOCK:
            if _was_enabled.pop():
                gc.enable()
