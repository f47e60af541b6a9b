"""A box for one typed line, which is sent by Enter and can be handed back."""

from collections.abc import Callable, Iterable
from typing import Any

import anywidget
import traitlets

from explorer.model.errors import ExplorerError
from explorer.notebook.clickable_html import web_file
from explorer.notebook.widget_session import WidgetSession
from explorer.views.document import plain_text
from explorer.views.thresholds.what_if_suggestions import Suggestion


class TextBox(anywidget.AnyWidget):
    """ipywidgets' own box sends half a line when it loses the focus, and one line only once."""

    _esm = web_file("text_box.js")
    label = traitlets.Unicode().tag(sync=True)
    placeholder = traitlets.Unicode().tag(sync=True)
    button = traitlets.Unicode().tag(sync=True)
    empties = traitlets.Bool().tag(sync=True)
    """Whether Enter empties it, for the next line."""
    value = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    """If set, the value in force. Then leaving the box sends its text too."""
    handed_back: "traitlets.List[str]" = traitlets.List().tag(sync=True)
    """The lines that were refused. The browser puts each new one back in the box."""
    suggestions: "traitlets.List[list[str]]" = traitlets.List().tag(sync=True)

    def __init__(
        self, session: WidgetSession, entered: Callable[[str], None], **traits: Any
    ) -> None:
        super().__init__(**traits)
        self._session, self._entered = session, entered
        self.add_class("ie-box")
        self.on_msg(self._take)

    def hand_back(self, text: str) -> None:
        self.handed_back = [*self.handed_back, text]

    def suggest(self, offers: Iterable[Suggestion]) -> None:
        self.suggestions = [[offer.answer, plain_text(offer.note)] for offer in offers]

    def _take(self, _widget: object, message: dict[str, str], _buffers: object) -> None:
        with self._session.acting():
            self._session.refusals.clear()
            try:
                self._entered(message["text"].strip())
            except ExplorerError:
                if self.empties:
                    self.hand_back(message["text"])
                raise
