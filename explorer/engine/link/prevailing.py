"""Finds the weak and inline definitions that a link discards for another object's."""

from collections.abc import Collection, Mapping, Sequence

import polars as pl

_WEAK = ("linkonce", "linkonce_odr", "weak", "weak_odr")


def discarded_copies(
    objects: Sequence[pl.DataFrame], unordered: Collection[str]
) -> Mapping[str, pl.Series]:
    """Their symbols, by unit. `objects` has the functions of each, in the order of the link.

    A strong definition prevails, or else the first. If that is of a unit in `unordered`, which
    the build's own linker may take at another time, all copies stay.
    """
    if not objects:
        return {}
    is_weak = pl.col("linkage").is_in(_WEAK)
    emitted = (
        pl.concat(objects)
        .drop_nulls("calls_left")
        .filter(is_weak | (pl.col("linkage") == "external"))
        .sort(is_weak, maintain_order=True)
    )
    is_doubtful = (is_weak & pl.col("unit").is_in(list(unordered))).first().over("symbol")
    later = emitted.filter(is_weak, ~pl.col("symbol").is_first_distinct(), ~is_doubtful)
    return {unit: rows["symbol"] for (unit,), rows in later.group_by("unit")}
