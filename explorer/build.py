"""`load` and `Build`: the public face, which only delegates."""

import os
import shlex
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from explorer.analysis.comparison import PLAIN
from explorer.analysis.explanations import Explainer
from explorer.analysis.findings import Findings
from explorer.analysis.investigation import investigate
from explorer.analysis.selection import Selection, select
from explorer.engine.memory import Memory
from explorer.engine.request import Request, run
from explorer.inliners.sample_loader.refusals import report_only
from explorer.model.changes import parse_changes
from explorer.model.errors import ExplorerWarning, InputError
from explorer.model.records import Explanation
from explorer.model.schemas import DECISION_KEYS, SITE_KEYS
from explorer.model.settings import (
    DEFAULT_MAX_NODES,
    DEFAULT_TIMEOUT_SECONDS,
    Level,
    Progress,
    Settings,
)
from explorer.render.graph import Graph, drawn
from explorer.render.markup import to_html
from explorer.render.profile import SampleProfile
from explorer.render.progress import shown_progress
from explorer.views.answers import Showing, why_answer
from explorer.views.document import plain_text
from explorer.views.notices import notice_lines
from explorer.views.overview import heading, overview, tally

if TYPE_CHECKING:
    import networkx as nx

    from explorer.notebook.explorer_widget import ExplorerWidget

_Path = str | os.PathLike[str]
_EXPLANATIONS_SHOWN = 10


def load(
    *inputs: _Path | Iterable[_Path],
    profile: _Path | None = None,
    level: str | int | None = None,
    target: str | None = None,
    cpu: str | None = None,
    llvm: _Path | int | None = None,
    passes: str | None = None,
    flags: str | Sequence[str] = (),
    changes: str | Sequence[str] = (),
    cache: bool = True,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    progress: Progress | None = None,
    source_root: _Path | None = None,
) -> "Build":
    """Opens C or C++ source, LLVM IR or YAML remarks. Source and IR are compiled.

    The keywords are the command line's options; `flags` are those for the compiler, and `changes`
    those of `--with`. `progress` is called with a few words at each stage.
    """
    settings = Settings(
        level=None if level is None else Level.parse(level),
        target=target,
        cpu=cpu,
        llvm=None if llvm is None else str(llvm),
        passes=passes,
        flags=_words(flags),
        profile=None if profile is None else Path(profile),
        changes=parse_changes(changes),
        cache=cache,
        timeout=timeout,
        source_root=None if source_root is None else Path(source_root),
    )
    groups = [[given] if isinstance(given, str | os.PathLike) else given for given in inputs]
    request = Request(tuple(Path(path) for group in groups for path in group), settings)
    if progress is None:
        with shown_progress(in_logs=False) as default:
            findings = investigate(request, default)
    else:
        findings = investigate(request, progress)
    for notice in findings.notices:
        warnings.warn(str(notice), ExplorerWarning, stacklevel=2)
    return Build(findings)


def variants(request: Request, progress: Progress) -> dict[str, Findings]:
    """The plain build, and one for each of the request's changes."""
    if not request.settings.changes:
        raise InputError(
            "there is nothing to compare",
            next_step="Name changes: --with loader=heuristic --with loader=preinlined",
        )
    columns = {PLAIN: (), **{str(change): (change,) for change in request.settings.changes}}
    return {
        name: investigate(request.changed(changes=changes), progress)
        for name, changes in columns.items()
    }


def imports_of(request: Request, progress: Progress) -> list[str]:
    """The functions that a ThinLTO compile with these settings asks the link to import."""
    before_link = request.changed(flags=(*request.settings.flags, "-flto=thin"), cache=False)
    units = run(before_link, progress, report_only, Memory())
    return sorted({name for t in units if t.unit.report for name in t.unit.report.imports})


def _words(flags: str | Sequence[str]) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(flags) if isinstance(flags, str) else map(str, flags))
    except ValueError as error:
        raise InputError(f"{error} in the flags", next_step="Pass them as a list.") from None


class Explanations(list[Explanation]):
    """A list of explanations, which a notebook shows as one panel for each site."""

    def __init__(self, explanations: Iterable[Explanation], html: Callable[[], str]) -> None:
        super().__init__(explanations)
        self._html = html

    def _repr_html_(self) -> str:
        return self._html()


class Build:
    """The inputs, settings and decisions of one compilation. `load` makes one."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings

    @property
    def decisions(self) -> pl.DataFrame:
        """Every decision, in the compiler's order."""
        return self._findings.decisions.select(DECISION_KEYS)

    @property
    def sites(self) -> pl.DataFrame:
        """One row for each call in the source, ranked."""
        return self._findings.sites.select(SITE_KEYS)

    @property
    def warnings(self) -> list[str]:
        """What could mislead about the inputs, each with its next step."""
        return [str(notice) for notice in self._findings.notices]

    @property
    def profile(self) -> SampleProfile | None:
        """The sample profile that was given, with `profile=` or as an input."""
        weights = self._findings.weights
        return SampleProfile(self._findings.profile_name, weights) if weights else None

    def why(
        self, *, caller: str | None = None, callee: str | None = None, at: str | None = None
    ) -> Explanations:
        """Explains the matching decisions, and the matching calls that were not considered."""
        selection = Selection(caller, callee, at)
        selected = select(self._findings, selection)
        showing = Showing(
            limit=_EXPLANATIONS_SHOWN,
            library=selection.narrows,
            how_to_show_library="they are in the list",
            how_to_show_more="they are in the list",
        )
        return Explanations(
            self._explainer.explanations(selected),
            lambda: to_html(why_answer(self._findings, self._explainer, selected, showing)),
        )

    def call_graph(self) -> "nx.DiGraph[str]":
        """Functions by symbol, with one edge for all the sites from one to another."""
        from explorer.analysis.call_graph import call_graph

        return call_graph(self._findings, self._findings.sites)

    def graph(
        self,
        *,
        focus: str | None = None,
        depth: int | None = None,
        max_nodes: int = DEFAULT_MAX_NODES,
        library: bool = False,
    ) -> Graph:
        """The call graph, trimmed for drawing. `library` keeps the standard library's own calls."""
        return drawn(self._findings, focus, depth, max_nodes, library=library)[0]

    def explore(self) -> "ExplorerWidget":
        """The site list, the explanation and the graph, as a Jupyter widget."""
        from explorer.notebook.explorer_widget import ExplorerWidget

        return ExplorerWidget(self._findings)

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self._findings)

    def __repr__(self) -> str:
        parts = heading(self._findings.units), tally(self._findings.sites)
        return f"<Build {'; '.join(map(plain_text, parts))}>"

    def _repr_html_(self) -> str:
        notices = list(notice_lines(self._findings.notices))
        blocks = overview(self._findings, library=False, how_to_show="`sites` has them")
        return to_html([*notices, *blocks])
