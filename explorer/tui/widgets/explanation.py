"""The pane that explains whatever is selected."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Size
from textual.strip import Strip

from explorer.render.terminal import PanelBody, renderable
from explorer.tui.host import Host
from explorer.tui.panes.pane import Scroller
from explorer.views.document import Block, Line, Panel, plain_text

_LABEL = 10
_SNUG = 40


class Explanation(Scroller):
    """The explanation pane. Its border shows the title of its first panel."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._blocks: Sequence[Block] = ()
        self._titles: tuple[Line, Line] = (), ()
        self._strips: list[Strip] = []
        self._width = 0

    def show(self, blocks: Sequence[Block], sections: Sequence[str] = ()) -> None:
        """Shows the blocks, scrolled to one of `sections`, or to the top for a new subject."""
        titles = (
            (blocks[0].title, blocks[0].place)
            if blocks and isinstance(blocks[0], Panel)
            else ((), ())
        )
        # A what-if changes the verdict's mark, and not the subject.
        is_new = (titles[0][1:], titles[1]) != (self._titles[0][1:], self._titles[1])
        is_new |= len(titles[0]) < 2 and (titles != self._titles or not any(titles))
        self._blocks, self._titles = blocks, titles
        self._wrap()
        labels = (strip.text[:_LABEL].strip() for strip in self._strips)
        row = next((y for y, label in enumerate(labels) if label in sections), None)
        if row is not None:
            self.scroll_rows_to(0 if row < self.page * 2 // 3 else row)
        elif is_new:
            self.scroll_rows_to(0)

    def on_resize(self) -> None:
        if self._width != self.room:
            self._wrap()
        self._measure()

    def render_line(self, y: int) -> Strip:
        index = self.scroll_offset.y + y
        strip = self._strips[index] if index < len(self._strips) else Strip([])
        return self.finished(strip)

    def move(self, rows: int) -> None:
        self.scroll_rows_to(self.scroll_offset.y + rows)

    def _measure(self) -> None:
        """Sets the scrollable height, or 0 if all fits: a change lays the whole screen out."""
        self.virtual_size = Size(0, len(self._strips) if len(self._strips) > self.page else 0)

    def _wrap(self) -> None:
        console, tones, self._width = self.app.console, self.host.painter.tones, self.room
        options = console.options.update(
            width=max(self._width - (self._width > _SNUG), 8), height=None
        )
        title, place = self._titles
        # A border cuts a long title at its end, where the callee is.
        is_cut = [cell_len(plain_text(text)) > self.title_room for text in self._titles]
        lead = [text for text, cut in zip(self._titles, is_cut, strict=True) if cut]
        self.entitle(() if is_cut[0] else title, () if is_cut[1] else place)
        self._strips = []
        for at, block in enumerate((*lead, *self._blocks)):
            is_panel = isinstance(block, Panel)
            self._strips += [Strip([])] if at > len(lead) and is_panel else []
            shown = (
                PanelBody(block, tones) if isinstance(block, Panel) else renderable([block], tones)
            )
            lines = console.render_lines(shown, options, pad=False)
            self._strips += map(Strip, lines)
        self._measure()
        self.refresh()
