"""The preinliner's options, its size limits, and the record of its decision on a context."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from explorer.inliners.preinliner.sizes import Size
from explorer.model.profiles.trie import Context, CountSummary

_TOP_CUTOFF = 100_000


@dataclass(frozen=True)
class Knobs:
    """The preinliner's options, with llvm-profgen's defaults.
    The defaults of the first two and of `limit_max` differ from the compiler's."""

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
    """The size that a context must stay below to be inlined, and how that was derived."""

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
    """One decision of the preinliner, on a context as it stood by then.
    Callers that were not inlined have left `context`, and contexts that became equal were
    merged."""

    context: Context
    sources: tuple[Context, ...]
    outcome: Outcome
    count: int
    size: Size | None = None
    limit: Limit | None = None
    budget: Budget | None = None
    used: int | None = None
    """How much of the budget was spent when this call was judged."""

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
