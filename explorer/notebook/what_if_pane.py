"""The what-if controls, and the status line with undo, redo, progress and errors."""

from collections.abc import Iterator
from functools import partial
from html import escape

import ipywidgets as widgets

from explorer.experiments.sweep import base_threshold
from explorer.model.changes import Change, SetLoader, SetTarget, SetThreshold, last_of
from explorer.model.text import printable
from explorer.notebook.clickable_html import ClickableHtml, button, error_html, note_html
from explorer.notebook.pane import Pane, choice, toolbar
from explorer.notebook.widget_session import WidgetSession
from explorer.render.html import line_html, to_html
from explorer.views.banners import change_banner
from explorer.views.document import Line
from explorer.views.notices import notice_lines
from explorer.views.thresholds.what_if_suggestions import LOADERS, TARGETS, changes_in

_SLIDER_END, _SLIDER_STEP = 1000, 5
_AS_BUILT = "as built"


class WhatIfPane(Pane):
    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        self.add_class("ie-what-if")
        self._pickers = {}
        if not session.plain.queries.can_rerun:
            note = ClickableHtml(session)
            note.html = note_html("A what-if needs the source or the IR, which this input is not.")
            self.children = [note]
            return
        self._slider = widgets.IntSlider(
            description="Threshold", max=_SLIDER_END, step=_SLIDER_STEP, continuous_update=False
        ).add_class("ie-grow")
        self.watch(self._slider, self._slide)
        offered: dict[type[Change], tuple[str, ...]] = {SetTarget: TARGETS}
        if session.plain.contexts:
            offered[SetLoader] = LOADERS
        for kind, values in offered.items():
            self._pickers[kind] = choice(kind.KEY.title(), (_AS_BUILT, *values))
            self.watch(self._pickers[kind], partial(self._pick, kind))
        self._typed = widgets.Text(placeholder="Another change: level=3", continuous_update=False)
        self.watch(self._typed, self._type)
        self.children = [toolbar(self._slider, *self._pickers.values(), self._typed)]

    def refresh(self) -> None:
        if not self._pickers:
            return
        changes, slider = self.session.changes, self._slider
        threshold = last_of(SetThreshold, changes)
        value = int(threshold.value) if threshold else base_threshold(self.session.build.findings)
        self.follow(slider, min=min(slider.min, value), max=max(slider.max, value), value=value)
        for kind, picker in self._pickers.items():
            chosen = change.value if (change := last_of(kind, changes)) else _AS_BUILT
            if chosen not in picker.options:
                self.follow(picker, options=(*picker.options, chosen))
            self.follow(picker, value=chosen)

    def _slide(self, value: int) -> None:
        others = self._without(SetThreshold)
        is_as_built = not others and value == base_threshold(self.session.plain.findings)
        self.session.set_changes(others if is_as_built else [*others, SetThreshold(str(value))])

    def _pick(self, kind: type[Change], value: str) -> None:
        others = self._without(kind)
        self.session.set_changes(others if value == _AS_BUILT else [*others, kind(value)])

    def _without(self, kind: type[Change]) -> list[Change]:
        return [change for change in self.session.changes if not isinstance(change, kind)]

    def _type(self, text: str) -> None:
        if text.strip():
            self.session.add_changes(changes_in(text))
            self.follow(self._typed, value="")


class StatusPane(Pane):
    """The status line. When idle it shows `resting`, so that the panes below never jump."""

    def __init__(self, session: WidgetSession, resting: Line = ()) -> None:
        super().__init__(session)
        self._resting = f"<span>{line_html(resting)}</span>" if resting else ""
        self.body = ClickableHtml(
            session,
            cancel=lambda _: session.cancel(),
            undo=lambda _: session.undo(),
            redo=lambda _: session.redo(),
            reset=lambda _: session.set_changes(()),
        )
        self.children = [self.body]
        self.add_class("ie-status")

    def refresh(self) -> None:
        session = self.session
        known = session.plain.findings.notices
        notices = [notice for notice in session.build.findings.notices if notice not in known]
        parts = "".join(self._parts())
        self.body.html = (
            f'<div class="ie-buttons" role="status">{parts}</div>'
            + (to_html(notice_lines(notices)) if notices else "")
            + (error_html(session.error) if session.error else "")
        )

    def _parts(self) -> Iterator[str]:
        session, build, history = self.session, self.session.build, self.session.history
        is_against = session.plain.before is not None
        banner = change_banner(build.changes, build.difference, is_against_another=is_against)
        jobs = [job for job in session.jobs.running.values() if job.title]
        yield from (f"<span>{line_html(part)}</span>" for part in banner[:2])
        if not (banner or jobs):
            yield self._resting
        if history.can_undo or history.can_redo:
            yield button("Undo", "undo", enabled=history.can_undo)
            yield button("Redo", "redo", enabled=history.can_redo)
            yield button("Reset", "reset", enabled=bool(session.changes))
        if jobs:
            text = "; ".join(job.title + (job.stage and f" ({job.stage})") for job in jobs)
            yield f'<span class="ie-busy">{escape(printable(text))}</span>'
            yield button("Cancel", "cancel")
