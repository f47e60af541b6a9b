"""A widget that shows HTML and reports clicks on it, and the markup of buttons and notes."""

from collections.abc import Callable
from html import escape
from importlib.resources import files

import anywidget
import traitlets

from explorer.model.text import printable
from explorer.notebook.widget_session import WidgetSession
from explorer.render.graph_scene import colour_values
from explorer.render.html import NO_MATH, to_html
from explorer.views.document import Tone, line
from explorer.views.notices import error_lines

_DARK = 'body[data-jp-theme-light="false"] .ie-root, .vscode-dark .ie-root'


def web_file(name: str) -> str:
    return (files("explorer.notebook") / "web" / name).read_text(encoding="utf-8")


class ClickableHtml(anywidget.AnyWidget):
    """HTML in which a click on `data-action` calls the action of that name with `data-value`."""

    _esm = web_file("clickable_html.js")
    _css = (
        f".ie-root{{{colour_values(dark=False)}}}\n{_DARK}{{{colour_values(dark=True)}}}\n"
        + web_file("widget.css")
    )
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, session: WidgetSession, **actions: Callable[[str], None]) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self.add_class("ie-html")
        for name in NO_MATH.split():
            self.add_class(name)
        self.on_msg(self._act)

    def _act(self, _widget: object, message: dict[str, str], _buffers: object) -> None:
        if action := self._actions.get(message.get("action", "")):
            with self._session.acting():
                action(message["value"])


def button(text: str, action: str, value: object = "", *, enabled: bool = True) -> str:
    state = "" if enabled else " disabled"
    return f"<button {clickable(action, value)}{state}>{escape(printable(text))}</button>"


def clickable(action: str, value: object) -> str:
    return f'data-action="{action}" data-value="{escape(str(value))}"'


def note_html(text: str) -> str:
    return f'<div class="ie-note">{to_html([line(text, Tone.MUTED)])}</div>'


def error_html(error: Exception) -> str:
    return f'<div class="ie-note">{to_html(list(error_lines(error)))}</div>'
