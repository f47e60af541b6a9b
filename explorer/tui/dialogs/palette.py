"""The command palette's providers: every action, and every function by its name."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from explorer.analysis.names.symbols import name_of
from explorer.model.text import printable
from explorer.tui.commands.keys import SECTIONS, Tab
from explorer.tui.host import Host
from explorer.views.outline import Subject
from explorer.views.sites.browser import Grouping, Order

_FUNCTIONS_FOUND = 20
_LONGEST_NAME = 200


class Commands(Provider):
    async def discover(self) -> Hits:
        for text, key, run in self._commands():
            yield DiscoveryHit(_row(Content(text), key), run, text=text)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for text, key, run in self._commands():
            if score := matcher.match(text):
                yield Hit(score, _row(matcher.highlight(text), key), run, text=text)

    def _commands(self) -> Iterator[tuple[str, str, Callable[[], object]]]:
        host = cast(Host, self.app)

        def arrange(**changes: Order | Grouping) -> None:
            host.site_query = replace(host.site_query, **changes)  # type: ignore[arg-type]
            host.present(Tab.SITES)

        for label, actions in SECTIONS.items():
            for action in actions if label != "Move" else ():
                if action.name != "palette":
                    yield (
                        action.text,
                        action.shown,
                        partial(self.app.run_action, f"do({action.name!r})"),
                    )
        yield from ((f"Sort by {o}", "", partial(arrange, order=o)) for o in Order)
        yield from ((f"Group by {g}", "", partial(arrange, grouping=g)) for g in Grouping)
        yield "Pick a theme", "", self.app.search_themes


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
