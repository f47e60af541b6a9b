"""What a GPU kernel uses at launch, and the occupancy that follows from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

NOT_SPEED = "Occupancy is not speed: a call has its own cost, so time the kernel on a GPU."


class Metric(StrEnum):
    """A figure of a kernel. Its value is the name of the field."""

    REGISTERS = "registers"
    SPILLS = "spill_bytes"
    STACK = "stack_bytes"
    SHARED = "shared_bytes"
    OCCUPANCY = "occupancy"

    def harm(self, delta: float) -> float:
        """The change, signed so that more is worse."""
        return -delta if self is Metric.OCCUPANCY else delta


class Limit(StrEnum):
    """What keeps more threads from being resident."""

    REGISTERS = "registers"
    SCALAR_REGISTERS = "scalar registers"
    SHARED_MEMORY = "shared memory"
    BLOCK_SIZE = "block size"
    LAUNCH_BOUNDS = "launch bounds"


class Bound(StrEnum):
    """Why a kernel's figures need not be those of its launch."""

    LOWER = "lower"
    """It uses at least this much, so its occupancy is at most this."""
    BEFORE_LINK = "before link"
    """The device link optimises it again, and may move them either way."""


class OccupancyStep(NamedTuple):
    """The occupancy with up to so many registers, if all else stays."""

    registers: int
    occupancy: float


@dataclass(frozen=True, slots=True)
class Kernel:
    """One kernel with its callees, as `kernels --format json` prints it."""

    kernel: str
    registers: int
    """For each thread. On AMD's GPUs, the vector registers."""
    spill_bytes: int
    stack_bytes: int
    shared_bytes: int
    block_size: int
    """The one that was asked for, or the nearest that the kernel's launch bounds allow."""
    unit: str
    processor: str
    measured_by: str
    occupancy: float | None = None
    """The share of a multiprocessor's warps that can be resident. None for an unknown GPU."""
    limited_by: Limit | None = None
    warps: int | None = None
    most_warps: int | None = None
    """Of an SM. On AMD's GPUs, these two count the waves of a SIMD."""
    scalar_registers: int | None = None
    bound: Bound | None = None
    stack_unbounded: bool = False
    notes: tuple[str, ...] = ()
    steps: tuple[OccupancyStep, ...] = ()

    def figure(self, metric: Metric) -> float | None:
        value: float | None = getattr(self, metric.value)
        return value

    @property
    def next_step(self) -> OccupancyStep | None:
        """The most registers with which its occupancy would be higher."""
        higher = (step for step in self.steps if step.occupancy > (self.occupancy or 0))
        return max(higher, default=None)


@dataclass(frozen=True, slots=True)
class Unmeasured:
    """A unit whose kernels could not be measured."""

    unit: str
    why: str
    next_step: str
    detail: str | None = None


@dataclass(frozen=True, slots=True)
class KernelsMeasured:
    kernels: tuple[Kernel, ...] = ()
    unmeasured: tuple[Unmeasured, ...] = ()

    @classmethod
    def joined(cls, parts: Iterable["KernelsMeasured"]) -> Self:
        """Those of several units, with the lowest occupancy first."""
        parts = list(parts)
        kernels = (kernel for part in parts for kernel in part.kernels)
        ranked = sorted(kernels, key=lambda k: (k.occupancy or 0, -k.registers, k.kernel, k.unit))
        return cls(tuple(ranked), tuple(own for part in parts for own in part.unmeasured))


@dataclass(frozen=True, slots=True)
class KernelChange:
    """One kernel in two builds. A side is None where that build lacks it."""

    kernel: str
    before: Kernel | None
    after: Kernel | None

    def delta(self, metric: Metric) -> float | None:
        """The change in a figure. A bound proves no gain, so such a gain is None."""
        if self.before is None or self.after is None:
            return None
        old, new = self.before.figure(metric), self.after.figure(metric)
        if old is None or new is None or (self.after.bound and metric.harm(new - old) < 0):
            return None
        return new - old

    def worsens(self, metric: Metric) -> bool:
        return metric.harm(self.delta(metric) or 0) > 0

    @property
    def is_harmful(self) -> bool:
        return self.worsens(Metric.OCCUPANCY) or self.worsens(Metric.SPILLS)

    @property
    def differs(self) -> bool:
        if self.before is None or self.after is None:
            return True
        return any(self.before.figure(metric) != self.after.figure(metric) for metric in Metric)


def worst_delta(changes: Sequence[KernelChange], metric: Metric) -> float | None:
    """The largest loss of any kernel, or else the largest gain. None if nothing is proven."""
    deltas = [c.delta(metric) for c in changes if c.before and c.after]
    if moved := [delta for delta in deltas if delta]:
        worst = max(moved, key=metric.harm)
        return worst if metric.harm(worst) > 0 else min(moved, key=metric.harm)
    return 0 if deltas and None not in deltas else None
