"""Shows the stage of a long load, in the way that suits where the program runs."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress as ProgressDisplay
from rich.progress import SpinnerColumn, TextColumn, TimeElapsedColumn

from explorer.model.settings import Progress

_LONG_SECONDS = 2.0


@contextmanager
def shown_progress(*, in_logs: bool) -> Iterator[Progress]:
    """A spinner on a terminal, a passing line in a notebook, and if asked for, lines in a log."""
    console = Console(stderr=True)
    if console.is_jupyter:
        yield from _passing_line()
    elif console.is_interactive:
        columns = SpinnerColumn(), TextColumn("{task.description}", markup=False)
        with ProgressDisplay(*columns, TimeElapsedColumn(), console=console, transient=True) as bar:
            task = bar.add_task("starting")
            yield lambda stage: bar.update(task, description=stage, refresh=True)
    else:
        started = time.monotonic()

        def log(stage: str) -> None:
            if in_logs and time.monotonic() - started > _LONG_SECONDS:
                print(stage, file=sys.stderr, flush=True)

        yield log


def _passing_line() -> Iterator[Progress]:
    from IPython.display import HTML, Pretty, display

    handle = display(HTML(""), display_id=True)  # type: ignore[no-untyped-call]
    try:
        yield lambda stage: handle.update(Pretty(f"{stage} ..."))  # type: ignore[no-untyped-call]
    finally:
        handle.update(HTML(""))  # type: ignore[no-untyped-call]
