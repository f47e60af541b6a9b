"""Runs slow work on threads, so that the kernel stays free."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from explorer.model.errors import Cancelled, ExplorerError
from explorer.toolchain.processes.cancellation import Cancellation

Result = TypeVar("Result")

LOCK = threading.RLock()
"""Held by whatever reads or changes a widget's state. Widgets can be linked to one another, and
with a lock each they could deadlock."""


class Job:
    def __init__(self, title: str, changed: Callable[[], None]) -> None:
        self.title, self.stage = title, ""
        self.cancellation = Cancellation()
        self.ended = threading.Event()
        self.is_wanted = True
        self._changed = changed

    def progress(self, stage: str) -> None:
        """Also shows what the work has found so far."""
        with LOCK:
            if self.is_wanted:
                self.stage = stage
                self._changed()


class Jobs:
    """One job of each kind at a time: a new one calls off the one before it."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.running: dict[str, Job] = {}
        self.error: ExplorerError | None = None
        self._changed = changed

    def start(
        self,
        kind: str,
        title: str,
        work: Callable[[Job], Result],
        done: Callable[[Result], None] = lambda _: None,
        failed: Callable[[ExplorerError], None] | None = None,
    ) -> None:
        """`work` runs without the lock, and the other two with it. A job without a title is too
        short to mention. Unless there is a `failed`, a failure is kept in `error`."""
        job = Job(title, self._changed)

        def run() -> None:
            try:
                with suppress(Cancelled):
                    self._run(kind, job, work, done, failed or self.fail)
            finally:
                job.ended.set()

        with LOCK:
            self.cancel(kind)
            self.running[kind] = job
        threading.Thread(target=run, name=f"inline-explorer {kind}", daemon=True).start()

    def fail(self, error: ExplorerError) -> None:
        self.error = error

    def cancel(self, *kinds: str) -> None:
        with LOCK:
            for kind in kinds:
                if job := self.running.pop(kind, None):
                    job.is_wanted = False
                    job.cancellation.cancel()

    def wait(self) -> None:
        while True:
            with LOCK:
                job = next(iter(self.running.values()), None)
            if job is None:
                return
            job.ended.wait()

    def _run(
        self,
        kind: str,
        job: Job,
        work: Callable[[Job], Result],
        done: Callable[[Result], None],
        failed: Callable[[ExplorerError], None],
    ) -> None:
        error = None
        try:
            result = job.cancellation.run(lambda: work(job))
        except ExplorerError as raised:
            error = raised
        except Exception as raised:  # On a thread of its own, it would go unseen.
            error = ExplorerError(f"internal error: {raised!r}", next_step="Please report it.")
        with LOCK:
            if not job.is_wanted:
                return
            del self.running[kind]
            if error:
                failed(error)
            else:
                done(result)
            self._changed()
