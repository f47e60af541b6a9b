"""Opens prompts, and keeps each refused answer for the next time that its prompt is opened."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from textual.app import App

from explorer.session.events import Box
from explorer.tui.commands.keys import ACTIONS
from explorer.tui.dialogs.prompt import Prompt, Question
from explorer.tui.host import Host
from explorer.views.document import Line, Span, Tone

_OPENED_BY = {
    Box.WHAT_IF: "what_if",
    Box.COMPARE: "compare",
    Box.DIFF: "diff",
    Box.OPTIONS: "options",
    Box.SWEEP: "own_sweep",
    Box.PREINLINER: "preinline",
    Box.TUNE: "tune",
    Box.WORKLOAD: "race",
    Box.EXPORT: "export",
}


class Questions:
    def __init__(self, host: Host, app: App[Any], fail: Callable[[Exception], None]) -> None:
        self._host, self._app, self._fail = host, app, fail
        self._refused: dict[Box, str] = {}
        self.has_just_closed = False
        """An enter among the keys that were waiting by then is one too many for the prompt."""

    async def ask(self, question: Question, answered: Callable[[str], None]) -> None:
        def take(answer: str) -> None:
            self.has_just_closed = True
            self._app.call_later(setattr, self, "has_just_closed", False)
            try:
                answered(answer)
            except Exception as error:
                self._fail(error)

        question = replace(question, start=self._refused.pop(question.box, question.start))
        await self._app.push_screen(Prompt(question, self._host.painter, take))

    def hand_back(self, box: Box, text: str) -> list[Line]:
        """Keeps a refused answer, and returns the line that says how to get at it."""
        if not text:
            return []
        earlier = self._refused.get(box) if box is Box.WHAT_IF else None
        self._refused[box] = f"{earlier} {text}" if earlier else text
        key = ACTIONS[_OPENED_BY[box]].shown
        return [(Span(f"  {key}", Tone.CODE), Span(" opens it again, to be corrected."))]
