"""Turns columns of remarks into the `JUDGEMENTS` table, which has one row for each decision.

Rows with one value share its text, which would otherwise be most of a large build's memory.
"""

from array import array
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate

import polars as pl

from explorer.model.records import Origin
from explorer.model.remarks.columns import Link, RemarkColumns
from explorer.model.remarks.remark import Location
from explorer.model.schemas import FRAMES, JUDGEMENTS, table

_PLACE = ("file", "line", "column")
SITE_PLACE = ("site_file", "site_line", "site_column")
_OUTCOME = ("remark", "inliner", "inlined", "reason", "cost", "threshold")
_UNKNOWN = (
    *("call", "context", "note", "ratio", "limit", "round", "missing_features", "lifts"),
    *("import_reason", "import_size", "import_limit", "conflict"),
)
_FIXED = (
    (~pl.col("inlined")).alias("stands"),
    pl.lit(0, pl.Int64).alias("ordinal"),
    pl.lit(Origin.COMPILER.value).alias("origin"),
    pl.lit(True).alias("binding"),
    *(pl.lit(None, JUDGEMENTS[name]).alias(name) for name in _UNKNOWN),
)


def judgement_table(
    unit: str | pl.Series, remarks: RemarkColumns, holders: "array[int]"
) -> pl.DataFrame:
    """The `JUDGEMENTS` table of a unit's remarks, before they are matched to any IR.
    Each refusal is final, and each site is at its remark's location, with no ordinal or call."""
    symbols = pl.Series(list(remarks.symbols), dtype=pl.String)
    place = _gathered(places(remarks.locations, _PLACE), remarks.location)
    filled = [
        *_gathered(_table(_OUTCOME, remarks.outcomes), remarks.outcome),
        *place,
        *map(pl.Series.alias, place, SITE_PLACE),
        *_gathered([symbols.alias("caller")], remarks.caller),
        *_gathered([symbols.alias("callee")], remarks.callee),
        *_gathered([symbols.alias("function")], holders),
        *_gathered([pl.Series("hotness", list(remarks.counts), pl.Int64)], remarks.hotness),
        *_gathered([_chains(remarks.chains)], remarks.chain),
    ]
    return pl.DataFrame(filled).with_columns(*_FIXED, unit=pl.lit(unit))[JUDGEMENTS.names()]


def places(locations: Iterable[Location | None], names: Sequence[str]) -> pl.DataFrame:
    return _table(names, (location or (None, None, None) for location in locations))


def indices(column: "array[int]") -> pl.Series:
    return pl.Series(column.tolist(), dtype=pl.UInt32)


def _gathered(pools: Iterable[pl.Series], column: "array[int]") -> list[pl.Series]:
    rows = indices(column)
    return [pool[rows] for pool in pools]


def _table(names: Sequence[str], rows: Iterable[Sequence[object]]) -> pl.DataFrame:
    return table(pl.Schema({name: JUDGEMENTS[name] for name in names}), rows)


def _chains(chains: Collection[tuple[Link, ...]]) -> pl.Series:
    if not chains:
        return pl.Series("chain", dtype=JUDGEMENTS["chain"])
    links = table(FRAMES, (link for chain in chains for link in chain)).to_struct()
    lengths = pl.Series(list(map(len, chains)), dtype=pl.Int64)
    starts = pl.Series(list(accumulate(map(len, chains), initial=0))[:-1], dtype=pl.Int64)
    return pl.select(
        chain=pl.lit(links).implode().list.slice(pl.lit(starts), pl.lit(lengths))
    ).to_series()
