"""What the preinliner records of each context, and the numbers that it judges by."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from explorer.inliners.preinliner.sizes import Size
from explorer.model.profiles.trie import Context, CountSummary

_TOP_CUTOFF = 100_000


@dataclass(frozen=True)
class Knobs:
    """llvm-profgen's defaults. The first two and `limit_max` differ from the compiler's."""

    hot_threshold: int = 1500
    cold_threshold: int = 0
    previous_multiplier: int = 100
    growth_limit: int = 12
    limit_min: int = 100
    limit_max: int = 50_000
    replay: bool = False


class Outcome(StrEnum):
    BELOW_LIMIT = "below the limit"
    TOO_LARGE = "too large"
    COLD = "cold"
    BUDGET_SPENT = "budget spent"
    REPLAYED = "was inlined before"
    NOT_REPLAYED = "was not inlined before"
    NOT_REACHED = "not reached"
    MERGED = "merged as cold"
    MARKED = "marked"


@dataclass(frozen=True, slots=True)
class Limit:
    """The size that a context must stay below, and how that came about."""

    value: int
    hotness: float | None
    """From 0 at the cold count to 1 at the top count; None for a cold call."""
    multiplier: int = 1


@dataclass(frozen=True)
class Budget:
    """How far one function may grow. `taken` has the sizes of what it inlined, by callee."""

    own_size: int
    value: int
    taken: Counter[str]


@dataclass(frozen=True, slots=True, eq=False)
class Preinlining:
    """One decision. `context` is where the call stood by then: callers that were not inlined have
    fallen away, and contexts that became the same have been merged."""

    context: Context
    sources: tuple[Context, ...]
    outcome: Outcome
    count: int
    size: Size | None = None
    limit: Limit | None = None
    budget: Budget | None = None
    used: int | None = None
    """How much of the budget was gone at its turn."""

    @property
    def inlined(self) -> bool:
        return self.outcome in (Outcome.BELOW_LIMIT, Outcome.REPLAYED, Outcome.MARKED)


def top_count(summary: CountSummary) -> int:
    return summary.at(_TOP_CUTOFF)


def limit_for(count: int, was_inlined: bool, summary: CountSummary, knobs: Knobs) -> Limit:
    if count <= summary.cold:
        return Limit(knobs.cold_threshold, None)
    span = top_count(summary) - summary.cold
    hotness = min(1.0, (count - summary.cold) / span) if span else 1.0
    value = int(knobs.hot_threshold * hotness * 100 + knobs.cold_threshold + 1)
    multiplier = knobs.previous_multiplier if was_inlined else 1
    return Limit(value * multiplier % 2**32, hotness, multiplier)
