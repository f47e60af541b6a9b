"""Trims a call graph to what is worth drawing, keeps it connected, and counts what it drops."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.graphs.call_graph import INDIRECT, CallGraph, add_function, call_graph
from explorer.analysis.graphs.importance import edge_worth, most_important, spare_edges
from explorer.analysis.names.symbols import matching_symbols, name_of, similar_names
from explorer.model.errors import InputError
from explorer.model.settings import DEFAULT_MAX_NODES
from explorer.model.strong_components import strong_components

# A large build is first cut down in its table, to so many sites for each box that is wanted.
_CANDIDATES_PER_NODE, _FEWEST_CANDIDATES, _MOST_CLIMBS = 25, 4000, 12

_OF_THE_BEST_SAVING = 0.25


@dataclass(frozen=True)
class Scope:
    """The part of a call graph to draw: its focus, depth and size."""

    focus: str | None = None
    depth: int | None = None
    max_nodes: int = DEFAULT_MAX_NODES
    library: bool = False
    keep: str | None = None
    """The id of a site whose edge must not be dropped."""

    def __post_init__(self) -> None:
        if self.max_nodes < 1 or (self.depth is not None and self.depth < 0):
            raise InputError(
                "there would be nothing to draw",
                next_step="The most nodes must be 1 or more, and the depth 0 or more.",
            )


@dataclass(frozen=True)
class Trimmed:
    graph: CallGraph
    focus: tuple[str, ...]
    namesakes: Mapping[str, Sequence[str]]
    """For a node that stands for several overloads or instances of a template, all of them."""
    dropped_functions: int
    dropped_callers: Mapping[str, int]
    """For each node, how many edges to it from other nodes were left out."""
    collapsed_sites: int


def trimmed(findings: Findings, calls: pl.DataFrame, scope: Scope, *, thin: bool = True) -> Trimmed:
    """The call graph cut down to `scope`, with counts of what was dropped.
    `calls` has the `EDGE_COLUMNS`, and its heaviest rows first. With `thin`, a crowded graph loses
    edges as well as nodes."""
    centres = [] if scope.focus is None else functions_called(findings, scope.focus)
    calls = calls.with_columns(pl.col("callee").fill_null(INDIRECT))
    own = calls.filter(~pl.col("library") | pl.col("id").eq_missing(scope.keep))
    # The library is the point when the focus lies in it, or when there is nothing else.
    in_library = centres and not calls.filter(~pl.col("library"))["function"].is_in(centres).any()
    shown = calls if scope.library or in_library or own.is_empty() else own
    collapsed = len(calls) - len(shown)
    if centres or scope.depth is not None:
        near = _functions_near(shown, centres or _roots(shown), scope.depth, upwards=bool(centres))
        shown = _calls_among(shown, near)
    total = pl.concat([_functions_in(shown), pl.Series(centres, dtype=pl.String)]).n_unique()
    pinned = [*centres, *_functions_in(shown.filter(pl.col("id").eq_missing(scope.keep or "")))]
    shown = _candidates(shown, pinned, scope.max_nodes * _CANDIDATES_PER_NODE)
    namesakes: dict[str, list[str]] = {}
    if total > scope.max_nodes:
        shown, namesakes = _merge_same_named(shown, pinned)
    graph = call_graph(findings, shown, lone=False)
    for symbol in centres:
        if symbol not in graph:
            add_function(graph, symbol)
    saving = pl.col("saving") * pl.col("actionable")
    is_worth_it = saving > _OF_THE_BEST_SAVING * saving.max()
    seems_warm = ~pl.col("cold") & pl.col("peak").ne_missing(0)
    warm = shown.filter("actionable", is_worth_it.fill_null(seems_warm))
    worth = edge_worth(graph, set(warm.select("function", "callee").iter_rows()))
    kept = most_important(graph, worth, list(dict.fromkeys(pinned)), scope.max_nodes)
    graph.remove_nodes_from([node for node in graph if node not in kept])
    spare = spare_edges(graph, worth, pinned) if thin else []
    graph.remove_edges_from(spare)
    return Trimmed(
        graph=graph,
        focus=tuple(centres),
        namesakes={node: namesakes[node] for node in graph if len(namesakes.get(node, ())) > 1},
        dropped_functions=total - sum(len(namesakes.get(node, [node])) for node in graph),
        dropped_callers=Counter(callee for _, callee in spare),
        collapsed_sites=collapsed,
    )


def functions_called(findings: Findings, name: str) -> list[str]:
    """The symbols that `name` matches. Raises InputError, with similar names, if there are none."""
    symbols = findings.functions["symbol"]
    if found := [name] if name in symbols else matching_symbols(name, symbols):
        return found
    similar = " or ".join(similar_names(name, symbols))
    raise InputError(
        f"no function is called {name!r}",
        next_step=f"Did you mean {similar}?" if similar else "`sites` lists the names.",
    )


def _functions_in(calls: pl.DataFrame) -> pl.Series:
    return pl.concat([calls["function"], calls["callee"]]).unique(maintain_order=True)


def _calls_among(calls: pl.DataFrame, symbols: Sequence[str]) -> pl.DataFrame:
    return calls.filter(pl.col("function").is_in(symbols), pl.col("callee").is_in(symbols))


def _roots(calls: pl.DataFrame) -> list[str]:
    """The call graph's roots: one function of each cycle, or lone function, that nothing calls."""
    callees = dict(calls.group_by("function", maintain_order=True).agg("callee").iter_rows())
    roots, called = [], set[str]()
    for cycle in reversed(list(strong_components(callees))):
        roots += [min(cycle)] if called.isdisjoint(cycle) else []
        called.update(callee for member in cycle for callee in callees.get(member, ()))
    return roots


