"""The Sites pane: the filtered, sorted and grouped list of calls."""

from typing import ClassVar

import polars as pl

from explorer.model.text import counted
from explorer.tui.panes.outline import OutlinePane
from explorer.views.document import Line, Span, Tone, line
from explorer.views.outline import Subject
from explorer.views.sites.browser import SiteList
from explorer.views.sites.groups import callee_panel
from explorer.views.sites.outline import list_title, site_address, site_outline


class SitesPane(OutlinePane):
    NAME = "sites"
    HEADING = "Call"
    KEYS: ClassVar = {"filter": "", "sort": "", "group": "", "cost": "", "fixes": ""}
    _listed: SiteList | None = None

    def present(self) -> None:
        browser, before = self.build.browser, self._listed
        listed = browser.listed(self.host.site_query)
        is_new = listed is not before
        self._listed = listed
        self.message = [] if len(listed.rows) else [line(listed.why_empty(listed.query.text))]
        self.entitle(list_title(listed.query), self._note(listed))
        is_asked_anew = before is None or before.query != listed.query
        # A new order is asked for to see what comes first in it.
        is_resorted = before is not None and _order(before) != _order(listed)
        site = self.session.subject.site
        if not is_new and self.row and self.row.node.subject.site == site:
            self.show(self.outline, self.address, point=True)
            return
        address = None if is_resorted else site_address(browser, listed, site)
        outline = site_outline(browser, listed, lambda: self.session.full_names) if is_new else None
        if address and before and before.query.grouping != listed.query.grouping:
            address = (
                address
                if listed.query.callee or not outline or outline.row(0).is_unfolded
                else address[:1]
            )
        is_free = (is_asked_anew and before is not None) or self.session.site is None
        self.show(
            self.outline if outline is None else outline, address, point=is_free or bool(address)
        )
        if self.message and is_free:
            callee = listed.query.callee
            detail = (lambda: [callee_panel(browser, callee)]) if callee else None
            self.host.point(Subject(function=callee, detail=detail))

    def commands(self) -> list[list[str]]:
        query = self.host.site_query
        callee = ["--callee", query.callee] if query.callee else []
        return [["sites", *callee, *(["--library"] if query.library else [])]]

    def sites(self) -> pl.DataFrame:
        return self.build.browser.listed(self.host.site_query).sites

    def _note(self, listed: SiteList) -> Line:
        if listed.query.callee:
            return (Span("esc", Tone.CODE), Span(" all sites"))
        if listed.collapsed:
            return line(f"{counted(listed.collapsed, 'library call')} collapsed (l)", Tone.MUTED)
        return ()


def _order(listed: SiteList) -> tuple[object, ...]:
    return listed.query.order, listed.query.reverse
