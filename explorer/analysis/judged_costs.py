"""Finds the settings behind each unit's thresholds, and what those tell of its decisions.

All units are weighed in one table, since a build can have thousands.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

import polars as pl

from explorer.analysis.sites.link_time import stage_of
from explorer.engine.backends.registry import backend_of
from explorer.inliners.cost_model.cutoff import exactness
from explorer.inliners.cost_model.derivation import Derivation, Evidence, Regime, derive
from explorer.inliners.cost_model.regimes import RegimeSearch, least_hot_count
from explorer.model.records import Inliner, Rule
from explorer.model.schemas import UnitTables
from explorer.model.settings import Unit

_COLD_RULES = frozenset({Rule.UNREACHABLE, Rule.COLD_SITE, Rule.COLD_CALLEE})
_MOST_CHUNKS = 32
_SETTINGS = attrgetter(*(field.name for field in fields(Unit)[1:]))


class _Figures(NamedTuple):
    """What some decisions of a unit have in common."""

    inlined: bool
    cost: int | None
    threshold: int | None
    is_hot: bool | None
    by_cost_model: bool
    decisions: int


class _Fits(dict[int, list[Derivation]]):
    """The derivations of thresholds under one unit's regimes, which most units of a build share."""

    def __init__(self, regimes: tuple[Regime, ...]) -> None:
        self.regimes = regimes
        self.is_cold = cache(self._is_cold)

    def __missing__(self, threshold: int) -> list[Derivation]:
        return self.setdefault(threshold, derive(threshold, Evidence(), self.regimes))

    def _is_cold(self, threshold: int, is_hot: bool | None) -> bool:
        if not self[threshold][0].rules & _COLD_RULES:
            return False
        # A threshold of 0 can also mean the opposite: a hot call that is left for the link.
        return not is_hot or bool(
            derive(threshold, Evidence(is_hot=True), self.regimes)[0].rules & _COLD_RULES
        )


def joined(tables: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """The units' tables as one. Each would stay a chunk, and many chunks slow every query."""
    filled = [table for table in tables if table.height] or tables[:1]
    return pl.concat(filled, rechunk=len(filled) > _MOST_CHUNKS)


def judged(units: Sequence[UnitTables]) -> tuple[dict[str, tuple[Regime, ...]], pl.DataFrame]:
    """Each unit's regimes, and all decisions with `stage`, `cost_exact`, and `judged_cold` where
    the threshold shows that LLVM found the call cold."""
    rows = joined([tables.judgements for tables in units])
    lengths = pl.Series([tables.judgements.height for tables in units], dtype=pl.Int64)
    numbers = lengths.cum_sum().search_sorted(pl.int_range(len(rows), eager=True), "right")
    least_hot = pl.Series([least_hot_count(tables.unit) for tables in units], dtype=pl.Int64)
    figures = rows.select(
        *("inlined", "cost", "threshold"),
        is_hot=pl.col("hotness") >= least_hot[numbers],
        by_cost_model=pl.col("inliner") == Inliner.COST_MODEL.value,
        number=numbers,
    )
    distinct = figures.group_by(figures.columns).len().sort("number")
    by_unit: dict[int, list[_Figures]] = defaultdict(list)
    for number, *values in distinct.select("number", *_Figures._fields[:-1], "len").iter_rows():
        by_unit[number].append(_Figures(*values))
    regimes, found = {}, list[tuple[bool, bool | None]]()
    search_for, fits_of = cache(_search_for), cache(_Fits)
    fits_by_id: dict[int, _Fits] = {}  # A search keeps what it returns, which is slow to hash.
    for number, unit in enumerate(tables.unit for tables in units):
        search = search_for(_SETTINGS(unit))
        regimes[unit.name] = chosen = search.regimes(_threshold_counts(by_unit[number]))
        if id(chosen) not in fits_by_id:
            fits_by_id[id(chosen)] = fits_of(chosen)
        found += _cold_and_exact(unit, by_unit[number], fits_by_id[id(chosen)])
    answers = distinct.with_columns(
        cold=pl.Series([cold for cold, _ in found], dtype=pl.Boolean),
        exact=pl.Series([exact for _, exact in found], dtype=pl.Boolean),
    )
    own = figures.join(answers, on=figures.columns, nulls_equal=True, maintain_order="left")
    stages = pl.Series([stage_of(tables.unit).value for tables in units], dtype=pl.String)
    return regimes, rows.with_columns(
        judged_cold=own["cold"] & rows["binding"], cost_exact=own["exact"], stage=stages[numbers]
    )


def _search_for(settings: tuple[Any, ...]) -> RegimeSearch:
    unit = Unit("", *settings)
    return RegimeSearch(unit, recorded=not backend_of(unit).contents.knows_settings)


def _threshold_counts(figures: Iterable[_Figures]) -> dict[int, int]:
    counts: dict[int, int] = defaultdict(int)
    for own in figures:
        if own.by_cost_model and own.threshold is not None:
            counts[own.threshold] += own.decisions
    return counts


def _cold_and_exact(
    unit: Unit, figures: Sequence[_Figures], fits: _Fits
) -> Iterator[tuple[bool, bool | None]]:
    contents = backend_of(unit).contents
    are_full = contents.has_full_costs and not unit.cuts_costs_off
    refused = {
        (cost, threshold): (cost, fits[threshold])
        for inlined, cost, threshold, *_ in (() if are_full else figures)
        if not inlined and cost is not None and threshold is not None
    }
    verdicts: dict[object, bool | None] = dict(
        zip(refused, exactness(list(refused.values()), unit.llvm_options), strict=True)
    )
    for inlined, cost, threshold, is_hot, *_ in figures:
        has_rules = threshold is not None and contents.inliner is Inliner.COST_MODEL
        exact = None if cost is None else True
        yield (
            has_rules and fits.is_cold(threshold, is_hot),
            exact if inlined or are_full else verdicts.get((cost, threshold)),
        )
