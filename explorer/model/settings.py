"""What the user asks for, and what was in force for each input."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from explorer.model.changes import Change
from explorer.model.levels import Level as Level

DEFAULT_TIMEOUT_SECONDS = 600.0
DEFAULT_MAX_NODES = 80
LLVM_VARIABLE = "INLINE_EXPLORER_LLVM"

Progress = Callable[[str], None]
"""Told, in a few words, each time a new stage of the work starts."""


def silently(stage: str) -> None:
    """The Progress of work that is part of a larger stage."""


class InputKind(StrEnum):
    SOURCE = "source"
    IR = "ir"
    REMARKS = "remarks"
    PROFILE = "profile"
    BASELINE = "baseline"
    MLIR = "mlir"


COMPILED = (InputKind.SOURCE, InputKind.IR)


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
    units: tuple[str, ...] = ()
    """Patterns for the names of those that are wanted."""
    processor: str | None = None
    """The one for which late predicates are resolved. Only a change sets it."""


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
    changes: tuple[str, ...] = ()
    policy: str | None = None
    processor: str | None = None
    """A GPU's."""
    baseline: str | None = None
    """The file that it was read from, if its decisions were saved and not made just now."""
    ratio_limit: int | None = None
    """MLIR's threshold, where 0 is never and -1 always."""
    ops_left: int | None = None
    """In an MLIR module, after the inliner."""

    @property
    def is_remarks_file(self) -> bool:
        """Its code may be found beside it, which is not so once it was saved in a baseline."""
        return self.kind is InputKind.REMARKS and self.baseline is None

    @property
    def can_rerun(self) -> bool:
        return self.kind in (*COMPILED, InputKind.MLIR) and self.baseline is None
