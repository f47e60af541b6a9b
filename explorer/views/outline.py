"""A tree of foldable rows that are made only when in sight, without recursion."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from explorer.model.changes import Change
from explorer.model.profiles.trie import Context
from explorer.views.document import Block, Column, Line, Span, Table, Tone
from explorer.views.thresholds.distribution import share_bar

Address = tuple[int, ...]
"""The way down to a node: its ancestors' places among their siblings, and then its own."""

_DEEPEST_INDENT = 24
_BAR_IN_TABLES = 24
_FARTHEST_MOVE = 200


@dataclass(frozen=True)
class Share:
    """A bar for a value against the largest, scaled to the width that it is given."""

    value: float
    largest: float
    tone: Tone = Tone.CODE

    def drawn(self, width: int) -> Line:
        return share_bar(self.value, self.largest, width, self.tone)


@dataclass(frozen=True)
class Shortenable:
    """A figure, and what stands for it where room is short."""

    whole: Line
    brief: Line


Figure = Line | Share | Shortenable


@dataclass(frozen=True)
class Lane:
    """A column of figures, to the right of the nodes' names."""

    title: str
    width: int
    right: bool = True
    shown_from: int = 0
    """The least width of the whole row at which it is shown."""
    share: float = 0.0
    """It widens to this part of the row."""
    shown_below: int | None = None
    """The width of the row from which another lane says the same in full."""
    grows: bool = False
    """It takes the room that a long figure needs from the name."""

    def is_shown(self, room: int) -> bool:
        is_replaced = self.shown_below is not None and room >= self.shown_below
        return bool(self.width) and room >= self.shown_from and not is_replaced


@dataclass(frozen=True)
class Subject:
    """The selection: a site, function or context that the explanation and all views follow."""

    site: str | None = None
    function: str | None = None
    detail: Callable[[], Sequence[Block]] | None = None
    """It is shown in place of the site's story, or with `adds_to_story` after it."""
    adds_to_story: bool = False
    context: Context | None = None
    decision: int | None = None
    """The row of the one copy of the call that is meant, if not all are."""
    alike: tuple[str, ...] = ()
    """The sites that were selected together, such as those of one arrow."""
    box: tuple[str, ...] = ()
    """The functions of a selected box, by their names in a graph. All calls to them are meant."""


class Nodes(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> "Node": ...


@dataclass(frozen=True)
class Node:
    name: Line
    figures: tuple[Figure, ...] = ()
    """One for each lane. Without any, the name has the whole row."""
    subject: Subject = Subject()
    children: Nodes = ()
    changes: tuple[Change, ...] = ()
    """The what-if that choosing it runs."""
    key: Hashable = None
    """What tells it from its siblings in another build's outline. Without one, its place does."""


@dataclass(frozen=True)
class Lazy:
    count: int
    make: Callable[[int], Node]

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int, /) -> Node:
        return self.make(index)


@dataclass(eq=False)
class _Branch:
    """The children of an unfolded node."""

    nodes: Nodes
    parent: "_Branch | None" = None
    index: int = 0
    depth: int = 0
    unfolded: dict[int, "_Branch"] = field(default_factory=dict)


class _Run(NamedTuple):
    """A range of sibling nodes that occupy consecutive rows."""

    row: int
    branch: _Branch
    first: int
    end: int


class Row(NamedTuple):
    node: Node
    depth: int
    is_unfolded: bool

    def indent(self, deepest: int = _DEEPEST_INDENT) -> Span:
        beyond = f"({self.depth}) " if self.depth > deepest else ""
        fold = "▾ " if self.is_unfolded else "▹ " if len(self.node.children) else "  "
        return Span("  " * min(self.depth, deepest) + beyond + fold, Tone.MUTED)


