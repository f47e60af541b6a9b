"""Finds the sites whose code the linked program has, as a function's body or inlined into one."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import starmap

import polars as pl

from explorer.analysis.names.symbols import without_clone_suffix
from explorer.model.records import Unjudged
from explorer.model.settings import Unit

_Node = tuple[str | None, str, str | None]
"""A function's unit, if its code stays in that one; its symbol; and its file, for statics."""

_GONE = (Unjudged.REMOVED.value, Unjudged.UNUSED_CALLER.value)


def with_liveness(
    decisions: pl.DataFrame,
    unjudged: pl.DataFrame,
    functions: pl.DataFrame,
    aliases: Mapping[str, str],
    units: Sequence[Unit],
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Both with a column `live`, which is null without a link. No refusal in dead code stands,
    and no decision binds in a copy of a function for which the link took another."""
    if functions["kept"].null_count() == len(functions):
        unknown = pl.lit(None, pl.Boolean)
        return decisions.with_columns(live=unknown), unjudged.with_columns(live=unknown)
    code = _LiveCode(decisions, functions, aliases, units)
    in_program = pl.col("unit").is_in(functions.drop_nulls("kept")["unit"].unique().implode())

    def of_callers(rows: pl.DataFrame, test: Callable[[str, str], bool]) -> pl.Expr:
        own = starmap(cache(test), rows.select("unit", "caller").iter_rows())
        return pl.when(in_program).then(pl.lit(pl.Series(own, dtype=pl.Boolean)))

    decisions = decisions.with_columns(live=of_callers(decisions, code.has))
    stands = pl.col("stands") & pl.col("live").fill_null(True)
    is_used = pl.col("inlined") & pl.col("binding")
    return (
        decisions.with_columns(
            stands=stands,
            live=pl.col("live") & (stands | is_used),
            binding=pl.col("binding") & ~of_callers(decisions, code.replaces).fill_null(False),
        ),
        unjudged.with_columns(
            live=of_callers(unjudged, code.has) & ~pl.col("unjudged").is_in(_GONE)
        ),
    )


class _LiveCode:
    """The functions that the link keeps, and all that were inlined into those."""

    def __init__(
        self,
        decisions: pl.DataFrame,
        functions: pl.DataFrame,
        aliases: Mapping[str, str],
        units: Sequence[Unit],
    ) -> None:
        # Only LTO moves code from one unit to another.
        known = (unit for unit in units if unit.is_taken is not None)
        self._apart = {u.name for u in known if not (u.is_taken and u.is_left_to_link)}
        bodies = functions.filter("defined").select("unit", "symbol", "file", "kept").rows()
        self._files = {(unit, symbol): file for unit, symbol, file, _ in bodies}
        self._aliases = aliases
        inlined: dict[_Node, set[_Node]] = defaultdict(set)
        pairs = decisions.filter("inlined", "binding").select("unit", "caller", "callee").unique()
        for unit, caller, callee in pairs.drop_nulls().iter_rows():
            inlined[self._node(unit, caller)].add(self._node(unit, callee))
        pending = [self._node(unit, symbol) for unit, symbol, _, kept in bodies if kept]
        self._live = live = set(pending)
        while pending:
            new = inlined[pending.pop()] - live
            live |= new
            pending += new
        self._names = {own[:2] for own in live}
        self._in_any_unit = {own[1:] for own in live}

    def has(self, unit: str, symbol: str) -> bool:
        home, name, file = own = self._node(unit, symbol)
        if file is None:
            return (home, name) in self._names
        return own in self._live or (home, name, None) in self._live

    def replaces(self, unit: str, symbol: str) -> bool:
        """Whether it has another unit's copy of the function, and not this one's."""
        return not self.has(unit, symbol) and self._node(unit, symbol)[1:] in self._in_any_unit

    def _node(self, unit: str, symbol: str) -> _Node:
        # A pass's clone or part of a function, such as `f.cold.1`, counts as that function.
        name = without_clone_suffix(symbol)
        home = unit if unit in self._apart else None
        return home, self._aliases.get(name, name), self._files.get((unit, symbol))
