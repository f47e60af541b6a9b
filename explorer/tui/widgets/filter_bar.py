"""The row in which the filter is typed."""

import asyncio
from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Label


class FilterBar(Horizontal):
    def __init__(self, typed: Callable[[str], None]) -> None:
        super().__init__()
        self.input = Input(
            placeholder="name, file, verdict or reason", compact=True, select_on_focus=False
        )
        self.input.cursor_blink = False
        self.display = False
        self._typed = typed
        self._known = ""

    def compose(self) -> ComposeResult:
        yield Label("/")
        yield self.input

    def show(self, text: str) -> None:
        """Takes a filter that was set elsewhere."""
        if text != self._known:
            self._known = self.input.value = text
            self.input.cursor_position = len(text)

    async def catch_up(self) -> None:
        """Letters wait in the input's own queue, and a key typed after them must not overtake."""
        is_done = asyncio.Event()
        if self.input.call_later(is_done.set):
            await is_done.wait()
        self._changed()

    @on(Input.Changed)
    def _changed(self) -> None:
        """Typing can outrun the list, which then skips to the latest text."""
        if self.input.value != self._known:
            self._known = self.input.value
            self._typed(self._known)
