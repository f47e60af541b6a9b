"""Views as HTML that follows a notebook's theme, and reads well without one."""

from collections.abc import Iterable, Sequence
from html import escape

from explorer.views.document import Block, Line, Panel, Table, Tone

_MONOSPACE = "font-family:var(--jp-code-font-family,monospace)"
_STYLES = {
    Tone.STRONG: "font-weight:600",
    Tone.MUTED: "opacity:.65",
    Tone.CODE: f"{_MONOSPACE};color:var(--jp-brand-color1,#0969da)",
    Tone.INLINED: "color:var(--jp-success-color1,#1a7f37)",
    Tone.PARTLY: "color:var(--jp-warn-color0,#9a6700)",
    Tone.REFUSED: "color:var(--jp-error-color1,#cf222e)",
    Tone.WARNING: "font-weight:600;color:var(--jp-warn-color0,#9a6700)",
}
_NESTED = "margin-left:1.2em"
# These keep MathJax from reading the dollars in a name as mathematics.
_NO_MATH = "tex2jax_ignore mathjax_ignore"
_BORDER = "1px solid var(--jp-border-color2,#d0d7de)"


def to_html(blocks: Iterable[Block]) -> str:
    return (
        f'<div class="{_NO_MATH}" style="line-height:1.5;font-size:13px;'
        f'overflow-wrap:anywhere">{"".join(map(_block, blocks))}</div>'
    )


def folding_tree(nodes: Sequence[tuple[Line, int]]) -> str:
    """From labels and their depths, depth first. The top level starts unfolded."""
    parts = []
    depths = [depth for _, depth in nodes[1:]] + [0]
    for (label, depth), following in zip(nodes, depths, strict=True):
        if following > depth:
            opened = " open" if depth == 0 else ""
            parts.append(f'<details{opened} style="{_NESTED}"><summary>{_line(label)}</summary>')
        else:
            parts.append(f'<div style="{_NESTED};padding-left:1.1em">{_line(label)}</div>')
            parts.append("</details>" * (depth - following))
    return f'<div class="{_NO_MATH}" style="{_MONOSPACE};font-size:13px">{"".join(parts)}</div>'


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Panel):
        return _panel(block)
    return f"<div>{_line(block)}</div>" if block else '<div style="height:.8em"></div>'


def _line(spans: Line, *, wrap: bool = True) -> str:
    text = "".join(
        f'<span style="{_STYLES[span.tone]}">{escape(span.text)}</span>'
        if span.tone in _STYLES
        else escape(span.text)
        for span in spans
    )
    return f'<span style="white-space:{"pre-wrap" if wrap else "pre"}">{text}</span>'


def _cell(content: str, *, right: bool = False, more: str = "") -> str:
    align = "right" if right else "left"
    style = f"text-align:{align};vertical-align:top;padding:1px 12px 1px 0;{more}"
    return f'<td style="{style}">{content}</td>'


def _grid(rows: Iterable[str], style: str = "") -> str:
    body = "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
    table_style = f"margin:0;border-collapse:collapse;table-layout:auto;font-size:inherit;{style}"
    return f'<table style="{table_style}">{body}</table>'


def _table(table: Table) -> str:
    heading = "".join(
        _cell(escape(column.title), right=column.right, more=f"opacity:.65;border-bottom:{_BORDER}")
        for column in table.columns
    )
    rows = (
        "".join(
            _cell(_line(cell), right=column.right, more=_MONOSPACE)
            for cell, column in zip(row, table.columns, strict=True)
        )
        for row in table.rows
    )
    return _grid((heading, *rows))


def _panel(panel: Panel) -> str:
    fixed = "overflow-wrap:normal;width:1%"
    rows = (
        _cell(escape(section.label) if at == 0 else "", more=f"opacity:.65;{fixed}")
        + _cell(_line(entry.text))
        + _cell(_line(entry.figure, wrap=False), right=True, more=f"{_MONOSPACE};{fixed}")
        for section in panel.sections
        for at, entry in enumerate(section.entries)
    )
    answer = "".join(f"<div>{_line(sentence)}</div>" for sentence in panel.answer)
    return (
        f'<div style="border:{_BORDER};border-radius:6px;padding:8px 12px;max-width:720px">'
        f'<div style="{_MONOSPACE}">{_line(panel.title)} &nbsp; {_line(panel.place)}</div>'
        f'<div style="margin:6px 0">{answer}</div>{_grid(rows, "width:100%")}</div>'
    )
