"""The commands that change which sites are listed, and how."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import Any, TypeVar

from explorer.analysis.names.symbols import short
from explorer.tui.commands.keys import Tab
from explorer.tui.host import Host
from explorer.views.sites.browser import Grouping, Query

Choice = TypeVar("Choice", bound=StrEnum)


def _after(choice: Choice) -> Choice:
    choices = list(type(choice))
    return choices[(choices.index(choice) + 1) % len(choices)]


class SiteListCommands:
    def __init__(self, host: Host, show_sites: Callable[[], None]) -> None:
        self._host, self._session, self._show_sites = host, host.session, show_sites
        self._whole: Query | None = None
        """The list to go back to from a callee's side."""

    def change(self, tab: Tab | None = Tab.SITES, **changes: Any) -> None:
        if changes.keys() & {"order", "reverse", "grouping"}:
            self._show_sites()
        self._host.site_query = replace(self._host.site_query, **changes)
        self._host.present(tab)

    def do_sort(self) -> None:
        self.change(order=_after(self._host.site_query.order), reverse=False)

    def do_reverse(self) -> None:
        self.change(reverse=not self._host.site_query.reverse)

    def do_group(self) -> None:
        self.change(grouping=_after(self._host.site_query.grouping))

    def do_library(self) -> None:
        self.change(None, library=not self._host.site_query.library)

    def do_names(self) -> None:
        self._session.full_names = not self._session.full_names
        self._host.present(sections=["Names"] if self._session.full_names else [])

    def do_calls(self) -> None:
        subject, site = self._session.subject, self._session.site
        is_about_function = subject.detail is not None and subject.function is not None
        symbol = subject.function if is_about_function or site is None else site.callee
        if symbol is None:
            self._host.say("There is no known callee here.")
        else:
            self.show_calls(symbol)

    def show_calls(self, symbol: str) -> None:
        browser = self._session.build.browser
        if not len(browser.by_callee.positions(symbol)):
            self._host.say(f"No call to {short(symbol)} is in this input.")
            return
        self._whole = self._whole or self._host.site_query
        self.change(callee=symbol, text="", grouping=Grouping.VERDICT)

    def widen(self) -> bool:
        """Clears the filter, or else the restriction to one callee. Returns whether it did."""
        if self._host.site_query.text:
            self.change(text="")
        elif self._whole:
            whole, self._whole = self._whole, None
            self.change(callee=None, text=whole.text, grouping=whole.grouping)
        else:
            return False
        return True
