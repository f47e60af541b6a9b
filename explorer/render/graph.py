"""A call graph as an image."""

import os
from collections.abc import Sequence
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.engine.request import Request
from explorer.model.errors import InputError
from explorer.model.text import counted
from explorer.toolchain.graphviz_process import draw
from explorer.toolchain.outputs import refuse_inputs, save
from explorer.views.document import plain_text
from explorer.views.overview import heading

_FORMATS = {".svg": "svg", ".png": "png", ".pdf": "pdf", ".dot": "dot", ".gv": "dot"}


def checked_format(path: Path, inputs: Sequence[Path | None]) -> str:
    """The format that a path asks for, once it is known that writing there loses nothing."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(
            "the suffix names no image format",
            place=str(path),
            next_step="End the name with .svg, .png, .pdf or .dot.",
        )
    refuse_inputs(path, inputs)
    return _FORMATS[path.suffix.lower()]


class Graph:
    """A drawn call graph. It shows itself in a notebook."""

    def __init__(self, dot: str, request: Request) -> None:
        self._dot = dot
        self._request = request

    @property
    def dot(self) -> str:
        """The graph in Graphviz's language."""
        return self._dot

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Writes SVG, PNG, PDF or DOT, by the suffix; whole, or not at all."""
        path = Path(path)
        image_format = checked_format(path, self._request.files)
        data = self._dot.encode() if image_format == "dot" else self._drawn(image_format)
        save(path, data, self._request.files)
        return path

    def _repr_svg_(self) -> str:
        return self._drawn("svg").decode()

    def _drawn(self, image_format: str) -> bytes:
        return draw(self._dot, image_format, self._request.settings.timeout)

    def __repr__(self) -> str:
        return "<Graph: save() writes it as SVG, PNG, PDF or DOT>"


def drawn(
    findings: Findings, focus: str | None, depth: int | None, max_nodes: int, *, library: bool
) -> tuple[Graph, list[str]]:
    """The graph, and a few words each on what it shows and what it leaves out."""
    from explorer.analysis.call_graph import trimmed
    from explorer.views.dot import omissions, to_dot

    kept = trimmed(findings, focus=focus, depth=depth, max_nodes=max_nodes, library=library)
    dot = to_dot(kept, plain_text(heading(findings.units)))
    return Graph(dot, findings.request), [counted(len(kept.graph), "function"), *omissions(kept)]
