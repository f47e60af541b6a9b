"""Drawings of the call graph as it was written, and as it is left after inlining."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.graphs.call_graph import INDIRECT, remaining_calls, written_calls
from explorer.analysis.graphs.importance import weight
from explorer.analysis.graphs.trimming import Scope, Trimmed, trimmed
from explorer.analysis.names.symbols import name_of
from explorer.inliners.cost_model.reasons import NO_DEFINITION
from explorer.model.records import Unjudged, Verdict
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import plain_text
from explorer.views.graphs import drawing
from explorer.views.graphs.drawing import Arrow, Box, Drawing, Look, heats
from explorer.views.overview import heading

# Three loops deep, in the units of `weight`. A build with nothing hotter has nothing that is hot.
_HOT_ESTIMATE = 9
_LONGEST_NOTE = 30


def calls_drawing(findings: Findings, scope: Scope) -> Drawing:
    kept = trimmed(findings, written_calls(findings), scope)
    return graph_drawing("Calls and their verdicts", findings, kept)


def remaining_drawing(findings: Findings, scope: Scope) -> Drawing:
    kept = trimmed(findings, remaining_calls(findings), scope)
    box_of = {each: node for node in kept.graph for each in kept.namesakes.get(node, [node])}
    drawn = findings.decisions.filter(pl.col("caller").is_in(list(box_of)))
    drawn = drawn.with_columns(pl.col("caller").replace(box_of))
    inlines = drawn.filter("inlined")
    by_heat = inlines.sort("hotness", descending=True, nulls_last=True, maintain_order=True)
    taken = dict(
        by_heat.group_by("caller").agg(pl.col("callee").unique(maintain_order=True)).rows()
    )
    compiled = findings.functions.drop_nulls("calls_left")["unit"]
    is_compiled = findings.decisions["unit"].is_in(compiled.implode()).all()
    title = "The calls that are left after inlining" if is_compiled else "The refusals that stand"
    found = graph_drawing(title, findings, kept, lambda symbol: _took_in(taken.get(symbol, [])))
    caveat = "" if is_compiled else " Without source or IR, deleted functions are drawn too."
    refusals = drawn.filter("stands")
    rows = {row[:2]: row[2] for row in refusals["caller", "site", "row"].iter_rows()}
    arrows = tuple(
        replace(arrow, decision=rows.get((found.boxes[arrow.tail].symbol, *arrow.sites[:1])))
        for arrow in found.arrows
    )
    return replace(found, arrows=arrows, key=f"{found.key} + is what was inlined there.{caveat}")


def _took_in(callees: list[str]) -> str:
    names = list(dict.fromkeys(name_of(callee).path[-1] for callee in callees))
    shown = names[:1]
    while len(shown) < len(names) and len(", ".join(names[: len(shown) + 1])) <= _LONGEST_NOTE:
        shown = names[: len(shown) + 1]
    more = f" and {len(names) - len(shown):,} more" if len(shown) < len(names) else ""
    return f"+ {', '.join(shown)}{more}" if names else ""


def graph_drawing(
    title: str, findings: Findings, kept: Trimmed, note: Callable[[str], str] = lambda _: ""
) -> Drawing:
    graph = kept.graph
    position = {symbol: at for at, symbol in enumerate(graph)}
    edges = list(graph.edges(data=True))
    has_counts = any(edge["hotness"] for *_, edge in edges)
    if findings.heat:
        edge_heats = heats(edge["heat"] or 0 for *_, edge in edges)
    elif has_counts:
        edge_heats = heats(edge["hotness"] or 0 for *_, edge in edges)
    else:
        heaviest = max((_HOT_ESTIMATE, *(weight(edge) for *_, edge in edges)))
        edge_heats = [weight(edge) / heaviest for *_, edge in edges]
    box_heats = dict.fromkeys(graph, 0.0)
    arrows = []
    for (caller, callee, edge), heat in zip(edges, edge_heats, strict=True):
        box_heats[callee] = max(box_heats[callee], heat)
        look = _look(callee, edge)
        label, heat = ((), heat / 4) if look is drawing.NO_BODY else (_label(edge), heat)
        arrows.append(
            Arrow(position[caller], position[callee], look, label, heat, tuple(edge["sites"]))
        )
    boxes = (
        Box(
            symbol,
            "\n".join(filter(None, (note(symbol), ", ".join(_box_notes(symbol, kept))))),
            box_heats[symbol],
            has_body=node["defined"] is not False and symbol != INDIRECT,
            in_focus=symbol in kept.focus,
            namesakes=tuple(kept.namesakes.get(symbol, ())),
        )
        for symbol, node in graph.nodes(data=True)
    )
    basis = "the profile's count (×)" if has_counts else "estimated heat"
    basis = "the share of the run (%)" if findings.heat else basis
    key = f"Figures are cost/threshold (of several calls, the top one). Weight follows {basis}."
    build = plain_text(heading(findings.units))
    return Drawing(title, build, tuple(boxes), tuple(arrows), key, tuple(_omissions(kept)))


def _look(callee: str, edge: Mapping[str, Any]) -> Look:
    if callee == INDIRECT:
        return drawing.INDIRECT
    # A call into libc should not shout like a near miss.
    if edge["reason"] == NO_DEFINITION and not edge["actionable"]:
        return drawing.NO_BODY
    return drawing.LOOKS[Verdict(edge["verdict"])]


def _label(edge: Mapping[str, Any]) -> tuple[str, ...]:
    outcome = wording.outcome_text(
        edge["cost"], edge["threshold"], edge["cost_exact"], edge["reason"]
    )
    if edge["reason"] in (Unjudged.NOT_COMPILED, Unjudged.INDIRECT):
        outcome = ""
    guard = (f"if {edge['guard']}",) if edge["guard"] else ()
    heat = wording.share(edge["heat"], edge["heat_estimated"]) if edge["heat"] else ""
    return (*guard, *figures(outcome, edge["hotness"], len(edge["sites"]), heat))


def figures(outcome: str, count: int | None, calls: int = 1, heat: str = "") -> tuple[str, ...]:
    """Returns an arrow's label: cost and threshold or the reason, then its counts."""
    amounts = (heat, "" if count is None else f"{count:,}×", f"{calls:,} calls" * (calls > 1))
    return (outcome, ", ".join(filter(None, amounts)))


def _box_notes(symbol: str, kept: Trimmed) -> Iterator[str]:
    if symbol in kept.namesakes:
        yield f"{len(kept.namesakes[symbol]):,} of this name"
    if count := kept.dropped_callers.get(symbol):
        yield counted(count, "more caller")


def _omissions(kept: Trimmed) -> Iterator[str]:
    if kept.dropped_functions:
        yield counted(kept.dropped_functions, "less important function")
    if count := sum(kept.dropped_callers.values()):
        yield f"{counted(count, 'lighter arrow')} between these boxes"
    if kept.collapsed_sites:
        yield f"{counted(kept.collapsed_sites, 'call')} inside the standard library"
