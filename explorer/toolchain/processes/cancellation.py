"""Lets one thread cancel the tools that another is running."""

import math
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from explorer.model.errors import Cancelled

Result = TypeVar("Result")

_CHECK_SECONDS = 0.1
_IN_FORCE: ContextVar[tuple[threading.Event, ...]] = ContextVar("cancellations", default=())


class Cancellation:
    """Runs work that another thread can cancel."""

    def __init__(self) -> None:
        self._event = threading.Event()

    def cancel(self) -> None:
        """Kills the tool under way, and makes `run` raise Cancelled. Safe from any thread."""
        self._event.set()

    def run(self, work: Callable[[], Result]) -> Result:
        token = _IN_FORCE.set((*_IN_FORCE.get(), self._event))
        try:
            raise_if_cancelled()
            result = work()
            raise_if_cancelled()
            return result
        finally:
            _IN_FORCE.reset(token)


def raise_if_cancelled() -> None:
    if any(event.is_set() for event in _IN_FORCE.get()):
        raise Cancelled


def ends_within(work: Callable[[], object], seconds: float = math.inf) -> bool:
    """Whether a blocking call, run on a thread, ends in time. The wait can be cancelled."""
    deadline = time.monotonic() + seconds
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    while thread.is_alive():
        raise_if_cancelled()
        if time.monotonic() >= deadline:
            return False
        thread.join(min(seconds, _CHECK_SECONDS))
    return True
