"""Replays the sample loader function by function, to find the context of each call.

What is not inlined moves to its callee's own profile before that callee's turn, so the counts that
a call meets depend on the decisions above it. Those decisions are known, from the remarks.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from explorer.inliners.preinliner.order import top_down_order
from explorer.inliners.preinliner.tracker import Tracker
from explorer.inliners.sample_loader.profile_match import stale_functions
from explorer.model.observed.sample_loader import Copy, LoaderRun
from explorer.model.profiles.counts import entry_count
from explorer.model.profiles.edits import merge_tree, profile_name
from explorer.model.profiles.trie import (
    COUNTED_IN_BASE,
    SHOULD_INLINE,
    TOP,
    Context,
    guid,
    position_text,
)


@dataclass(frozen=True, slots=True)
class Sighting:
    """A call as the sample loader saw it. The counts are None if the profile lacks its context."""

    copy: Copy
    context: str
    count: int | None = None
    total: int = 0
    priority: tuple[int, int, int] = (0, 0, 0)
    is_marked: bool = False
    caller_count: int | None = None
    """How often the caller's own samples say that the call ran; None if the caller has none."""
    is_stale: bool = False
    """Whether the call lacks a context, and a function on its path changed since the profile."""
    promoted: int = 0
    share: float | None = None
    """For a target of an indirect call that stayed indirect: its part of the site's calls."""


@dataclass(frozen=True)
class Turn:
    """The calls that the sample loader inlined in one function, and those that it left."""

    function: str
    inlined: list[Sighting]
    left: list[Sighting]


def turns(run: LoaderRun) -> Iterator[Turn]:
    """Replays the loader on each defined function, in its top-down order."""
    state = _State(run)
    inlined: dict[str, list[Copy]] = defaultdict(list)
    left: dict[str, list[Copy]] = defaultdict(list)
    for copies, by_function in ((run.inlined, inlined), (run.left, left)):
        for copy in copies:
            by_function[copy.function].append(copy)
    order = {name: at for at, name in enumerate(top_down_order(run.profile, 0))}
    defined = (symbol for symbol, function in run.functions.items() if function.defined)
    for function in sorted(defined, key=lambda symbol: order.get(state.name(symbol), len(order))):
        yield state.take_turn(function, inlined[function], left[function])


class _State:
    def __init__(self, run: LoaderRun) -> None:
        self._run = run
        self._is_cs = run.profile.is_cs
        self._tracker = Tracker(run.profile.root)
        self._symbols = {self.name(symbol): symbol for symbol in run.functions}
        self._stale = stale_functions(run)
        self._nodes: dict[Copy, Context | None] = {}
        self._contexts: dict[Copy, str] = {}

    def name(self, symbol: str) -> str:
        return profile_name(symbol, self._run.profile)

    def take_turn(self, function: str, inlined: list[Copy], left: list[Copy]) -> Turn:
        name = self.name(function)
        for profile in self._tracker.leftovers(name) if self._is_cs else ():
            self._tracker.promote(profile.node)
        top = Copy(function, ())
        base = self._tracker.root.children.get((TOP, name))
        # The loader passes over a function whose own profile is empty, whatever hangs under it.
        self._nodes = {top: base if base and base.samples and base.samples.total else None}
        self._contexts = {top: name}
        taken = [self._sighting(copy) for copy in inlined]
        known = {*inlined, *left}
        turn = Turn(function, taken, [s for copy in left for s in self._sightings(copy, known)])
        if self._is_cs:
            for node in filter(None, map(self._nodes.get, inlined)):
                if node.samples is not None:
                    self._tracker.tracked[node].inlined = True
        else:
            self._merge_refused(turn)
        return turn

    def _sightings(self, copy: Copy, known: set[Copy]) -> list[Sighting]:
        """The call with its counts or, for an indirect call, each target that was not promoted."""
        if copy.callee is not None:
            return [self._sighting(copy)]
        caller, position = self._node(copy.parent), self._run.positions[copy.call]
        targets = [
            node
            for (at, _), node in (caller.children.items() if caller else ())
            if at == position and node.samples
        ]
        calls = sum(entry_count(node, is_cs=self._is_cs) for node in targets)
        if caller and caller.samples and not self._is_cs:
            calls += sum(caller.samples.targets.get(position, {}).values())
        symbols = (self._symbols.get(node.name, node.name) for node in targets)
        copies = [Copy(copy.function, (*copy.path[:-1], (copy.call, s))) for s in symbols]
        sightings = [self._sighting(target) for target in copies if target not in known]
        promoted = len(copies) - len(sightings)
        return [
            replace(found, promoted=promoted, share=(found.count or 0) / max(calls, 1))
            for found in sightings
        ]

    def _node(self, copy: Copy) -> Context | None:
        """The trie node of a call's context, or None if the profile has none.
        Parents come before their children, so this recurses only if an inline's remark was not
        traced."""
        if copy not in self._nodes:
            caller, name = self._node(copy.parent), self.name(copy.callee or "")
            position = self._run.positions[copy.call]
            self._nodes[copy] = caller and caller.children.get((position, name))
            self._contexts[copy] = (
                f"{self._contexts[copy.parent]}:{position_text(position)} @ {name}"
            )
        return self._nodes[copy]

    def _sighting(self, copy: Copy) -> Sighting:
        node, caller = self._node(copy), self._node(copy.parent)
        calls = None
        if caller and caller.samples:
            targets = caller.samples.targets.get(self._run.positions[copy.call], {})
            calls = targets.get(self.name(copy.callee or ""), 0)
        if node is None or node.samples is None:
            holders = (copy.function, *(callee or "" for _, callee in copy.path[:-1]))
            if not calls and not self._stale.isdisjoint(map(self.name, holders)):
                return Sighting(copy, self._contexts[copy], is_stale=True)
            return Sighting(copy, self._contexts[copy], caller_count=calls)
        count, samples = entry_count(node, is_cs=self._is_cs), node.samples
        return Sighting(
            *(copy, self._contexts[copy], count, samples.total),
            priority=(count, -len(samples.body), guid(node.name)),
            is_marked=bool(samples.attributes & SHOULD_INLINE),
            caller_count=calls,
        )

    def _merge_refused(self, turn: Turn) -> None:
        """In a nested profile, adds each refused direct call's samples to its callee's, once."""
        refused = {self._nodes[s.copy]: s for s in turn.left if s.count and s.share is None}
        for node, sighting in refused.items():
            callee = self._run.functions.get(sighting.copy.callee or "")
            is_counted = node and node.own_samples().attributes & COUNTED_IN_BASE
            if node and callee and callee.defined and not is_counted:
                merge_tree(node, self._tracker.root.child(TOP, node.name))
