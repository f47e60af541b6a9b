"""Turns remarks into the judgements table, a column at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from operator import attrgetter
from typing import Any, TypeVar

import polars as pl

from explorer.model.records import Frame, Origin
from explorer.model.remark import Location, Remark
from explorer.model.schemas import JUDGEMENTS, table

Value = TypeVar("Value")

_PLACE = ("file", "line", "column")
_SITE_PLACE = ("site_file", "site_line", "site_column")
_OUTCOME = attrgetter("name", "inliner", "inlined", "reason", "cost", "threshold")
_FRAME_KEYS = ("function", "line_offset", "column", "discriminator")
_FRAME = attrgetter(*_FRAME_KEYS)


def judgement_table(
    unit: str,
    remarks: Sequence[Remark],
    functions: Sequence[str],
    stands: Sequence[bool],
) -> pl.DataFrame:
    """Each remark's site is at its own place, with no ordinal or call."""

    def each(field: str) -> list[Any]:
        return list(map(attrgetter(field), remarks))

    named = ("remark", "inliner", "inlined", "reason", "cost", "threshold")
    parts = [
        _pooled(each("caller"), ("caller",), lambda symbol: (symbol,)),
        _pooled(each("callee"), ("callee",), lambda symbol: (symbol,)),
        _pooled(functions, ("function",), lambda symbol: (symbol,)),
        _pooled(map(_OUTCOME, remarks), named, lambda outcome: outcome),
        places(each("location"), _PLACE),
        _chains(each("chain")),
    ]
    rows = pl.DataFrame([column for part in parts for column in part]).with_columns(
        *(pl.col(own).alias(name) for own, name in zip(_PLACE, _SITE_PLACE, strict=True)),
        unit=pl.lit(unit),
        hotness=pl.Series(each("hotness"), dtype=pl.Int64),
        stands=pl.Series(stands, dtype=pl.Boolean),
        ordinal=pl.lit(0, pl.Int64),
        origin=pl.lit(Origin.COMPILER.value),
        binding=pl.lit(True),
    )
    return rows.select(
        name if name in rows else pl.lit(None, dtype).alias(name)
        for name, dtype in JUDGEMENTS.items()
    )


def places(
    locations: Sequence[Location | None], names: Sequence[str] = _SITE_PLACE
) -> pl.DataFrame:
    return _pooled(locations, names, lambda location: location or (None, None, None))


def _pooled(
    values: Iterable[Value], names: Sequence[str], row: Callable[[Value], Sequence[object]]
) -> pl.DataFrame:
    """Rows that are equal share their text, which is most of a large build's memory."""
    distinct, numbers = _numbered(values)
    return table(pl.Schema({name: JUDGEMENTS[name] for name in names}), map(row, distinct))[numbers]


def _numbered(values: Iterable[Value]) -> tuple[list[Value], pl.Series]:
    numbers: dict[Value, int] = defaultdict(count().__next__)
    rows = pl.Series(list(map(numbers.__getitem__, values)), dtype=pl.UInt32)
    return list(numbers), rows


def _chains(chains: Sequence[tuple[Frame, ...]]) -> pl.DataFrame:
    """Hashing frames is slow, and a reader gives equal chains as one object."""
    identities, numbers = _numbered(map(id, chains))
    by_identity = dict(zip(map(id, chains), chains, strict=True))
    distinct = list(map(by_identity.__getitem__, identities))
    frames = [_FRAME(frame) for chain in distinct for frame in chain]
    schema = pl.Schema(
        dict(zip(_FRAME_KEYS, (pl.String, pl.Int64, pl.Int64, pl.Int64), strict=True))
    )
    owners = pl.Series([at for at, chain in enumerate(distinct) for _ in chain], dtype=pl.UInt32)
    lists = (
        table(schema, frames)
        .select(owner=owners, chain=pl.struct(_FRAME_KEYS))
        .group_by("owner")
        .agg("chain")
    )
    every = pl.select(owner=pl.int_range(len(distinct), dtype=pl.UInt32))
    return every.join(lists, on="owner", how="left", maintain_order="left").select(
        pl.col("chain").fill_null([])
    )[numbers]
