"""What was inlined into one function, and which calls were refused there.

The decisions are replayed in the compiler's order: an inline brings along the callee's tree as it
stood at that moment. Copies share their nodes and nothing recurses, so a tree may be thousands deep
or hold more copies than could ever be listed.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any

import polars as pl

from explorer.analysis.findings import Findings
from explorer.inliners.cost_model.reasons import BY_REMARK, NO_DEFINITION
from explorer.model.records import Decision, Frame
from explorer.model.schemas import DECISION_KEYS

_MOST_COPIES_TRIED = 256


@dataclass(frozen=True, eq=False, repr=False)
class InlineNode:
    """One copy of a call, with its last decision. The same node can stand in several places."""

    decision: Decision
    """The decision. `caller` is the function in which it was judged, and `reason` is never null."""
    order: int
    """The decision's row in the build."""
    stands: bool
    """Whether this is a refusal that no later inline undid."""
    below: tuple["InlineNode", ...] = ()
    """Use `InlineTree.children`, which knows the calls that did not survive the copying."""
    inlines: int = 0
    """The inlined copies at and below this node."""
    bodies: int = 0
    """One bit for each function whose code is at or below this node."""


@dataclass(frozen=True, eq=False)
class InlineTree:
    function: str
    unit: str | None
    """None if LLVM judged no call in the function."""
    below: tuple[InlineNode, ...]

    @property
    def inlines(self) -> int:
        return sum(node.inlines for node in self.below)

    def children(self, node: InlineNode | None = None) -> list[InlineNode]:
        """The calls in an inlined copy, or in the function itself, in the order of the source."""
        # LLVM judges a refused call again in each caller that gets a copy, if the callee has a
        # body. One that it did not judge here was folded away.
        kept = [
            child
            for child in (node or self).below
            if child.decision.inlined
            or child.decision.caller == self.function
            or child.decision.reason == NO_DEFINITION
        ]
        return sorted(kept, key=lambda c: (c.decision.line or 0, c.decision.column or 0, c.order))

    def walk(
        self,
        limit: int,
        depth: int | None = None,
        children: Callable[[InlineNode | None], Sequence[InlineNode]] | None = None,
        heat: Callable[[InlineNode], float] | None = None,
    ) -> list[tuple[InlineNode, int]]:
        """The `limit` most important nodes, depth first, each with its depth from 0.
        Refusals count most, then hotness, then the amount of inlined code. `depth` is the most
        levels to go down, and `children` stands in for the method of that name.
        Calls with `heat` come before all others."""
        below = children or self.children
        ties = count()
        kept: dict[int, list[tuple[int, int, InlineNode]]] = defaultdict(list)
        frontier: list[tuple[tuple[float, ...], int, int, int, InlineNode]] = []

        def offer(parent: int, node: InlineNode | None, level: int) -> None:
            for child in below(node) if depth is None or level < depth else ():
                share = heat(child) if heat else 0
                priority = (-share, *_priority(child, level))
                heapq.heappush(frontier, (priority, next(ties), parent, level, child))

        offer(-1, None, 0)
        for _ in range(limit):
            if not frontier:
                break
            _, number, parent, level, node = heapq.heappop(frontier)
            kept[parent].append((number, level, node))
            offer(number, node, level + 1)
        rows, pending = [], sorted(kept[-1], reverse=True)
        while pending:
            number, level, node = pending.pop()
            rows.append((node, level))
            pending += sorted(kept[number], reverse=True)
        return rows


def _priority(node: InlineNode, level: int) -> tuple[float, ...]:
    decision = node.decision
    if decision.reason == NO_DEFINITION:
        return (2, level)
    if not decision.inlined:
        return (0, -(decision.hotness or 0), level)
    return (1, -(decision.hotness or 0), math.log2(level + 1) - math.log2(node.inlines))


def inline_tree(findings: Findings, function: str, unit: str | None = None) -> InlineTree:
    """The inline tree of symbol `function`, in `unit` or the unit with most decisions in it."""
    decisions = findings.decisions.filter("binding")
    if unit is None:
        units = decisions.filter(caller=function).group_by("unit", maintain_order=True).len()
        if units.is_empty():
            return InlineTree(function, None, ())
        unit = units.sort("len", descending=True, maintain_order=True)["unit"][0]
    decisions = decisions.filter(unit=unit)
    homes = findings.calls.filter(unit=unit).select("call", home="caller").unique("call")
    rows = (
        decisions.filter(pl.col("caller").is_in(_inlined_into(function, decisions)))
        .join(homes, on="call", how="left", maintain_order="left")
        .with_columns(
            home=pl.coalesce("home", "function"),
            reason=pl.coalesce("reason", pl.col("remark").replace(BY_REMARK), pl.lit("")),
        )
    )
    replay = _Replay()
    for row in rows.iter_rows(named=True):
        replay.add(row)
    return InlineTree(function, unit, replay.trees[function])


