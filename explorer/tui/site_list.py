"""A list of sites that draws only the rows on screen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import polars as pl
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from explorer.model.records import Site
from explorer.render.terminal import Styles, fit, row_text
from explorer.views.listing import BRIEF_COLUMNS, brief_row, site_records
from explorer.views.wording import BAR_WIDTH

_OUTCOME_WIDTH = 13


class SiteList(ScrollView, can_focus=True):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"site-list--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown", "move_pages(1)", show=False),
        Binding("pageup", "move_pages(-1)", show=False),
        Binding("home,g", "jump(0)", show=False),
        Binding("end,G", "jump(-1)", show=False),
    ]

    @dataclass
    class Moved(Message):
        """The cursor came to a site, or the list became empty."""

        site: Site | None

    def __init__(self, tones: Callable[[], Styles]) -> None:
        super().__init__()
        self._tones = tones
        self._sites = pl.DataFrame()
        self.cursor = 0

    @property
    def site(self) -> Site | None:
        return self._site(self.cursor)

    def show(self, sites: pl.DataFrame) -> None:
        """Replaces the rows. The cursor stays on its site if that is still listed."""
        before = self.site
        self._sites = sites
        self.virtual_size = Size(0, len(sites))
        self._move_to((before and sites["id"].index_of(before.id)) or 0)
        self.call_after_refresh(self._reveal)

    def action_move(self, rows: int) -> None:
        self._move_to(self.cursor + rows)

    def action_move_pages(self, pages: int) -> None:
        self.action_move(pages * self.scrollable_content_region.height)

    def action_jump(self, index: int) -> None:
        self._move_to(index % max(len(self._sites), 1))

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            self._move_to(self.scroll_offset.y + offset.y)

    def render_line(self, y: int) -> Strip:
        index, width = self.scroll_offset.y + y, self.scrollable_content_region.width
        style, site = self.rich_style, self._site(index)
        if site is None:
            return Strip.blank(width, style)
        if index == self.cursor:
            style = self.get_component_rich_style("site-list--cursor")
        widths = fit(BRIEF_COLUMNS, (width, _OUTCOME_WIDTH, BAR_WIDTH), width - 2)
        text = row_text(brief_row(site), BRIEF_COLUMNS, widths, self._tones())
        text = text.blank_copy("▸" if index == self.cursor else " ") + text
        return Strip(text.render(self.app.console)).adjust_cell_length(width).apply_style(style)

    def _site(self, index: int) -> Site | None:
        if index >= len(self._sites):
            return None
        return next(iter(site_records(self._sites.slice(index, 1))))

    def _move_to(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self._sites) - 1))
        self._reveal()
        self.refresh()
        self.post_message(self.Moved(self.site))

    def _reveal(self) -> None:
        self.scroll_to_region(Region(0, self.cursor, 1, 1), animate=False, immediate=True)
