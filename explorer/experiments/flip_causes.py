"""Says why each call of a diff flipped. To tell which lines cost more, it compiles both sides."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

import polars as pl

from explorer.analysis.diff.causes import Judged, causes_of
from explorer.analysis.diff.copy_matching import Copy, flipped_copy
from explorer.analysis.diff.cost_changes import Breakdown, cost_changes
from explorer.analysis.diff.difference import Difference, Flip
from explorer.analysis.explain.source_files import read_source
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.engine.backends.interface import TracesCosts
from explorer.experiments.build_queries import BuildQueries
from explorer.model.errors import ExplorerError, InputError, in_brief
from explorer.model.flip_causes import CauseKind, FlipCause
from explorer.model.records import Explanation, Inliner
from explorer.model.settings import Progress
from explorer.toolchain.processes.threads import as_they_finish

_Causes = tuple[FlipCause, ...]

_FIRST_FLIPS = 200
_NEEDS_CODE = "Which lines cost more or less is told only with source or IR on both sides."


def explained(
    difference: Difference, only: Collection[str] | None = None, lines: Progress | None = None
) -> Difference:
    """The diff, with the causes of its flips, or of those with these ids.

    With `lines`, which is told of the progress, each change in cost is broken down.
    """
    flips = [f for f in difference.flips if only is None or f.id in only]
    if not flips:
        return difference
    old = _Side(difference.before, [flip.before.id for flip in flips])
    new = _Side(difference.after, [flip.id for flip in flips])
    rows = {flip.id: _telling_pair(flip, old, new) for flip in flips}
    causes, openings = {}, {}
    for flip in flips:
        was, now = (
            old.judged(flip.before.id, rows[flip.id][0]),
            new.judged(flip.id, rows[flip.id][1]),
        )
        causes[flip.id] = causes_of(was, now)
        openings[flip.id] = _which_copy(flip, was.decision, now.decision)
    if lines is not None:
        causes |= _broken_down(causes, rows, old, new, lines)

    def told(flip: Flip) -> Flip:
        if flip.id not in causes:
            return flip
        why = "; ".join(cause.text for cause in causes[flip.id])
        return replace(flip, why=f"{openings[flip.id]}{why}.", causes=causes[flip.id])

    return replace(
        difference,
        flipped=tuple(map(told, difference.flipped)),
        shifted=tuple(map(told, difference.shifted)),
    )


def with_first_causes(difference: Difference) -> Difference:
    """The diff, with the causes that need no compiler for its first flips. A what-if has none,
    since its change is the cause."""
    first = [] if difference.is_what_if else difference.regressions_first[:_FIRST_FLIPS]
    return explained(difference, {flip.id for flip in first})


class _Side:
    """One build of the diff, and its decisions on the sites that flipped."""

    def __init__(self, findings: Findings, ids: Sequence[str]) -> None:
        self._findings, self._queries = findings, BuildQueries(findings)
        self._sites = findings.sites.filter(pl.col("id").is_in(ids)).rows_by_key(
            "id", named=True, unique=True
        )
        own = findings.decisions.filter(pl.col("site").is_in(ids))
        self._copies = own.filter("binding").select("site", *Copy._fields).rows_by_key("site")
        self._failures: dict[str, str] = {}
        self._sources: dict[tuple[str, str], Sequence[str]] = {}

    def copies(self, site: str) -> list[Copy]:
        return [Copy(*row) for row in self._copies.get(site, ())]

    def deciding(self, site: str) -> int | None:
        row: int | None = self._sites[site]["deciding"]
        return row

    def judged(self, site: str, row: int | None) -> Judged:
        explainer, facts = self._queries.explainer, self._queries.explainer.facts
        if row is None:
            decision, call = explainer.story(site).deciding, self._sites[site]["call"]
        else:
            decision, call = explainer.of_decision(row), self._findings.decisions.item(row, "call")
        callee, caller = (
            facts.function(decision.unit, f) for f in (decision.callee, decision.caller)
        )
        return Judged(decision, callee, caller, facts.call(decision.unit, call))

    def traces(self, row: int) -> bool:
        return self._findings.can(TracesCosts, self._findings.decisions.item(row, "unit"))

    def trace(self, rows: Sequence[int], progress: Progress) -> None:
        """Breaks these costs down. A unit that fails, or has changed since, gets a note."""
        asked = self._findings.decisions.filter(pl.col("row").is_in(rows))
        for (unit,), own in asked.group_by("unit", maintain_order=True):
            try:
                self._queries.costs(own, progress)
            except ExplorerError as error:
                self._failures[str(unit)] = f"No breakdown of {unit}: {in_brief(error)}."

    def breakdown(self, row: int) -> Breakdown | str:
        """The parts of a cost that was traced, or why there are none."""
        decision = self._queries.explainer.of_decision(row)
        if decision.cost_parts is None:
            return self._failures.get(decision.unit) or decision.cost_note or _NEEDS_CODE
        callee = self._queries.explainer.facts.function(decision.unit, decision.callee)
        file, line = (callee.file, callee.line) if callee else (None, None)
        return Breakdown(decision.cost_parts, file, line or 1, self._source(decision.unit, file))

    def _source(self, unit: str, file: str | None) -> Sequence[str]:
        if file and (unit, file) not in self._sources:
            try:
                found = read_source(self._findings, unit, file)
                self._sources[unit, file] = () if found.is_newer else found.lines
            except InputError:
                self._sources[unit, file] = ()
        return self._sources[unit, file] if file else ()

    def is_mlir(self, row: int) -> bool:
        return bool(self._findings.decisions.item(row, "inliner") == Inliner.MLIR)


def _telling_pair(flip: Flip, old: _Side, new: _Side) -> tuple[int | None, int | None]:
    """The rows of the two decisions to compare, or None for a site that has none."""
    were, are = old.copies(flip.before.id), new.copies(flip.id)
    if flip.regression and (pair := flipped_copy(were, are)):
        return pair[0].row, pair[1].row
    if not flip.regression and (pair := flipped_copy(are, were)):
        return pair[1].row, pair[0].row
    return old.deciding(flip.before.id), new.deciding(flip.id)


def _which_copy(flip: Flip, was: Explanation, now: Explanation) -> str:
    """The start of the sentence, if the site's own figures are those of another copy."""
    if (was.cost, now.cost) == (flip.before.cost, flip.cost):
        return ""
    is_copy = now.caller != flip.function
    return f"for its copy in {short(now.caller)}, " if is_copy else "in its own function, "


