"""Shows the progress of long work: as a spinner, a line in a notebook, or lines in a log."""

import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console

from explorer.model.settings import Progress, silently

_LONG_SECONDS, _NEWS_SECONDS = 2.0, 10.0
_FIGURE = re.compile(r"(?<![\w.])\d[\d,.]*(?!\w)")


@contextmanager
def shown_progress(*, in_logs: bool, spinner: bool = True) -> Iterator[Progress]:
    """Yields a callback that shows each stage on stderr, or in the notebook.

    With no terminal, or no `spinner`, it prints a line for each stage if `in_logs` is set.
    """
    console = Console(stderr=True)
    if console.is_jupyter:
        yield from _notebook_line()
    elif spinner and console.is_interactive and sys.stderr.isatty():
        from rich.progress import Progress as ProgressDisplay
        from rich.progress import SpinnerColumn, TextColumn, TimeElapsedColumn

        columns = SpinnerColumn(), TextColumn("{task.description}", markup=False)
        with ProgressDisplay(*columns, TimeElapsedColumn(), console=console, transient=True) as bar:
            task = bar.add_task("starting")
            yield lambda stage: bar.update(task, description=stage, refresh=True)
    elif in_logs:
        yield from _log_lines()
    else:
        yield silently


def _log_lines() -> Iterator[Progress]:
    """Yields a callback that prints each stage, once the work has taken two seconds.

    A stage that differs from the last only in its figures is printed only now and then.
    """
    current, is_long = "starting", False
    last, next_news = "", 0.0

    def log(stage: str) -> None:
        nonlocal current, last, next_news
        current, words = stage, _FIGURE.sub("", stage)
        if is_long and not (words == last and time.monotonic() < next_news):
            last, next_news = words, time.monotonic() + _NEWS_SECONDS
            print(f"{stage}\n", end="", file=sys.stderr, flush=True)  # Threads share the log.

    def turn_long() -> None:
        nonlocal is_long
        is_long = True
        log(current)

    timer = threading.Timer(_LONG_SECONDS, turn_long)
    timer.start()
    try:
        yield log
    finally:
        timer.cancel()


def _notebook_line() -> Iterator[Progress]:
    from IPython.display import HTML, Pretty, display

    handle = display(HTML(""), display_id=True)  # type: ignore[no-untyped-call]
    try:
        yield lambda stage: handle.update(Pretty(f"{stage} ..."))  # type: ignore[no-untyped-call]
    finally:
        handle.update(HTML(""))  # type: ignore[no-untyped-call]
