"""Builds the call graph, of the calls in the source or of those left after inlining."""

from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING

import networkx as nx
import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import name_of
from explorer.inliners.cost_model.reasons import BY_REMARK
from explorer.model.records import NO_CALL, Unjudged, Verdict

if TYPE_CHECKING:
    CallGraph = nx.DiGraph[str]
else:
    CallGraph = nx.DiGraph

INDIRECT = "<indirect>"
"""The node that stands for every unknown target."""

_HEAT = ("heat", "heat_estimated", "saving")
EDGE_COLUMNS = (
    *("id", "function", "callee", "verdict", "reason", "cost", "threshold", "cost_exact"),
    *("peak", "estimate", "cold", "actionable", "library", "guard"),
    *_HEAT,
)
"""What a graph needs to know of each call."""

_NODE_COLUMNS = ("defined", "linkage", "attributes", "file", "line", "blocks")


def call_graph(findings: Findings, sites: pl.DataFrame, *, lone: bool = True) -> CallGraph:
    """The call graph: a node per function, and one edge for all sites of a caller and callee.
    `lone` keeps the functions that none of these sites touches."""
    graph = CallGraph()
    functions = findings.functions
    if not lone:
        ends = pl.concat([sites["function"], sites["callee"]]).drop_nulls()
        functions = functions.filter(pl.col("symbol").is_in(ends.implode()))
    functions = functions.sort("defined", maintain_order=True).select("symbol", *_NODE_COLUMNS)
    for function in functions.iter_rows(named=True):
        add_function(graph, function.pop("symbol"), **function)
    calls = sites.filter(pl.col("reason").ne_missing(Unjudged.ASSEMBLY.value))
    verdicts = pl.col("verdict").filter(pl.col("verdict") != Verdict.NOT_CONSIDERED.value)
    # A function's calls of itself run within one another, so their shares do not add up.
    is_recursion = (pl.col("function") == pl.col("callee")).any()
    heat = pl.when(is_recursion).then(pl.col("heat").max()).otherwise(pl.col("heat").sum())
    edges = calls.group_by(
        "function", pl.col("callee").fill_null(INDIRECT), maintain_order=True
    ).agg(
        pl.col("reason", "cost", "threshold", "cost_exact", "guard").first(),
        verdict=pl.when(verdicts.n_unique() > 1)
        .then(pl.lit(Verdict.PARTLY.value))
        .otherwise(verdicts.first().fill_null(Verdict.NOT_CONSIDERED.value)),
        sites=pl.col("id").drop_nulls(),
        hotness=pl.when(pl.col("peak").count() > 0).then(pl.col("peak").cast(pl.Int128).sum()),
        estimate=pl.col("estimate").max(),
        actionable=pl.col("actionable").any(),
        heat=pl.when(pl.col("heat").count() > 0).then(heat.clip(0, 1)),
        heat_estimated=pl.col("heat_estimated").max(),
    )
    for edge in edges.iter_rows(named=True):
        caller, callee = edge.pop("function"), edge.pop("callee")
        for symbol in (caller, callee):
            if symbol not in graph:
                add_function(graph, symbol)
        graph.add_edge(caller, callee, **edge)
    return graph


def add_function(graph: CallGraph, symbol: str, **facts: object) -> None:
    name = name_of(symbol)
    facts = dict.fromkeys(_NODE_COLUMNS) | facts
    graph.add_node(symbol, name=name.short, demangled=name.full, **facts)


def written_calls(findings: Findings) -> pl.DataFrame:
    """The sites that are calls to a function, in rank order."""
    is_call = ~pl.col("reason").is_in(NO_CALL).fill_null(False)
    return findings.sites.select(EDGE_COLUMNS).filter(is_call)


def remaining_calls(findings: Findings) -> pl.DataFrame:
    """The calls left after inlining, each under the function that now contains it.
    They are read from the optimised IR or, for an input that was not compiled, from final
    refusals."""
    sites = written_calls(findings).with_row_index("rank")
    refusals = (
        findings.decisions.filter("stands", "binding")
        .select(
            *("caller", "callee", "cost", "threshold", "cost_exact", "unit"),
            id="site",
            peak="hotness",
            reason=pl.coalesce("reason", pl.col("remark").replace(BY_REMARK)),
        )
        .unique(("caller", "id"), keep="last", maintain_order=True)
        .join(
            sites.select(
                "id", "rank", "estimate", "cold", "actionable", "library", "guard", *_HEAT
            ),
            on="id",
        )
        .with_columns(function="caller", verdict=pl.lit(Verdict.NOT_INLINED.value))
    )
    left = (
        findings.functions.filter(pl.col("calls_left").list.len() > 0)
        .select(function="symbol", callee="calls_left")
        .explode("callee")
        .unique(maintain_order=True)
    )
    ends = ("function", "callee")
    compiled = findings.functions.drop_nulls("calls_left")["unit"].unique().to_list()
    judged = refusals.join(left, on=ends, how="semi")
    unjudged = left.join(judged, on=ends, how="anti", nulls_equal=True, maintain_order="left")
    parts = (
        judged,
        refusals.filter(~pl.col("unit").is_in(compiled)),
        _unjudged_calls(findings, unjudged, sites),
    )
    every = pl.concat(parts, how="diagonal_relaxed")
    return every.sort("rank", "function", "callee", nulls_last=True).select(EDGE_COLUMNS)


def _unjudged_calls(findings: Findings, left: pl.DataFrame, sites: pl.DataFrame) -> pl.DataFrame:
    """Rows for the remaining calls that were not judged in the function that now contains them.
    A call to a function without a body is one. Each gets the sites with its callee in that
    function, or in the code inlined into it."""
    inlined = defaultdict(list)
    for caller, callee in findings.decisions.filter("inlined")["caller", "callee"].unique().rows():
        inlined[caller].append(callee)

    @cache
    def code_in(holder: str) -> list[str]:
        found = {holder: None}
        for function in (pending := [holder]):
            pending += [callee for callee in inlined[function] if callee not in found]
            found.update(dict.fromkeys(inlined[function]))
        return list(found)

    holders = left["function"].unique()
    code = pl.DataFrame(
        [(holder, source) for holder in holders for source in code_in(holder)],
        schema={"function": pl.String, "source": pl.String},
        orient="row",
    )
    open_sites = sites.filter(pl.col("verdict") != Verdict.INLINED.value)
    found = code.join(open_sites.rename({"function": "source"}), on="source")
    matched = left.join(found, on=("function", "callee"), how="left", nulls_equal=True)
    return matched.with_columns(
        pl.col("cold", "actionable", "library").fill_null(False),
        pl.col("estimate").fill_null(0),
        verdict=pl.col("verdict")
        .replace(Verdict.PARTLY.value, Verdict.NOT_INLINED.value)
        .fill_null(Verdict.NOT_CONSIDERED.value),
        reason=pl.col("reason").fill_null(Unjudged.SILENT.value),
        # A site's count is of all its copies, and so tells nothing of this one.
        peak=pl.when(pl.col("source") == pl.col("function")).then("peak"),
    )
