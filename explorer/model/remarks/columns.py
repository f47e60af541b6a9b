"""Stores many remarks compactly, as columns of indices into pools of distinct values."""

from array import array
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from explorer.model.records import Frame, Inliner
from explorer.model.remarks.remark import Location, Remark

Value = TypeVar("Value")

Link = tuple[str, int, int, int]
"""The fields of a `Frame`. A tuple is many times as quick to make and to hash."""

Row = tuple[int, int, int, int, int, int, int, int]
"""Indices of a caller, callee, location, hotness, the caller's and the callee's location, an
outcome and a chain."""

_REMARKS_AT_ONCE = 4096
_LINK = attrgetter("function", "line_offset", "column", "discriminator")


class Outcome(NamedTuple):
    name: str
    inliner: Inliner
    inlined: bool
    reason: str | None
    cost: int | None
    threshold: int | None


_OUTCOME = attrgetter(*Outcome._fields)


class Pool(dict[Value, int], Generic[Value]):
    """A map from distinct values to indices. A value gets the next index when first looked up."""

    def __missing__(self, value: Value) -> int:
        self[value] = index = len(self)
        return index


class RemarkColumns:
    def __init__(self) -> None:
        self.symbols: Pool[str] = Pool()
        self.locations: Pool[Location | None] = Pool()
        self.outcomes: Pool[Outcome] = Pool()
        self.chains: Pool[tuple[Link, ...]] = Pool()
        self.counts: Pool[int | None] = Pool()
        self.caller, self.callee = array("i"), array("i")
        self.location = array("i")
        self.caller_location, self.callee_location = array("i"), array("i")
        self.outcome, self.chain, self.hotness = array("i"), array("i"), array("i")

    @classmethod
    def of(cls, remarks: Iterable[Remark]) -> "RemarkColumns":
        own, rest = cls(), iter(remarks)
        while batch := list(islice(rest, _REMARKS_AT_ONCE)):
            for name, pool in own._plain_columns():
                getattr(own, name).extend(map(pool.__getitem__, map(attrgetter(name), batch)))
            outcomes = map(Outcome._make, map(_OUTCOME, batch))
            own.outcome.extend(map(own.outcomes.__getitem__, outcomes))
            own.chain.extend(own.chains[tuple(map(_LINK, remark.chain))] for remark in batch)
        return own

    def row(self, remark: Remark) -> Row:
        """A remark's indices, for `add`."""
        return (
            self.symbols[remark.caller],
            self.symbols[remark.callee],
            self.locations[remark.location],
            self.counts[remark.hotness],
            self.locations[remark.caller_location],
            self.locations[remark.callee_location],
            self.outcomes[Outcome._make(_OUTCOME(remark))],
            self.chains[tuple(map(_LINK, remark.chain))],
        )

    def add(self, rows: Iterable[Row]) -> None:
        for (name, _), indices in zip(self._columns(), zip(*rows, strict=True), strict=False):
            getattr(self, name).extend(indices)

    def extend(self, other: "RemarkColumns") -> None:
        moved: dict[int, list[int]] = {}
        for (name, pool), (_, theirs) in zip(self._columns(), other._columns(), strict=True):
            if id(pool) not in moved:
                moved[id(pool)] = list(map(pool.__getitem__, theirs))
            getattr(self, name).extend(map(moved[id(pool)].__getitem__, getattr(other, name)))

    def between(self, start: int, end: int) -> "RemarkColumns":
        """Some of the rows, with the same pools."""
        part = copy(self)
        for name, _ in self._columns():
            setattr(part, name, getattr(self, name)[start:end])
        return part

    def _columns(self) -> list[tuple[str, Pool[Any]]]:
        return [*self._plain_columns(), ("outcome", self.outcomes), ("chain", self.chains)]

    def remarks(self) -> Iterator[Remark]:
        outcomes = list(self.outcomes)
        chains = [tuple(Frame(*link) for link in chain) for chain in self.chains]
        plain = (map(list(pool).__getitem__, getattr(self, n)) for n, pool in self._plain_columns())
        for outcome, chain, caller, callee, location, *rest in zip(
            self.outcome, self.chain, *plain, strict=True
        ):
            name, inliner, inlined, *figures = outcomes[outcome]
            yield Remark._make(
                (name, inliner, inlined, caller, callee, *figures, location, chains[chain], *rest)
            )

    def _plain_columns(self) -> list[tuple[str, Pool[Any]]]:
        return [
            ("caller", self.symbols),
            ("callee", self.symbols),
            ("location", self.locations),
            ("hotness", self.counts),
            ("caller_location", self.locations),
            ("callee_location", self.locations),
        ]
