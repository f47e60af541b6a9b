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
from explorer.views.outline import Lane
from explorer.views.vocabulary import IN_NOTEBOOK

_DARK = 'body[data-jp-theme-light="false"] .ie-root, .vscode-dark .ie-root'
_STEP, _WIDEST = 4, 200
# Lanes state their widths for a terminal, which cuts names short. Here names get this much more.
_FOR_NAMES = 16


def web_file(name: str) -> str:
    return (files("explorer.notebook") / "web" / name).read_text(encoding="utf-8")


def lane_classes(lane: Lane) -> str:
    """Returns the CSS classes that align a lane, and hide it in a pane of the wrong width."""
    limits = {"from": lane.shown_from, "below": lane.shown_below}
    names = [f"ie-{name}-{_step_of(width)}" for name, width in limits.items() if width]
    return " ".join(["ie-right"] * lane.right + names)


def _step_of(width: int) -> int:
    return min(-(-width // _STEP) * _STEP, _WIDEST)


def _lane_rules() -> str:
    return "".join(
        f"@container (width {test} {width + _FOR_NAMES}ch){{.ie-{name}-{width}{{display:none}}}}"
        for width in range(_STEP, _WIDEST + 1, _STEP)
        for name, test in (("from", "<"), ("below", ">="))
    )


class ClickableHtml(anywidget.AnyWidget):
    """HTML in which a click on `data-action` calls the action of that name with `data-value`."""

    _esm = web_file("clickable_html.js")
    _css = (
        f".ie-root{{{colour_values(dark=False)}}}\n{_DARK}{{{colour_values(dark=True)}}}\n"
        + f":is({_DARK}) .ie-plot{{filter:invert(.93) hue-rotate(180deg)}}\n"
        + web_file("widget.css")
        + _lane_rules()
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


def scrolling(content: str, *, of: int = 0, page: int = 0, follow: int = 0, style: str = "") -> str:
    """Returns an area that keeps its offset for each page, until it is `of` another list.
    A new value of `follow` brings its selection into view."""
    state = f'data-list="{of}" data-page="{page}" data-follow="{follow}"'
    return f'<div class="ie-scroll {style}" {state} tabindex="0">{content}</div>'


def note_html(text: str) -> str:
    return f'<div class="ie-note">{to_html([line(text, Tone.MUTED)])}</div>'


def error_html(error: Exception) -> str:
    return f'<div class="ie-note">{to_html(list(error_lines(IN_NOTEBOOK.error(error))))}</div>'
