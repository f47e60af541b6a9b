"""Estimates how often each call runs, for ranking where there is no profile.

A call counts as the odds of the branches that lead to it, times 8 for each loop around it. On a
cold path it counts 1/64. Its function counts as its most frequent call does, and recursion as one
more loop.
"""

from collections import defaultdict
from collections.abc import Container, Mapping
from functools import cache

import polars as pl

from explorer.model.remarks.columns import Pool
from explorer.model.schemas import table
from explorer.model.strong_components import strong_components

LOOP_FACTOR = 8
COLD = LOOP_FACTOR**-2
_LEAST_WARM, _MOST = 2 * COLD, float(LOOP_FACTOR**12)


def with_loops(
    calls: pl.DataFrame, shared: Container[str], aliases: Mapping[str, str]
) -> pl.DataFrame:
    """The calls, with `loops`, `runs` and `cold` that count callers too, and `own_cold`.

    A `shared` symbol is one function in all units, as a link makes it.
    """

    numbers: Pool[tuple[str, str]] = Pool()

    @cache
    def node(unit: str, symbol: str) -> int:
        symbol = aliases.get(symbol, symbol)
        return numbers["" if symbol in shared else unit, symbol]

    columns = calls.select("unit", "caller", "callee", "loop_depth", "cold", _own_runs())
    units, callers, callees, *facts = (column.to_list() for column in columns)
    sources, outgoing = list(map(node, units, callers)), defaultdict(list)
    for source, *call in zip(sources, map(node, units, callees), *facts, strict=True):
        outgoing[source].append(call)
    edges = {caller: [call[0] for call in made] for caller, made in outgoing.items()}
    # For each function: whether it has a warm call, and the runs and loops of its best call.
    entered: dict[int, tuple[bool, float, int]] = {}
    for component in reversed(list(strong_components(edges))):
        members = set(component)
        known = (entered[f] for f in component if f in entered)
        warm, runs, loops = max(known, default=(True, 1.0, 0))
        if len(component) > 1 or component[0] in edges.get(component[0], ()):
            runs, loops = runs * LOOP_FACTOR, loops + 1
        for function in component:
            entered[function] = (warm, runs, loops)
            for callee, depth, cold, own in outgoing.get(function, ()):
                if callee not in members:
                    state = (False, 1.0, 0) if cold else (warm, _held(runs * own), loops + depth)
                    entered[callee] = max(state, entered.get(callee, state))
    schema = {"warm": pl.Boolean, "runs": pl.Float64, "loops": pl.Int64}
    states = table(pl.Schema(schema), map(entered.__getitem__, sources))
    return calls.with_columns(
        own_cold=pl.col("cold"),
        loops=pl.col("loop_depth") + states["loops"],
        runs=(_own_runs() * states["runs"]).clip(_LEAST_WARM, _MOST).round_sig_figs(3),
        cold=pl.col("cold") | ~states["warm"],
    )


def _own_runs() -> pl.Expr:
    turns = pl.lit(float(LOOP_FACTOR)).pow(pl.col("loop_depth")).clip(1, _MOST)
    return turns * pl.col("odds").fill_null(1)


def _held(runs: float) -> float:
    """Along a chain of calls the odds dwindle, though every function on it is there to be used."""
    return min(max(runs, 1 / LOOP_FACTOR), _MOST)


def estimate() -> pl.Expr:
    """A site's estimated frequency, from `runs` and `cold`. Without IR, its copies are counted."""
    copies = pl.when(pl.col("runs").is_null()).then(pl.col("decision_count")).otherwise(1)
    return copies * pl.when("cold").then(COLD).otherwise(pl.col("runs").fill_null(1))
