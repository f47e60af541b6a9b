"""The what-if controls: the threshold, the pickers, and the box for any other change."""

from functools import partial

import ipywidgets as widgets

from explorer.experiments.sweep import base_threshold
from explorer.model.changes import Change, SetLoader, SetTarget, SetThreshold, last_of
from explorer.notebook.clickable_html import ClickableHtml, note_html
from explorer.notebook.pane import Pane, choice, toolbar
from explorer.notebook.text_box import TextBox
from explorer.notebook.widget_session import WidgetSession
from explorer.session.events import Box, Event, Refused
from explorer.views.thresholds.what_if_suggestions import (
    LOADERS,
    TARGETS,
    changes_in,
    what_if_suggestions,
)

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
        # The slider's own readout would clamp a typed number to the slider's ends.
        self._slider = widgets.IntSlider(
            description="Threshold", readout=False, continuous_update=False
        ).add_class("ie-grow")
        self.watch(self._slider, lambda value: self._set_threshold(str(value)))
        self._number = TextBox(session, self._set_threshold, label="Threshold's value")
        self._number.add_class("ie-figure")
        is_mlir = session.plain.findings.ops_left is not None
        offered: dict[type[Change], tuple[str, ...]] = {} if is_mlir else {SetTarget: TARGETS}
        if session.plain.findings.weights:
            offered[SetLoader] = LOADERS
        for kind, values in offered.items():
            self._pickers[kind] = choice(kind.KEY.title(), (_AS_BUILT, *values))
            self.watch(self._pickers[kind], partial(self._pick, kind))
        self._typed = TextBox(
            session,
            self._type,
            label="Another change",
            placeholder=f"Another change: {'llvm=22' if is_mlir else 'level=3'}",
            empties=True,
        )
        self._typed.suggest(what_if_suggestions(session.plain.findings, None))
        session.subscribe(self._take_back)
        self.children = [toolbar(self._slider, self._number, *self._pickers.values(), self._typed)]

    def refresh(self) -> None:
        if not self.session.plain.queries.can_rerun:
            return
        changes, slider = self.session.changes, self._slider
        threshold = last_of(SetThreshold, changes)
        value = int(threshold.value) if threshold else base_threshold(self.session.build.findings)
        self._number.value = str(value)
        # The ends are widened first and narrowed last, or they would clamp the value on the way.
        low, high = min(value, 0), max(value, _SLIDER_END)
        self.follow(slider, min=min(slider.min, low), max=max(slider.max, high), value=value)
        self.follow(slider, min=low, max=high, step=1 if low % _SLIDER_STEP else _SLIDER_STEP)
        for kind, picker in self._pickers.items():
            chosen = change.value if (change := last_of(kind, changes)) else _AS_BUILT
            if chosen not in picker.options:
                self.follow(picker, options=(*picker.options, chosen))
            self.follow(picker, value=chosen)

    def _set_threshold(self, text: str) -> None:
        others, change = self._without(SetThreshold), SetThreshold(text)
        if not others and int(text) == base_threshold(self.session.plain.findings):
            self.session.set_changes(())
        elif change not in self.session.changes:
            self.session.set_changes([*others, change])

    def _pick(self, kind: type[Change], value: str) -> None:
        others = self._without(kind)
        self.session.set_changes(others if value == _AS_BUILT else [*others, kind(value)])

    def _without(self, kind: type[Change]) -> list[Change]:
        return [change for change in self.session.changes if not isinstance(change, kind)]

    def _type(self, text: str) -> None:
        if text:
            self.session.add_changes(changes_in(text))

    def _take_back(self, event: Event) -> None:
        if isinstance(event, Refused) and event.box is Box.WHAT_IF:
            self._typed.hand_back(event.text)
