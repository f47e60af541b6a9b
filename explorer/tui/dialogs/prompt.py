"""A dialog that asks for one line, and offers some answers."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from explorer.tui.themes import Painter
from explorer.views.document import Line, Span, Tone, line, plain_text
from explorer.views.notices import error_lines
from explorer.views.thresholds.what_if_suggestions import Suggestion

_LABEL_WIDTH = 34


def typed_path(answer: str) -> Path:
    return Path(os.path.expanduser(answer))  # noqa: PTH111 - Path's own raises on an unknown user


@dataclass(frozen=True)
class Question:
    title: str
    lead: Sequence[Line] = ()
    placeholder: str = ""
    suggestions: Sequence[Suggestion] = ()
    check: Callable[[str], object] = str
    """Raises if the answer cannot be used."""
    warning: Callable[[str], str | None] = lambda answer: None
    """An answer that draws one needs a second enter."""


class Prompt(ModalScreen[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("down", "pick(1)"),
        Binding("up", "pick(-1)"),
    ]

    def __init__(self, question: Question, painter: Painter) -> None:
        super().__init__()
        self._question, self._painter = question, painter
        self._input = Input(placeholder=question.placeholder, compact=True, select_on_focus=False)
        self._input.cursor_blink = False
        self._options = OptionList(compact=True)
        self._options.can_focus = False
        self._remark = Static(id="remark")
        self._offered: Sequence[Suggestion] = ()
        self._warned_of: str | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = self._question.title
            box.border_subtitle = "↑↓ pick  enter run  esc close"
            yield Static(self._painter.content(self._question.lead), id="lead")
            yield self._input
            yield self._remark
            yield self._options

    def on_mount(self) -> None:
        self.set_focus(self._input)
        self._offer()

    def action_pick(self, step: int) -> None:
        if self._offered:
            at = self._options.highlighted
            at = (min(step, 0) if at is None else at + step) % len(self._offered)
            self._options.highlighted = at
            self._fill(at)

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        self._fill(event.option_index)

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        event.stop()
        self._offer()

    @on(Input.Submitted)
    def _submit(self) -> None:
        answer = self._input.value.strip()
        if not answer:
            self.dismiss()
            return
        try:
            self._question.check(answer)
            warning = self._question.warning(answer)
        except Exception as error:
            self._tell(list(error_lines(error)))
            return
        if warning and self._warned_of != answer:
            self._warned_of = answer
            self._tell([line(warning, Tone.WARNING)])
        else:
            self.dismiss(answer)

    def _fill(self, index: int) -> None:
        with self._input.prevent(Input.Changed):
            self._input.value = self._offered[index].answer
        self._input.cursor_position = len(self._input.value)
        self._tell([])

    def _offer(self) -> None:
        words = self._input.value.lower().split()
        self._offered = [
            offer
            for offer in self._question.suggestions
            if all(w in f"{offer.answer} {plain_text(offer.note)}".lower() for w in words)
        ]
        width = min(max((len(offer.label) for offer in self._offered), default=0), _LABEL_WIDTH)
        rows = ((Span(f"{o.label:<{width}}  ", Tone.CODE), *o.note) for o in self._offered)
        self._options.set_options([self._painter.content([row]) for row in rows])
        self._options.display = bool(self._offered)
        self._tell([])

    def _tell(self, lines: Sequence[Line]) -> None:
        self._remark.update(self._painter.content(lines))
        self._remark.display = bool(lines)
