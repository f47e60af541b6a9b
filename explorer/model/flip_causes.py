"""Why two builds decided one call differently."""

from dataclasses import dataclass
from enum import StrEnum

from explorer.model.records import Rule


class CauseKind(StrEnum):
    COST = "cost"
    THRESHOLD = "threshold"
    ATTRIBUTE = "attribute"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class CostChange:
    """One part of a cost in two builds: a line of the callee, a charge or a credit."""

    label: str
    file: str | None
    line: int | None
    source: str | None
    before: int
    after: int
    """Where it is 0, the place is that in the first build."""


@dataclass(frozen=True, slots=True)
class FlipCause:
    """One change that worked towards a flip."""

    kind: CauseKind
    text: str
    before: int | None = None
    after: int | None = None
    """The cost or the threshold in each build."""
    rules: tuple[Rule, ...] = ()
    attributes: tuple[str, ...] = ()
    lines: tuple[CostChange, ...] | None = None
    """They add up to the change in cost. None unless both builds' costs were broken down."""
    note: str | None = None
    """Why there are no lines."""
