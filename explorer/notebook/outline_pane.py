"""A pane that shows an outline a page at a time, so that its length never reaches the browser."""

from html import escape

from explorer.notebook.clickable_html import ClickableHtml, button, clickable, note_html
from explorer.notebook.pane import Pane
from explorer.notebook.widget_session import WidgetSession
from explorer.render.html import line_html, tone_style
from explorer.views.document import Line, plain_text
from explorer.views.outline import Address, Outline, Row, Share, Subject

PAGE = 100
# Wider lanes than this are for wide terminals, and would crowd out the names here.
_ROOM = 80


class OutlinePane(Pane):
    """Paged, foldable rows. A subclass supplies the outline and the selection's address."""

    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        self.body = ClickableHtml(
            session, pick=self._pick, fold=self._fold, page=self._turn, step=self._step
        )
        self.body.add_class("ie-rows")
        self.children = [self.body]
        self._outline = Outline(())
        self._made_from: object = None
        self._followed: Subject | None = None
        self._cursor: Address | None = None
        self._page = 0

    def source(self) -> object:
        """Returns a key for what the outline is made from. A new key remakes the outline."""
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

    def refresh(self) -> None:
        if (source := self.source()) != self._made_from:
            self._outline, self._made_from = self.outline(), source
            self._followed, self._page = None, 0
        if self._followed is not self.session.subject:
            is_new = self._followed is None
            self._followed, self._cursor = self.session.subject, self.address()
            if self._cursor and not (is_new and self.starts_at_top()):
                self._page = self._outline.reveal(self._cursor) // PAGE
        self.body.html = self.above() + (self._table() if len(self._outline) else self._nothing())

    def starts_at_top(self) -> bool:
        """Whether a new outline opens at its first page, wherever the selection is."""
        return False

    def _nothing(self) -> str:
        return note_html(text) if (text := self.why_empty()) else ""

    def _pick(self, number: str) -> None:
        if 0 <= int(number) < len(self._outline):
            subject = self._outline.row(int(number)).node.subject
            self.session.select(self.session.build.completed(subject, self.session.subject))
            self._followed, self._cursor = self.session.subject, self._outline.address(int(number))
            self._page = int(number) // PAGE

    def _step(self, rows: str) -> None:
        self._pick(str(self._outline.reveal(self._cursor) + int(rows) if self._cursor else 0))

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
        titles = "".join(
            f'<th class="{self._classes(at)}">{escape(lane.title)}</th>'
            for at, lane in enumerate(outline.lanes)
        )
        rows = "".join(self._row(number, outline.row(number)) for number in numbers)
        table = (
            f'<div class="ie-scroll" data-key="{page}" tabindex="0">'
            f"<table><tr><th></th>{titles}</tr>{rows}</table></div>"
        )
        if not last:
            return table
        turns = (("First", 0), ("Back", page - 1), ("Next", page + 1), ("Last", last))
        buttons = (button(t, "page", to, enabled=0 <= to <= last and to != page) for t, to in turns)
        where = f"{numbers[0] + 1:,}–{numbers[-1] + 1:,} of {len(outline):,}"
        return f'{table}<div class="ie-buttons">{"".join(buttons)}<span>{where}</span></div>'

    def _classes(self, at: int) -> str:
        lane = self._outline.lanes[at]
        return " ".join(["ie-right"] * lane.right + ["ie-wide"] * (lane.shown_from > _ROOM))

    def _row(self, number: int, row: Row) -> str:
        indent = line_html((row.indent(),), wrap=False) if self._outline.folds else ""
        if len(row.node.children):
            indent = f'<span class="ie-fold" {clickable("fold", number)}>{indent}</span>'
        figures = [*row.node.figures, *[()] * (len(self._outline.lanes) - len(row.node.figures))]
        cells = "".join(
            f'<td class="{self._classes(at)}">{_figure(figure)}</td>'
            for at, figure in enumerate(figures)
        )
        is_selected = self._outline.address(number) == self._cursor
        return (
            f'<tr class="{"ie-selected" * is_selected}" {clickable("pick", number)}>'
            f'<td class="ie-name" title="{escape(plain_text(row.node.name))}">'
            f"{indent}{line_html(row.node.name, wrap=False)}</td>{cells}</tr>"
        )


def _figure(figure: Line | Share) -> str:
    if not isinstance(figure, Share):
        return line_html(figure, wrap=False)
    width = 100 * min(figure.value / figure.largest, 1) if figure.largest else 0
    style = f"width:{width:.1f}%;{tone_style(figure.tone)}"
    return f'<div class="ie-share"><div style="{style}"></div></div>'
