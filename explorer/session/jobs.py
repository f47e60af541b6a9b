"""Runs slow work on threads, with progress and cancellation, and hands back its results."""

import threading
import time
from collections.abc import Callable
from contextvars import copy_context
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from explorer.model.errors import Cancelled
from explorer.session.events import Event, Failed, JobsChanged
from explorer.toolchain.processes.cancellation import Cancellation, raise_if_cancelled

Result = TypeVar("Result")

Post = Callable[[Callable[[], None]], object]
"""Called from a job's thread. It runs the callback where the front end's state may be changed."""


class JobKind(Enum):
    LOAD = auto()
    NAMES = auto()
    WHAT_IF = auto()
    COST = auto()
    FIXES = auto()
    SIZE = auto()
    KERNELS = auto()
    OCCUPANCY_PLOT = auto()
    SWEEP = auto()
    COMPARE = auto()
    PREINLINER = auto()
    TUNE = auto()
    TOOLS = auto()
    GROWTH = auto()
    IR = auto()
    INLINE_TREE = auto()
    GRAPH = auto()
    PLOT = auto()
    EXPORT = auto()


class Job:
    """One piece of work under way. Without a title, it is too short to show or to cancel."""

    def __init__(self, title: str, jobs: "Jobs") -> None:
        self.title, self.stage = title, ""
        self.started = time.monotonic()
        self.cancellation = Cancellation()
        self.ended = threading.Event()
        self._jobs = jobs

    def progress(self, stage: str) -> None:
        raise_if_cancelled()
        self.stage = stage
        self.report(partial(self._jobs.emit, JobsChanged()))

    def report(self, callback: Callable[[], None]) -> None:
        """Posts the callback to the front end. It is dropped if the job is cancelled first."""

        def deliver() -> None:
            try:
                if self in self._jobs.running.values():
                    callback()
            except Exception as error:
                self._jobs.emit(Failed(error))

        self._jobs.post(deliver)


class Jobs:
    """The running jobs, at most one of each kind: a new one cancels the one before."""

    def __init__(self, post: Post, emit: Callable[[Event], None]) -> None:
        self.running: dict[JobKind, Job] = {}
        self.post, self.emit = post, emit
        self._unended: list[Job] = []
        # Taken now: a job started by another's callback must not inherit that one's cancellation.
        self._context = copy_context()

    def start(
        self,
        kind: JobKind,
        title: str,
        work: Callable[[Job], Result],
        done: Callable[[Result], None] = lambda _: None,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """Runs `work` on a thread, and posts `done` or `failed`, which by default emits Failed."""
        self.cancel(kind)
        job = self.running[kind] = Job(title, self)
        self._unended = [*(other for other in self._unended if not other.ended.is_set()), job]

        def finish(outcome: Callable[[], None]) -> None:
            del self.running[kind]
            self.emit(JobsChanged())
            outcome()

        def run() -> None:
            try:
                result = job.cancellation.run(lambda: work(job))
            except Cancelled:
                pass
            except Exception as error:
                tell = partial(failed, error) if failed else partial(self.emit, Failed(error))
                job.report(partial(finish, tell))
            else:
                job.report(partial(finish, partial(done, result)))
            finally:
                job.ended.set()

        in_context = partial(self._context.copy().run, run)
        threading.Thread(target=in_context, name=f"job {kind.name}", daemon=True).start()
        self.emit(JobsChanged())

    def cancel(self, *kinds: JobKind) -> None:
        for kind in self.running.keys() & kinds:
            self.running.pop(kind).cancellation.cancel()
            self.emit(JobsChanged())

    def join(self) -> None:
        """Waits for the threads, cancelled ones too, so that no tool or temporary file is left."""
        for job in self._unended:
            job.ended.wait()