def _inlined_into(function: str, decisions: pl.DataFrame) -> list[str]:
    pairs = decisions.filter("inlined").group_by("caller").agg(pl.col("callee").unique())
    callees = dict(pairs.iter_rows())
    found, seen = [function], {function}
    for caller in found:
        fresh = [callee for callee in callees.get(caller, ()) if callee not in seen]
        seen.update(fresh)
        found += fresh
    return found


class _Replay:
    def __init__(self) -> None:
        self.trees: dict[str | None, tuple[InlineNode, ...]] = defaultdict(tuple)
        self._bits: dict[str | None, int] = defaultdict(lambda: 1 << len(self._bits))

    def add(self, row: dict[str, Any]) -> None:
        values = {key: row[key] for key in DECISION_KEYS}
        values["chain"] = tuple(Frame(**frame) for frame in row["chain"])
        decision = Decision(**values)
        node = InlineNode(decision, row["row"], row["stands"])
        if decision.inlined:
            node = self._with_children(node, self.trees[decision.callee])
        top = self.trees[decision.caller]
        path = self._path_to_call(decision, row["home"], top)
        siblings = path[-1].below if path else top
        earlier = _refusal_of(decision, siblings)
        siblings = (*(other for other in siblings if other is not earlier), node)
        for at in reversed(range(len(path))):
            changed = self._with_children(path[at], siblings)
            siblings = _replaced(path[at - 1].below if at else top, path[at], changed)
        self.trees[decision.caller] = siblings

    def _with_children(self, node: InlineNode, below: tuple[InlineNode, ...]) -> InlineNode:
        bodies = self._bits[node.decision.callee]
        for child in below:
            bodies |= child.bodies
        inlines = 1 + sum(child.inlines for child in below)
        return replace(node, below=below, inlines=inlines, bodies=bodies)

    def _path_to_call(
        self, decision: Decision, home: str, top: Sequence[InlineNode]
    ) -> list[InlineNode]:
        """The path down the tree to the inlined copy of `home` that contains the call.
        Only an inline's remark gives it; else it is the latest copy in which the call is still
        unjudged."""
        if decision.chain:
            path = _path_of_chain(decision.chain, top)
            if (path[-1].decision.callee if path else decision.caller) == home:
                return path
        judged = None
        for path in islice(self._paths_to_copies(home, decision.caller, top), _MOST_COPIES_TRIED):
            below = path[-1].below if path else top
            same = [other.decision for other in below if other.decision.site == decision.site]
            if not any(other.inlined or other.caller == decision.caller for other in same):
                return path
            if judged is None or (not judged[0] and _refusal_of(decision, below)):
                judged = (_refusal_of(decision, below) is not None, path)
        return judged[1] if judged else []

    def _paths_to_copies(
        self, home: str, caller: str, top: Sequence[InlineNode]
    ) -> Iterator[list[InlineNode]]:
        if home == caller:
            yield []
        bit = self._bits[home]
        path: list[InlineNode] = []
        pending = [(node, 0) for node in top if node.bodies & bit]
        while pending:
            node, level = pending.pop()
            path[level:] = [node]
            if node.decision.callee == home:
                yield list(path)
            pending += [(child, level + 1) for child in node.below if child.bodies & bit]


def _path_of_chain(chain: Sequence[Frame], top: Sequence[InlineNode]) -> list[InlineNode]:
    """The path down the tree that a remark's inline chain names.
    A frame that matches no node is skipped: it was inlined before LLVM saw the code, as rustc
    does."""
    path: list[InlineNode] = []
    for at in reversed(range(1, len(chain))):
        below = path[-1].below if path else top
        there = [node for node in below if node.decision.chain[:1] == (chain[at],)]
        named = [node for node in there if node.decision.callee == chain[at - 1].function]
        path += (named or there)[-1:]
    return path


def _refusal_of(decision: Decision, nodes: Sequence[InlineNode]) -> InlineNode | None:
    refusals = (node for node in nodes if not node.decision.inlined)
    return next((node for node in refusals if node.decision.site == decision.site), None)


def _replaced(
    nodes: Sequence[InlineNode], old: InlineNode, new: InlineNode
) -> tuple[InlineNode, ...]:
    return tuple(new if node is old else node for node in nodes)
