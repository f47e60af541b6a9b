"""The Session of a widget, whose callbacks run on any thread, under one lock."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from explorer.analysis.findings import Findings
from explorer.model.errors import ExplorerError
from explorer.session.events import BuildShown, Event, Failed
from explorer.session.session import Session
from explorer.views.outline import Subject

LOCK = threading.RLock()
"""Held by whatever reads or changes a widget's state. Widgets can be linked to one another, and
with a lock each they could deadlock."""


class WidgetSession(Session):
    """Calls `refresh` once after each action of the user and each callback of a job."""

    def __init__(self, findings: Findings, refresh: Callable[[], None]) -> None:
        super().__init__(findings.request, self._post)
        self.error: Exception | None = None
        """The last failure since the user's last action."""
        self._refresh = refresh
        self._depth = 0
        self.subscribe(self._handle)

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Wraps an action of the user, and keeps its error to be shown."""
        with self._batch():
            if self._depth == 1:
                self.error = None
            try:
                yield
            except ExplorerError as error:
                self.error = error

    @contextmanager
    def _batch(self) -> Iterator[None]:
        with LOCK:
            self._depth += 1
            try:
                yield
                if self._depth == 1:
                    self._refresh()
            finally:
                self._depth -= 1

    def _post(self, callback: Callable[[], None]) -> None:
        with self._batch():
            callback()

    def _handle(self, event: Event) -> None:
        if isinstance(event, Failed):
            self.error = event.error
        elif isinstance(event, BuildShown) and self.site is None:
            sites = self.build.findings.sites
            self.select(Subject(next(iter(sites["id"][sites["library"].arg_min() or 0 :]), None)))
