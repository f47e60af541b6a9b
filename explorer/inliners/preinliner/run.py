"""The preinliner's main loop: function by function from the top, hottest call first."""

import heapq
from collections import Counter
from dataclasses import dataclass, field, replace

from explorer.inliners.preinliner.decisions import Budget, Knobs, Outcome, Preinlining, limit_for
from explorer.inliners.preinliner.order import children_in_order, top_down_order
from explorer.inliners.preinliner.sizes import Size, Sizes
from explorer.inliners.preinliner.tracker import Tracked, Tracker
from explorer.model.profiles.counts import call_count, computed_summary
from explorer.model.profiles.trie import SHOULD_INLINE, TOP, WAS_INLINED, Context, Profile, guid


@dataclass(order=True, slots=True)
class _Candidate:
    """A call in the priority queue. Full ties fall as in LLVM: heapq sifts as libstdc++ does."""

    priority: tuple[bool, int, int, int]
    profile: Tracked = field(compare=False)
    context: Context = field(compare=False)
    count: int = field(compare=False)
    size: Size = field(compare=False)


def preinline(profile: Profile, sizes: Sizes, knobs: Knobs) -> tuple[Profile, list[Preinlining]]:
    """The flat profile that llvm-profgen would write, and a decision for every context."""
    run = _Run(profile, sizes, knobs)
    for name in top_down_order(profile, run.summary.cold):
        run.take_turn(name)
    for node, _ in list(run.tracker.root.sampled()):
        if not node.is_base and not run.tracker.tracked[node].inlined:
            node.samples = None
    judged = {source for decision in run.decisions for source in decision.sources}
    unreached = [
        Preinlining(node, (node,), Outcome.NOT_REACHED, call_count(node, is_cs=True))
        for node, _ in profile.root.sampled()
        if not node.is_base and node not in judged
    ]
    result = replace(profile, root=run.tracker.root, preinlined=True, stored_summary=None)
    return result, run.decisions + unreached


class _Run:
    def __init__(self, profile: Profile, sizes: Sizes, knobs: Knobs) -> None:
        self.summary = computed_summary(profile)
        self.tracker = Tracker(profile.root)
        self.decisions: list[Preinlining] = []
        self._sizes = sizes
        self._knobs = knobs
        self._seen = Context()  # Nodes move, so decisions name their contexts in a trie apart.

    def take_turn(self, name: str) -> None:
        for profile in self.tracker.leftovers(name):
            self.tracker.promote(profile.node)
        base = self.tracker.root.children.get((TOP, name))
        if base is None or base.samples is None:
            return
        knobs, used = self._knobs, self._sizes(base).amount
        most = max(min(used * knobs.growth_limit, knobs.limit_max), knobs.limit_min)
        budget = Budget(used, most, Counter())
        queue: list[_Candidate] = []
        self._enqueue(queue, base, self._seen.child(TOP, name))
        while queue:
            candidate = heapq.heappop(queue)
            decision = self._judge(candidate, budget, used)
            self.decisions.append(decision)
            candidate.profile.sources = []
            if decision.inlined:
                candidate.profile.inlined = True
                candidate.profile.node.own_samples().attributes |= SHOULD_INLINE
                budget.taken[candidate.context.name] += candidate.size.amount
                used += candidate.size.amount
                self._enqueue(queue, candidate.profile.node, candidate.context)

    def _enqueue(self, queue: list[_Candidate], caller: Context, context: Context) -> None:
        for node in children_in_order(caller):
            if node.samples is not None:
                count, size = call_count(node, is_cs=True), self._sizes(node)
                priority = (size.amount != 0, -count, size.amount, -guid(node.name))
                seen = context.child(node.position, node.name)
                heapq.heappush(
                    queue, _Candidate(priority, self.tracker.tracked[node], seen, count, size)
                )

    def _judge(self, candidate: _Candidate, budget: Budget, used: int) -> Preinlining:
        was_inlined = bool(candidate.profile.node.own_samples().attributes & WAS_INLINED)
        limit = None
        if used >= budget.value:
            outcome = Outcome.BUDGET_SPENT
        elif self._knobs.replay:
            outcome = Outcome.REPLAYED if was_inlined else Outcome.NOT_REPLAYED
        else:
            limit = limit_for(candidate.count, was_inlined, self.summary, self._knobs)
            refusal = Outcome.COLD if limit.hotness is None else Outcome.TOO_LARGE
            outcome = Outcome.BELOW_LIMIT if candidate.size.amount < limit.value else refusal
        sources = tuple(candidate.profile.sources)
        return Preinlining(
            candidate.context,
            sources,
            outcome,
            candidate.count,
            candidate.size,
            limit,
            budget,
            used,
        )
