"""Estimates how often each call runs, for ranking where there is no profile.

A call counts once, times 8 for each loop around it and divided by 64 on a cold path. Its function
counts as its most frequent call does, and recursion as one more loop.
"""

from collections import defaultdict
from collections.abc import Container

import polars as pl

from explorer.model.strong_components import strong_components

LOOP_FACTOR = 8
COLD_LOOPS = -2
_MOST_LOOPS = 12


def with_loops(calls: pl.DataFrame, shared: Container[str] = ()) -> pl.DataFrame:
    """The calls, with `loops` and `cold` that count callers too. `own_cold` is the old `cold`.

    A `shared` symbol is one function in all units, as a link makes it.
    """

    def node(unit: str, symbol: str) -> tuple[str, str]:
        return "" if symbol in shared else unit, symbol

    rows = calls.select("unit", "caller", "callee", "loop_depth", "cold").rows()
    outgoing = defaultdict(list)
    for unit, caller, callee, depth, cold in rows:
        outgoing[node(unit, caller)].append((node(unit, callee), depth, cold))
    edges = {caller: [callee for callee, _, _ in made] for caller, made in outgoing.items()}
    # For each function, whether it has a warm call, and the loops around the best of its calls.
    entered: dict[tuple[str, str], tuple[bool, int]] = {}
    for component in reversed(list(strong_components(edges))):
        members = set(component)
        warm, loops = max((entered[f] for f in component if f in entered), default=(True, 0))
        loops += len(component) > 1 or component[0] in edges.get(component[0], ())
        for function in component:
            entered[function] = (warm, loops)
            for callee, depth, cold in outgoing.get(function, ()):
                if callee not in members:
                    state = (warm and not cold, 0 if cold else loops + depth)
                    entered[callee] = max(state, entered.get(callee, state))
    states = [(entered[node(unit, caller)], depth, cold) for unit, caller, _, depth, cold in rows]
    return calls.with_columns(
        own_cold=pl.col("cold"),
        loops=pl.Series([loops + depth for (_, loops), depth, _ in states], dtype=pl.Int64),
        cold=pl.Series([cold or not warm for (warm, _), _, cold in states], dtype=pl.Boolean),
    )


def estimate() -> pl.Expr:
    """A site's estimated frequency, from `loops` and `cold`. Without IR, its copies are counted."""
    loops = pl.when("cold").then(COLD_LOOPS).otherwise(pl.col("loops").clip(0, _MOST_LOOPS))
    copies = pl.when(pl.col("loops").is_null()).then(pl.col("decision_count")).otherwise(1)
    return copies * pl.lit(float(LOOP_FACTOR)).pow(loops.fill_null(0))
