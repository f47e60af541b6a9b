"""A profile's contexts as a drawing, with what was decided in each."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.graphs.trimming import Scope
from explorer.analysis.heat.context_sites import calling_contexts
from explorer.analysis.profiles.context_sites import Fate
from explorer.analysis.profiles.contexts import Weights, contexts_of
from explorer.inliners.cost_model.reasons import BY_REMARK
from explorer.model.errors import InputError
from explorer.model.profiles.trie import Context
from explorer.model.text import counted, printable
from explorer.views import wording
from explorer.views.document import plain_text
from explorer.views.graphs import drawing
from explorer.views.graphs.call_drawings import figures
from explorer.views.graphs.drawing import Arrow, Box, Drawing, Look, heats
from explorer.views.heat import tree_caveat
from explorer.views.overview import heading

_UNDECIDED = replace(drawing.UNJUDGED, words="no decision in this context")
_MARKED = replace(drawing.INLINED, words="marked for inlining")
_NOT_MARKED = replace(drawing.REFUSED, words="not marked")
_NO_SITE = replace(drawing.UNJUDGED, words="no call in this build")
_PROFILED = replace(drawing.UNJUDGED, words="a call in the profile", line="solid", head="normal")


def contexts_drawing(findings: Findings, scope: Scope) -> Drawing:
    if (contexts := calling_contexts(findings)) is None:
        raise InputError(
            "there are no contexts to draw without a sample profile or heat",
            next_step="Give one with -p or --heat.",
        )
    weights, run = contexts.weights, contexts.heat
    centres = [] if scope.focus is None else contexts_of(weights.profile, scope.focus)
    nodes = _heaviest(weights, centres, scope)
    position = {node: at for at, node in enumerate(nodes)}
    decided = _last_decisions(findings, map(str, nodes))
    shares = heats(weights.subtree[node] for node in nodes)
    total = max(weights.total, 1)
    boxes, arrows = [], []
    for at, (node, heat) in enumerate(zip(nodes, shares, strict=True)):
        note = f"{weights.own[node] / total:.1%} of {weights.subtree[node] / total:.1%}"
        boxes.append(Box(printable(node.name), note, heat, in_focus=node in centres))
        if node.parent in position and run:
            arrows.append(
                _run_arrow(position[node.parent], at, contexts.fate(node), heat, findings)
            )
        elif node.parent in position:
            decision = decided.get(printable(str(node)))
            look, outcome = _context_look(decision, findings)
            calls = weights.row(node, spelled=False).count if node.samples else None
            sites, row = ((decision["site"],), decision["row"]) if decision else ((), None)
            arrows.append(
                Arrow(position[node.parent], at, look, figures(outcome, calls), heat, sites, row)
            )
    dropped = len(weights.own) - 1 - len(nodes)
    figures_key = f". {tree_caveat(run)}" if run else " and calls (×)."
    return Drawing(
        "The run's calling contexts" if run else "The profile's contexts",
        plain_text(heading(findings.units)),
        tuple(boxes),
        tuple(arrows),
        f"A box has its share of the {'run' if run else 'samples'}, alone and with all that it "
        f"calls; weight follows the latter. Figures are cost/threshold{figures_key}".rstrip(),
        (counted(dropped, "other context"),) if dropped else (),
        noun=("context", "contexts"),
    )


def _run_arrow(tail: int, head: int, fate: Fate | None, heat: float, findings: Findings) -> Arrow:
    if fate is None:
        return Arrow(tail, head, _NO_SITE, (), heat, ())
    figures = findings.sites.filter(id=fate.site)["cost", "threshold", "cost_exact", "reason"]
    label = (wording.outcome_text(*figures.row(0)),)
    return Arrow(tail, head, drawing.LOOKS[fate.verdict], label, heat, (fate.site,))


def _heaviest(weights: Weights, centres: Sequence[Context], scope: Scope) -> list[Context]:
    """Picks the heaviest contexts, parents first. The path to a focus may take half of them."""
    ties, kept = count(), dict[Context, None]()
    starts = centres or weights.children(weights.profile.root)
    pending = [(-weights.subtree[node], next(ties), 0, node) for node in starts]
    heapq.heapify(pending)
    while pending and len(kept) < scope.max_nodes:
        _, _, depth, node = heapq.heappop(pending)
        most = min((scope.max_nodes - len(kept) + 1) // 2, 1 + _or_endless(scope.depth))
        kept.update(dict.fromkeys(node.path()[-most:] if depth == 0 else [node]))
        for child in weights.children(node) if depth < _or_endless(scope.depth) else ():
            heapq.heappush(pending, (-weights.subtree[child], next(ties), depth + 1, child))
    return list(kept)


def _or_endless(depth: int | None) -> int:
    return 1 << 30 if depth is None else depth


def _last_decisions(findings: Findings, contexts: Iterable[str]) -> dict[str, dict[str, Any]]:
    rows = findings.decisions.filter(pl.col("context").is_in(list(map(printable, contexts))))
    rows = rows.sort("binding", pl.col("inlined") & pl.col("binding"), "row")
    return {row["context"]: row for row in rows.iter_rows(named=True)}


def _context_look(decision: dict[str, Any] | None, findings: Findings) -> tuple[Look, str]:
    is_alone = findings.request.settings.profile is None
    if decision is None:
        return _PROFILED if is_alone else _UNDECIDED, ""
    if is_alone:
        return _MARKED if decision["inlined"] else _NOT_MARKED, ""
    reason = decision["reason"] or BY_REMARK.get(decision["remark"])
    outcome = wording.outcome_text(
        decision["cost"], decision["threshold"], decision["cost_exact"], reason
    )
    return drawing.INLINED if decision["inlined"] else drawing.REFUSED, outcome
