"""Finds the functions that other units call by an alias.

clang gives a constructor or destructor two symbols. Callers name one, and the other has the body.
"""

from collections.abc import Mapping, Sequence

import polars as pl

from explorer.ir.records import LOCAL_LINKAGES
from explorer.model.records import Stage
from explorer.model.schemas import UnitTables


def bodies_of_aliases(units: Sequence[UnitTables], functions: pl.DataFrame) -> dict[str, str]:
    """The symbol that has the body, for each alias that a unit declares and none defines.
    `functions` are those of all the units."""
    compiled = [tables.functions for tables in units if tables.unit.stage is Stage.COMPILE]
    if len(compiled) < 2 or functions["aliases"].is_null().all():
        return {}
    functions = pl.concat(compiled).filter(~pl.col("linkage").is_in(list(LOCAL_LINKAGES)))
    missing = functions.filter(~pl.col("defined").any().over("symbol"))["symbol"]
    pairs = functions.select("aliases", "symbol").drop_nulls().explode("aliases")
    return dict(pairs.filter(pl.col("aliases").is_in(missing.implode())).iter_rows())


def with_written_callees(
    decisions: pl.DataFrame, calls: pl.DataFrame, aliases: Mapping[str, str]
) -> pl.DataFrame:
    """The decisions with the alias that the source calls, where a link has resolved it."""
    if not aliases:
        return decisions
    own = calls.filter(pl.col("callee").is_in(list(aliases))).select(
        "unit", "call", alias="callee", callee=pl.col("callee").replace(aliases)
    )
    joined = decisions.join(own, on=("unit", "call", "callee"), how="left", maintain_order="left")
    return joined.with_columns(callee=pl.coalesce("alias", "callee")).drop("alias")