class Outline:
    def __init__(self, nodes: Nodes, lanes: Sequence[Lane] = (), *, folds: bool = True) -> None:
        self.lanes = lanes
        self.folds = folds
        self._top = _Branch(nodes)
        self._lay_out()

    def __len__(self) -> int:
        return self._length

    def row(self, number: int) -> Row:
        branch, index = self._locate(number)
        return Row(branch.nodes[index], branch.depth, index in branch.unfolded)

    def address(self, number: int) -> Address:
        branch, index = self._locate(number)
        places = [index]
        while branch.parent:
            places.append(branch.index)
            branch = branch.parent
        return tuple(reversed(places))

    def reveal(self, address: Address) -> int:
        """Unfolds the path to a node, as far as it still exists, and returns the row reached."""
        branch, index = self._top, min(address[0], len(self._top.nodes) - 1)
        for below in address[1:] if index >= 0 else ():
            if not (opened := self._open(branch, index)):
                break
            branch, index = opened, min(below, len(opened.nodes) - 1)
        self._lay_out()
        runs = (run for run in self._runs if run.branch is branch and run.first <= index < run.end)
        return next((run.row + index - run.first for run in runs), 0)

    def unfold(self, number: int) -> None:
        self._open(*self._locate(number))
        self._lay_out()

    def fold(self, number: int) -> None:
        branch, index = self._locate(number)
        branch.unfolded.pop(index, None)
        self._lay_out()

    def fold_like(self, other: "Outline") -> None:
        """Folds and unfolds the nodes that the other outline has too, as they are there."""
        pending = [(self._top, other._top)]  # noqa: SLF001
        while pending:
            branch, former = pending.pop()
            for index in list(branch.unfolded):
                at = _place_among(former.nodes, branch.nodes[index], index)
                if at is not None and at not in former.unfolded and len(former.nodes[at].children):
                    del branch.unfolded[index]
            for index, below in former.unfolded.items():
                at = _place_among(branch.nodes, former.nodes[index], index)
                if at is not None and (opened := self._open(branch, at)):
                    pending.append((opened, below))
        self._lay_out()

    def address_like(self, other: "Outline", address: Address) -> Address | None:
        """Returns the address here of a node of the other outline, if its keys are found."""
        nodes, former, places = self._top.nodes, other._top.nodes, []  # noqa: SLF001
        for index in address:
            if (at := _place_among(nodes, former[index], index)) is None:
                return None
            nodes, former = nodes[at].children, former[index].children
            places.append(at)
        return tuple(places)

    def node(self, address: Address) -> Node:
        node = self._top.nodes[address[0]]
        for index in address[1:]:
            node = node.children[index]
        return node

    def rows(self) -> Iterator[Row]:
        return map(self.row, range(len(self)))

    def table(self, title: str) -> Table:
        """Returns the unfolded rows as a table."""
        kept = [at for at, lane in enumerate(self.lanes) if lane.shown_below is None]
        rows = []
        for row in self.rows():
            figures = [*map(_in_full, row.node.figures), *[()] * len(self.lanes)]
            name = (row.indent(), *row.node.name) if self.folds else row.node.name
            rows.append((name, *(figures[at] for at in kept)))
        columns = (Column(self.lanes[at].title, self.lanes[at].right) for at in kept)
        return Table((Column(title), *columns), tuple(rows))

    def _open(self, branch: _Branch, index: int) -> _Branch | None:
        if index not in branch.unfolded and len(children := branch.nodes[index].children):
            branch.unfolded[index] = _Branch(children, branch, index, branch.depth + 1)
        return branch.unfolded.get(index)

    def _locate(self, number: int) -> tuple[_Branch, int]:
        run = self._runs[bisect_right(self._runs, number, key=lambda run: run.row) - 1]
        return run.branch, run.first + number - run.row

    def _lay_out(self) -> None:
        self._runs: list[_Run] = []
        self._length = 0
        pending = [(self._top, 0, sorted(self._top.unfolded, reverse=True))]
        while pending:
            branch, first, stops = pending.pop()
            end = stops[-1] + 1 if stops else len(branch.nodes)
            if end > first:
                self._runs.append(_Run(self._length, branch, first, end))
                self._length += end - first
            if stops:
                below = branch.unfolded[stops.pop()]
                pending += [(branch, end, stops), (below, 0, sorted(below.unfolded, reverse=True))]


def _in_full(figure: Figure) -> Line:
    if isinstance(figure, Share):
        return figure.drawn(_BAR_IN_TABLES)
    return figure.whole if isinstance(figure, Shortenable) else figure


def _place_among(nodes: Nodes, node: Node, near: int) -> int | None:
    """Finds the node's key near its former place: nodes are made on demand, and may be millions."""
    reach = 0 if node.key is None else _FARTHEST_MOVE
    places = range(max(near - reach, 0), min(near + reach + 1, len(nodes)))
    nearest = sorted(places, key=lambda at: abs(at - near))
    return next((at for at in nearest if nodes[at].key == node.key), None)