def _broken_down(
    causes: Mapping[str, _Causes],
    rows: Mapping[str, tuple[int | None, int | None]],
    old: _Side,
    new: _Side,
    progress: Progress,
) -> dict[str, _Causes]:
    """The causes of the sites whose cost changed, with the lines. Both sides compile at once."""
    costly = {
        site: (was, now)
        for site, (was, now) in rows.items()
        if was is not None and now is not None
        if any(cause.kind is CauseKind.COST for cause in causes[site])
    }
    traced = [(was, now) for was, now in costly.values() if old.traces(was) and new.traces(now)]
    tasks = [
        partial(side.trace, [pair[at] for pair in traced], progress)
        for at, side in enumerate((old, new))
    ]
    list(as_they_finish(tasks))
    return {
        site: tuple(_with_lines(cause, old, was, new, now) for cause in causes[site])
        for site, (was, now) in costly.items()
    }


def _with_lines(cause: FlipCause, old: _Side, was: int, new: _Side, now: int) -> FlipCause:
    if cause.kind is not CauseKind.COST or new.is_mlir(now):
        return cause
    before, after = old.breakdown(was), new.breakdown(now)
    if isinstance(before, str):
        return replace(cause, note=before)
    if isinstance(after, str):
        return replace(cause, note=after)
    return replace(cause, lines=cost_changes(before, after))
