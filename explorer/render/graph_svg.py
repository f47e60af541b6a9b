"""Lays a drawing out as SVG, with each name in the middle of its box in any font."""

import re

from explorer.toolchain.graphviz import draw

_BOX = re.compile(r'class="node box-\d+">.*?</a>', re.DOTALL)
_OUTLINE = re.compile(r'<path [^>]*\bd="([^"]+)"')
_TEXT_START = re.compile(r'(<text [^>]*?)text-anchor="start" x="[^"]*"')


def svg_of(dot: str, timeout: float) -> str:
    """Graphviz fixes where a text starts, so a browser's wider letters all spill to the right."""
    return _BOX.sub(_centred, draw(dot, "svg", timeout).decode())


def _centred(box: re.Match[str]) -> str:
    outline = _OUTLINE.search(box[0])
    if outline is None:
        return box[0]
    across = [float(x) for x in re.findall(r"(-?[\d.]+),", outline[1])]
    middle = (min(across) + max(across)) / 2
    return _TEXT_START.sub(rf'\1text-anchor="middle" x="{middle:.2f}"', box[0])
