"""What an exported page holds beside its graph: the ranked list, and the calls' explanations."""

from collections.abc import Iterator, Sequence
from html import escape

import polars as pl

from explorer.analysis.diff.difference import diff
from explorer.analysis.explain.explanations import Explainer
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import name_of
from explorer.analysis.row_index import RowIndex
from explorer.experiments.flip_causes import with_first_causes
from explorer.model.records import Site
from explorer.model.text import counted, printable
from explorer.render import graph_scene
from explorer.render.html import line_html, to_html
from explorer.views import wording
from explorer.views.diff.report import diff_tally
from explorer.views.document import Line, Tone, line
from explorer.views.explanation.explanation_panel import story_panel, with_former
from explorer.views.graphs.drawing import Box, Drawing
from explorer.views.outline import Shortenable
from explorer.views.overview import ranking, tally
from explorer.views.sites.outline import site_name, site_outcome
from explorer.views.sites.tables import site_records

CALLS_LISTED = 100
_SITES_PER_ARROW = 4
_CALLS_PER_INSTANCE = 12

_Copy = tuple[str, int | None]
"""A site, and the row of one of its decisions if only that is meant."""


class PageContents:
    """Ask for `panels` last: they are those that the list and the scene refer to."""

    def __init__(self, drawing: Drawing, findings: Findings, before: Findings | None) -> None:
        self._drawing, self._findings = drawing, findings
        self._difference = with_first_causes(diff(before, findings)) if before else None
        self._flips = {flip.id: flip for flip in self._difference.flips} if self._difference else {}
        self._arrows_of: dict[str, list[int]] = {}
        for at, arrow in enumerate(drawing.arrows):
            for site in arrow.sites:
                self._arrows_of.setdefault(site, []).append(at)
        self._is_drawn = findings.sites["id"].is_in(list(self._arrows_of))
        self._known = set(findings.sites["id"].filter(self._is_drawn))
        self._by_callee = RowIndex(findings.told_apart.sites, "callee")
        self._numbers: dict[_Copy, int] = {}

    def ranked_list(self) -> str:
        """A diff's changed calls, the drawn calls around a focus, or else the whole build's."""
        sites, notes = self._findings.sites, [ranking(self._findings)]
        if difference := self._difference:
            changed = [*self._flips, *(site.id for site in difference.added)]
            sites, summary = sites.filter(pl.col("id").is_in(changed)), diff_tally(difference)
        elif any(box.in_focus for box in self._drawing.boxes):
            sites = sites.filter(self._is_drawn)
            summary = tally(sites)
            notes.insert(0, "These are the calls that are drawn.")
        else:
            is_library_drawn = (sites["library"] & self._is_drawn).any()
            sites = sites.filter(~sites["library"] | is_library_drawn)
            summary = tally(sites)
            if hidden := len(self._findings.sites) - len(sites):
                notes.insert(0, f"{wording.collapsed(hidden)}.")
        if len(sites) > CALLS_LISTED:
            notes.insert(0, f"These are the first {CALLS_LISTED} of {counted(len(sites), 'call')}.")
        rows = "".join(
            self._row(site, explained=True) for site in site_records(sites[:CALLS_LISTED])
        )
        return to_html([summary]) + rows + to_html([line(" ".join(notes), Tone.MUTED)])

    def scene(self) -> dict[str, object]:
        """The boxes and the arrows, for the page's script."""
        arrows = graph_scene.arrow_data(self._drawing)
        for data, arrow in zip(arrows, self._drawing.arrows, strict=True):
            sites = [site for site in arrow.sites if site in self._known]
            copies = [(site, None if at else arrow.decision) for at, site in enumerate(sites)]
            data["panels"] = [self._number(copy) for copy in copies[:_SITES_PER_ARROW]]
            data["sites"], data["more"] = sites[:CALLS_LISTED], len(sites[_SITES_PER_ARROW:])
        boxes = graph_scene.box_data(self._drawing)
        for data, box in zip(boxes, self._drawing.boxes, strict=True):
            data["instances"] = "".join(self._instances(box))
        return {"boxes": boxes, "arrows": arrows}

    def panels(self) -> Iterator[str]:
        explainer, decisions = Explainer(self._findings), self._findings.decisions
        for site, row in self._numbers:
            panel = story_panel(explainer.story(site, None if row is None else decisions[row]))
            yield to_html([with_former(panel, self._flips.get(site))])

    def _number(self, copy: _Copy) -> int:
        return self._numbers.setdefault(copy, len(self._numbers))

    def _instances(self, box: Box) -> Iterator[str]:
        """Yields each function of a shared box, with the calls to it."""
        for symbol in box.namesakes:
            rows = self._by_callee.positions(symbol)
            yield f'<h3 class="instance">{escape(printable(name_of(symbol).full))}</h3>'
            for site in site_records(self._findings.sites[rows.head(_CALLS_PER_INSTANCE)]):
                yield self._row(site, explained=(site.id, None) in self._numbers)
            if more := len(rows[_CALLS_PER_INSTANCE:]):
                yield f'<p class="ie-notes">and {more:,} more</p>'

    def _row(self, site: Site, *, explained: bool) -> str:
        flip = self._flips.get(site.id)
        outcome = site_outcome(site, flip.before if flip else None)
        cells: Sequence[Line] = (
            site_name(site),
            line(wording.place(site), Tone.MUTED),
            wording.heat(site),
            outcome.whole if isinstance(outcome, Shortenable) else outcome,
        )
        state = "disabled"
        if explained:
            arrows = self._arrows_of.get(site.id, [])
            state = f'data-panel="{self._number((site.id, None))}" data-arrows="{arrows}"'
        content = "".join(map(line_html, cells))
        return f'<button class="call site" data-site="{site.id}" {state}>{content}</button>'
