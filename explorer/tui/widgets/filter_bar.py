"""The row in which the filter is typed."""

from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Label

from explorer.tui.dialogs.prompt import caught_up


class FilterBar(Horizontal):
    def __init__(self, typed: Callable[[str], None]) -> None:
        super().__init__()
        self.input = Input(
            placeholder="a name, place, verdict, reason or figure",
            compact=True,
            select_on_focus=False,
        )
        self.input.cursor_blink = False
        self.display = False
        self._typed = typed
        self._known = ""

    def compose(self) -> ComposeResult:
        yield Label("/")
        yield self.input

    def show(self, text: str) -> None:
        """Shows a filter text that was set by a command and not typed."""
        if text != self._known:
            self._known = self.input.value = text
            self.input.cursor_position = len(text)

    async def catch_up(self) -> None:
        await caught_up(self.input)
        self._changed()

    @on(Input.Changed)
    def _changed(self) -> None:
        """Applies the latest text, skipping any that typing has outrun."""
        if self.input.value != self._known:
            self._known = self.input.value
            self._typed(self._known)
