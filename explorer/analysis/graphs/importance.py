"""Chooses the nodes and the edges of a call graph that matter most."""

import heapq
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import networkx as nx

from explorer.analysis.graphs.call_graph import CallGraph

# In the units of `weight`, where a loop is worth 3. A warm miss comes before any inlined call, and
# a path that shows how main gets there is better than one that climbs to another caller.
_MISS_WORTH, _COLD_MISS_WORTH = 64, 2
_PRICE_DOWN, _PRICE_UP, _PRICE_NEVER_RAN = 1, 6, 64
# Beyond these, arrows cross more than they tell.
_FEW_EDGES, _EDGES_PER_NODE, _MOST_CALLERS = 36, 1.2, 3

_WHOLE_RUN = 1e5

_Edge = tuple[str, str]


class _Route(NamedTuple):
    """The cheapest path to a node from the nodes that are already kept."""

    price: int
    length: int
    before: str


def weight(edge: Mapping[str, Any]) -> float:
    """An edge's weight: its heat, its profile count or its estimated frequency, on a log scale."""
    if edge["heat"] is not None:
        return math.log2(1 + _WHOLE_RUN * edge["heat"])
    count = edge["estimate"] if edge["hotness"] is None else edge["hotness"]
    return math.log2(1 + count)


def edge_worth(graph: CallGraph, warm_misses: set[_Edge]) -> dict[_Edge, float]:
    """Each edge's weight, plus a bonus if it is a missed inline that the user can act on."""
    worth = {}
    for caller, callee, edge in graph.edges(data=True):
        is_miss = edge["actionable"] and graph.nodes[callee]["defined"]
        bonus = _MISS_WORTH if (caller, callee) in warm_misses else _COLD_MISS_WORTH
        worth[caller, callee] = weight(edge) + (bonus if is_miss else 0)
    return worth


def most_important(
    graph: CallGraph, worth: Mapping[_Edge, float], centres: Sequence[str], limit: int
) -> set[str]:
    """At most `limit` nodes to draw: whole paths from the focus, or main, to the heaviest calls."""
    if len(graph) <= limit:
        return set(graph)
    value = dict.fromkeys(graph, 0.0)
    steps: dict[str, dict[str, int]] = {node: {} for node in graph}
    for caller, callee, edge in graph.edges(data=True):
        extra = _PRICE_NEVER_RAN if edge["heat"] == 0 else 0
        for node in (caller, callee):
            value[node] = max(value[node], worth[caller, callee])
        steps[caller][callee] = _PRICE_DOWN + extra
        # Two callers of malloc have nothing to do with each other.
        if graph.nodes[callee]["defined"] or callee in centres:
            steps[callee].setdefault(caller, (_PRICE_DOWN if centres else _PRICE_UP) + extra)
    kept: set[str] = set()
    ways: dict[str, _Route] = {}
    new = list(centres[:limit] or {"main"}.intersection(graph))
    while (room := limit - len(kept) - len(new)) > 0:
        kept.update(new)
        _update_routes(ways, new, steps)
        near = [node for node, way in ways.items() if 0 < way.length <= room]
        if near:
            new = [max(near, key=lambda node: value[node] - ways[node].price)]
            while (before := ways[new[-1]].before) not in kept:
                new.append(before)
        elif room == 1 and kept:
            break  # A box without an arrow would say nothing.
        else:
            new = [max((node for node in graph if node not in kept), key=value.__getitem__)]
    return kept.union(new)


def _update_routes(
    ways: dict[str, _Route], sources: Sequence[str], steps: Mapping[str, Mapping[str, int]]
) -> None:
    """Updates `ways` by Dijkstra's search from new sources, visiting only nodes that come nearer.
    A search from all the sources would visit the whole graph for each box."""
    pending = sorted((_Route(0, 0, node), node) for node in sources)
    while pending:
        way, node = heapq.heappop(pending)
        if node not in ways or way[:2] < ways[node][:2]:
            ways[node] = way
            for other, price in steps[node].items():
                heapq.heappush(pending, (_Route(way.price + price, way.length + 1, node), other))


def spare_edges(
    graph: CallGraph, worth: Mapping[_Edge, float], centres: Sequence[str]
) -> list[_Edge]:
    """The edges to drop from a crowded graph.
    Kept are a path to each node, the edges that keep the graph connected, those of the focus, and
    as many of the heaviest others as there is room for."""
    room = max(_FEW_EDGES, int(_EDGES_PER_NODE * len(graph)))
    if graph.number_of_edges() <= room:
        return []
    kept = _spanning_edges(graph, worth)
    kept.update(edge for edge in graph.edges if edge[0] in centres or edge[1] in centres)
    joined: nx.utils.UnionFind[str] = nx.utils.UnionFind()
    for edge in kept:
        joined.union(*edge)
    callers = Counter(callee for _, callee in kept)
    spare = []
    for edge in sorted((e for e in graph.edges if e not in kept), key=lambda e: -worth[e]):
        fits = len(kept) < room and callers[edge[1]] < _MOST_CALLERS
        if fits or joined[edge[0]] != joined[edge[1]]:
            kept.add(edge)
            joined.union(*edge)
            callers[edge[1]] += 1
        else:
            spare.append(edge)
    return spare


def _spanning_edges(graph: CallGraph, worth: Mapping[_Edge, float]) -> set[_Edge]:
    """A spanning forest, grown from the uncalled functions by the heaviest edge to a new node."""
    kept, reached = set(), set()
    for root in sorted(graph, key=lambda node: (node != "main", graph.in_degree(node))):
        pending = [(0.0, root, root)]
        while pending:
            _, caller, callee = heapq.heappop(pending)
            if callee not in reached:
                reached.add(callee)
                kept.add((caller, callee))
                for below in graph.successors(callee):
                    heapq.heappush(pending, (-worth[callee, below], callee, below))
    return {(caller, callee) for caller, callee in kept if caller != callee}
