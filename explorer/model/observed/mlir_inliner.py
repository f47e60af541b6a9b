"""Records of a run of MLIR's inliner: its ops, as they were printed before and between rounds."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from explorer.model.remarks.remark import Location
from explorer.model.settings import Unit

NEVER, ALWAYS = 0, -1
"""The two thresholds at which nothing is counted."""

Tags = tuple[int, ...]
"""An op's own number, then those of the calls through which it was inlined, innermost first."""
SymbolPath = tuple[str, ...]
FunctionKey = tuple[str | None, Tags]


class Mark(StrEnum):
    """The MLIR attributes that bear on inlining."""

    DISCARDABLE = "private"
    NO_INLINE = "no_inline"
    VARIADIC = "variadic"
    BYVAL = "llvm.byval"
    INALLOCA = "llvm.inalloca"
    PERSONALITY = "personality"
    NO_DUPLICATE = "noduplicate"
    COROUTINE = "presplitcoroutine"
    RETURNS_TWICE = "returns_twice"
    STRICT_FP = "strictfp"


@dataclass(slots=True, eq=False)
class Op:
    """Snapshots share ops, so none is ever changed. A frozen one is slow to make."""

    name: str
    tags: Tags
    regions: list[list[list["Op"]]]
    """The op's regions, each a list of blocks."""
    symbol: str | None = None
    is_function: bool = False
    callee: SymbolPath | None = None
    """Empty for an indirect call, and None if this is no call."""
    references: tuple[SymbolPath, ...] = ()
    marks: frozenset[Mark] = frozenset()

    @property
    def key(self) -> FunctionKey:
        return self.symbol, self.tags

    @property
    def children(self) -> list["Op"]:
        return [op for region in self.regions for block in region for op in block]

    def inside(self) -> list["Op"]:
        """Every op nested in this one, in the order of the text: what the inliner counts."""
        found, pending = [], [iter(self.children)]
        while pending:
            for op in pending[-1]:
                found.append(op)
                if op.regions:
                    pending.append(iter(op.children))
                    break
            else:
                pending.pop()
        return found


@dataclass(frozen=True)
class Visit:
    """A function at the start of an inliner round, before and after it is simplified."""

    arrived: Op
    simplified: Op


@dataclass(frozen=True)
class InlinerRun:
    """One run of the inliner pass, on one module. A nested pipeline runs it on several."""

    before: Op
    visits: tuple[Visit, ...]
    after: Op
    last_seen: Mapping[FunctionKey, Op]
    """Functions that ran out of rounds and were deleted later, as their last round left them."""


@dataclass(frozen=True)
class Observation:
    unit: Unit
    limit: int
    runs: tuple[InlinerRun, ...]
    places: Mapping[int, Location | None]
    """The source location that each tag stands for."""
    dialects: frozenset[str] | None
    """The dialects that the tool knows, if it was told to allow others."""
