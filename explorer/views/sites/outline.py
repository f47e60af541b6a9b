"""The site list as rows: flat, or folded into groups."""

import math
from collections.abc import Callable
from dataclasses import replace

import polars as pl

from explorer.analysis.names.symbols import short
from explorer.model.records import Site, Verdict
from explorer.views import wording
from explorer.views.document import Line, Span, Tone, line
from explorer.views.outline import Address, Figure, Lane, Lazy, Node, Outline, Shortenable, Subject
from explorer.views.sites.browser import Grouping, Order, Query, SiteBrowser, SiteList
from explorer.views.sites.groups import count_marks, group_name, group_panel

_PLACE_FROM = 104
SITE_LANES = (
    Lane("Cost/limit", 7, grows=True),
    Lane("", wording.BAR_WIDTH, right=False, shown_from=64),
    Lane("Heat", 7, shown_from=80),
    Lane("", 1, shown_from=44),
    Lane("Line", 4, shown_below=_PLACE_FROM, grows=True),
    Lane("Place", 22, right=False, shown_from=_PLACE_FROM),
)
_MEASURED_LANES = (
    SITE_LANES[0],
    replace(SITE_LANES[1], shown_from=80),
    Lane("Heat", 5, shown_from=44),
    replace(SITE_LANES[3], shown_from=56),
    *SITE_LANES[4:],
)
"""With a measured run, its figure is worth more room than the bar of the cost."""
_HEAT_MARKS = "▁▂▃▄▅▆▇"
_DECADES = 3
_GROUPS_UNFOLDED = len(Verdict)


def heat_mark(site: Site, hottest: tuple[int, float]) -> Line:
    """Returns a block as high as the heat on a log scale. That of an estimate is faint."""
    if site.heat is not None:
        height = 1 + math.log10(site.heat) / _DECADES if site.heat else -1
        tone = Tone.MUTED if site.heat_estimated else Tone.PARTLY
        return (
            line(_HEAT_MARKS[round(height * (len(_HEAT_MARKS) - 1))], tone) if height >= 0 else ()
        )
    count, estimate = hottest
    value, most = (site.estimate, estimate) if site.hotness is None else (site.hotness, count)
    if value < 1 or (site.hotness is None and count):
        return ()
    height = math.log(value) / math.log(most) if most > 1 else 0
    mark = _HEAT_MARKS[round(min(height, 1) * (len(_HEAT_MARKS) - 1))]
    return line(mark, Tone.MUTED if site.hotness is None else Tone.PARTLY)


def site_outcome(site: Site, before: Site | None) -> Line | Shortenable:
    """Returns a site's figures. If it flipped, they are `✗ 265/225 → ✓ 265/500`."""
    now = wording.outcome(site, site.reason)
    if before is None:
        return now
    old, new = wording.marked_outcome(before), wording.marked_outcome(site)
    return Shortenable(
        (*old, Span(" → ", Tone.WARNING), *new), (old[0], Span("→", Tone.WARNING), *new)
    )


def site_figures(site: Site, browser: SiteBrowser, *, has_twin: bool) -> tuple[Figure, ...]:
    return (
        site_outcome(site, browser.flips.get(site.id)),
        wording.bar(site),
        wording.heat(site),
        heat_mark(site, browser.hottest),
        line(wording.line_number(site, has_twin=has_twin), Tone.MUTED),
        line(wording.place(site), Tone.MUTED),
    )


def site_name(site: Site) -> Line:
    return wording.call_line(Verdict(site.verdict), site.function, site)


def site_nodes(browser: SiteBrowser, rows: pl.Series) -> Lazy:
    def make(index: int) -> Node:
        site = browser.site(rows[index])
        figures = site_figures(site, browser, has_twin=browser.twins[rows[index]])
        return Node(site_name(site), figures, Subject(site.id), key=site.id)

    return Lazy(len(rows), make)


def site_outline(browser: SiteBrowser, listed: SiteList, full_names: Callable[[], bool]) -> Outline:
    grouping = listed.query.grouping
    lanes = _MEASURED_LANES if browser.sites["heat"].count() else SITE_LANES
    if grouping is Grouping.NONE:
        return Outline(site_nodes(browser, listed.rows), lanes, folds=False)

    def make(index: int) -> Node:
        group = listed.group(index)
        subject = Subject(
            site=browser.site(group.rows[0]).id,
            function=group.key if grouping in (Grouping.CALLEE, Grouping.CALLER) else None,
            detail=lambda: [group_panel(browser, group, grouping, full_names=full_names())],
        )
        name = line(group_name(group.key, grouping), Tone.STRONG)
        figures = (count_marks(group.counts), *[()] * (len(SITE_LANES) - 1))
        return Node(name, figures, subject, site_nodes(browser, group.rows), key=group.key)

    outline = Outline(Lazy(len(listed.groups), make), lanes)
    for number in reversed(range(len(outline))) if len(outline) <= _GROUPS_UNFOLDED else ():
        outline.unfold(number)
    return outline


def site_address(browser: SiteBrowser, listed: SiteList, site_id: str | None) -> Address | None:
    position = browser.position(site_id)
    index = None if position is None else listed.rows.index_of(position)
    if position is None or index is None:
        return None
    if listed.query.grouping is Grouping.NONE:
        return (index,)
    group = (
        listed.groups["key"].index_of(browser.sites[listed.query.grouping.column][position]) or 0
    )
    return group, listed.group(group).rows.index_of(position) or 0


def list_title(query: Query) -> Line:
    """Returns the list's title, as in `Sites, ranked` or `Calls to stir, by cost`."""
    what = "Sites" if query.callee is None else f"Calls to {short(query.callee)}"
    order = "ranked" if query.order is Order.RANK else f"by {query.order}"
    parts = [order + (", reversed" if query.reverse else "")]
    if query.grouping is not Grouping.NONE and query.callee is None:
        parts.append(f"per {query.grouping}")
    return (Span(what, Tone.STRONG), Span(", " + ", ".join(parts)))
