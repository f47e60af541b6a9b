"""Works a widget as its browser side does: by the controls' values, and by messages."""

import re
from html import unescape

import ipywidgets

from explorer.notebook.clickable_html import ClickableHtml
from explorer.notebook.graph_pane import Canvas
from explorer.notebook.text_box import TextBox


def parts(widget, kind):
    """Those in sight."""
    children = getattr(widget, "children", ())
    if isinstance(widget, ipywidgets.Tab):
        children = [children[widget.selected_index]]
    found = [widget] if isinstance(widget, kind) else []
    return found + [part for child in children for part in parts(child, kind)]


def control(widget, label):
    (found,) = (
        part
        for part in parts(widget, ipywidgets.ValueWidget)
        if part.description == label or getattr(part, "placeholder", "").startswith(label)
    )
    return found


def box(widget, label):
    (found,) = (part for part in parts(widget, TextBox) if part.label == label)
    return found


def enter(widget, label, text):
    send(box(widget, label), text=text)


def markup(widget):
    return "".join(part.html for part in parts(widget, ClickableHtml))


def text_of(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def shown(widget):
    return text_of(markup(widget))


def open_tab(widget, title):
    (tabs,) = parts(widget, ipywidgets.Tab)
    tabs.selected_index = tabs.titles.index(title)
    return tabs.children[tabs.selected_index]


def send(part, **content):
    """Calls the handlers directly: ipywidgets would only log what they raise."""
    for handler in part._msg_callbacks.callbacks:
        handler(part, content, [])


def click(widget, text, action=None):
    """The first button, row or call whose text holds `text`."""
    marked = r'data-action="(\w+)" data-value="([^"]*)"( disabled)?>(?=(.*?)</(?:tr|button)>)'
    for part in parts(widget, ClickableHtml):
        for name, value, disabled, inside in re.findall(marked, part.html):
            if text in text_of(inside) and action in (None, name) and not disabled:
                return send(part, action=name, value=unescape(value))
    raise AssertionError(f"nothing to click holds {text!r} in {shown(widget)!r}")


def picture(widget):
    widget.wait()
    return parts(widget, Canvas)[0].picture


def click_graph(widget, action, name):
    """`name` is that of a box, or `caller → callee`."""
    drawn = picture(widget)
    names = [part["tip"][0] for part in drawn["arrows" if action == "arrow" else "boxes"]]
    send(parts(widget, Canvas)[0], action=action, at=names.index(name), version=drawn["version"])
