"""Turns the columns of remarks into the judgements table.

Rows with one value share its text, which would otherwise be most of a large build's memory.
"""

import sys
from array import array
from collections.abc import Collection, Iterable, Sequence

import polars as pl

from explorer.model.records import Origin
from explorer.model.remark import Location
from explorer.model.remark_columns import Link, RemarkColumns
from explorer.model.schemas import FRAMES, JUDGEMENTS, table

_PLACE = ("file", "line", "column")
SITE_PLACE = ("site_file", "site_line", "site_column")
_OUTCOME = ("remark", "inliner", "inlined", "reason", "cost", "threshold")


def judgement_table(unit: str, remarks: RemarkColumns, holders: "array[int]") -> pl.DataFrame:
    """Each refusal stands, and each site is at its remark's place, with no ordinal or call."""
    symbols = pl.Series(list(remarks.symbols), dtype=pl.String)
    place = places(remarks.locations, _PLACE)[indices(remarks.location)]
    rows = _table(_OUTCOME, remarks.outcomes)[indices(remarks.outcome)].with_columns(
        *place,
        *map(pl.Series.alias, place, SITE_PLACE),
        caller=symbols[indices(remarks.caller)],
        callee=symbols[indices(remarks.callee)],
        function=symbols[indices(holders)],
        hotness=pl.Series(list(remarks.counts), dtype=pl.Int64)[indices(remarks.hotness)],
        chain=_chains(remarks.chains)[indices(remarks.chain)],
        stands=~pl.col("inlined"),
    )
    fixed = {"unit": unit, "ordinal": 0, "origin": Origin.COMPILER.value, "binding": True}
    return rows.with_columns(
        pl.lit(fixed.get(name), dtype).alias(name)
        for name, dtype in JUDGEMENTS.items()
        if name not in rows
    )[JUDGEMENTS.names()]


def places(locations: Iterable[Location | None], names: Sequence[str]) -> pl.DataFrame:
    return _table(names, (location or (None, None, None) for location in locations))


def indices(column: "array[int]") -> pl.Series:
    if not column:
        return pl.Series(dtype=pl.UInt32)
    packed = pl.Series([column.tobytes()], dtype=pl.Binary)
    shape = pl.Array(pl.UInt32, len(column))
    unpacked: pl.Series = packed.bin.reinterpret(dtype=shape, endianness=sys.byteorder)[0]
    return unpacked


def _table(names: Sequence[str], rows: Iterable[Sequence[object]]) -> pl.DataFrame:
    return table(pl.Schema({name: JUDGEMENTS[name] for name in names}), rows)


def _chains(chains: Collection[tuple[Link, ...]]) -> pl.Series:
    links = table(FRAMES, (link for chain in chains for link in chain)).to_struct()
    owners = pl.Series([at for at, chain in enumerate(chains) for _ in chain], dtype=pl.Int64)
    lists = pl.DataFrame({"owner": owners, "chain": links}).group_by("owner").all()
    every = pl.select(owner=pl.int_range(len(chains)))
    return every.join(lists, "owner", "left", maintain_order="left")["chain"].fill_null([])
