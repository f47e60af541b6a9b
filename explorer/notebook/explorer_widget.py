"""The site list, the explanation and the call graph as linked Jupyter widgets."""

import base64
from functools import lru_cache
from typing import Any

import ipywidgets as widgets
import traitlets

from explorer.analysis.explanations import Explainer
from explorer.analysis.findings import Findings
from explorer.model.errors import ExplorerError
from explorer.render.graph import drawn
from explorer.render.markup import to_html
from explorer.render.terminal import row_text
from explorer.views.browser import listed
from explorer.views.document import Span, Tone, line
from explorer.views.listing import BRIEF_COLUMNS, brief_row, site_records
from explorer.views.loader import health_lines
from explorer.views.notices import notice_lines
from explorer.views.overview import heading, ranking, tally
from explorer.views.story import story_panel

_PAGE = 200
_COLUMN_WIDTHS = (40, 13, 0)
_GRAPH_DEPTH, _GRAPH_NODES = 2, 24
_HEIGHT = "340px"
_LIST_CLASS = "inline-explorer-sites"
_STYLE = (
    f"<style>.{_LIST_CLASS} select {{font-family: var(--jp-code-font-family, monospace);"
    " font-size: 12px; height: 100%}</style>"
)


class ExplorerWidget(widgets.VBox):  # type: ignore[misc]
    """`site` is the id of the selected site. It can be read, set and observed."""

    site = traitlets.Unicode(None, allow_none=True)

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._explainer = Explainer(findings)
        self._graph_html = lru_cache(maxsize=64)(self._draw)
        self._heading, self._story, self._graph = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self._filter = widgets.Text(placeholder="Filter by name, file, verdict or reason")
        self._library, self._full_names = (
            widgets.Checkbox(description=text, indent=False, layout={"width": "auto"})
            for text in ("Standard library's own calls", "Full names")
        )
        self._page = widgets.BoundedIntText(1, min=1, description="Page", layout={"width": "150px"})
        self._list = widgets.Select(layout={"flex": "0 0 440px", "height": _HEIGHT})
        self._list.add_class(_LIST_CLASS)
        self._story.layout = {"flex": "1 1 320px", "height": _HEIGHT, "overflow": "auto"}
        super().__init__(
            [
                self._heading,
                widgets.HBox([self._filter, self._library, self._full_names, self._page]),
                widgets.HBox([self._list, self._story], layout={"flex_flow": "row wrap"}),
                self._graph,
            ]
        )
        for control in (self._filter, self._library, self._page):
            control.observe(self._list_sites, "value")
        self._full_names.observe(self._explain, "value")
        self._list.observe(self._choose, "value")
        self.observe(self._explain, "site")
        self._list_sites()

    @traitlets.validate("site")
    def _known_site(self, proposal: Any) -> str | None:
        site: str | None = proposal["value"]
        if site is not None and site not in self._findings.sites["id"]:
            raise traitlets.TraitError(f"{site!r} is not the id of a site of this build")
        return site

    def _list_sites(self, change: Any = None) -> None:
        self._listed = listed(self._findings, self._filter.value, library=self._library.value)
        sites = self._listed.sites
        self._page.max = max(1, -(-len(sites) // _PAGE))
        self._page.layout.display = None if self._page.max > 1 else "none"
        if change is not None and change["owner"] is not self._page:
            self._page.value = 1
        notices = list(notice_lines(self._findings.notices))
        counts = (*tally(sites), Span(f"  {self._listed.note}", Tone.MUTED))
        order = line(ranking(self._findings), Tone.MUTED)
        self._heading.value = _STYLE + to_html(
            [heading(self._findings.units), *notices, *health_lines(self._findings), counts, order]
        )
        options = {
            # A browser would fold plain spaces, and the columns with them.
            site.id: row_text(brief_row(site), BRIEF_COLUMNS, _COLUMN_WIDTHS).plain.replace(
                " ", "\xa0"
            )
            for site in site_records(sites.slice((self._page.value - 1) * _PAGE, _PAGE))
        }
        chosen = self.site if self.site in options else next(iter(options), None)
        self._list.unobserve(self._choose, "value")
        self._list.options = [(label, site) for site, label in options.items()]
        self._list.value = chosen
        self._list.observe(self._choose, "value")
        if chosen == self.site:
            self._explain()
        self.site = chosen

    def _choose(self, change: Any) -> None:
        if change["new"] is not None:
            self.site = change["new"]

    def _explain(self, _change: Any = None) -> None:
        is_listed = any(site == self.site for _, site in self._list.options)
        self._list.value = self.site if is_listed else None
        if self.site is None:
            self._story.value = to_html([line(self._listed.why_empty(self._filter.value))])
            self._graph.value = ""
            return
        story = self._explainer.story(self.site)
        self._story.value = to_html([story_panel(story, full_names=self._full_names.value)])
        self._graph.value = self._graph_html(story.site.function, self._library.value)

    def _draw(self, function: str, library: bool) -> str:
        try:
            graph, _ = drawn(self._findings, function, _GRAPH_DEPTH, _GRAPH_NODES, library=library)
            image = base64.b64encode(graph._repr_svg_().encode()).decode()
        except ExplorerError as error:
            return to_html([line(text, Tone.WARNING) for text in str(error).splitlines()])
        source = f"data:image/svg+xml;base64,{image}"
        return f'<img alt="The calls around the site" style="max-width:100%" src="{source}">'
