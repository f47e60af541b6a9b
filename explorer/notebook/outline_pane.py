"""A pane that shows an outline a page at a time, so that its length never reaches the browser."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from html import escape

from explorer.notebook.clickable_html import (
    ClickableHtml,
    button,
    clickable,
    lane_classes,
    note_html,
    scrolling,
)
from explorer.notebook.pane import Pane
from explorer.notebook.widget_session import WidgetSession
from explorer.render.html import line_html, tone_style
from explorer.views.document import Block
from explorer.views.outline import Address, Figure, Outline, Row, Share, Shortenable
from explorer.views.thresholds.what_if_suggestions import changes_in

PAGE = 100


class OutlinePane(Pane):
    """Paged, foldable rows. A subclass supplies the outline and the selection's address."""

    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        self.body = ClickableHtml(
            session,
            pick=self._pick,
            fold=self._fold,
            page=self._turn,
            step=self._step,
            change=lambda text: session.add_changes(changes_in(text)),
        )
        self.body.add_class("ie-rows")
        self.children = [self.body]
        self._outline = self._last_rows = Outline(())
        self._made_from: tuple[object, object] | None = None
        self._cursor: Address | None = None
        self._seen = self._picked = -1
        """The session's count of selections: as last followed, and at the last click here."""
        self._page = self._lists = self._follows = 0
        self._page_has_cursor = False

    def question(self) -> object:
        """Returns a key for what the user has asked to see. A new list starts at its top."""
        return None

    def source(self) -> object:
        """Returns a key for the data. New data keeps the reader's place and folds."""
        return self.session.build

    def outline(self) -> Outline:
        raise NotImplementedError

    def address(self) -> Address | None:
        """Returns the address of the selection in the outline, if it is there."""
        return None

    def above(self) -> str:
        return ""

    def why_empty(self) -> str:
        return ""

    def blocks(self) -> Sequence[Block]:
        return [self._outline.table("")]

    def refresh(self) -> None:
        former, self._made_from = self._made_from, (self.question(), self.source())
        if former != self._made_from:
            self._outline = self.outline()
            if former and former[0] != self._made_from[0]:
                self._start_anew()
            elif len(self._outline):
                self._keep_place()
            self._last_rows = self._outline if len(self._outline) else self._last_rows
        if len(self._outline) and self._seen != self.session.selections:
            self._seen, self._cursor = self.session.selections, self.address()
            self._follows += 1
            self._turn_to_cursor()
        self.body.html = self.above() + (self._table() if len(self._outline) else self._nothing())

    def _start_anew(self) -> None:
        self._seen, self._picked = self.session.selections, -1
        self._lists, self._page, self._last_rows = self._lists + 1, 0, Outline(())
        self._cursor = self.address()

    def _keep_place(self) -> None:
        """Gives new rows the folds of the former, and the selection if it was made here."""
        session, outline, former = self.session, self._outline, self._last_rows
        outline.fold_like(former)
        is_own = self._cursor is not None and self._picked == session.selections
        found = outline.address_like(former, self._cursor) if self._cursor and is_own else None
        if found and (subject := outline.node(found).subject).detail:
            session.subject = replace(subject, site=session.subject.site)
        self._cursor = found or self.address()
        if self._page_has_cursor:
            self._turn_to_cursor()

    def _turn_to_cursor(self) -> None:
        if self._cursor and (page := self._outline.reveal(self._cursor) // PAGE) != self._page:
            self._page, self._follows = page, self._follows + 1

    def _nothing(self) -> str:
        return note_html(text) if (text := self.why_empty()) else ""

    def _pick(self, number: str) -> None:
        if 0 <= int(number) < len(self._outline):
            subject = self._outline.row(int(number)).node.subject
            self.session.select(self.session.build.completed(subject, self.session.subject))
            self._seen = self._picked = self.session.selections
            self._cursor, self._page = self._outline.address(int(number)), int(number) // PAGE
            self._follows += 1

    def _step(self, rows: str) -> None:
        is_here = self._cursor is not None and self._page_has_cursor
        at = self._outline.reveal(self._cursor) if self._cursor and is_here else None
        self._pick(str(self._page * PAGE if at is None else at + int(rows)))

    def _fold(self, number: str) -> None:
        if 0 <= (at := int(number)) < len(self._outline):
            (self._outline.fold if self._outline.row(at).is_unfolded else self._outline.unfold)(at)

    def _turn(self, page: str) -> None:
        self._page = int(page)

    def _table(self) -> str:
        outline = self._outline
        last = (len(outline) - 1) // PAGE
        self._page = page = max(0, min(self._page, last))
        numbers = range(page * PAGE, min((page + 1) * PAGE, len(outline)))
        self._page_has_cursor = any(outline.address(at) == self._cursor for at in numbers)
        titles = "".join(
            f'<th class="{lane_classes(lane)}">{escape(lane.title)}</th>' for lane in outline.lanes
        )
        rows = "".join(self._row(number, outline.row(number)) for number in numbers)
        table = f"<table><tr><th></th>{titles}</tr>{rows}</table>"
        table = scrolling(table, of=self._lists, page=page, follow=self._follows)
        if not last:
            return table
        turns = (("First", 0), ("Back", page - 1), ("Next", page + 1), ("Last", last))
        buttons = (button(t, "page", to, enabled=0 <= to <= last and to != page) for t, to in turns)
        where = f"{numbers[0] + 1:,}–{numbers[-1] + 1:,} of {len(outline):,}"
        return f'{table}<div class="ie-buttons">{"".join(buttons)}<span>{where}</span></div>'

    def _row(self, number: int, row: Row) -> str:
        node, lanes = row.node, self._outline.lanes
        indent = line_html((row.indent(),), wrap=False) if self._outline.folds else ""
        if len(node.children):
            indent = f'<span class="ie-fold" {clickable("fold", number)}>{indent}</span>'
        name = line_html(node.name)
        if node.changes:
            name += button("Try it", "change", shlex.join(map(str, node.changes)))
        cells = "".join(
            f'<td class="{lane_classes(lane)}">{_figure(figure)}</td>'
            for lane, figure in zip(lanes, [*node.figures, *[()] * len(lanes)], strict=False)
        )
        is_selected = self._outline.address(number) == self._cursor
        return (
            f'<tr class="{"ie-selected" * is_selected}" {clickable("pick", number)}>'
            f'<td class="ie-name"><div>{indent}<div>{name}</div></div></td>{cells}</tr>'
        )


def _figure(figure: Figure) -> str:
    if isinstance(figure, Shortenable):
        # In a narrow pane, before stands above after, or one flip would take every name's room.
        return line_html(figure.whole, wrap=False).replace(" → ", '<br class="ie-below-80"> → ')
    if not isinstance(figure, Share):
        return line_html(figure, wrap=False)
    width = 100 * min(figure.value / figure.largest, 1) if figure.largest else 0
    style = f"width:{width:.1f}%;{tone_style(figure.tone)}"
    return f'<div class="ie-share"><div style="{style}"></div></div>'