def _functions_near(
    calls: pl.DataFrame, centres: Sequence[str], depth: int | None, *, upwards: bool
) -> list[str]:
    near = set(centres)
    for start, end in (("function", "callee"), ("callee", "function"))[: 1 + upwards]:
        seen, layer, distance = set(centres), list(centres), 0
        while layer and distance != depth:
            layer = list(set(calls[end].filter(calls[start].is_in(layer))) - seen)
            seen.update(layer)
            distance += 1
        near |= seen
    return list(near)


def _candidates(calls: pl.DataFrame, pinned: Sequence[str], most: int) -> pl.DataFrame:
    """A large table cut to the calls among its first rows' functions and a caller chain of each."""
    most = max(most, _FEWEST_CANDIDATES)
    if len(calls) <= 4 * most:
        return calls
    is_near = pl.col("function").is_in(pinned) | pl.col("callee").is_in(pinned)
    kept = {
        *pinned,
        *_functions_in(calls.filter(is_near).head(most // 4)),
        *_functions_in(calls.head(most // 4)),
    }
    layer = list(kept)
    for _ in range(_MOST_CLIMBS):
        above = calls.filter(pl.col("callee").is_in(layer)).unique("callee", keep="first")
        layer = list(set(above["function"]) - kept)
        if not layer or len(kept) > most:
            break
        kept.update(layer)
    return _calls_among(calls, list(kept))


def _merge_same_named(
    calls: pl.DataFrame, pinned: Sequence[str]
) -> tuple[pl.DataFrame, dict[str, list[str]]]:
    """Merges same-labelled functions into the best ranked. Returns the calls and the members."""
    first: dict[tuple[object, ...], str] = {}
    stands_for = {}
    members = defaultdict(list)
    for symbol in _functions_in(calls):
        name = name_of(symbol)
        key = (symbol,) if symbol in pinned else (name.path, name.short)
        stands_for[symbol] = first.setdefault(key, symbol)
        members[stands_for[symbol]].append(symbol)
    merged = calls.with_columns(pl.col("function", "callee").replace(stands_for))
    return merged, dict(members)
