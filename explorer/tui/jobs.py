"""Runs slow work in threads, where it can tell its progress and be called off."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from textual.app import App

from explorer.model.errors import Cancelled
from explorer.toolchain.processes.cancellation import Cancellation, raise_if_cancelled

Result = TypeVar("Result")

EXPORT = "export"
"""The one kind of job that outlasts the build that it was started on."""


class Job:
    def __init__(self, title: str, post: Callable[["Job", Callable[[], None]], None]) -> None:
        self.title = title
        self.stage = ""
        self.started = time.monotonic()
        self.cancellation = Cancellation()
        self._post = post

    def progress(self, stage: str) -> None:
        raise_if_cancelled()
        self.stage = stage

    def report(self, callback: Callable[[], None]) -> None:
        """Calls back on the UI's thread, unless the job has been called off by then."""
        self._post(self, callback)


class Jobs:
    """One job of each kind at a time: a new one calls off the one before."""

    def __init__(
        self, app: App[Any], changed: Callable[[], None], failed: Callable[[Exception], None]
    ) -> None:
        self.running: dict[str, Job] = {}
        self._app, self._changed, self._failed = app, changed, failed

    def start(
        self,
        kind: str,
        title: str,
        work: Callable[[Job], Result],
        done: Callable[[Result], None],
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        if former := self.running.pop(kind, None):
            former.cancellation.cancel()
        job = self.running[kind] = Job(title, self._post)

        def finish(callback: Callable[[], None]) -> None:
            del self.running[kind]
            self._changed()
            callback()

        def run() -> None:
            try:
                outcome = partial(done, job.cancellation.run(lambda: work(job)))
            except Cancelled:
                return
            except Exception as error:
                outcome = partial(failed or self._failed, error)
            job.report(partial(finish, outcome))

        self._app.run_worker(run, name=kind, thread=True)
        self._changed()

    def cancel(self, but: str | None = None) -> None:
        for kind in self.running.keys() - {but}:
            self.running.pop(kind).cancellation.cancel()
        self._changed()

    def close(self) -> None:
        """For the way out, when nothing is left to tell."""
        while self.running:
            self.running.popitem()[1].cancellation.cancel()

    def _post(self, job: Job, callback: Callable[[], None]) -> None:
        def deliver() -> None:
            if job in self.running.values():
                try:
                    callback()
                except Exception as error:
                    self._failed(error)

        self._app.call_later(deliver)
