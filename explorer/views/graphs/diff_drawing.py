"""The calls that two builds decided differently, and the way to them from main, as a drawing."""

from collections.abc import Mapping
from dataclasses import replace

import networkx as nx
import polars as pl

from explorer.analysis.diff.difference import Difference, Flip
from explorer.analysis.graphs.call_graph import EDGE_COLUMNS, CallGraph, written_calls
from explorer.analysis.graphs.trimming import Scope, trimmed
from explorer.model.records import Site, Verdict
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import plain_text
from explorer.views.graphs import drawing
from explorer.views.graphs.call_drawings import graph_drawing
from explorer.views.graphs.drawing import Arrow, Colour, Drawing, Look
from explorer.views.overview import heading

_NOW = {
    verdict: replace(look, words=f"now {look.words}") for verdict, look in drawing.LOOKS.items()
}
_ADDED = Look("added", Colour.FOCUS, "solid", "vee")
_REMOVED = Look("removed", Colour.FOCUS, "dotted", "tee")
_UNCHANGED = Look("unchanged", Colour.QUIET, "solid", "onormal")
_LEAST_HEAT = 0.25


def diff_drawing(difference: Difference, scope: Scope) -> Drawing:
    before, after = difference.before.told_apart, difference.after.told_apart
    changed = {site.id: site for site in (*difference.flipped, *difference.added)}
    removed = {site.id: site for site in difference.removed}
    rows = pl.concat(
        build.sites.filter(pl.col("id").is_in(list(ids))).select(EDGE_COLUMNS)
        for build, ids in ((after, changed), (before, removed))
    ).with_columns(actionable=True, cold=False)
    scope = replace(scope, library=scope.library or (not rows.is_empty() and rows["library"].all()))
    calls = pl.concat([rows, _ways_in(written_calls(after), rows, library=scope.library)])
    found = graph_drawing("What changed", after, trimmed(after, calls, scope, thin=False))
    arrows = tuple(_arrow(arrow, changed, removed) for arrow in found.arrows)
    touched = {arrow.head for arrow in arrows if arrow.look is not _UNCHANGED}
    boxes = (box if at in touched else replace(box, heat=0) for at, box in enumerate(found.boxes))
    counts = [f"{len(difference.flipped):,} of {counted(difference.matched, 'call')} flipped"]
    counts += [f"{len(difference.added):,} added"] if difference.added else []
    counts += [f"{len(removed):,} removed"] if removed else []
    return replace(
        found,
        title=f"What changed: {', '.join(counts)}",
        build="   →   ".join(plain_text(heading(build.units)) for build in (before, after)),
        boxes=tuple(boxes),
        arrows=arrows,
        key="Figures are cost/threshold, before and after (of several calls, the top one).",
    )


def _ways_in(calls: pl.DataFrame, changed: pl.DataFrame, *, library: bool) -> pl.DataFrame:
    """Returns the unchanged calls on a shortest path from main to each change."""
    ends = ["function", "callee"]
    if not library:
        calls, changed = (rows.filter(~pl.col("library")) for rows in (calls, changed))
    graph = CallGraph(calls.select(ends).drop_nulls().unique(maintain_order=True).rows())
    edges = nx.bfs_edges(graph, "main") if "main" in graph else ()
    callers = {callee: caller for caller, callee in edges}
    steps = []
    for function in changed["function"]:
        while function in callers:
            steps.append((caller := callers.pop(function), function))
            function = caller
    way = pl.DataFrame(steps, schema=dict.fromkeys(ends, pl.String), orient="row")
    on_the_way = calls.join(way, on=ends, how="semi").join(changed, on=ends, how="anti")
    return on_the_way.with_columns(actionable=False)


def _arrow(arrow: Arrow, changed: Mapping[str, Site], removed: Mapping[str, Site]) -> Arrow:
    sites = [site for id_ in arrow.sites if (site := changed.get(id_) or removed.get(id_))]
    if not sites:
        return replace(arrow, look=_UNCHANGED, label=(), heat=0)
    site, several = sites[0], f", {len(sites):,} calls" if len(sites) > 1 else ""
    if isinstance(site, Flip):
        look, was = _NOW[Verdict(site.verdict)], wording.VERDICT_WORDS[Verdict(site.before.verdict)]
        label = (f"{_outcome(site.before)} → {_outcome(site)}", f"was {was}{several}")
    else:
        look = _ADDED if site.id in changed else _REMOVED
        label = (_outcome(site), wording.VERDICT_WORDS[Verdict(site.verdict)] + several)
    return replace(arrow, look=look, label=label, heat=max(arrow.heat, _LEAST_HEAT))


def _outcome(site: Site) -> str:
    return plain_text(wording.outcome(site, site.reason))
