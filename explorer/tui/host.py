"""The protocol through which panes and commands reach the app."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from explorer.session.session import Session
from explorer.tui.commands.keys import Tab
from explorer.tui.dialogs.prompt import Question
from explorer.tui.themes import Painter
from explorer.views.outline import Subject
from explorer.views.sites.browser import Query


class Host(Protocol):
    session: Session
    site_query: Query
    """The site list's filter, order and grouping."""
    painter: Painter

    def point(self, subject: Subject) -> None:
        """Selects what the cursor of the open pane is on."""

    def present(self, tab: Tab | None = None, *, sections: Sequence[str] = ()) -> None:
        """Redraws the app. It can also open a tab, or scroll the explanation to a section."""

    def arrange(self, **query: Any) -> None:
        """Opens the site list with these fields of its query changed."""

    def say(self, text: str) -> None: ...

    async def ask(self, question: Question, answered: Callable[[str], None]) -> None: ...
