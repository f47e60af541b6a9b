"""The edits worth a run of the workload: the hottest refusals, and cold inlines in hot code."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import polars as pl

from explorer.experiments.tuning.candidates import Candidate, Kind, candidates
from explorer.experiments.tuning.tuner import Tuner

_REFUSALS, _COLD_INLINES = 10, 4
_HOT_FUNCTION = 0.02
"""The share of the run from which a function is worth keeping lean."""
_COLD_SHARE = 0.01
"""An inlined call is cold with less than this share of its function's heat."""
_LEAST_COST = 50
"""A cheaper callee is hardly larger than the call that would stand for it."""
_SAME = 0.9
_LEAST_SAVING = 0.001
"""Of a call's heat. Samples show a saving only at the callee's entry, which few may miss."""


class _Heat(NamedTuple):
    saving: float
    own: float
    of_function: float


def promising(tuner: Tuner, sites: pl.DataFrame) -> list[Candidate]:
    """The best first. Without heat in `sites`, refusals go by the estimate or the profile."""
    guess = pl.coalesce(pl.col("hotness").cast(pl.Float64), "estimate")
    saving = pl.max_horizontal("saving", _LEAST_SAVING * pl.col("heat"))
    figures = sites.select("id", pl.coalesce(saving, guess), "heat", "function_heat")
    heat = {row[0]: _Heat(*row[1:]) for row in figures.fill_null(0).iter_rows()}
    found = candidates(tuner.findings)
    refusals = _first(tuner, _refusals(found, heat), _REFUSALS)
    return [*refusals, *_first(tuner, _cold_inlines(found, heat), _COLD_INLINES)]


def _refusals(found: Iterable[Candidate], heat: Mapping[str, _Heat]) -> list[Candidate]:
    """An edit of the function ranks lower where one of a single call has nearly all its worth."""
    savings = {
        own: sum(heat[site].saving for site in own.sites if site in heat)
        for own in found
        if own.kind is Kind.INLINE
    }
    of_calls: dict[str, float] = {}
    for own, saving in savings.items():
        if own.caller:
            of_calls[own.callee] = max(saving, of_calls.get(own.callee, 0))

    def worth(own: Candidate) -> float:
        is_twin = not own.caller and of_calls.get(own.callee, 0) >= _SAME * savings[own]
        return savings[own] / 4 if is_twin else savings[own]

    return sorted((own for own in savings if savings[own] > 0), key=worth, reverse=True)


def _cold_inlines(found: Iterable[Candidate], heat: Mapping[str, _Heat]) -> list[Candidate]:
    worth = {}
    for own in found:
        sites = [heat[site] for site in own.sites if site in heat]
        if own.kind is not Kind.KEEP_OUT or not sites or not own.costs:
            continue
        around, cost = max(site.of_function for site in sites), max(own.sizes)
        is_cold = sum(site.own for site in sites) < _COLD_SHARE * around
        if is_cold and around >= _HOT_FUNCTION and cost >= _LEAST_COST:
            worth[own] = around * cost * (1 if own.caller else 2)
    return sorted(worth, key=worth.__getitem__, reverse=True)


def _first(tuner: Tuner, ranked: list[Candidate], count: int) -> list[Candidate]:
    """The first so many that the source can have."""
    found: list[Candidate] = []
    while ranked and (missing := count - len(found)):
        found += tuner.written(ranked[:missing])
        ranked = ranked[missing:]
    return found
