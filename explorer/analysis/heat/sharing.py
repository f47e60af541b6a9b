"""Shares a function's samples out among its callers, where no call stack tells whose they are."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from explorer.analysis.heat.site_index import Call, SiteIndex, shared_out
from explorer.model.strong_components import strong_components

# What a sample says of a call, by its distance in lines. It lands just after the work.
_NEARBY = {-3: 0.1, -2: 0.15, -1: 0.25, 0: 1.5, 1: 0.75, 2: 0.15, 3: 0.1}
_ELSEWHERE = 0.02


def _sums() -> dict[Any, float]:
    return defaultdict(float)


@dataclass(frozen=True)
class Tally:
    """Shares of a run, by a site's position in the table or by function."""

    index: SiteIndex
    heat: dict[int, float] = field(default_factory=_sums)
    saving: dict[int, float] = field(default_factory=_sums)
    estimated: set[int] = field(default_factory=set)
    own: dict[str, float] = field(default_factory=_sums)
    """In each function's machine code."""
    in_function: dict[str, float] = field(default_factory=_sums)
    """In its source, wherever that was inlined."""
    on_line: dict[tuple[str, int], float] = field(default_factory=_sums)
    entered: dict[str, float] = field(default_factory=_sums)
    """In and below its machine code, with no known caller."""
    at_entry: dict[str, float] = field(default_factory=_sums)
    """The part of that which is the cost of calling it."""
    outside: set[str] = field(default_factory=set)
    """The entered functions that are not the build's, and so may have any other caller."""

    def surroundings(self, call: Call) -> float:
        """How hot the code around a call is."""
        function = call.function
        near = sum(w * self.on_line.get((function, call.line + n), 0) for n, w in _NEARBY.items())
        anywhere = self.in_function.get(function, 0) / len(self.index.made_by[function])
        return near + _ELSEWHERE * anywhere


class _Node(NamedTuple):
    """A function's source, or its own machine code, which only the calls that are left enter."""

    function: str
    is_code: bool


class _Step(NamedTuple):
    to: _Node
    site: int | None
    share: float


def share_among_callers(tally: Tally) -> None:
    """Passes each cost without a caller up the call graph. A cycle is one node, as in gprof."""
    flow = defaultdict(float, {_Node(f, True): cost for f, cost in tally.entered.items() if cost})
    steps: dict[_Node, list[_Step]] = {}
    pending = list(flow)
    while pending:
        if (node := pending.pop()) not in steps:
            steps[node] = list(_steps_up(node, tally))
            pending += (step.to for step in steps[node])
    edges = {node: [step.to for step in own] for node, own in steps.items()}
    for component in reversed(list(strong_components(edges))):
        members = set(component)
        total = sum(flow[node] for node in component)
        leaving = [step for node in component for step in steps[node] if step.to not in members]
        out = sum(step.share for step in leaving)
        for node in component:
            for step in steps[node]:
                cost = flow[node] * step.share if step.to in members else total * step.share / out
                if step.to not in members:
                    flow[step.to] += cost
                if step.site is not None:
                    tally.heat[step.site] += cost
                    tally.estimated.add(step.site)
                if step.site is not None and node.is_code:
                    tally.saving[step.site] += tally.at_entry.get(node.function, 0) * step.share


def _steps_up(node: _Node, tally: Tally) -> Iterator[_Step]:
    index = tally.index
    made = index.made_to.get(node.function, ())
    if node.is_code:
        calls = [call for call in made if call.is_left]
        if node.function in tally.outside:
            calls = [call for call in calls if tally.surroundings(call)]
        left = shared_out(calls, tally.surroundings)
        yield from (_Step(_Node(index.calls[at].function, False), at, s) for at, s in left.items())
        return
    inlined = [call for call in made if call.is_inlined]
    own, copies = tally.own.get(node.function, 0), sum(tally.heat.get(c.at, 0) for c in inlined)
    in_code = own / (own + copies) if own + copies else float(not inlined)
    if in_code:
        yield _Step(_Node(node.function, True), None, in_code)
    if in_code < 1:
        weight = (lambda call: tally.heat.get(call.at, 0)) if copies else tally.surroundings
        for at, share in shared_out(inlined, weight).items():
            yield _Step(_Node(index.calls[at].function, False), at, share * (1 - in_code))
