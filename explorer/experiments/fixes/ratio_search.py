"""Finds the lowest threshold at which MLIR inlines a call.

A higher threshold can inline less, since callees grow too, so halving a range can miss the answer.
But a run stays the same until the threshold reaches a ratio that it refused: the search starts at
1, and steps from each such ratio to the next.
"""

from collections.abc import Collection
from functools import lru_cache, partial
from typing import Any

import polars as pl

from explorer.analysis.findings import Findings
from explorer.experiments.fixes.verification import FixSearch, Verifier
from explorer.inliners.mlir.reasons import AT_ANY_THRESHOLD, Cause
from explorer.model.changes import SetThreshold
from explorer.model.observed.mlir_inliner import ALWAYS, NEVER
from explorer.model.records import Fix, Goal, Verdict

_MOST_STEPS = 40
_HIGHEST = 999_999


def search_ratio(verifier: Verifier) -> FixSearch:
    """The fix by a threshold. For a call that is inlined, it is just below the lowest that does."""
    story, goal = verifier.start.story, verifier.goal
    why = story.cause_of(story.deciding)
    if story.site.reason in AT_ANY_THRESHOLD:
        return FixSearch(note=" ".join((f"No threshold inlines it: {why}", *story.deciding.advice)))
    search = _Search(verifier, story.deciding.unit)
    lowest, is_sure = search.lowest()
    if lowest is None:
        opening = "No threshold inlines it" if is_sure else "No threshold that was tried inlines it"
        is_ratio = story.site.reason in (Cause.TOO_LARGE, Cause.NEVER, Cause.UNEXPLAINED)
        note = " ".join((f"{opening}.", *(() if is_ratio else story.deciding.advice)))
        return FixSearch(failed=(search.fix(ALWAYS, goal, ""),), note=note)
    finding = None
    if lowest == ALWAYS:
        limit, advice = ALWAYS, "Leave `inlining-threshold` out."
        if goal is Goal.KEEP_OUT:
            limit, advice = _HIGHEST, f"Run with `inlining-threshold={_HIGHEST}`."
    else:
        limit = lowest if goal is Goal.INLINE else lowest - 1
        finding = (
            f"{lowest} is the lowest threshold that inlines it"
            if is_sure
            else f"{lowest} inlines it and {lowest - 1} does not; not all below were tried"
        ) + "."
        advice = f"Run with `inlining-threshold={limit}`: {finding}"
    fix = search.fix(limit, goal, advice)
    if fix.verified:
        return FixSearch(verified=(fix,))
    return FixSearch(failed=(fix,), note=finding)


class _Search:
    def __init__(self, verifier: Verifier, unit: str) -> None:
        self._verifier, self.unit = verifier, unit
        self.findings, self.site_id = verifier.findings, verifier.site_id
        self._at = lru_cache(maxsize=4)(partial(self._compiled, verifier.own_units))

    def lowest(self) -> tuple[int | None, bool]:
        """The lowest threshold that inlines the call, and whether all below it are ruled out."""
        limit, failed = NEVER + 1, NEVER
        for _ in range(_MOST_STEPS):
            if self._inlines(limit):
                return limit, True
            refusals = self._bearing(self._at(limit)).filter(~pl.col("inlined"))
            ratios = refusals["ratio"].drop_nulls().to_list()
            if Cause.UNEXPLAINED.value in refusals["reason"]:
                return self._by_halving(limit), False
            if not ratios:
                return None, True
            limit, failed = min(ratios), min(ratios) - 1
            if limit > _HIGHEST:
                return (ALWAYS if self._inlines(ALWAYS) else None), False
        return self._by_halving(failed), False

    def _by_halving(self, failed: int) -> int | None:
        while not self._inlines(passed := min(4 * failed, _HIGHEST)):
            if passed == _HIGHEST:
                return ALWAYS if self._inlines(ALWAYS) else None
            failed = passed
        while passed - failed > 1:
            middle = (failed + passed) // 2
            failed, passed = (failed, middle) if self._inlines(middle) else (middle, passed)
        return passed

    def fix(self, limit: int, goal: Goal, advice: str) -> Fix:
        changed = self._compiled(self._verifier.peers, limit)
        verdict, outcome = None, "the call is gone"
        if site := self._site(changed):
            verdict = site["verdict"]
            figures = site["reason"] if site["cost"] is None else f"{site['cost']}/{limit}"
            outcome = f"{verdict.replace('-', ' ')}, {figures}"
        wanted = [Verdict.INLINED] if goal is Goal.INLINE else [Verdict.NOT_INLINED, Verdict.PARTLY]
        flips = self._verifier.other_flips(changed)
        change = f"{SetThreshold.KEY}={limit}"
        return Fix((change,), advice, verdict in wanted, flips, None, None, goal, False, outcome)

    def _compiled(self, units: Collection[str] | None, limit: int) -> Findings:
        return self._verifier.compiled([f"{SetThreshold.KEY}={limit}"], units)

    def _site(self, changed: Findings) -> dict[str, Any] | None:
        """The site in another build. Of those that an indirect call became, the least inlined."""
        own = self.findings.sites.row(by_predicate=pl.col("id") == self.site_id, named=True)
        same = {"unit": self.unit, "call": own["call"]}
        sites = changed.sites.filter(**({"id": self.site_id} if own["callee"] else same))
        return next(sites.sort(pl.col("verdict") == Verdict.INLINED).iter_rows(named=True), None)

    def _inlines(self, limit: int) -> bool:
        site = self._site(self._at(limit))
        return site is not None and site["verdict"] == Verdict.INLINED

    def _bearing(self, changed: Findings) -> pl.DataFrame:
        """The decisions that can change the site's: those of its function, of each function that
        may get a copy of it, and of all that these call."""
        decisions = changed.decisions.filter(unit=self.unit)
        edges = set(decisions.select("caller", "callee").iter_rows())
        (function,) = self.findings.sites.filter(id=self.site_id)["function"]
        holders = _reached({function}, {(callee, caller) for caller, callee in edges})
        own = self.findings.functions.filter(unit=self.unit, symbol=function)
        # While a public function keeps its own copy, what happens to the others cannot help.
        is_held = "external" in own["linkage"] and not (
            decisions.filter("stands", site=self.site_id, caller=function).is_empty()
        )
        bearing = _reached({function} if is_held else holders, edges)
        return decisions.filter(pl.col("caller").is_in(list(bearing)))


def _reached(start: set[str], edges: set[tuple[str, str]]) -> set[str]:
    while more := {end for origin, end in edges if origin in start} - start:
        start = start | more
    return start
