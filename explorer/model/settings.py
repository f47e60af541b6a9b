"""What the user asks for, and what was in force for each input."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from explorer.model.changes import Change
from explorer.model.errors import InputError

DEFAULT_TIMEOUT_SECONDS = 600.0
DEFAULT_MAX_NODES = 80

Progress = Callable[[str], None]
"""Told, in a few words, each time a new stage of the work starts."""


class Level(StrEnum):
    O0 = "0"
    O1 = "1"
    O2 = "2"
    O3 = "3"
    OS = "s"
    OZ = "z"

    @property
    def flag(self) -> str:
        return f"-O{self.value}"

    @classmethod
    def parse(cls, value: str | int) -> "Level":
        """Takes `2`, `"2"`, `"O2"` or `"-O2"`."""
        try:
            return cls(str(value).removeprefix("-").removeprefix("O"))
        except ValueError:
            raise InputError(
                f"{value!r} is not an optimisation level", next_step="Use 0, 1, 2, 3, s or z."
            ) from None


class InputKind(StrEnum):
    SOURCE = "source"
    IR = "ir"
    REMARKS = "remarks"
    PROFILE = "profile"


class ProfileUse(StrEnum):
    NONE = "none"
    GENERATE = "generate"
    INSTRUMENTATION = "instrumentation"
    SAMPLE = "sample"


@dataclass(frozen=True)
class Settings:
    level: Level | None = None
    target: str | None = None
    cpu: str | None = None
    llvm: str | None = None
    passes: str | None = None
    flags: tuple[str, ...] = ()
    profile: Path | None = None
    changes: tuple[Change, ...] = ()
    cache: bool = True
    timeout: float = DEFAULT_TIMEOUT_SECONDS
    source_root: Path | None = None


@dataclass(frozen=True)
class TargetScale:
    """How a target scales thresholds, as measured from the compiler in use."""

    multiplier: int = 1
    vector_bonus_percent: int = 150


class Fit(StrEnum):
    MATCHED = "matched"
    STALE = "stale"
    RENAMED = "suffix"
    MISSING = "missing"


@dataclass(frozen=True)
class FitShare:
    fit: str
    functions: int
    samples: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class ProfileReport:
    """How the loader was set for a unit, and how much of the profile applied to it."""

    name: str
    kind: str
    hot_count: int
    cold_count: int
    obeys_marks: bool
    hot_threshold: int
    cold_threshold: int | None
    size_budget: tuple[int, int, int] | None
    import_bound: int
    imports: tuple[str, ...]
    health: tuple[FitShare, ...]


@dataclass(frozen=True)
class Unit:
    """One input and the settings that decided it. Remarks tell none of these, hence the Nones."""

    name: str
    kind: InputKind
    compiler: str | None = None
    llvm_major: int | None = None
    level: Level | None = None
    target: str | None = None
    scale: TargetScale | None = None
    llvm_options: tuple[str, ...] = ()
    passes: str | None = None
    profile: ProfileUse | None = None
    report: ProfileReport | None = None
    directory: str | None = None
    """The folder that its relative paths start from."""
