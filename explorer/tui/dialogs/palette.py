"""The command palette, and its providers: every action, and every function by its name."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Literal, cast

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.message import Message
from textual.theme import ThemeProvider
from textual.widgets import Input, OptionList

from explorer.analysis.names.symbols import name_of
from explorer.model.text import printable
from explorer.tui.commands.keys import SECTIONS, Tab
from explorer.tui.dialogs.option_list import ChangingOptions
from explorer.tui.host import Host
from explorer.views.outline import Subject
from explorer.views.sites.browser import Grouping, Order

_FUNCTIONS_FOUND = 20
_LONGEST_NAME = 200


class _Hits(CommandList, ChangingOptions):
    def _move_page(self, direction: Literal[-1, 1]) -> None:
        with suppress(LookupError):  # Hits that were not drawn yet have no lines to count.
            super()._move_page(direction)


class Palette(CommandPalette):
    """Does nothing more once it is closed. Textual's own crashes on a second enter or a timer."""

    _is_closed = False

    def compose(self) -> ComposeResult:
        for widget in super().compose():
            yield _Hits() if isinstance(widget, CommandList) else widget

    def dismiss(self, result: None = None) -> AwaitComplete:
        was_closed, self._is_closed = self._is_closed, True
        self._cancel_gather_commands()
        self._stop_busy_countdown()
        self._stop_no_matches_countdown()
        return AwaitComplete() if was_closed else super().dismiss(result)

    async def _watch__show_busy(self) -> None:
        if not self._is_closed:  # Or its spinner is gone.
            await super()._watch__show_busy()

    async def _on_message(self, message: Message) -> None:
        if not (
            self._is_closed and isinstance(message, Input.Submitted | OptionList.OptionSelected)
        ):
            await super()._on_message(message)


class Commands(Provider):
    async def discover(self) -> Hits:
        for text, key, run in self._commands():
            yield DiscoveryHit(_row(Content(text), key), run, text=text)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for text, key, run in self._commands():
            if score := matcher.match(text):
                if query.lower() not in text.lower():  # Scattered letters follow any function.
                    score /= (score + 1) * (_FUNCTIONS_FOUND + 2)
                yield Hit(score, _row(matcher.highlight(text), key), run, text=text)

    def _commands(self) -> Iterator[tuple[str, str, Callable[[], object]]]:
        host = cast(Host, self.app)

        for label, actions in SECTIONS.items():
            for action in actions if label != "Move" else ():
                if action.name != "palette":
                    yield (
                        action.text,
                        action.shown,
                        partial(self.app.run_action, f"do({action.name!r})"),
                    )
        yield from ((f"Sort by {o}", "", partial(host.arrange, order=o)) for o in Order)
        yield from ((f"Group by {g}", "", partial(host.arrange, grouping=g)) for g in Grouping)
        themes = partial(Palette, [ThemeProvider], placeholder="Search for a theme")
        yield "Pick a theme", "", lambda: self.app.push_screen(themes())


class Functions(Provider):
    async def search(self, query: str) -> Hits:
        host = cast(Host, self.app)

        def go(symbol: str) -> None:
            host.point(Subject(function=symbol))
            host.present(Tab.GRAPH)

        found = host.session.build.browser.functions(query) if host.session.is_loaded else []
        for rank, symbol in enumerate(found[:_FUNCTIONS_FOUND]):
            name = name_of(symbol)
            # Not the matcher's own highlighting, which would read the name as markup.
            text = _row(Content(f"Go to {printable(name.short)}"), "")
            full = "" if name.full == name.short else printable(name.full[:_LONGEST_NAME])
            text += Content.styled(f"  {full}", "dim")
            yield Hit(1 / (rank + 2), text, partial(go, symbol), text=text.plain)


def _row(text: Content, key: str) -> Content:
    return Content.styled(f"{key:<3}", "$text-primary") + text
