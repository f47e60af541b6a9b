"""A dialog that asks for one line, and offers some answers."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from explorer.session.events import Box
from explorer.tui.dialogs.option_list import ChangingOptions
from explorer.tui.themes import Painter
from explorer.views.document import Line, Span, Tone, line, plain_text
from explorer.views.notices import error_lines
from explorer.views.thresholds.what_if_suggestions import Suggestion
from explorer.views.vocabulary import IN_TERMINAL

_LABEL_WIDTH = 34


async def caught_up(box: Input) -> None:
    """Waits for the letters in an input's queue, so that a later key cannot overtake them."""
    is_done = asyncio.Event()
    if box.call_later(is_done.set):
        await is_done.wait()


@dataclass(frozen=True)
class Question:
    box: Box
    title: str
    lead: Sequence[Line] = ()
    placeholder: str = ""
    suggestions: Sequence[Suggestion] = ()
    check: Callable[[str], object] = str
    """Raises if the answer cannot be used."""
    warning: Callable[[str], str | None] = lambda answer: None
    """While it has one for the answer, the prompt stays open."""
    start: str = ""
    """The text that it opens with."""
    adds_words: bool = False
    """A suggestion stands for the last word, and not for the whole line."""
    may_be_empty: bool = False


class Prompt(ModalScreen[None]):
    # With priority, keys act in the order typed, and the prompt is closed before the next comes.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", priority=True),
        Binding("escape", "dismiss", priority=True),
        Binding("down", "pick(1)", priority=True),
        Binding("up", "pick(-1)", priority=True),
        *(
            Binding(binding.key, f"edit({binding.action!r})", priority=True)
            for binding in Binding.make_bindings(Input.BINDINGS)
            if binding.action.startswith(("delete", "cursor", "home", "end"))
        ),
    ]

    def __init__(
        self, question: Question, painter: Painter, answered: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._question, self._painter, self._answered = question, painter, answered
        self._input = Input(
            question.start, placeholder=question.placeholder, compact=True, select_on_focus=False
        )
        self._input.cursor_blink = False
        self._options = ChangingOptions(compact=True)
        self._options.can_focus = False
        self._remark = Static(id="remark")
        self._offered: Sequence[Suggestion] = ()
        self._known: str | None = None
        """The text that the suggestions have followed."""
        self._kept = ""
        """The part of it that a suggestion leaves."""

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
        self._input.cursor_position = len(self._input.value)
        self._offer()

    async def action_edit(self, action: str) -> None:
        await caught_up(self._input)
        await self._input.run_action(action)

    async def action_pick(self, step: int) -> None:
        await caught_up(self._input)
        self._offer()
        if self._offered:
            at = self._options.highlighted
            at = (min(step, 0) if at is None else at + step) % len(self._offered)
            self._options.highlighted = at
            self._fill(at)

    async def action_submit(self) -> None:
        await caught_up(self._input)
        self._offer()
        answer = self._input.value.strip()
        if not (answer or self._question.may_be_empty):
            self.dismiss()
            return
        try:
            self._question.check(answer)
            warning = self._question.warning(answer)
        except Exception as error:
            self._tell(list(error_lines(IN_TERMINAL.error(error))))
            return
        if warning:
            self._tell([line(warning, Tone.WARNING)])
        else:
            self.dismiss()
            self._answered(answer)

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self._offered):
            self._fill(event.option_index)

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        event.stop()
        self._offer()

    def _fill(self, index: int) -> None:
        self._known = self._input.value = self._kept + self._offered[index].answer
        self._input.cursor_position = len(self._input.value)
        self._tell([])

    def _offer(self) -> None:
        if (text := self._input.value) == self._known:
            return
        self._known = text
        self._kept = text[: text.rfind(" ") + 1] if self._question.adds_words else ""
        words = [] if text == self._question.start else text[len(self._kept) :].lower().split()
        self._offered = [
            offer
            for offer in self._question.suggestions
            if all(
                w in f"{offer.label} {offer.answer} {plain_text(offer.note)}".lower() for w in words
            )
        ]
        width = min(max((len(offer.label) for offer in self._offered), default=0), _LABEL_WIDTH)
        rows = ((Span(f"{o.label:<{width}}  ", Tone.CODE), *o.note) for o in self._offered)
        self._options.set_options([self._painter.content([row]) for row in rows])
        self._options.display = bool(self._offered)
        self._tell([])

    def _tell(self, lines: Sequence[Line]) -> None:
        self._remark.update(self._painter.content(lines))
        self._remark.display = bool(lines)
