"""Splits a function into basic blocks, and finds their loop depths and cold paths."""

import re
from bisect import bisect
from collections.abc import Callable, Container, Sequence
from itertools import accumulate

from explorer.ir.branch_odds import block_odds
from explorer.ir.lexer import NAME, find, find_all
from explorer.ir.records import BlockPlace, Function
from explorer.model.reachability import reachable
from explorer.model.strong_components import strong_components

_LABEL = re.compile(rf"({NAME}):")
_SUCCESSOR = re.compile(rf"label %({NAME})")
_UNWIND = re.compile(rf"unwind label %({NAME})")


class Body:
    """The text of a definition's basic blocks, the entry block first."""

    def __init__(self, text: str, function: Function) -> None:
        start = function.header[1] + 1
        self.blocks = text[start : function.end].split("\n\n")
        self.starts = list(accumulate((len(block) + 2 for block in self.blocks), initial=start))

    def block_at(self, offset: int) -> int:
        return min(bisect(self.starts, offset), len(self.blocks)) - 1

    def control_flow(self) -> "ControlFlow":
        return ControlFlow(self.blocks)


class ControlFlow:
    """The control flow between blocks that are given as text, the entry block first."""

    def __init__(self, blocks: Sequence[str]) -> None:
        labels = [match[1] if (match := _LABEL.match(block)) else "" for block in blocks]
        index = {label: number for number, label in enumerate(labels)}
        self._normal: list[list[int]] = []
        self._unreachable: list[bool] = []
        successors: list[list[int]] = []
        returning: list[int] = []
        for number, block in enumerate(blocks):
            named = (found[1] for found in find_all(_SUCCESSOR, block))
            targets = [index[label] for label in named if label in index]
            unwind = find(_UNWIND, block) if targets else None
            successors.append(targets)
            self._normal.append([to for to in targets if not unwind or labels[to] != unwind[1]])
            terminator = block[block.rfind("\n") + 1 :]
            self._unreachable.append(terminator.startswith("  unreachable"))
            if terminator.startswith("  ret"):
                returning.append(number)
        self._blocks, self.successors = blocks, successors
        self._depth = _loop_depths(successors)
        self._warm = reachable([0], self._normal.__getitem__)
        predecessors: list[list[int]] = [[] for _ in blocks]
        for number, targets in enumerate(self._normal):
            for target in targets:
                predecessors[target].append(number)
        # A program may spend its life in a loop that ends in exit(), or in one that never ends.
        in_loops = [number for number, depth in enumerate(self._depth) if depth]
        if 0 in (going_on := reachable(returning + in_loops, predecessors.__getitem__)):
            self._warm &= going_on

    def odds(self, metadata: Callable[[str], str]) -> list[float]:
        """Each block's chance to run. `metadata` gives a node's text by its number."""
        return block_odds(self._blocks, self.successors, self._warm, metadata)

    def place(self, block: int, odds: float, *, invoke: bool) -> BlockPlace:
        """The place of a call in that block. LLVM judges an invoke by its normal destination."""
        last = self._normal[block][0] if invoke and self._normal[block] else block
        is_cold = block not in self._warm
        return BlockPlace(self._depth[block], is_cold, self._unreachable[last], odds)

    def reached_only_through(self, ways: Container[tuple[int, int]]) -> set[int]:
        """The blocks that these edges dominate. An edge is a block and its successor's position."""
        others = [
            [to for way, to in enumerate(targets) if (source, way) not in ways]
            for source, targets in enumerate(self.successors)
        ]
        return reachable([0], self.successors.__getitem__) - reachable([0], others.__getitem__)

    def choices_on_the_way_to(self, block: int) -> dict[int, list[bool]]:
        """The blocks that decide whether it runs, and which of their successors lead to it."""
        back = _back_edges(self.successors)
        predecessors: list[list[int]] = [[] for _ in self.successors]
        for source, targets in enumerate(self.successors):
            for target in targets:
                if (source, target) not in back:
                    predecessors[target].append(source)
        before = reachable([block], predecessors.__getitem__)
        leads = {
            source: [to in before and (source, to) not in back for to in self.successors[source]]
            for source in sorted(before - {block})
        }
        return {source: ways for source, ways in leads.items() if not all(ways)}


def _back_edges(successors: Sequence[Sequence[int]]) -> set[tuple[int, int]]:
    back, seen, on_path = set(), {0}, {0}
    path = [(0, iter(successors[0]))]
    while path:
        source, targets = path[-1]
        target = next(targets, None)
        if target is None:
            on_path.remove(path.pop()[0])
        elif target in on_path:
            back.add((source, target))
        elif target not in seen:
            seen.add(target)
            on_path.add(target)
            path.append((target, iter(successors[target])))
    return back


def _loop_depths(successors: Sequence[Sequence[int]]) -> list[int]:
    """A loop is a cycle of blocks; its inner loops are the cycles left without its header."""
    depths = [0] * len(successors)
    if all(to > number for number, targets in enumerate(successors) for to in targets):
        return depths
    regions = [list(range(len(successors)))]
    while regions:
        blocks = regions.pop()
        inside = set(blocks)
        edges = {block: [to for to in successors[block] if to in inside] for block in blocks}
        for component in strong_components(edges):
            if len(component) > 1 or component[0] in edges[component[0]]:
                for block in component:
                    depths[block] += 1
                regions.append(sorted(component[1:]))
    return depths
