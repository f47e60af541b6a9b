"""Renders a report as one self-contained HTML page: the ranked calls, a graph, and explanations."""

import base64
import hashlib
import json
from html import escape

from explorer.analysis.findings import Findings
from explorer.model.text import printable
from explorer.render import graph_scene
from explorer.render.html import to_html
from explorer.render.page_contents import PageContents
from explorer.views.graphs.drawing import Drawing
from explorer.views.notices import notice_lines


def page(drawing: Drawing, findings: Findings, before: Findings | None = None) -> str:
    contents = PageContents(drawing, findings, before)
    ranked, data = contents.ranked_list(), contents.scene()
    panels = "\n".join(f"<template>{panel}</template>" for panel in contents.panels())
    script = graph_scene.web_file("viewer.js") + graph_scene.web_file("page.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    title, build = (escape(printable(text)) for text in (drawing.title, drawing.build))
    # Without a "<", no name can end the element that holds the data.
    data_text = json.dumps(data).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}: {build}</title>
<style>
:root{{{graph_scene.colour_values(dark=False)}}}
@media (prefers-color-scheme: dark){{:root{{{graph_scene.colour_values(dark=True)}}}}}
{graph_scene.viewer_css()}{graph_scene.web_file("page.css")}</style>
<header><h1>{title}</h1><p>{build}</p><span id="found" class="ie-notes"></span>
<input id="search" type="search" placeholder="Find a function" aria-label="Find a function">
</header>
<nav id="ranked" aria-label="The ranked calls">{ranked}</nav>
<main id="stage">{graph_scene.bare_svg(drawing, findings.request.settings.timeout)}</main>
<aside id="details" aria-live="polite"></aside>
<footer>{graph_scene.legend_html(drawing)}
<div class="ie-notes">Click a call or an arrow to learn why. Drag to move, and scroll to zoom.</div>
{to_html(notice_lines(findings.notices))}</footer>
{panels}
<script type="application/json" id="scene">{data_text}</script>
<script>{script}</script>
</html>
"""
