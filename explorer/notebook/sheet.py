"""HTML whose parts can be clicked, and the controls that every pane is made of."""

from collections.abc import Callable, Iterable
from html import escape
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from explorer.model.errors import ExplorerError
from explorer.model.text import printable
from explorer.notebook.workbench import Workbench
from explorer.render.graph_scene import colour_values
from explorer.render.html import NO_MATH, to_html
from explorer.views.document import Tone, line

_DARK = 'body[data-jp-theme-light="false"] .ie-root, .vscode-dark .ie-root'


def own_file(name: str) -> str:
    return (files("explorer.notebook") / "web" / name).read_text(encoding="utf-8")


class Sheet(anywidget.AnyWidget):
    """A click on an element with `data-action` calls the action of that name with `data-value`."""

    _esm = own_file("sheet.js")
    _css = (
        f".ie-root{{{colour_values(dark=False)}}}\n{_DARK}{{{colour_values(dark=True)}}}\n"
        + own_file("sheet.css")
    )
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, bench: Workbench, **actions: Callable[[str], None]) -> None:
        super().__init__()
        self._bench, self._actions = bench, actions
        self.add_class("ie-sheet")
        for name in NO_MATH.split():
            self.add_class(name)
        self.on_msg(self._act)

    def _act(self, _widget: object, message: dict[str, str], _buffers: object) -> None:
        if action := self._actions.get(message.get("action", "")):
            with self._bench.acting():
                action(message["value"])


class Pane(widgets.VBox):  # type: ignore[misc]
    """`refresh` is called after every change while it is in sight, and must be cheap if nothing
    of its own has changed."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self._is_following = False
        self.add_class("ie-pane")

    def refresh(self) -> None:
        raise NotImplementedError

    def watch(self, control: Any, action: Callable[[Any], None] = lambda _: None) -> Any:
        """The action gets the control's value when the user changes it."""

        def changed(change: Any) -> None:
            if not self._is_following:
                with self.bench.acting():
                    action(change["new"])

        control.observe(changed, "value")
        return control

    def follow(self, control: Any, **values: Any) -> None:
        """Sets a control without taking that for the user's doing."""
        self._is_following = True
        try:
            for name, value in values.items():
                setattr(control, name, value)
        finally:
            self._is_following = False


def toolbar(*controls: Any) -> Any:
    return widgets.HBox(controls).add_class("ie-toolbar")


def choice(description: str, options: Iterable[object], **values: object) -> Any:
    return widgets.Dropdown(description=description, options=list(options), **values)


def tick_box(description: str) -> Any:
    return widgets.Checkbox(description=description, indent=False)


def button(text: str, action: str, value: object = "", *, enabled: bool = True) -> str:
    state = "" if enabled else " disabled"
    return f"<button {clickable(action, value)}{state}>{escape(printable(text))}</button>"


def clickable(action: str, value: object) -> str:
    return f'data-action="{action}" data-value="{escape(str(value))}"'


def note_html(text: str) -> str:
    return f'<div class="ie-note">{to_html([line(text, Tone.MUTED)])}</div>'


def error_html(error: ExplorerError) -> str:
    first, *rest = str(error).splitlines()
    return f'<div class="ie-note">{to_html([line(first, Tone.WARNING), *map(line, rest)])}</div>'
