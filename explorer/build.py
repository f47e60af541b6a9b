"""`load`, `diff` and `Build`: the public Python interface."""

import os
import warnings
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.sites.selection import Selection, select
from explorer.analysis.size.footprint import FunctionStack
from explorer.analysis.size.growth import Growth
from explorer.experiments.build_queries import BuildQueries
from explorer.experiments.comparison import side_by_side
from explorer.experiments.loading import load_findings, what_if, with_block_size
from explorer.experiments.measuring import measure
from explorer.experiments.patches.saving import save_patch, stacked_patch
from explorer.experiments.sweep import sweep
from explorer.experiments.tuning.goals import tune_options, tune_until_interrupted
from explorer.model.changes import parse_changes
from explorer.model.errors import ExplorerWarning, InputError, Notice
from explorer.model.graph_kinds import GraphKind
from explorer.model.paths import typed_words
from explorer.model.records import Explanation
from explorer.model.request import Request
from explorer.model.schemas import DECISION_KEYS, SITE_KEYS
from explorer.model.settings import (
    DEFAULT_BLOCK_SIZE,
    DEFAULT_MAX_NODES,
    DEFAULT_TIMEOUT_SECONDS,
    Level,
    Progress,
    Settings,
)
from explorer.render.baseline import save_baseline
from explorer.render.graph import Graph, drawn
from explorer.render.html import to_html
from explorer.render.kernel_results import Kernels
from explorer.render.profile import SampleProfile
from explorer.render.progress import shown_progress
from explorer.render.results import Compared, Diff, Records, Sweep
from explorer.render.tuned import Tuned
from explorer.views.document import Block, plain_text
from explorer.views.notices import notice_lines
from explorer.views.overview import heading, overview, tally
from explorer.views.sites.selection_report import Showing, why_answer
from explorer.views.size import stack as stack_views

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
    units: str | Sequence[str] = (),
    executor: Executor | None = None,
    program: _Path | None = None,
    block_size: int = DEFAULT_BLOCK_SIZE,
    heat: _Path | None = None,
) -> "Build":
    """Opens source, IR, remarks, a profile, a baseline or a whole build. Code is compiled.

    The keywords are the command line's options; `flags` are those for the compiler, and `changes`
    those of `--with`. `progress` is called with a few words at each stage. The units are
    loaded on threads, or else by `executor`.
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
        units=(units,) if isinstance(units, str) else tuple(units),
        program=None if program is None else str(program),
        block_size=block_size,
        heat=None if heat is None else Path(heat),
    )
    groups = [[given] if isinstance(given, str | os.PathLike) else given for given in inputs]
    request = Request(tuple(Path(path) for group in groups for path in group), settings)
    if progress is None:
        with shown_progress(in_logs=False) as default:
            findings = load_findings(request, default, executor)
    else:
        findings = load_findings(request, progress, executor)
    _warn(findings.notices)
    return Build(findings)


def diff(
    before: "Build",
    after: "Build",
    *,
    size: bool = False,
    caller: str | None = None,
    callee: str | None = None,
) -> Diff:
    """What two builds decided differently. With `size`, code and stack are measured at once.

    `caller` and `callee` narrow the calls of both builds. The sizes stay those of the whole.
    """
    if not (isinstance(before, Build) and isinstance(after, Build)):
        raise InputError("diff takes two builds", next_step="Open each with explorer.load.")
    old, new = before._queries, after._queries

    def measure() -> Growth:
        with shown_progress(in_logs=False) as progress:
            return new.growth_since(old, progress)

    with shown_progress(in_logs=False) as progress:
        return Diff(
            new.against(old, progress, size=size, selection=Selection(caller, callee)), measure
        )


def _warn(notices: Iterable[Notice]) -> None:
    for notice in notices:
        warnings.warn(str(notice), ExplorerWarning, stacklevel=3)


def _words(flags: str | Sequence[str]) -> tuple[str, ...]:
    try:
        return tuple(typed_words(flags) if isinstance(flags, str) else map(str, flags))
    except ValueError as error:
        raise InputError(f"{error} in the flags", next_step="Pass them as a list.") from None


class Build:
    """The inputs, settings and decisions of one compilation. `load` makes one.

    The methods that run the compiler take an `executor` for those runs, as `load` does.
    """

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._queries = BuildQueries(findings)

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
        self,
        *,
        caller: str | None = None,
        callee: str | None = None,
        at: str | None = None,
        cost: bool = False,
        fix: bool = False,
        size: bool = False,
        executor: Executor | None = None,
        run: str | Sequence[str] | None = None,
        metric: str | None = None,
    ) -> Records[Explanation]:
        """Explains the matching decisions, and the matching calls that were not considered.

        `cost` adds the breakdown, `fix` the tested fixes, and `size` the code and stack bytes.
        Each runs the compiler again; behind remarks, the first two compile the call's own unit.
        `run` is a workload to measure each fix on, as for `tune`.
        """
        workload = None if run is None and not metric else tune_options("speed", run, metric)
        fix = fix or workload is not None
        selection = Selection(caller, callee, at)
        selected = select(self._findings, selection)
        showing = Showing(
            limit=_EXPLANATIONS_SHOWN,
            library=selection.narrows,
            how_to_show_library="they are in the list",
            how_to_show_more="they are in the list",
        )
        queries = self._queries
        if cost or fix or size:
            # Queries of its own, so that no answer depends on what was asked before.
            queries = BuildQueries(self._findings, executor)
            with shown_progress(in_logs=False) as progress:
                queries.deepen(selected, progress, cost=cost, fix=fix, size=size, workload=workload)
        return Records(
            queries.explainer.explanations(selected),
            lambda: to_html(why_answer(self._findings, queries.explainer, selected, showing)),
        )

    def what_if(self, *changes: str | Iterable[str], executor: Executor | None = None) -> "Build":
        """The same code, compiled with these changes after any that it has. See `--with`."""
        texts = [text for c in changes for text in ([c] if isinstance(c, str) else c)]
        with shown_progress(in_logs=False) as progress:
            findings = what_if(self._findings, parse_changes(texts), progress, executor)
        _warn(notice for notice in findings.notices if notice not in self._findings.notices)
        return Build(findings)

    def compare(self, *changes: str, executor: Executor | None = None) -> Compared:
        """Each change as a column beside this build: targets, processors, policies."""
        with shown_progress(in_logs=False) as progress:
            found = side_by_side(
                self._findings, parse_changes(changes), progress, executor, imports=True
            )
        notices = (notice for build in found.builds.values() for notice in build.notices)
        _warn(dict.fromkeys(n for n in notices if n not in self._findings.notices))
        return Compared(found)

    def stack(
        self, function: str | None = None, *, executor: Executor | None = None
    ) -> Records[FunctionStack]:
        """The code, frame and deepest stack path of each function, or of those with this name."""
        with shown_progress(in_logs=False) as progress:
            footprint = measure(self._findings, progress, executor, shares=True)
        rows = stack_views.named(footprint, function)

        def blocks() -> Iterable[Block]:
            if function is None:
                return stack_views.stack_blocks(self._findings, footprint, stack_views.ROWS_SHOWN)
            each = (stack_views.function_blocks(row, stack_views.ROWS_SHOWN) for row in rows)
            return [block for own in each for block in (*own, ())]

        return Records(rows, lambda: to_html(blocks()))

    def kernels(
        self,
        kernel: str | None = None,
        *,
        block_size: int | None = None,
        against: "Build | None" = None,
        executor: Executor | None = None,
    ) -> Kernels:
        """Each GPU kernel's registers, spills, stack, shared memory and occupancy.

        With a name, only those kernels, each compiled again with every inlined callee kept out.
        `against` is a build to show as "before".
        """
        if not isinstance(against, Build | None):
            raise InputError("`against` takes a build", next_step="Open it with explorer.load.")
        size = self._findings.request.settings.block_size if block_size is None else block_size
        with shown_progress(in_logs=False) as progress:
            own = with_block_size(self._findings, size, progress, executor)
            other = None if against is None else against._findings
            before = other and with_block_size(other, size, progress, executor)
            found = Kernels(own, progress, executor, name=kernel, before=before)
        _warn(found.notices)
        return found

    def sweep(
        self, thresholds: Iterable[int] | None = None, *, executor: Executor | None = None
    ) -> Sweep:
        """Inlined calls and code bytes at each threshold."""
        title = plain_text(heading(self._findings.units))
        with shown_progress(in_logs=False) as progress:
            found = sweep(
                self._findings, None if thresholds is None else list(thresholds), progress, executor
            )
            points = Sweep(found, title, self._findings.request.files)
        _warn(dict.fromkeys(notice for point in points for notice in point.warnings))
        return points

    def tune(
        self,
        goal: str,
        *,
        run: str | Sequence[str] | None = None,
        metric: str | None = None,
        budget: int | None = None,
        max_edits: int | None = None,
        portable: bool = False,
        executor: Executor | None = None,
    ) -> Tuned:
        """Searches for the patch that gains most in size, occupancy, or speed on workload `run`.

        In `run`, `{}` stands for the built program. An interrupt returns the best so far.
        """
        options = tune_options(goal, run, metric, budget, max_edits, portable)
        with shown_progress(in_logs=False) as progress:
            found = tune_until_interrupted(self._findings, options, progress, executor)
        return Tuned.of(found, self._findings)

    def save(self, path: _Path) -> Path:
        """Writes a Parquet baseline, which `load` opens again."""
        save_baseline(self._findings, Path(path))
        return Path(path)

    def save_patch(self, path: _Path) -> Path:
        """Writes the patches of this what-if as one: `build.what_if(fix.to_try).save_patch(p)`."""
        save_patch(Path(path), stacked_patch(self._findings), self._findings)
        return Path(path)

    def call_graph(self) -> "nx.DiGraph[str]":
        """Functions by symbol, with one edge for all the sites from one to another. Where units
        define different functions under one symbol, each has its file too: `keep @ b.c`."""
        from explorer.analysis.graphs.call_graph import call_graph

        apart = self._findings.told_apart
        return call_graph(apart, apart.sites)

    def graph(
        self,
        *,
        kind: str | None = None,
        focus: str | None = None,
        depth: int | None = None,
        max_nodes: int = DEFAULT_MAX_NODES,
        library: bool = False,
        against: "Build | None" = None,
    ) -> Graph:
        """A graph, trimmed for drawing: calls, remaining, inline-tree or contexts; or the diff
        that leads from `against` to this build. `library` keeps the standard library's own calls.
        """
        chosen = GraphKind.parse(kind or ("calls" if against is None else "diff"))
        if against is not None and not (isinstance(against, Build) and chosen is GraphKind.DIFF):
            raise InputError(
                "`against` takes a build, and is only for a diff",
                next_step="Write after.graph(against=before).",
            )
        before = against._findings if against else None
        return drawn(
            self._findings, focus, depth, max_nodes, library=library, kind=chosen, before=before
        )[0]

    def explore(
        self, view: str | None = None, *, against: "Build | None" = None
    ) -> "ExplorerWidget":
        """Every view as one Jupyter widget, or one alone: graph, sites, source, contexts,
        thresholds, size, kernels, diff, compare, tune, preinliner, explanation or what-if. A diff
        leads from `against` to this build. It returns at once, and indexes in the background.
        """
        from explorer.notebook.explorer_widget import ExplorerWidget

        if not isinstance(against, Build | None):
            raise InputError("`against` takes a build", next_step="Open it with explorer.load.")
        return ExplorerWidget(self._findings, view, against._findings if against else None)

    def __repr__(self) -> str:
        parts = heading(self._findings.units), tally(self._findings.sites)
        return f"<Build {'; '.join(map(plain_text, parts))}>"

    def _repr_html_(self) -> str:
        notices = list(notice_lines(self._findings.notices))
        blocks = overview(self._findings, library=False, how_to_show="`sites` has them")
        return to_html([*notices, *blocks])
