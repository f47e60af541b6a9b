"""The records of a module's index: its functions and its call instructions."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from explorer.model.remarks.remark import Location

LOCAL_LINKAGES = frozenset({"internal", "private"})
DEVICE_COPY = ".internalized"
"""On a GPU, OpenMP's optimiser makes calls go to a private copy with this suffix."""


class CallKind(StrEnum):
    DIRECT = "direct"
    INDIRECT = "indirect"
    ASSEMBLY = "assembly"
    INTRINSIC = "intrinsic"
    ALIAS = "alias"
    CAST = "cast"


@dataclass(frozen=True, slots=True)
class Function:
    symbol: str
    defined: bool
    linkage: str
    keywords: tuple[str, ...]
    """The words before its name, such as its visibility and its calling convention."""
    has_local_unnamed_addr: bool
    attributes: tuple[str, ...]
    location: Location | None
    subprogram: str | None
    """The number of its DISubprogram."""
    blocks: int
    header: tuple[int, int]
    """Where its `define` or `declare` line stands in the text."""
    end: int
    """Where its last instruction ends."""

    @property
    def is_kernel(self) -> bool:
        return any(word.endswith("_kernel") for word in self.keywords)

    @property
    def is_dso_local(self) -> bool:
        """Whether a shared library's users cannot interpose it."""
        is_marked = not {"dso_local", "hidden", "protected"}.isdisjoint(self.keywords)
        return is_marked or self.linkage in LOCAL_LINKAGES


@dataclass(frozen=True, slots=True)
class BlockPlace:
    """Where a call stands in the control flow of its caller."""

    loop_depth: int = 0
    cold: bool = False
    """It is reached only by an exception, or it cannot lead to a return."""
    ends_unreachable: bool = False
    odds: float = 1.0
    """Its estimated chance to run in one call of its caller, or in one turn of its loops."""


@dataclass(frozen=True, slots=True)
class Call:
    caller: str
    function: str
    """The function whose source holds the call: not the caller, if that was inlined already."""
    callee: str | None
    kind: CallKind
    location: Location | None
    attributes: tuple[str, ...]
    debug_node: str | None
    """The number of its DILocation."""
    inlined_at: str | None
    span: tuple[int, int]
    """Where the instruction stands in the text, from its opcode on."""


class Listing(NamedTuple):
    """A definition's text, to be shown to the user."""

    lines: list[str]
    call_line: int | None
    """The line of the call that was asked for, from 1."""


class Guarded(NamedTuple):
    """The late predicate that a call stands behind, and whether it fails on the processor."""

    guard: str
    is_ruled_out: bool
