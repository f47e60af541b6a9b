"""Finds the settings behind each unit's thresholds, and what those tell of its decisions.

All units are weighed in one table, since a build can have thousands.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import polars as pl

from explorer.analysis.sites.link_time import stage_of
from explorer.engine.backends.registry import backend_of
from explorer.inliners.cost_model.cutoff import exactness
from explorer.inliners.cost_model.derivation import Derivation, Evidence, Regime, derive
from explorer.inliners.cost_model.regimes import least_hot_count, regimes_of
from explorer.model.records import Inliner, Rule
from explorer.model.schemas import UnitTables
from explorer.model.settings import Unit

_COLD_RULES = frozenset({Rule.UNREACHABLE, Rule.COLD_SITE, Rule.COLD_CALLEE})
_MOST_CHUNKS = 32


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
    fits_of = cache(_Fits)

    @cache
    def fits_in(settings: Unit, counts: frozenset[tuple[int, int]]) -> _Fits:
        is_inferred = not backend_of(settings).contents.knows_settings
        return fits_of(regimes_of(settings, dict(counts), recorded=is_inferred))

    for number, unit in enumerate(tables.unit for tables in units):
        fits = fits_in(replace(unit, name=""), _threshold_counts(by_unit[number]))
        regimes[unit.name] = fits.regimes
        found += _cold_and_exact(unit, by_unit[number], fits)
    answers = distinct.with_columns(
        cold=pl.Series([cold for cold, _ in found], dtype=pl.Boolean),
        exact=pl.Series([exact for _, exact in found], dtype=pl.Boolean),
    )
    own = figures.join(answers, on=figures.columns, nulls_equal=True, maintain_order="left")
    stages = pl.Series([stage_of(tables.unit).value for tables in units], dtype=pl.String)
    return regimes, rows.with_columns(
        judged_cold=own["cold"] & rows["binding"], cost_exact=own["exact"], stage=stages[numbers]
    )


def _threshold_counts(figures: Iterable[_Figures]) -> frozenset[tuple[int, int]]:
    counts: Counter[int] = Counter()
    for own in figures:
        if own.by_cost_model and own.threshold is not None:
            counts[own.threshold] += own.decisions
    return frozenset(counts.items())


def _cold_and_exact(
    unit: Unit, figures: Sequence[_Figures], fits: _Fits
) -> Iterator[tuple[bool, bool | None]]:
    contents = backend_of(unit).contents
    refused = {
        (cost, threshold): (cost, fits[threshold])
        for inlined, cost, threshold, *_ in (() if contents.has_full_costs else figures)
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
            exact if inlined or contents.has_full_costs else verdicts.get((cost, threshold)),
        )
