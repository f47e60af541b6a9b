"""Lets an executor's worker run a task in the caller's folder, where its relative paths start."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, suppress
from pathlib import Path

_turn = threading.Condition()
_tasks: list[Path | None] = []
"""The folder of each task under way. A process has one working folder, so all are the same."""
_way_back = ExitStack()


@contextmanager
def working_in(folder: Path | None) -> Iterator[None]:
    """Works in the folder, if this machine has it. A task for another folder waits its turn."""
    with _turn:
        _turn.wait_for(lambda: not _tasks or _tasks[0] == folder)
        with suppress(OSError):
            if folder and not _tasks and not os.path.samefile(folder, os.curdir):  # noqa: PTH121
                _way_back.enter_context(chdir(folder))
        _tasks.append(folder)
    try:
        yield
    finally:
        with _turn:
            _tasks.pop()
            if not _tasks:
                with suppress(OSError):
                    _way_back.close()
                _turn.notify_all()
