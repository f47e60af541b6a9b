"""Runs work that mostly waits for tools on several threads."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextvars import copy_context
from typing import TypeVar

from explorer.toolchain.processes.cancellation import Cancellation

Result = TypeVar("Result")

_MOST_THREADS = 6


def as_they_finish(
    tasks: Sequence[Callable[[], Result]], threads: int | None = None
) -> Iterator[Result]:
    """Runs the tasks on threads, and yields each result as it is ready.

    If one fails, or the results are no longer wanted, the others' tools are stopped.
    """
    stop = Cancellation()
    with ThreadPoolExecutor(threads or min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        try:
            futures = [pool.submit(copy_context().run, stop.run, task) for task in tasks]
            for future in as_completed(futures):
                yield future.result()
        finally:
            stop.cancel()
