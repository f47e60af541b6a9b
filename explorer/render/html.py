"""Renders views as HTML that follows a notebook's theme, and reads well without one."""

import base64
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from html import escape

from explorer.views.document import Block, Column, Entry, Line, Panel, Table, Tone, plain_text
from explorer.views.wording import MARKS


def _themed(part: str, variable: str, plain: str) -> str:
    """CSS for a theme's variable, after a plain value: untrusted notebooks lose every `var`."""
    return f"{part}:{plain};{part}:var(--jp-{variable},{plain})"


_MONOSPACE = _themed("font-family", "code-font-family", "monospace")
_AMBER = _themed("color", "warn-color0", "#9a6700")
_STYLES = {
    Tone.STRONG: "font-weight:600",
    Tone.MUTED: "opacity:.65",
    Tone.CODE: f"{_MONOSPACE};{_themed('color', 'brand-color1', '#0969da')}",
    Tone.INLINED: _themed("color", "success-color1", "#1a7f37"),
    Tone.PARTLY: _AMBER,
    Tone.REFUSED: _themed("color", "error-color1", "#cf222e"),
    Tone.WARNING: f"font-weight:600;{_AMBER}",
}
_NESTED = "margin-left:1.2em"
# These keep MathJax from reading the dollars in a name as mathematics.
NO_MATH = "tex2jax_ignore mathjax_ignore"
_BORDER = "1px solid var(--jp-border-color2,#d0d7de)"

_Addition = Callable[[Entry], str]


def to_html(blocks: Iterable[Block], addition: _Addition = lambda _: "") -> str:
    """The blocks as HTML. `addition` gives the markup to put after each entry of a panel."""
    body = "".join(_block(block, addition) for block in blocks)
    return (
        f'<div class="{NO_MATH}" style="line-height:1.5;font-size:13px;'
        f'overflow-wrap:anywhere">{body}</div>'
    )


def folding_tree(nodes: Sequence[tuple[Line, int]]) -> str:
    """A tree of <details>, from labels and depths in depth-first order. The top starts open."""
    parts = []
    depths = [depth for _, depth in nodes[1:]] + [0]
    for (label, depth), following in zip(nodes, depths, strict=True):
        if following > depth:
            opened = " open" if depth == 0 else ""
            parts.append(
                f'<details{opened} style="{_NESTED}"><summary>{line_html(label)}</summary>'
            )
        else:
            parts.append(f'<div style="{_NESTED};padding-left:1.1em">{line_html(label)}</div>')
            parts.append("</details>" * (depth - following))
    return f'<div class="{NO_MATH}" style="{_MONOSPACE};font-size:13px">{"".join(parts)}</div>'


def _block(block: Block, addition: _Addition) -> str:
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Panel):
        return _panel(block, addition)
    return f"<div>{line_html(block)}</div>" if block else '<div style="height:.8em"></div>'


def line_html(spans: Line, *, wrap: bool = True) -> str:
    text = "".join(
        f'<span style="{_STYLES[span.tone]}">{escape(span.text)}</span>'
        if span.tone in _STYLES
        else escape(span.text)
        for span in spans
    )
    return f'<span style="white-space:{"pre-wrap" if wrap else "pre"}">{text}</span>'


def tone_style(tone: Tone) -> str:
    return _STYLES.get(tone, "")


def _entry(entry: Entry, addition: str) -> str:
    """A panel's entry as HTML, with a hanging indent after a leading mark or spaces."""
    spans, text, style = entry.text, plain_text(entry.text), ""
    if text[:1].isspace() and spans[0].text.strip():
        spans = (replace(spans[0], text=spans[0].text.lstrip()), *spans[1:])
        style = f"margin-left:{(len(text) - len(text.lstrip())) * 0.55:.1f}em;"
    elif spans and spans[0] in MARKS.values():
        style = "margin-left:1.1em;text-indent:-1.1em;"
    if entry.is_excerpt:
        style += "overflow:hidden;text-overflow:ellipsis;white-space:nowrap;contain:inline-size"
    content = line_html(spans, wrap=not entry.is_excerpt) + addition
    return f'<div style="{style}">{content}</div>' if style else content


def _cell(
    content: str, *, right: bool = False, more: str = "", columns: int = 1, optional: bool = False
) -> str:
    align = "right" if right else "left"
    style = f"text-align:{align};vertical-align:top;padding:1px 12px 1px 0;{more}"
    span = f' colspan="{columns}"' if columns > 1 else ""
    kind = ' class="ie-optional"' if optional else ""
    return f'<td{span}{kind} style="{style}">{content}</td>'


def _grid(rows: Iterable[str], style: str = "") -> str:
    body = "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
    table_style = f"margin:0;border-collapse:collapse;table-layout:auto;font-size:inherit;{style}"
    return f'<table style="{table_style}">{body}</table>'


def _table(table: Table) -> str:
    def cell(content: str, column: Column, style: str) -> str:
        return _cell(content, right=column.right, more=style, optional=column.optional)

    title_style = f"opacity:.65;overflow-wrap:normal;border-bottom:{_BORDER}"
    heading = "".join(cell(escape(column.title), column, title_style) for column in table.columns)
    rows = (
        "".join(
            cell(line_html(text, wrap=not (column.right or column.optional)), column, _MONOSPACE)
            for text, column in zip(row, table.columns, strict=True)
        )
        for row in table.rows
    )
    return _grid((heading, *rows))


def _panel(panel: Panel, addition: _Addition) -> str:
    fixed = "overflow-wrap:normal;width:1%"
    rows = (
        _cell(escape(section.label) if at == 0 else "", more=f"opacity:.65;{fixed}")
        + _cell(_entry(entry, addition(entry)), columns=1 if entry.figure else 2)
        + (
            _cell(line_html(entry.figure, wrap=False), right=True, more=f"{_MONOSPACE};{fixed}")
            if entry.figure
            else ""
        )
        for section in panel.sections
        for at, entry in enumerate(section.entries)
    )
    answer = "".join(f"<div>{line_html(sentence)}</div>" for sentence in panel.answer)
    return (
        f'<div style="border:{_BORDER};border-radius:6px;padding:8px 12px;max-width:720px">'
        f'<div style="{_MONOSPACE}">{line_html(panel.title)} &nbsp; {line_html(panel.place)}</div>'
        f'<div style="margin:6px 0">{answer}</div>{_grid(rows, "width:100%")}</div>'
    )


def image_html(svg: bytes, text: str) -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    return f'<img class="ie-plot" alt="{text}" style="max-width:100%" src="{source}">'
