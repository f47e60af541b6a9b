"""What `tune` is asked for, and what it finds."""

import shlex
from dataclasses import dataclass
from enum import StrEnum

from explorer.model.observed.kernels import KernelChange

CONFIDENCE = 0.99
"""Of the interval around a measured time."""


class Aim(StrEnum):
    SIZE = "size"
    SPEED = "speed"
    OCCUPANCY = "occupancy"


class Metric(StrEnum):
    TIME = "time"
    INSTRUCTIONS = "instructions"


class Measure(StrEnum):
    """The unit of a result's figures."""

    BYTES = "bytes"
    SECONDS = "seconds"
    INSTRUCTIONS = "instructions"
    OCCUPANCY = "occupancy"
    """From 0 to 1: the mean of the kernels that the patch raises, or without one of all."""


@dataclass(frozen=True)
class TuneOptions:
    goal: Aim
    run: tuple[str, ...] = ()
    """The workload's words."""
    metric: Metric = Metric.TIME
    budget: int | None = None
    max_edits: int | None = None
    portable: bool = False
    """Leave out the edits that GCC would warn of."""

    @property
    def words(self) -> list[str]:
        """As the command line takes them."""
        words = ["--for", self.goal.value]
        words += ["--run", shlex.join(self.run), "--metric", self.metric.value] if self.run else []
        for name, count in (("--budget", self.budget), ("--max-edits", self.max_edits)):
            words += [name, str(count)] if count else []
        return words + ["--portable"] * self.portable


@dataclass(frozen=True)
class TunedEdit:
    function: str
    """The symbol of the function that is inlined or kept out."""
    advice: str
    gain: float
    file: str | None = None
    line: int | None = None
    site: str | None = None
    """One of the calls that it flips."""
    patch: str | None = None
    """This edit alone."""


@dataclass(frozen=True)
class Step:
    """The figure that was measured with only the first so many edits."""

    edits: int
    after: float


@dataclass(frozen=True)
class Rejected:
    advice: str
    why: str


@dataclass(frozen=True)
class Setting:
    """Flags that gain more, and the figure that was measured with them."""

    flags: tuple[str, ...]
    after: float
    with_patch: bool


@dataclass(frozen=True)
class Tuning:
    """The best patch that a search has measured. `after` is the figure with `patch` applied."""

    goal: Aim
    unit: Measure
    before: float
    after: float
    interval: tuple[float, float] | None = None
    edits: tuple[TunedEdit, ...] = ()
    patch: str | None = None
    compiles: int = 0
    curve: tuple[Step, ...] = ()
    setting: Setting | None = None
    rejected: tuple[Rejected, ...] = ()
    notes: tuple[str, ...] = ()
    finished: bool = False
    """False while the search goes on, and if it was interrupted."""
    kernels: tuple[KernelChange, ...] = ()
    """The GPU kernels that the patch changes, if occupancy is the goal."""
