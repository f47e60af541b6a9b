"""Renders a graph and the explanations of its calls as one self-contained HTML page."""

import base64
import hashlib
import json
from html import escape
from itertools import chain

from explorer.analysis.explain.explanations import Explainer
from explorer.analysis.findings import Findings
from explorer.model.text import printable
from explorer.render import graph_scene
from explorer.render.html import to_html
from explorer.views.explanation.explanation_panel import story_panel
from explorer.views.graphs.drawing import Drawing
from explorer.views.notices import notice_lines

_SITES_PER_ARROW = 4


def page(drawing: Drawing, findings: Findings) -> str:
    wanted = [site for arrow in drawing.arrows for site in arrow.sites]
    ranked = findings.sites["id"].filter(findings.sites["id"].is_in(wanted))
    rank = {site: at for at, site in enumerate(ranked)}
    known = [[site for site in arrow.sites if site in rank] for arrow in drawing.arrows]
    shown = [
        [(site, None if at else arrow.decision) for at, site in enumerate(sites[:_SITES_PER_ARROW])]
        for arrow, sites in zip(drawing.arrows, known, strict=True)
    ]
    numbers = {key: at for at, key in enumerate(dict.fromkeys(chain.from_iterable(shown)))}
    arrows = [
        data | {"panels": [numbers[key] for key in sites], "more": len(every) - len(sites)}
        for data, sites, every in zip(graph_scene.arrow_data(drawing), shown, known, strict=True)
    ]
    explained = [at for at, sites in enumerate(shown) if sites]
    first = min(explained, key=lambda at: rank[known[at][0]], default=None)
    data = {"boxes": graph_scene.box_data(drawing), "arrows": arrows, "first": first}
    explainer = Explainer(findings)
    stories = (
        explainer.story(site, None if row is None else findings.decisions[row])
        for site, row in numbers
    )
    panels = "\n".join(f"<template>{to_html([story_panel(story)])}</template>" for story in stories)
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
<main id="stage">{graph_scene.bare_svg(drawing, findings.request.settings.timeout)}</main>
<aside id="details" aria-live="polite"></aside>
<footer>{graph_scene.legend_html(drawing)}
<div class="ie-notes">Click an arrow to learn why. Drag to move, and scroll to zoom.</div>
{to_html(notice_lines(findings.notices))}</footer>
{panels}
<script type="application/json" id="scene">{data_text}</script>
<script>{script}</script>
</html>
"""
