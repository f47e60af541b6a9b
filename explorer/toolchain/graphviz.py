"""Lays out DOT with the Graphviz in the pygraphviz wheel.

It runs as a child process. Fontconfig writes to file descriptor 2, which would tear a terminal UI,
and a layout that runs in process can be neither interrupted nor timed out.
"""

import importlib.util
import os
import sys
from html import escape
from pathlib import Path

from explorer.model.errors import ToolError
from explorer.toolchain.processes.workspace import workspace

_SCRIPT = (
    "import sys, pygraphviz; _, source, image, kind = sys.argv; "
    'sharper = "-Gdpi=144" if kind == "png" else ""; '
    'pygraphviz.AGraph(filename=source).draw(image, format=kind, prog="dot", args=sharper)'
)


def draw(dot: str, image_format: str, timeout: float) -> bytes:
    """The image of a DOT graph, as SVG, PNG or PDF."""
    with workspace(timeout) as tools:
        source, image = tools.folder / "graph.dot", tools.folder / "image"
        source.write_text(dot, encoding="utf-8")
        command: list[str | Path] = [sys.executable, "-P", "-c", _SCRIPT, source, image]
        said = tools.run("Graphviz", [*command, image_format], environment=_fonts(tools.folder))
        if said.status or not image.stat().st_size:
            raise ToolError(
                "Graphviz could not draw the graph",
                detail=said.stderr.strip().rpartition("\n")[2],
                next_step="Draw less with --focus or --max-nodes, or write a .dot file.",
            )
        drawn = image.read_bytes()
    # SVG gets gaps of two points, which all but vanish in a thick line.
    dashes = b'stroke-dasharray="5,2"', b'stroke-dasharray="6,4"'
    return drawn.replace(*dashes) if image_format == "svg" else drawn


def _fonts(folder: Path) -> dict[str, str]:
    """The environment that adds a bundled font to the machine's: a container may have none."""
    spec = importlib.util.find_spec("font_source_sans_pro")
    if spec is None or spec.origin is None or not sys.platform.startswith("linux"):
        return {}
    system = os.environ.get("FONTCONFIG_FILE", "/etc/fonts/fonts.conf")
    configuration = folder / "fonts.conf"
    configuration.write_bytes(
        os.fsencode(
            f'<fontconfig><include ignore_missing="yes">{escape(system)}</include>'
            f"<dir>{escape(str(Path(spec.origin).with_name('files')))}</dir>"
            f"<cachedir>{escape(str(folder))}</cachedir></fontconfig>"
        )
    )
    return {"FONTCONFIG_FILE": str(configuration)}
