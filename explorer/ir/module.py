"""The index of one LLVM module: its functions and the calls between them."""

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
    attributes: tuple[str, ...]
    location: Location | None
    subprogram: str | None
    """The number of its DISubprogram."""
    blocks: int
    header: tuple[int, int]
    """Where its `define` or `declare` line stands in the text."""


@dataclass(frozen=True, slots=True)
class BlockPlace:
    """Where a call stands in the control flow of its caller."""

    loop_depth: int = 0
    cold: bool = False
    """It is reached only by an exception, or it cannot lead to a return."""
    ends_unreachable: bool = False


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


@dataclass(frozen=True)
class Module:
    text: str
    functions: dict[str, Function]
    calls: list[Call]
    metadata: dict[str, str]
    has_debug_info: bool
    directory: str | None


@dataclass(frozen=True)
class Producer:
    """What an IR file says about its own making."""

    triple: str | None
    llvm_major: int | None
    is_rustc: bool = False


class Guarded(NamedTuple):
    """A call behind a late predicate."""

    guard: str
    is_ruled_out: bool


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Patch:
    """Edits to a module's text, at the places that its index gives."""

    replacements: tuple[Replacement, ...] = ()
    appended: str = ""

    def applied_to(self, text: str) -> str:
        """Insertions at one place keep their order."""
        pieces: list[str] = []
        position = 0
        for start, end, new in sorted(self.replacements, key=lambda edit: edit.start):
            pieces += (text[position:start], new)
            position = end
        return "".join((*pieces, text[position:], self.appended))
