"""`Graph`: a drawn graph that saves itself as an image, as DOT or as an HTML page."""

import base64
import os
from collections.abc import Sequence
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.analysis.findings import Findings
from explorer.model.errors import InputError
from explorer.model.graph_kinds import GraphKind
from explorer.model.text import counted, printable
from explorer.render.graph_svg import svg_of
from explorer.toolchain.graphviz import draw
from explorer.toolchain.outputs import refuse_inputs, save

if TYPE_CHECKING:
    from explorer.views.graphs.drawing import Drawing

_FORMATS = {
    ".svg": "svg",
    ".png": "png",
    ".pdf": "pdf",
    ".dot": "dot",
    ".gv": "dot",
    ".html": "html",
    ".htm": "html",
}


def checked_format(path: Path, inputs: Sequence[Path | None]) -> str:
    """The format that a path asks for, once it is known that writing there loses nothing."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(
            "the suffix names no image format",
            place=str(path),
            next_step="End the name with .svg, .png, .pdf, .dot or .html.",
        )
    refuse_inputs(path, inputs)
    return _FORMATS[path.suffix.lower()]


class Graph:
    """A drawn graph. It shows itself in a notebook."""

    def __init__(self, drawing: "Drawing", findings: Findings, before: Findings | None) -> None:
        self._drawing = drawing
        self._findings, self._before = findings, before
        self._inputs = (*findings.request.files, *(before.request.files if before else ()))

    @cached_property
    def dot(self) -> str:
        """The graph in Graphviz's language."""
        from explorer.views.graphs.dot import to_dot

        return to_dot(self._drawing)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Writes SVG, PNG, PDF, DOT or HTML, by the suffix; whole, or not at all."""
        path = Path(path)
        save(path, self._as(checked_format(path, self._inputs)), self._inputs)
        return path

    def _repr_svg_(self) -> str:
        return self._svg.decode()

    def _repr_html_(self) -> str:
        """The SVG as an image tag: Jupyter shows no SVG output in someone else's notebook."""
        source = f"data:image/svg+xml;base64,{base64.b64encode(self._svg).decode()}"
        title = escape(printable(self._drawing.title))
        return f'<img alt="{title}" style="max-width:100%" src="{source}">'

    @cached_property
    def _svg(self) -> bytes:
        return self._as("svg")

    def _as(self, image_format: str) -> bytes:
        if image_format == "html":
            from explorer.render.graph_page import page

            return page(self._drawing, self._findings, self._before).encode()
        if image_format == "dot":
            return self.dot.encode()
        timeout = self._findings.request.settings.timeout
        if image_format == "svg":
            return svg_of(self.dot, timeout).encode()
        return draw(self.dot, image_format, timeout)

    def __repr__(self) -> str:
        return "<Graph: save() writes it as SVG, PNG, PDF, DOT or HTML>"


def drawn(
    findings: Findings,
    focus: str | None,
    depth: int | None,
    max_nodes: int,
    *,
    library: bool,
    kind: GraphKind = GraphKind.CALLS,
    before: Findings | None = None,
) -> tuple[Graph, list[str]]:
    """The graph, and a few words each on what it shows and what it leaves out. A diff leads from
    `before` to `findings`."""
    from explorer.analysis.graphs.trimming import Scope
    from explorer.views.graphs.drawing_by_kind import drawing_of

    drawing = drawing_of(kind, findings, Scope(focus, depth, max_nodes, library), before)
    notes = [f"{omission} left out" for omission in drawing.omissions]
    return Graph(drawing, findings, before), [counted(len(drawing.boxes), *drawing.noun), *notes]
