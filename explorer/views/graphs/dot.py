"""Writes a drawing in Graphviz's DOT language."""

import html
import textwrap
from collections import defaultdict
from collections.abc import Iterable

import graphviz
import networkx as nx

from explorer.model.text import printable
from explorer.views.graphs.drawing import Arrow, Box, Colour, Drawing, Look

# The first three have the same widths, so a picture fits wherever it is looked at.
_FONT = "Arial,Liberation Sans,Helvetica,DejaVu Sans,sans-serif"
# Graphviz rounds each letter to whole pixels. At these sizes a browser, which does not, nearly
# agrees, and a long name gets some inches for what is left.
_NAME_SIZES = (12, 13.5, 15)
_SLACK_PER_LETTER = 0.0015
_LONGEST_LABEL = 48
_LONGEST_TOOLTIP = 600
_CAPTION_COLUMNS = 120
_TIGHT = 'border="0" cellspacing="0" cellpadding="0"'
# A legend's lines are rows of small cells: the lengths of ink and of gap, in points.
_STROKES = {"solid": (26,), "double": (26,), "dashed": (6, 4, 6, 4, 6), "dotted": (2, 4) * 4 + (2,)}
_HEADS = {"normal": "►", "odiamond": "◊", "tee": "|", "onormal": "▷", "odot": "o", "vee": ">"}


def to_dot(drawing: Drawing, *, captioned: bool = True) -> str:
    """Returns DOT text. Boxes and arrows have the classes `box-N` and `arrow-N`, by position."""
    dot = graphviz.Digraph("calls")
    dot.attr(rankdir=_direction(drawing), nodesep="0.16", ranksep="0.24", pad="0.2", fontname=_FONT)
    dot.attr(bgcolor=Colour.PAPER.light if captioned else "transparent", tooltip=" ")
    dot.attr("node", shape="box", fontname=_FONT, height="0.3", width="0.5")
    dot.attr("edge", fontname=_FONT, fontsize="10", arrowsize="0.7")
    if captioned:
        dot.attr(label=_caption(drawing), labelloc="t", labeljust="l")
    for at, box in enumerate(drawing.boxes):
        dot.node(f"n{at}", **_box(box), **{"class": f"box-{at}"})
    _add_clusters(dot, drawing)
    # A hot path is pulled straight, except in a tree, whose siblings it would push aside.
    pull = 0 if len({arrow.head for arrow in drawing.arrows}) == len(drawing.arrows) else 8
    for at, arrow in enumerate(drawing.arrows):
        placing = {"class": f"arrow-{at}", "weight": str(1 + round(pull * arrow.heat))}
        ends = " → ".join(_cut("".join(drawing.boxes[n].label)) for n in (arrow.tail, arrow.head))
        tooltip = _plain(f"{ends}: {arrow.look.words}")
        dot.edge(f"n{arrow.tail}", f"n{arrow.head}", tooltip=tooltip, **_arrow(arrow), **placing)
    return str(dot.source)


def _add_clusters(dot: graphviz.Digraph, drawing: Drawing) -> None:
    members = defaultdict(list)
    for at, box in enumerate(drawing.boxes):
        members[box.module].append(f"n{at}")
    for number, (module, nodes) in enumerate(members.items()):
        if module is not None:
            with dot.subgraph(name=f"cluster_{number}") as cluster:
                label = _table([_font(_cut(module), 10, Colour.FAINT)], "left")
                cluster.attr(label=label, labelloc="t", labeljust="l", tooltip=_plain(_cut(module)))
                cluster.attr(style="rounded", color=Colour.QUIET.light, penwidth="0.8")
                for node in nodes:
                    cluster.node(node)


def _direction(drawing: Drawing) -> str:
    """Picks left to right, for the labels' sake, unless top down fits a screen much better."""
    graph = nx.DiGraph([(arrow.tail, arrow.head) for arrow in drawing.arrows])
    distances = dict.fromkeys(graph, 0)
    order = list(nx.dfs_postorder_nodes(graph))[::-1]
    done = set()
    for box in order:
        done.add(box)
        for below in set(graph[box]) - done:
            distances[below] = max(distances[below], distances[box] + 1)
    ranks = defaultdict(list)
    for box, distance in distances.items():
        ranks[distance].append(20 + 7 * max(len(_cut(part)) for part in drawing.boxes[box].label))
    widths = list(ranks.values()) or [[0]]
    across = sum(max(rank) + 70 for rank in widths), 60 * max(map(len, widths))
    down = 1.3 * max(map(sum, widths)), 90 * len(widths)
    return "TB" if 1.7 * max(down[0], 1.6 * down[1]) < max(across[0], 1.6 * across[1]) else "LR"


