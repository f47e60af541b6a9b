"""Lays out DOT with the Graphviz in the pygraphviz wheel.

It runs as a child process. Fontconfig writes to file descriptor 2, which would tear a terminal UI,
and a layout that runs in process can be neither interrupted nor timed out.
"""

import sys
from pathlib import Path

from explorer.model.errors import ToolError
from explorer.toolchain.process import workspace

_SCRIPT = """\
import sys, pygraphviz
graph = pygraphviz.AGraph(filename=sys.argv[1])
graph.draw(sys.argv[2], format=sys.argv[3], prog="dot")
"""


def draw(dot: str, image_format: str, timeout: float) -> bytes:
    with workspace(timeout) as tools:
        source, image = tools.folder / "graph.dot", tools.folder / "image"
        source.write_text(dot, encoding="utf-8")
        command: list[str | Path] = [sys.executable, "-P", "-c", _SCRIPT, source, image]
        said = tools.run("Graphviz", [*command, image_format])
        if said.status or not image.stat().st_size:
            raise ToolError(
                "Graphviz could not draw the graph",
                detail=said.stderr.strip().rpartition("\n")[2],
                next_step="Draw less with --focus or --max-nodes, or write a .dot file.",
            )
        return image.read_bytes()
