"""Exports a view to a file, in the format that the file's suffix names."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

import polars as pl
from rich.console import Console

from explorer.analysis.findings import Findings
from explorer.experiments.sweep import SweepPoint
from explorer.model.errors import InputError
from explorer.model.graph_kinds import GraphKind
from explorer.model.schemas import SITE_KEYS
from explorer.model.settings import DEFAULT_MAX_NODES
from explorer.render.baseline import save_baseline
from explorer.render.html import to_html
from explorer.render.json_csv import to_csv, to_json
from explorer.render.terminal import renderable
from explorer.toolchain.outputs import refuse_inputs, save
from explorer.views.document import Block, plain_text
from explorer.views.overview import heading

SCREEN = ".screen.svg"
_TEXT_WIDTH = 10_000


@dataclass(frozen=True)
class Picture:
    """An image that a view can be saved as: its description, formats and writer."""

    what: str
    suffixes: tuple[str, ...]
    save: Callable[[Path], object]


def graph_picture(
    findings: Findings, kind: GraphKind, focus: str | None = None, before: Findings | None = None
) -> Picture:
    """A graph as a Picture. A call graph shows one call in each direction, as the terminal's."""

    def write(path: Path) -> None:
        from explorer.render.graph import drawn

        depth = 1 if kind is GraphKind.CALLS else None
        found = drawn(
            findings, focus, depth, DEFAULT_MAX_NODES, library=True, kind=kind, before=before
        )
        found[0].save(path)

    return Picture("the graph", (".svg", ".png", ".pdf", ".dot"), write)


def sweep_picture(findings: Findings, points: Sequence[SweepPoint]) -> Picture:
    def write(path: Path) -> None:
        from explorer.render.plot import plot_format, sweep_plot

        files, title = findings.request.files, plain_text(heading(findings.units))
        save(path, sweep_plot(points, title, plot_format(path, files)), files)

    return Picture("the sweep's plot", (".svg", ".png", ".pdf"), write)


@dataclass(frozen=True)
class Export:
    """A view and the explanation beside it, ready to be saved in any of its formats."""

    findings: Findings
    inputs: Sequence[Path | None]
    blocks: Callable[[], Sequence[Block]]
    screen: str
    sites: pl.DataFrame | None
    picture: Picture | None

    @property
    def formats(self) -> dict[str, str]:
        """The suffixes that it can be saved with, each with a description."""
        formats = {".txt": "this view and its explanation, as text", ".html": "the same, as a page"}
        if self.picture:
            formats |= dict.fromkeys(self.picture.suffixes, self.picture.what)
        if self.sites is not None:
            formats |= dict.fromkeys((".csv", ".json"), "the sites of this view")
        screen = SCREEN if self.picture else ".svg"
        return formats | {screen: "the screen", ".parquet": "the whole build, as a baseline"}

    def suffix_of(self, path: Path) -> str:
        """The path's suffix. Raises InputError for an unknown one, or if the path is an input."""
        refuse_inputs(path, self.inputs)
        known = [suffix for suffix in self.formats if path.name.lower().endswith(suffix)]
        if not known:
            step = f"End the name with {', '.join(self.formats)}."
            raise InputError("this view has no such format", place=str(path), next_step=step)
        return max(known, key=len)

    def write(self, path: Path) -> None:
        suffix = self.suffix_of(path)
        if self.picture and suffix in self.picture.suffixes:
            self.picture.save(path)
        elif suffix == ".parquet":
            save_baseline(self.findings, path)
        else:
            save(path, self._text(suffix).encode(errors="replace"), self.inputs)

    def _text(self, suffix: str) -> str:
        if self.sites is not None and suffix in (".csv", ".json"):
            rows = self.sites.select(SITE_KEYS).iter_rows(named=True)
            return to_csv(SITE_KEYS, rows) if suffix == ".csv" else to_json(list(rows))
        if suffix not in (".txt", ".html"):
            return self.screen
        blocks = [heading(self.findings.units), (), *self.blocks()]
        if suffix == ".html":
            title = escape(plain_text(heading(self.findings.units)))
            return (
                f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{title}</title>\n'
                f'<body style="font-family:monospace">{to_html(blocks)}</body>\n'
            )
        console = Console(file=(text := io.StringIO()), width=_TEXT_WIDTH, color_system=None)
        console.print(renderable(blocks))
        return "".join(row.rstrip() + "\n" for row in text.getvalue().splitlines())
