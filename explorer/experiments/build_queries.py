"""`BuildQueries`: computes a build's costs, fixes and sizes on demand, and keeps them.

The methods that take a `progress` block while tools run, and remember their results. The others
never compile, and show whatever is known by then.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Any

import polars as pl

from explorer.analysis.diff.difference import Difference, diff
from explorer.analysis.explain.explanations import Explainer, SiteStory
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.analysis.sites.selection import Selected, Selection
from explorer.analysis.size.footprint import Footprint
from explorer.analysis.size.growth import Growth, growth
from explorer.engine.backends.interface import FindsCode, Measures, Reruns, ShowsIr, TracesCosts
from explorer.engine.job import Job
from explorer.engine.trials import open_job
from explorer.experiments import sweep as sweeping
from explorer.experiments.closer_look import look_closer
from explorer.experiments.fixes.search import search_fixes
from explorer.experiments.fixes.verification import FixSearch, Verifier, units_of_site
from explorer.experiments.loading import what_if
from explorer.experiments.measuring import measure
from explorer.experiments.recompile import Repeat, Repeater
from explorer.inliners.cost_model.breakdown import adds_up, cost_parts
from explorer.inliners.cost_model.cutoff import STOPPED_AT_ONCE
from explorer.ir.records import Listing
from explorer.model.changes import Change
from explorer.model.errors import InputError
from explorer.model.observed.emitted_code import origin_by_place
from explorer.model.records import CostPart, Explanation, Goal, Inliner, Origin, Stage, Verdict
from explorer.model.request import Request
from explorer.model.settings import Progress, silently
from explorer.model.tuning import TuneOptions
from explorer.toolchain.processes.threads import as_they_finish

_OF_FULL_COUNT = (
    *("remark", "reason", "cost", "threshold", "cost_exact", "advice"),
    *("threshold_steps", "threshold_alternatives", "missing_features"),
)
_NO_MATCH = "No breakdown: LLVM's cost printer could not repeat this count exactly."
_WITHOUT_BREAKDOWN: dict[str, str] = {
    Inliner.MLIR: "MLIR has no costs, and counts each op as 1",
    Inliner.NVCC: "nvcc does not tell how it counts",
}


class BuildQueries:
    def __init__(self, findings: Findings, executor: Executor | None = None) -> None:
        self.findings, self._executor = findings, executor
        self.explainer = Explainer(findings, self._with_results)
        self._costs: dict[int, tuple[CostPart, ...] | str] = {}
        self._fixes: dict[tuple[str, Goal], FixSearch] = {}
        self._footprint: Footprint | None = None
        self._repeater = Repeater(findings)
        self._of_units: dict[Request, BuildQueries] = {}
        self._repeats: dict[int, Repeat] = {}
        self._fixed_in: dict[str, Repeat] = {}

    @property
    def can_rerun(self) -> bool:
        return self.findings.can(Reruns)

    @property
    def may_go_deeper(self) -> bool:
        """Whether breakdowns and fixes are worth asking for. Behind remarks there may be code."""
        return self._any(Reruns) or self._any(FindsCode)

    @property
    def can_measure(self) -> bool:
        return self.can_rerun and self._any(Measures)

    def story(self, site_id: str) -> SiteStory:
        return self.explainer.story(site_id)

    def cost(self, site_id: str, progress: Progress) -> None:
        """Breaks down the cost of the decision that settles the site's verdict."""
        rows = self.findings.sites.filter(id=site_id)["deciding"]
        self.costs(self.findings.decisions.filter(pl.col("row").is_in(rows.implode())), progress)

    def costs(self, decisions: pl.DataFrame, progress: Progress) -> None:
        is_remark = (pl.col("inliner") == Inliner.COST_MODEL.value) & (
            pl.col("origin") == Origin.COMPILER.value
        )
        numbered = self.findings.decisions.filter(is_remark).with_columns(
            number=pl.int_range(pl.len()).over("unit")
        )
        rows = decisions.filter(~pl.col("row").is_in(list(self._costs)))["row"]
        is_counted = pl.col("cost").is_not_null() | pl.col("reason").eq_missing(STOPPED_AT_ONCE)
        wanted = numbered.filter(pl.col("row").is_in(rows.implode()), is_counted)
        for (unit,), own in wanted.group_by("unit", maintain_order=True):
            if isinstance(backend := self.findings.backend(str(unit)), TracesCosts):
                self._costs |= self._traced(backend, str(unit), own, progress)
            else:
                self._costs_of_repeats(own["row"], progress)
        for row, cost, inliner in decisions.select("row", "cost", "inliner").iter_rows():
            why = "no cost was counted" if cost is None else "the profile loader counted this cost"
            why = _WITHOUT_BREAKDOWN.get(inliner, why)
            self._costs.setdefault(row, f"No breakdown: {why}.")

    def fixes(
        self, site_id: str, progress: Progress, goal: Goal | None = None
    ) -> Iterator[FixSearch]:
        """Searches for fixes, and yields each time that more is known: for an inlined call, those
        that keep it out."""
        site = self.findings.sites.row(by_predicate=pl.col("id") == site_id, named=True)
        goal = goal or _goal(site["verdict"], inlined=True)
        if (known := self._fixes.get((site_id, goal))) and known.done:
            yield known
            return
        look_closer(self.explainer, site_id, self._repeater, progress)
        units = units_of_site(self.findings, site_id)
        if all(self.findings.can(Reruns, unit) for unit in units):
            self._require_unchanged(site["unit"])
            found = search_fixes(
                Verifier(self.findings, site_id, goal, progress, self._executor, self.explainer)
            )
        else:
            found = self._fixes_of_repeat(site, goal, progress)
        for search in found:
            self._fixes[site_id, goal] = search
            yield search

    def deepen(
        self,
        selected: Selected,
        progress: Progress,
        *,
        cost: bool,
        fix: bool,
        size: bool,
        workload: TuneOptions | None = None,
    ) -> None:
        if size and self.can_measure and not selected.explained.is_empty():
            self.footprint(progress)
        if cost:
            self.costs(selected.decisions, progress)
        if fix:
            self._fix_all(selected, progress)
        if workload:
            self.race_fixes(set(selected.explained["id"]), workload, progress)

    def race_fixes(self, sites: Container[str], workload: TuneOptions, progress: Progress) -> None:
        """Runs the workload with each fix that has been found for these sites."""
        from explorer.experiments.tuning.fix_speeds import with_speedups

        found = {key: own for key, own in self._fixes.items() if key[0] in sites and own.verified}
        self._fixes |= with_speedups(found, self.findings, workload, progress, self._executor)

    def _fix_all(self, selected: Selected, progress: Progress) -> None:
        by_site = selected.decisions.select("site", "inlined").rows_by_key("site")
        for site_id, verdict in selected.explained.select("id", "verdict").iter_rows():
            own = by_site.get(site_id, [(False,)])
            for goal in dict.fromkeys(_goal(verdict, inlined=row[0]) for row in own):
                for _ in self.fixes(site_id, progress, goal):
                    pass

    def footprint(self, progress: Progress) -> Footprint:
        if self._footprint is None:
            self._footprint = measure(self.findings, progress, self._executor, shares=True)
        return self._footprint

    def with_changes(self, changes: Sequence[Change], progress: Progress) -> "BuildQueries":
        return BuildQueries(
            what_if(self.findings, changes, progress, self._executor), self._executor
        )

    def against(
        self,
        before: "BuildQueries",
        progress: Progress,
        *,
        size: bool,
        selection: Selection | None = None,
    ) -> Difference:
        """The diff from `before` to this build. With `size`, both are measured."""
        difference = diff(before.findings, self.findings, selection)
        return (
            replace(difference, growth=self.growth_since(before, progress)) if size else difference
        )

    def growth_since(self, before: "BuildQueries", progress: Progress) -> Growth:
        old_ops, new_ops = before.findings.ops_left, self.findings.ops_left
        if old_ops is not None and new_ops is not None:
            return Growth(None, None, (), (), (old_ops, new_ops))
        # A unit that stops compiling under a change is left out, which saves no bytes.
        is_what_if = before.findings.memory is self.findings.memory
        is_what_if &= self.findings.results.program is None
        both = before.findings.units.keys() & self.findings.units.keys() if is_what_if else None
        tasks = [
            partial(measure, queries.findings, progress, self._executor, within=both)
            for queries in (before, self)
        ]
        list(as_they_finish(tasks))
        old, new = (task() for task in tasks)
        return growth(old, new)

    def sweep(
        self, thresholds: Sequence[int] | None, progress: Progress
    ) -> Iterator[sweeping.SweepPoint]:
        return sweeping.sweep(self.findings, thresholds, progress, self._executor)

    def ir(self, site_id: str, *, optimised: bool, progress: Progress) -> Listing:
        """The IR of the function that holds the call, before or after optimisation."""
        site = self.findings.sites.row(by_predicate=pl.col("id") == site_id, named=True)
        own = self.findings.decisions.filter(site=site_id, stage=Stage.COMPILE.value)["unit"]
        is_linked = self.findings.units[site["unit"]].stage is Stage.LINK
        unit = own[0] if is_linked and len(own) and not optimised else site["unit"]
        if not isinstance(backend := self.findings.backend(unit), ShowsIr):
            raise backend.cannot("showing IR", self.findings.units[unit])
        with self._job(unit, progress) as job:
            listing = backend.function_ir(
                job, site["function"], site["callee"], optimised=optimised
            )
        if listing is None:
            raise InputError(
                f"no body of {short(site['function'])} is left: it was inlined or removed",
                next_step="Look at one of its callers, or at the IR before optimisation.",
            )
        return listing

    def _any(self, ability: type) -> bool:
        return any(self.findings.can(ability, unit) for unit in self.findings.units)

    def _job(self, unit: str, progress: Progress) -> AbstractContextManager[Job]:
        return open_job(self.findings.results.units[unit].request, self.findings.memory, progress)

    def _require_unchanged(self, unit: str) -> None:
        """Raises if the unit's files have changed, or it would seem that no remedy works."""
        if isinstance(backend := self.findings.backend(unit), Reruns):
            with self._job(unit, silently) as job:
                backend.require_unchanged(job)

    def _traced(
        self, backend: TracesCosts, unit: str, decisions: pl.DataFrame, progress: Progress
    ) -> dict[int, tuple[CostPart, ...] | str]:
        callers = dict(decisions.select("number", "caller").iter_rows())
        with self._job(unit, progress) as job:
            traces = backend.cost_traces(job, callers)
        return {
            row: trace
            if isinstance(trace := traces.get(number, _NO_MATCH), str)
            else (cost_parts(cost, trace, short) if adds_up(cost, trace) else _NO_MATCH)
            for row, number, cost in decisions.select("row", "number", "cost").iter_rows()
        }

    def _repeat(self, row: int, progress: Progress) -> Repeat | str:
        found = self._repeats.get(row) or self._repeater.repeat(row, progress)
        if isinstance(found, Repeat):
            if found.findings.request not in self._of_units:
                self._of_units[found.findings.request] = BuildQueries(
                    found.findings, self._executor
                )
            self._repeats[row] = found
        return found

    def _costs_of_repeats(self, rows: Iterable[int], progress: Progress) -> None:
        by_unit: dict[Request, dict[int, int]] = defaultdict(dict)
        for row in rows:
            if isinstance(found := self._repeat(row, progress), str):
                self._costs[row] = f"No breakdown: {found}"
            else:
                by_unit[found.findings.request][row] = found.row
        for request, pairs in by_unit.items():
            queries = self._of_units[request]
            queries.costs(queries.findings.decisions[list(set(pairs.values()))], progress)
            self._costs |= {row: queries._costs[new] for row, new in pairs.items()}  # noqa: SLF001

    def _fixes_of_repeat(
        self, site: dict[str, Any], goal: Goal, progress: Progress
    ) -> Iterator[FixSearch]:
        found: Repeat | str = "LLVM did not judge this call."
        if site["deciding"] is not None:
            found = self._repeat(self._repeater.row_to_fix(site["deciding"]), progress)
        if isinstance(found, str):
            return iter([FixSearch(note=f"No fix was tested: {found}")])
        self._fixed_in[site["id"]] = found
        return self._of_units[found.findings.request].fixes(found.site, progress, goal)

    def _with_results(
        self, explanation: Explanation, site: dict[str, Any], row: dict[str, Any] | None
    ) -> Explanation:
        if row and (repeat := self._repeats.get(row["row"])):
            new = self._of_units[repeat.findings.request].explainer.of_decision(repeat.row)
            counted = {key: getattr(new, key) for key in _OF_FULL_COUNT}
            explanation = replace(explanation, **counted, summary=new.summary + repeat.caveat)
            explanation = _compiled(explanation, repeat)
        cost = self._costs.get(row["row"]) if row else None
        if isinstance(cost, str):
            explanation = replace(explanation, cost_note=cost)
        elif cost is not None:
            explanation = replace(explanation, cost_parts=cost)
        goal = _goal(site["verdict"], inlined=explanation.inlined)
        if found := self._fixes.get((site["id"], goal)):
            explanation = replace(
                explanation, fixes=found.verified, failed_fixes=found.failed, fix_note=found.note
            )
            if not explanation.compiled_from and (repeat := self._fixed_in.get(site["id"])):
                explanation = _compiled(explanation, repeat)
        if self._footprint and self.findings.can(Measures, explanation.unit):
            calls = [(explanation.unit, (row or site)["call"])]
            if self.findings.results.program:  # A link's code goes by the calls of its compiles.
                own = self.findings.decisions.filter(site=site["id"], stage=Stage.COMPILE.value)
                calls = own.select("unit", "call").unique().rows()
                place = (site["line"] or 0, site["column"] or 0)
                calls.append(origin_by_place(site["function"], site["callee"], *place))
            size = self._footprint.site_size(
                explanation.unit, calls, explanation.caller, explanation.callee
            )
            explanation = replace(explanation, footprint=size)
        return explanation


def first_of(selected: Selected, limit: int | None) -> Selected:
    """The selection, cut down to what its first `limit` explanations are about."""
    if limit is None:
        return selected
    ranks = selected.explained.select(site="id").with_row_index("rank")
    rows = ranks.join(selected.decisions, on="site", how="left").sort("rank", "row").head(limit)
    sites = selected.explained.head(rows["site"].n_unique())
    return Selected(rows.drop_nulls("row"), sites, sites)


def _compiled(explanation: Explanation, repeat: Repeat) -> Explanation:
    return replace(explanation, compiled_from=repeat.unit, compile_note=repeat.note)


def _goal(verdict: str, *, inlined: bool) -> Goal:
    """What a fix should do to a decision that did or did not inline, given its site's verdict."""
    return Goal.KEEP_OUT if inlined and verdict == Verdict.INLINED else Goal.INLINE
