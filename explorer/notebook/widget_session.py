"""The Session of a widget, whose callbacks run on any thread, under one lock."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from explorer.analysis.findings import Findings
from explorer.model.errors import ExplorerError
from explorer.session.events import BuildShown, Event, Failed, Refused, SelectionChanged
from explorer.session.session import Session
from explorer.views.outline import Subject
from explorer.views.vocabulary import IN_NOTEBOOK

LOCK = threading.RLock()
"""Held by whatever reads or changes a widget's state. Widgets can be linked to one another, and
with a lock each they could deadlock."""


class WidgetSession(Session):
    """Calls `refresh` once after each action of the user and each callback of a job."""

    def __init__(self, findings: Findings, refresh: Callable[[], None]) -> None:
        super().__init__(findings.request, self._post, IN_NOTEBOOK)
        self.error: Exception | None = None
        """The last failure since the user's last action."""
        self.refusals: list[Exception] = []
        """They come in their own time, and so stay until the user types again or dismisses."""
        self.message = ""
        self.selections = 0
        """Counts the selections that were made. One that is carried over a what-if is not new."""
        self.subject = Subject(_first_site(findings))
        self._refresh = refresh
        self._depth = 0
        self.subscribe(self._handle)

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Wraps an action of the user, and keeps its error to be shown."""
        with self._batch():
            if self._depth == 1:
                self.error, self.message = None, ""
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
            self.refusals += [event.error] * isinstance(event, Refused)
        elif isinstance(event, SelectionChanged):
            self.selections += 1
        elif isinstance(event, BuildShown) and self.site is None:
            self.subject = replace(self.subject, site=_first_site(self.build.findings))


def _first_site(findings: Findings) -> str | None:
    """Returns the best-ranked site, outside the standard library if any is."""
    sites = findings.sites
    return next(iter(sites["id"].slice(sites["library"].arg_min() or 0, 1)), None)
