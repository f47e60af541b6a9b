"""Finds the sites whose code the linked program has, as a function's body or inlined into one."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache

import polars as pl

from explorer.analysis.names.symbols import without_clone_suffix
from explorer.model.records import Unjudged

_Node = tuple[str, str | None]
"""A function's symbol and file, which tells statics apart."""

_GONE = (Unjudged.REMOVED.value, Unjudged.UNUSED_CALLER.value)


def with_liveness(
    decisions: pl.DataFrame,
    unjudged: pl.DataFrame,
    functions: pl.DataFrame,
    aliases: Mapping[str, str],
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Both with a column `live`, which is null without a link. No refusal in dead code stands."""
    if functions["kept"].null_count() == len(functions):
        unknown = pl.lit(None, pl.Boolean)
        return decisions.with_columns(live=unknown), unjudged.with_columns(live=unknown)
    is_live = _live_functions(decisions, functions, aliases)
    in_program = pl.col("unit").is_in(functions.drop_nulls("kept")["unit"].unique().implode())

    def of_callers(rows: pl.DataFrame) -> pl.Expr:
        own = [is_live(*key) for key in rows.select("unit", "caller").iter_rows()]
        return pl.when(in_program).then(pl.lit(pl.Series(own, dtype=pl.Boolean)))

    decisions = decisions.with_columns(live=of_callers(decisions))
    stands = pl.col("stands") & pl.col("live").fill_null(True)
    is_used = pl.col("inlined") & pl.col("binding")
    return (
        decisions.with_columns(stands=stands, live=pl.col("live") & (stands | is_used)),
        unjudged.with_columns(live=of_callers(unjudged) & ~pl.col("unjudged").is_in(_GONE)),
    )


def _live_functions(
    decisions: pl.DataFrame, functions: pl.DataFrame, aliases: Mapping[str, str]
) -> Callable[[str, str], bool]:
    bodies = functions.filter("defined").select("unit", "symbol", "file", "kept").rows()
    files = {(unit, symbol): file for unit, symbol, file, _ in bodies}

    def node(unit: str, symbol: str) -> _Node:
        # A pass's clone or part of a function, such as `f.cold.1`, counts as that function.
        name = without_clone_suffix(symbol)
        return aliases.get(name, name), files.get((unit, symbol))

    inlined: dict[_Node, set[_Node]] = defaultdict(set)
    pairs = decisions.filter("inlined", "binding").select("unit", "caller", "callee").unique()
    for unit, caller, callee in pairs.drop_nulls().iter_rows():
        inlined[node(unit, caller)].add(node(unit, callee))
    pending = [node(unit, symbol) for unit, symbol, _, kept in bodies if kept]
    live = set(pending)
    while pending:
        new = inlined[pending.pop()] - live
        live |= new
        pending += new
    names, unplaced = {name for name, _ in live}, {name for name, file in live if file is None}

    @cache
    def is_live(unit: str, symbol: str) -> bool:
        name, file = own = node(unit, symbol)
        return own in live or name in (names if file is None else unplaced)

    return is_live
