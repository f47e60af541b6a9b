"""The parts of a graph for a browser: its SVG, tooltips, legend and CSS."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from explorer.analysis.names.symbols import short
from explorer.model.text import printable
from explorer.render.graph_svg import svg_of
from explorer.views.graphs.dot import to_dot
from explorer.views.graphs.drawing import Arrow, Box, Colour, Drawing, Look

_LONGEST_NAME = 600
_DASHES = {"dashed": "5,3", "dotted": "1.5,3.5"}
# The outline of each head, and whether it is filled.
_HEADS = {
    "normal": ("M26,2 34,6 26,10Z", True),
    "onormal": ("M26,2 34,6 26,10Z", False),
    "odiamond": ("M25,6 30,2.5 35,6 30,9.5Z", False),
    "tee": ("M27,1h2v10h-2Z", True),
    "odot": ("M26,6a3,3 0 1 0 6,0a3,3 0 1 0-6,0", False),
    "vee": ("M25,2 34,6 25,10 28,6Z", True),
}


def web_file(name: str) -> str:
    return (files("explorer.render") / "web" / name).read_text(encoding="utf-8")


def bare_svg(drawing: Drawing, timeout: float) -> str:
    """The graph's <svg> element, without the caption, which must not move with it."""
    image = svg_of(to_dot(drawing, captioned=False), timeout)
    return image[image.index("<svg") :]


def box_data(drawing: Drawing) -> list[dict[str, object]]:
    return [{"tip": _box_tip(box)} for box in drawing.boxes]


def arrow_data(drawing: Drawing) -> list[dict[str, object]]:
    return [
        {"tail": arrow.tail, "head": arrow.head, "tip": _arrow_tip(arrow, drawing)}
        for arrow in drawing.arrows
    ]


def _box_tip(box: Box) -> list[str]:
    lines = dict.fromkeys((short(box.symbol), box.full_name, *box.note.split("\n")))
    return [_cut(text) for text in lines if text]


def _arrow_tip(arrow: Arrow, drawing: Drawing) -> list[str]:
    ends = (_cut(short(drawing.boxes[at].symbol)) for at in (arrow.tail, arrow.head))
    return [" → ".join(ends), _cut(", ".join(filter(None, (arrow.look.words, *arrow.label))))]


def _cut(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_NAME else text[:_LONGEST_NAME] + "…")


def legend_html(drawing: Drawing) -> str:
    samples = "".join(
        f"<span>{_sample(look)}{escape(look.words)}</span>" for look in drawing.legend
    )
    notes = escape(printable(" ".join(drawing.notes)))
    return f'<div class="ie-legend">{samples}</div><div class="ie-notes">{notes}</div>'


def _sample(look: Look) -> str:
    head, is_filled = _HEADS[look.head]
    line = "M0,4.5H25M0,7.5H25" if look.line == "double" else "M0,6H26"
    colour = f"var({_variable(look.colour)})"
    return (
        f'<svg width="36" height="12" style="stroke:{colour};stroke-width:1.4;fill:none">'
        f'<path d="{line}" stroke-dasharray="{_DASHES.get(look.line, "none")}"/>'
        f'<path d="{head}" style="fill:{colour if is_filled else "none"}"/></svg>'
    )


def colour_values(*, dark: bool) -> str:
    """The CSS variables for the colours of the light or the dark theme."""
    return "".join(f"{_variable(c)}:{c.dark if dark else c.light};" for c in Colour)


def viewer_css() -> str:
    return "".join(_recolouring()) + web_file("viewer.css")


def _recolouring() -> Iterator[str]:
    """CSS rules that replace the light colours that Graphviz writes with the theme's."""
    for colour in Colour:
        for part in ("fill", "stroke"):
            yield f'.ie-stage [{part}="{colour.light}"]{{{part}:var({_variable(colour)})}}\n'


def _variable(colour: Colour) -> str:
    return "--ie-" + colour.name.lower().replace("_", "-")
