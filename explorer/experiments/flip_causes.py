"""Says why each call of a diff flipped. To tell which lines cost more, it compiles both sides."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

import polars as pl

from explorer.analysis.diff.causes import Judged, causes_of
from explorer.analysis.diff.cost_changes import Breakdown, cost_changes
from explorer.analysis.diff.difference import Difference, Flip
from explorer.analysis.diff.site_matching import lasting_name
from explorer.analysis.explain.source_files import read_source
from explorer.analysis.findings import Findings
from explorer.engine.backends.interface import TracesCosts
from explorer.experiments.build_queries import BuildQueries
from explorer.model.errors import ExplorerError, InputError, in_brief
from explorer.model.flip_causes import CauseKind, FlipCause
from explorer.model.records import Inliner
from explorer.model.settings import Progress
from explorer.toolchain.processes.threads import as_they_finish

_NEEDS_CODE = "Which lines cost more or less is told only with source or IR on both sides."


class _Copy(NamedTuple):
    """One decision on a site."""

    row: int
    caller: str
    inlined: bool
    stands: bool
    binding: bool
    inliner: str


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
    causes = {
        flip.id: causes_of(
            old.judged(flip.before.id, rows[flip.id][0]), new.judged(flip.id, rows[flip.id][1])
        )
        for flip in flips
    }
    if lines is not None:
        costly = {
            site: (was, now)
            for site, (was, now) in rows.items()
            if was is not None and now is not None
            if any(cause.kind is CauseKind.COST for cause in causes[site])
        }
        traced = [pair for pair in costly.values() if old.traces(pair[0]) and new.traces(pair[1])]
        list(
            as_they_finish(
                [
                    partial(s.trace, [p[at] for p in traced], lines)
                    for at, s in enumerate((old, new))
                ]
            )
        )
        for site, (was, now) in costly.items():
            causes[site] = tuple(_with_lines(c, old, was, new, now) for c in causes[site])

    def told(flip: Flip) -> Flip:
        if flip.id not in causes:
            return flip
        why = "; ".join(cause.text for cause in causes[flip.id])
        return replace(flip, why=f"{why}.", causes=causes[flip.id])

    return replace(
        difference,
        flipped=tuple(map(told, difference.flipped)),
        shifted=tuple(map(told, difference.shifted)),
    )


class _Side:
    """One build of the diff, and its decisions on the sites that flipped."""

    def __init__(self, findings: Findings, ids: Sequence[str]) -> None:
        self._findings, self._queries = findings, BuildQueries(findings)
        self._sites = findings.sites.filter(pl.col("id").is_in(ids)).rows_by_key(
            "id", named=True, unique=True
        )
        own = findings.decisions.filter(pl.col("site").is_in(ids)).select("site", *_Copy._fields)
        self._copies = own.rows_by_key("site")
        self._failures: dict[str, str] = {}
        self._sources: dict[tuple[str, str], Sequence[str]] = {}

    def copies(self, site: str) -> list[_Copy]:
        return [copy for row in self._copies.get(site, ()) if (copy := _Copy(*row)).binding]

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
    """The rows of the two decisions to compare: if possible, opposite ones in one caller."""
    were, are = old.copies(flip.before.id), new.copies(flip.id)
    ins, outs = (were, are) if flip.regression else (are, were)
    inlined = [copy for copy in ins if copy.inlined]
    refused = [copy for copy in outs if not copy.inlined]
    # A copy that is inlined on both sides did not flip, though it may have been refused at first.
    undone = {lasting_name(copy.caller) for copy in outs if copy.inlined}
    by_caller = {lasting_name(copy.caller): copy for copy in inlined}
    ranked = sorted(refused, key=lambda c: (lasting_name(c.caller) in undone, not c.stands, -c.row))
    alike = ((by_caller[name], c) for c in ranked if (name := lasting_name(c.caller)) in by_caller)
    pair = next(alike, None) or next(product(inlined[-1:], ranked), None)
    if pair is None:
        return old.deciding(flip.before.id), new.deciding(flip.id)
    return (pair[0].row, pair[1].row) if flip.regression else (pair[1].row, pair[0].row)


def _with_lines(cause: FlipCause, old: _Side, was: int, new: _Side, now: int) -> FlipCause:
    if cause.kind is not CauseKind.COST or new.is_mlir(now):
        return cause
    before, after = old.breakdown(was), new.breakdown(now)
    if isinstance(before, str):
        return replace(cause, note=before)
    if isinstance(after, str):
        return replace(cause, note=after)
    return replace(cause, lines=cost_changes(before, after))