def _box(box: Box) -> dict[str, str]:
    scope, name = box.label
    ink = Colour.INK if box.has_body else Colour.FAINT
    rows = [
        _font(_cut(scope), 9, Colour.FAINT),
        _font(_cut(name), _NAME_SIZES[round(2 * box.heat * box.has_body)], ink),
        *(_font(_cut(note), 9, Colour.FAINT) for note in box.note.split("\n")),
    ]
    return {
        "label": _table(rows, "center"),
        "margin": f"{0.12 + _SLACK_PER_LETTER * len(_cut(name)):.3f},0.04",
        "tooltip": _plain(_cut(box.full_name, _LONGEST_TOOLTIP)),
        "style": "rounded,filled" if box.has_body else "rounded,filled,dashed",
        "fillcolor": (box.fill if box.has_body else Colour.PAPER).light,
        "color": (Colour.FOCUS if box.in_focus else Colour.BORDER).light,
        "penwidth": "2" if box.in_focus else "0.8",
    }


def _arrow(arrow: Arrow) -> dict[str, str]:
    look = arrow.look
    attributes = _line(look, 0.9 + 2.6 * arrow.heat)
    if any(arrow.label):
        first, *rest = map(_cut, arrow.label)
        rows = [_font(first, 10, look.colour), *(_font(text, 8, Colour.FAINT) for text in rest)]
        attributes["label"] = _table(rows, "center", margin=3)
    return attributes


def _line(look: Look, width: float) -> dict[str, str]:
    colour, is_double = look.colour.light, look.line == "double"
    return {
        "color": f"{colour}:invis:{colour}" if is_double else colour,
        "style": "solid" if is_double else look.line,
        "arrowhead": look.head,
        "arrowsize": "0.7" if look.head == "normal" else "0.9",
        "penwidth": f"{(0.5 + width / 3) if is_double else width:.2f}",
    }


def _caption(drawing: Drawing) -> str:
    notes = [part for note in drawing.notes for part in textwrap.wrap(note, _CAPTION_COLUMNS)]
    legend = "".join(map(_sample, drawing.legend))
    # Without a size, the legend would be stretched to the width of the caption.
    width = sum(62 + 6 * len(look.words) for look in drawing.legend)
    size = f'fixedsize="true" width="{width}" height="16"'
    rows = [
        _font(drawing.title, 17, Colour.INK, bold=True),
        _font(drawing.build, 11, Colour.INK),
        legend and f'<table align="left" {size} {_TIGHT}><tr>{legend}</tr></table>',
        *(_font(note, 10, Colour.FAINT) for note in notes),
        " ",
    ]
    return _table(rows, "left")


def _sample(look: Look) -> str:
    def row(height: int, ink: str) -> str:
        cells = (
            f'<td width="{length}" height="{height}"{"" if at % 2 else ink}></td>'
            for at, length in enumerate(_STROKES[look.line])
        )
        return f"<tr>{''.join(cells)}</tr>"

    ink, is_double = f' bgcolor="{look.colour.light}"', look.line == "double"
    line = row(1, ink) + row(2, "") + row(1, ink) if is_double else row(2, ink)
    size = f'fixedsize="true" width="26" height="{4 if is_double else 2}"'
    return (
        f'<td><table align="right" {size} {_TIGHT}>{line}</table></td>'
        f'<td align="left">{_font(_HEADS[look.head], 11, look.colour, bold=True)}'
        f"{_font(f'  {look.words}', 11, Colour.INK)}</td>"
        '<td width="16"></td>'
    )


def _cut(text: str, longest: int = _LONGEST_LABEL) -> str:
    text = printable(text)
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _plain(text: str) -> str:
    """Escapes text, in which Graphviz would read backslashes, entities, and <...> as HTML."""
    escaped: str = graphviz.escape(text.replace("&", "&amp;"))  # Its class marks it as no HTML.
    return escaped


def _font(text: str, size: float, colour: Colour, *, bold: bool = False) -> str:
    if not text.strip():
        return ""  # An empty element is a syntax error.
    # Graphviz reads backslashes here too, and its parser stumbles over a lone bracket.
    escaped = html.escape(printable(text)).replace("\\", "\\\\").replace("]", "&#93;")
    escaped = f"<b>{escaped}</b>" if bold else escaped
    return f'<font point-size="{size}" color="{colour.light}">{escaped}</font>'


def _table(rows: Iterable[str], align: str, margin: int = 0) -> str:
    cells = "".join(f'<tr><td align="{align}">{row}</td></tr>' for row in rows if row)
    padding = int(align == "left")
    frame = f'border="{margin}" color="transparent" cellborder="0" cellspacing="0"'
    table = f'<table {frame} cellpadding="{padding}">{cells}</table>'
    return f"<{table}>" if cells else ""
