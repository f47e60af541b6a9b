"""Records of one run of LLVM's sample loader, and of the decisions derived from it."""

from collections.abc import Callable, Container, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum

from explorer.model.profiles.trie import Position, Profile
from explorer.model.records import Inliner
from explorer.model.settings import ProfileReport

Link = tuple[int, str | None]
"""The index of a call in the IR, and its callee: None while it is indirect."""


@dataclass(frozen=True, slots=True)
class Copy:
    """A call in `function`, with the inlined calls that brought it there, outermost first."""

    function: str
    path: tuple[Link, ...]

    @property
    def call(self) -> int:
        return self.path[-1][0]

    @property
    def callee(self) -> str | None:
        return self.path[-1][1]

    @property
    def parent(self) -> "Copy":
        return Copy(self.function, self.path[:-1])


@dataclass(frozen=True, slots=True)
class LoadedFunction:
    defined: bool
    has_debug_info: bool
    is_local: bool
    is_noinline: bool
    checksum: int | None
    call_lines: Mapping[str, Set[int]]
    """For each direct callee, the offsets of the calls to it."""
    size_before: int
    size_after: int
    """The function's IR instructions, before and after the loader."""


@dataclass(frozen=True)
class LoaderRun:
    name: str
    profile: Profile
    is_marked_by_us: bool
    """Whether the profile's marks come from `loader=preinlined`, and from no preinliner."""
    llvm_options: Sequence[str]
    before_link: bool
    """Whether this is a ThinLTO compile, which promotes no indirect calls."""
    functions: Mapping[str, LoadedFunction]
    positions: Mapping[int, Position]
    inlined: Mapping[Copy, int]
    """The calls that the loader inlined, in order, each with the number of its remark."""
    left: Sequence[Copy]
    forbidden: Container[int]
    """The calls that are marked `noinline` themselves."""
    never: Mapping[Link, str]
    """LLVM's reasons for the calls that the ordinary inliner would never inline."""
    imports: Sequence[int]
    measure: Callable[[Profile, Sequence[str]], Mapping[Copy, int | None]]
    """Runs the loader on another profile with more options, and gives the costs of its inlines."""


class Cause(StrEnum):
    """The sample loader's and the preinliner's reasons for a verdict, besides LLVM's own."""

    TOO_COSTLY = "too costly"
    NO_CONTEXT = "no profile for this context"
    STALE = "stale profile"
    BUDGET = "size budget spent"
    COLD_TARGET = "indirect target too cold"
    COLD = "not hot enough"
    RECURSION = "recursion"
    NO_DEFINITION = "definition unavailable"
    NO_DEBUG_INFO = "callee has no debug info"
    BEFORE_LINK = "left for the link"
    NEVER = "cannot be inlined"
    UNEXPLAINED = "unexplained"
    MARKED = "marked in the profile"
    NOT_MARKED = "not marked in the profile"


@dataclass(frozen=True, slots=True)
class DerivedDecision:
    copy: Copy
    inliner: Inliner
    reason: str
    context: str
    count: int | None
    note: str | None = None
    cost: int | None = None
    threshold: int | None = None


@dataclass(frozen=True)
class LoaderFindings:
    derived: Sequence[DerivedDecision]
    joined: Mapping[int, tuple[str, int]]
    """For the number of each remark that has one, its context and count."""
    report: ProfileReport
