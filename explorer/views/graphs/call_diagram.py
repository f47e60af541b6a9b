"""One function between its callers and its callees, drawn in boxes and arrows."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from explorer.analysis.graphs.neighbours import Edges
from explorer.analysis.names.symbols import short
from explorer.model.records import Site, Verdict
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import Line, Span, Tone, line, plain_text
from explorer.views.graphs.text_canvas import Canvas, clipped, width_of
from explorer.views.outline import Shortenable
from explorer.views.sites.browser import SiteBrowser
from explorer.views.sites.outline import site_outcome

LEGEND = "━ inlined  ─ partly  ╌ refused"

_STROKES = {
    Verdict.INLINED: "━",
    Verdict.PARTLY: "─",
    Verdict.NOT_INLINED: "╌",
    Verdict.NOT_CONSIDERED: "·",
}
_PLAIN, _POINTED, _CENTRE = "╭─╮│╰╯", "╔═╗║╚╝", "┏━┓┃┗┛"
# A joint of the line that gathers the edges, by whether it goes on up, down, left and right.
_JOINTS = dict(enumerate(" ╶╴─╷╭╮┬╵╰╯┴│├┤┼"))
_HEIGHT = 3
_CLIPPED_FROM = 76
_NARROWEST, _WIDEST = 13, 40
_ARM, _LONGEST_ARM, _STEM = 6, 12, 3
_NAMES_MEASURED = 40


class Side(IntEnum):
    CALLERS = 0
    CALLEES = 1


class Spot(NamedTuple):
    side: Side
    edge: int


class Box(NamedTuple):
    x: int
    y: int
    width: int
    spot: Spot | None
    """None for the function in the middle."""

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + _HEIGHT


class Neighbourhood:
    def __init__(self, browser: SiteBrowser, function: str, site_id: str | None = None) -> None:
        """Finds the callers and callees of `function`, named as by `SiteBrowser.node`."""
        self.browser, self.function = browser, function
        kept = browser.position(site_id)
        self.sides = (
            Edges(browser.apart, browser.to_node.positions(function), "function", kept),
            Edges(browser.apart, browser.from_node.positions(function), "callee", kept),
        )

    def spot_of(self, site: Site) -> Spot | None:
        rows = self.browser.by_id.positions(site.id)
        function, callee = self.browser.apart["function", "callee"][rows].row(0)
        for side, near, far in ((Side.CALLEES, function, callee), (Side.CALLERS, callee, function)):
            if near == self.function and (index := self.sides[side].index(far)) is not None:
                return Spot(side, index)
        return None

    def site_ids(self, spot: Spot) -> list[str]:
        return self.browser.sites["id"][self.sides[spot.side][spot.edge].rows].to_list()

    def full_height(self) -> int:
        return _HEIGHT * max(1, *map(len, self.sides)) + 2


@dataclass
class CallDiagram:
    """Draws the diagram on a canvas. A side that does not fit shows the cursor's page."""

    around: Neighbourhood
    canvas: Canvas
    cursor: Spot | None = None
    site: Site | None = None
    """The one whose figures the cursor's edge shows."""
    boxes: list[Box] = field(default_factory=list)
    is_side_by_side: bool = field(init=False)

    def __post_init__(self) -> None:
        """Draws the sides next to each other if whole names fit, and otherwise stacked."""
        canvas, (callers, callees) = self.canvas, self.around.sides
        name = min(width_of(short(self.around.function)) + 4, _WIDEST)
        widths = [self._wanted(callers), name, self._wanted(callees)]
        gaps = max(bool(callers) + bool(callees), 1)
        fits_across = sum(widths) + gaps * (_ARM + 1 + _STEM) <= canvas.width
        fits_down = _HEIGHT * (len(callers) + len(callees) + 1) < canvas.height
        self.is_side_by_side = fits_across or (canvas.width >= _CLIPPED_FROM and not fits_down)
        if self.is_side_by_side:
            self._side_by_side(widths, gaps)
        else:
            self._stacked(max(widths[0], widths[2]), name)

    def _side_by_side(self, widths: list[int], gaps: int) -> None:
        canvas, callers = self.canvas, self.around.sides[Side.CALLERS]
        while sum(widths) + gaps * (_ARM + 1 + _STEM) > canvas.width:
            widths[widths.index(max(widths))] -= 1
        arm = min((canvas.width - sum(widths) - 2) // gaps - 1 - _STEM, _LONGEST_ARM)
        arm = max(arm, _ARM)
        gap = arm + 1 + _STEM
        left = max((canvas.width - sum(widths) - gaps * gap) // 2, 0)
        centre = left + (widths[0] + gap if callers else 0)
        middle, room = (canvas.height - 1) // 2, max((canvas.height - 2) // _HEIGHT, 1)
        self._box(Box(centre, middle - 1, widths[1], None))
        for side in Side:
            if not (page := self._page(side, room)):
                continue
            top = middle - (len(page) * _HEIGHT - 1) // 2
            rows = [top + 1 + at * _HEIGHT for at in range(len(page))]
            if side is Side.CALLERS:
                x, bus = left, centre - _STEM - 1
                canvas.put(bus + 1, middle, "─" * (_STEM - 1) + "▶", Tone.MUTED)
            else:
                bus = centre + widths[1] + _STEM
                x = bus + 1 + arm
                canvas.put(bus - _STEM, middle, "─" * _STEM, Tone.MUTED)
            for index, y in zip(page, rows, strict=True):
                self._box(Box(x, y - 1, widths[2 * side], Spot(side, index)))
                self._arm(bus + 1 if side else bus - arm, y, arm, Spot(side, index))
            ends = ([middle], rows) if side else (rows, [middle])
            self._bus(bus, min(middle, rows[0]), max(middle, rows[-1]), *ends)
            self._more(x + 1, top - 1, "↑", page.start)
            self._more(x + 1, rows[-1] + 2, "↓", len(self.around.sides[side]) - page.stop)

    def _stacked(self, width: int, name: int) -> None:
        canvas, (callers, callees) = self.canvas, self.around.sides
        room = max((canvas.height - _HEIGHT - 1) // _HEIGHT, 2)
        above = self._page(Side.CALLERS, max(room - len(callees), room // 2))
        room_below = room - min(len(callers), max(room - len(callees), room // 2))
        below = self._page(Side.CALLEES, room_below)
        width = min(width, canvas.width - _ARM - 5)
        left = max((canvas.width - max(width + _ARM + 3, name)) // 2, 0)
        bus, x = left + 2, left + 3 + _ARM
        first = max((canvas.height - _HEIGHT * (len(above) + 1 + len(below)) - 1) // 2, 0)
        top = first + len(above) * _HEIGHT
        self._box(Box(left, top, min(max(name, 6), canvas.width - left), None))
        for side, page, start in (
            (Side.CALLERS, above, first),
            (Side.CALLEES, below, top + _HEIGHT),
        ):
            rows = [start + 1 + at * _HEIGHT for at in range(len(page))]
            for index, y in zip(page, rows, strict=True):
                self._box(Box(x, y - 1, width, Spot(side, index)))
                self._arm(bus + 1, y, _ARM, Spot(side, index))
            if rows:
                self._bus(bus, *((start - 1, rows[-1]) if side else (rows[0], top)), [], rows)
                canvas.put(bus, start - 1 if side else top, "┯" if side else "▼", Tone.CODE)
        hidden = ((len(callers) - len(above), "caller"), (len(callees) - len(below), "callee"))
        if more := ", ".join(counted(count, f"more {what}") for count, what in hidden if count):
            canvas.put(left, top + _HEIGHT * (1 + len(below)), f"↕ {more}", Tone.MUTED)

    def _wanted(self, edges: Edges) -> int:
        measured = (edges[index] for index in range(min(len(edges), _NAMES_MEASURED)))
        widths = [
            max(width_of(short(edge.other)), len(plain_text(self._figure(edge.rows[0]))) + 2) + 4
            for edge in measured
        ]
        return min(max(*widths, _NARROWEST), _WIDEST) if widths else 0

    def _page(self, side: Side, room: int) -> range:
        room, count = max(room, 1), len(self.around.sides[side])
        at = self.cursor.edge if self.cursor and self.cursor.side is side else 0
        first = max(min(at - at % room, count - room), 0)
        return range(first, min(first + room, count))

    def _figure(self, position: int) -> Line:
        return self._figure_of(self.around.browser.site(position))

    def _figure_of(self, site: Site) -> Line:
        figure = site_outcome(site, self.around.browser.flips.get(site.id))
        brief = figure.brief if isinstance(figure, Shortenable) else figure
        return (*brief, *wording.heat_note(site))

    def _box(self, box: Box) -> None:
        self.boxes.append(box)
        canvas, (x, y, width, spot) = self.canvas, box
        edge = spot and self.around.sides[spot.side][spot.edge]
        is_pointed = spot is not None and spot == self.cursor
        strokes = _POINTED if is_pointed else _PLAIN if spot else _CENTRE
        tone = Tone.STRONG if is_pointed else Tone.MUTED if spot else Tone.CODE
        top_left, across, top_right, upright, bottom_left, bottom_right = tuple(strokes)
        canvas.put(x, y, top_left + across * (width - 2) + top_right, tone)
        canvas.put(x, y + 1, upright + " " * (width - 2) + upright, tone)
        canvas.put(x, y + 2, bottom_left + across * (width - 2) + bottom_right, tone)
        name = clipped(short(edge.other if edge else self.around.function), width - 4)
        canvas.put(x + 2, y + 1, name, Tone.PLAIN if edge and not is_pointed else Tone.STRONG)
        if edge is None:
            return
        figure = self._figure_of(self.site) if is_pointed and self.site else None
        figure = figure or self._figure(edge.rows[0])
        if width_of(plain_text(figure)) > width - 4:
            figure = line(clipped(plain_text(figure), width - 4), Tone.MUTED)
        start = x + width - 3 - width_of(plain_text(figure))
        canvas.put_line(start, y + 2, (Span(" "), *figure, Span(" ")))
        if len(edge.rows) > 1:
            count = f" ×{len(edge.rows):,} "
            canvas.put(x + width - 1 - len(count), y, count, Tone.MUTED)

    def _arm(self, x: int, y: int, length: int, spot: Spot) -> None:
        verdict = self.around.sides[spot.side][spot.edge].verdict
        mark = wording.MARKS[verdict]
        self.canvas.put(x, y, _STROKES[verdict] * length, mark.tone)
        self.canvas.put(x + (length - 3) // 2, y, f" {mark.text} ", mark.tone)
        if spot.side is Side.CALLEES:
            self.canvas.put(x + length - 1, y, "▶", mark.tone)

    def _bus(self, x: int, top: int, bottom: int, left: list[int], right: list[int]) -> None:
        for y in range(top, bottom + 1):
            joint = 8 * (y > top) + 4 * (y < bottom) + 2 * (y in left) + (y in right)
            self.canvas.put(x, y, _JOINTS[joint], Tone.MUTED)

    def _more(self, x: int, y: int, arrow: str, count: int) -> None:
        if count:
            self.canvas.put(x, y, f"{arrow} {count:,} more", Tone.MUTED)
