"""A trimmed call graph as DOT. Line style, arrowhead and words each tell the verdict."""

import html
from dataclasses import dataclass
from typing import Any

import graphviz

from explorer.analysis.call_graph import INDIRECT, Trimmed, weight
from explorer.inliners.cost_model.reasons import NO_DEFINITION
from explorer.model.records import Unjudged, Verdict
from explorer.model.text import counted, printable
from explorer.views import wording

_FONT = "Helvetica"
_LONGEST_LABEL = 48
_LONGEST_TOOLTIP = 600
_INK, _FAINT, _QUIET = "#1f2328", "#6e7781", "#afb8c1"


@dataclass(frozen=True)
class _EdgeLook:
    colour: str
    style: str
    arrowhead: str
    legend: str


_LOOKS = {
    Verdict.INLINED: _EdgeLook("#1a7f37", "solid", "normal", "solid"),
    Verdict.PARTLY: _EdgeLook("#9a6700", "solid", "odiamond", "solid, diamond"),
    Verdict.NOT_INLINED: _EdgeLook("#cf222e", "dashed", "teenormal", "dashed, barred"),
    Verdict.NOT_CONSIDERED: _EdgeLook(_FAINT, "dotted", "onormal", "dotted"),
}


def to_dot(trimmed: Trimmed, title: str) -> str:
    graph = trimmed.graph
    dot = graphviz.Digraph("calls")
    dot.attr(rankdir="LR", fontname=_FONT, fontsize="11", labelloc="t", labeljust="l", pad="0.25")
    dot.attr(nodesep="0.18", ranksep="0.3", bgcolor="white", label=_caption(trimmed, title))
    dot.attr("node", shape="box", fontname=_FONT, fontsize="11", height="0.32", margin="0.12,0.05")
    dot.attr("edge", fontname=_FONT, fontsize="9", arrowsize="0.7")
    ids = {symbol: f"n{number}" for number, symbol in enumerate(graph)}
    for symbol, node in graph.nodes(data=True):
        has_body = node["defined"] is not False and symbol != INDIRECT
        in_focus = symbol in trimmed.focus
        dot.node(
            ids[symbol],
            _text(node["name"], _LONGEST_LABEL),
            tooltip=_text(node["demangled"], _LONGEST_TOOLTIP),
            style="rounded,filled" if has_body else "rounded,dashed",
            fillcolor="#ddf4ff" if in_focus else "#f6f8fa",
            color="#0969da" if in_focus else "#8c959f",
            fontcolor=_INK if has_body else _FAINT,
            penwidth="2" if in_focus else "1",
        )
    heaviest = max((weight(edge) for *_, edge in graph.edges(data=True)), default=0)
    for caller, callee, edge in graph.edges(data=True):
        look = _LOOKS[Verdict(edge["verdict"])]
        # The dashed box says it all, and a call into libc should not shout like a near miss.
        is_quiet = edge["reason"] == NO_DEFINITION and not edge["actionable"]
        colour = _QUIET if is_quiet else look.colour
        dot.edge(
            ids[caller],
            ids[callee],
            None if is_quiet else _text(_edge_label(edge), _LONGEST_LABEL),
            color=colour,
            fontcolor=colour,
            style=look.style,
            arrowhead=look.arrowhead,
            penwidth=f"{0.8 + 1.8 * weight(edge) / max(heaviest, 8):.2f}",
        )
    return str(dot.source)


def omissions(trimmed: Trimmed) -> list[str]:
    notes = []
    if trimmed.dropped_functions:
        notes.append(f"{counted(trimmed.dropped_functions, 'less important function')} left out")
    if trimmed.collapsed_sites:
        notes.append(wording.collapsed(trimmed.collapsed_sites))
    return notes


def _edge_label(edge: dict[str, Any]) -> str:
    """Of several sites, the figures are those of the one that ranks first."""
    outcome = wording.outcome_text(
        edge["cost"], edge["threshold"], edge["cost_exact"], edge["reason"]
    )
    count = None if edge["hotness"] is None else f"{edge['hotness']:,}×"
    parts = (None if edge["reason"] == Unjudged.NOT_COMPILED else outcome, count)
    several = f" ({len(edge['sites'])} calls)" if len(edge["sites"]) > 1 else ""
    return ", ".join(filter(None, parts)) + several


def _text(text: str, longest: int) -> str:
    """Graphviz reads backslashes and character entities in a plain label, and <...> as HTML."""
    text = printable(text)
    text = text if len(text) <= longest else text[: longest - 1] + "…"
    escaped: str = graphviz.escape(text.replace("&", "&amp;"))  # Its class marks it as no HTML.
    return escaped


def _caption(trimmed: Trimmed, title: str) -> str:
    legend = " &#160; ".join(
        f'<font color="{look.colour}">{look.legend}: {wording.VERDICT_WORDS[verdict]}</font>'
        for verdict, look in _LOOKS.items()
    )
    notes = [
        "Figures are cost/threshold; thicker is hotter; a dashed box has no body here",
        *omissions(trimmed),
    ]
    escaped = html.escape(printable(title)).replace("\\", "\\\\")
    rows = (
        f'<font point-size="13"><b>{escaped}</b></font>',
        legend,
        f'<font color="{_FAINT}">{"; ".join(notes)}.</font>',
    )
    cells = "".join(f'<tr><td align="left">{row}</td></tr>' for row in (*rows, " "))
    return f'<<table border="0" cellspacing="0" cellpadding="1">{cells}</table>>'
