"""Words the figures of a search, in its own unit."""

from explorer.model.observed.kernels import Metric
from explorer.model.text import counted
from explorer.model.tuning import Measure, Tuning

_UNITS = {
    Measure.BYTES: "loaded bytes",
    Measure.SECONDS: "s",
    Measure.INSTRUCTIONS: "instructions",
    Measure.OCCUPANCY: "occupancy",
}
_BETTER = {
    Measure.BYTES: "smaller",
    Measure.SECONDS: "less time",
    Measure.INSTRUCTIONS: "fewer instructions",
}


def number(value: float, unit: Measure) -> str:
    if unit is Measure.OCCUPANCY:
        return f"{value:.0%}"
    return f"{value:#.4g}" if unit is Measure.SECONDS else f"{value:,.0f}"


def with_unit(value: float, unit: Measure) -> str:
    return f"{number(value, unit)} {_UNITS[unit]}"


def percent(share: float) -> str:
    return f"{share:.1%}" if share == 0 or abs(share) >= 0.01 else f"{share:.2%}"


def points(share: float) -> str:
    return f"{100 * share:.0f} points"


def gain_at(found: Tuning, after: float) -> float:
    return abs(after - found.before) / found.before if found.before else 0.0


def better_by(found: Tuning, after: float) -> str:
    if found.unit is Measure.OCCUPANCY:
        raised = sum(bool(own.delta(Metric.OCCUPANCY)) for own in found.kernels)
        return f"{points(after - found.before)} more on {counted(raised, 'kernel')}"
    return f"{percent(gain_at(found, after))} {_BETTER[found.unit]}"
