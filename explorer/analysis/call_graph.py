"""Builds the call graph, and trims it to what is worth drawing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import networkx as nx
import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.names import matching_symbols, name_of, similar_names
from explorer.model.errors import InputError
from explorer.model.records import Unjudged, Verdict

if TYPE_CHECKING:
    CallGraph = nx.DiGraph[str]
else:
    CallGraph = nx.DiGraph

INDIRECT = "<indirect>"
"""The node that stands for every unknown target."""

# Calls that never reach the inliner as calls to a function. They stay in the data, undrawn.
_NO_CALL = (
    Unjudged.INTRINSIC,
    Unjudged.REMOVED,
    Unjudged.MERGED,
    Unjudged.REPLACED,
    Unjudged.UNUSED_CALLER,
)

# In the units of `weight`, where a loop is worth 3. Any miss comes before any inlined call, and a
# path that shows how main gets there is better than one that climbs to another caller.
_MISS_WORTH = 64
_PRICE_DOWN, _PRICE_UP = 1, 6


@dataclass(frozen=True)
class Trimmed:
    graph: CallGraph
    focus: tuple[str, ...]
    dropped_functions: int
    collapsed_sites: int


def call_graph(findings: Findings, sites: pl.DataFrame) -> CallGraph:
    """One node per function, and one edge for all the sites from one function to another."""
    graph = CallGraph()
    functions = findings.functions.sort("defined", maintain_order=True).drop(
        "unit", "uses", "calls_left"
    )
    for function in functions.iter_rows(named=True):
        name = name_of(symbol := function.pop("symbol"))
        graph.add_node(symbol, name=name.short, demangled=name.full, **function)
    calls = sites.filter(pl.col("reason").ne_missing(Unjudged.ASSEMBLY.value))
    verdicts = pl.col("verdict").filter(pl.col("verdict") != Verdict.NOT_CONSIDERED.value)
    edges = calls.group_by(
        "function", pl.col("callee").fill_null(INDIRECT), maintain_order=True
    ).agg(
        pl.col("reason", "cost", "threshold", "cost_exact").first(),
        verdict=pl.when(verdicts.n_unique() > 1)
        .then(pl.lit(Verdict.PARTLY.value))
        .otherwise(verdicts.first().fill_null(Verdict.NOT_CONSIDERED.value)),
        sites=pl.col("id"),
        hotness=pl.when(pl.col("peak").count() > 0).then(pl.col("peak").cast(pl.Int128).sum()),
        estimate=pl.col("estimate").max(),
        actionable=pl.col("actionable").any(),
    )
    for edge in edges.iter_rows(named=True):
        ends = edge.pop("function"), edge.pop("callee")
        for symbol in ends:
            if symbol not in graph:
                name = name_of(symbol)
                unknown = dict.fromkeys(functions.columns[1:])
                graph.add_node(symbol, name=name.short, demangled=name.full, **unknown)
        graph.add_edge(*ends, **edge)
    return graph


def trimmed(
    findings: Findings,
    *,
    focus: str | None,
    depth: int | None,
    max_nodes: int,
    library: bool,
) -> Trimmed:
    if max_nodes < 1 or (depth is not None and depth < 0):
        raise InputError(
            "there would be nothing to draw",
            next_step="The most nodes must be 1 or more, and the depth 0 or more.",
        )
    sites = findings.sites.filter(~pl.col("reason").is_in([r.value for r in _NO_CALL]))
    centres = _centres(findings, focus) if focus is not None else []
    own = sites.filter(~pl.col("library"))
    # The library is the point when the focus lies in it, or when there is nothing else.
    in_library = centres and not set(centres) & set(own["function"])
    shown = sites if library or in_library or own.is_empty() else own
    graph = call_graph(findings, shown)
    graph.remove_nodes_from([node for node in nx.isolates(graph) if node not in centres])
    if centres or depth is not None:
        graph = _around(graph, centres or _roots(graph), depth, upwards=bool(centres))
    kept = _most_important(graph, centres, max_nodes)
    dropped = len(graph) - len(kept)
    graph.remove_nodes_from([node for node in graph if node not in kept])
    return Trimmed(graph, tuple(centres), dropped, len(sites) - len(shown))


def _centres(findings: Findings, focus: str) -> list[str]:
    symbols = findings.functions["symbol"]
    if centres := matching_symbols(focus, symbols):
        return centres
    similar = similar_names(focus, symbols)
    raise InputError(
        f"no function is called {focus!r}",
        next_step=f"Did you mean {' or '.join(similar)}?"
        if similar
        else "`sites` lists the names.",
    )


def _roots(graph: CallGraph) -> list[str]:
    """One function of each cycle, or lone function, that nothing else calls."""
    cycles = nx.condensation(graph)
    return [min(cycles.nodes[node]["members"]) for node in cycles if not cycles.in_degree(node)]


def _around(
    graph: CallGraph, centres: Sequence[str], depth: int | None, *, upwards: bool
) -> CallGraph:
    near: set[str] = set()
    for direction in (graph, graph.reverse(copy=False)) if upwards else (graph,):
        for distance, layer in enumerate(nx.bfs_layers(direction, list(centres))):
            if depth is not None and distance > depth:
                break
            near.update(layer)
    graph.remove_nodes_from([node for node in graph if node not in near])
    return graph


def weight(edge: dict[str, Any]) -> float:
    """A profile's count where there is one, else the estimate, on a log scale."""
    count = edge["estimate"] if edge["hotness"] is None else edge["hotness"]
    return math.log2(1 + count)


def _most_important(graph: CallGraph, centres: Sequence[str], limit: int) -> set[str]:
    """Grows from the focus, or from main, by whole paths to the weightiest calls."""
    if len(graph) <= limit:
        return set(graph)
    value = dict.fromkeys(graph, 0.0)
    ways = CallGraph()
    ways.add_nodes_from(graph)
    for caller, callee, edge in graph.edges(data=True):
        has_body = graph.nodes[callee]["defined"]
        own = weight(edge) + (_MISS_WORTH if edge["actionable"] and has_body else 0)
        for node in (caller, callee):
            value[node] = max(value[node], own)
        ways.add_edge(caller, callee, weight=_PRICE_DOWN)
        # Two callers of malloc have nothing to do with each other.
        if has_body and not graph.has_edge(callee, caller):
            ways.add_edge(callee, caller, weight=_PRICE_DOWN if centres else _PRICE_UP)
    kept = set(centres[:limit] or {"main"}.intersection(graph))
    while (room := limit - len(kept)) > 0:
        found: Any = nx.multi_source_dijkstra(ways, sorted(kept)) if kept else ({}, {})
        prices, paths = found
        near = [node for node in prices if 1 < len(paths[node]) <= room + 1]
        if near:
            kept.update(paths[max(near, key=lambda node: value[node] - prices[node])])
        else:
            kept.add(max((node for node in graph if node not in kept), key=value.__getitem__))
    return kept
