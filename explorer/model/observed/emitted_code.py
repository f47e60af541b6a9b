"""The sizes of a unit's sections, functions and frames, as the code generator emitted them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from explorer.model.observed.kernels import KernelsMeasured


class ByteKind(StrEnum):
    TEXT = "text"
    READ_ONLY = "read_only"
    UNWIND = "unwind"


@dataclass(frozen=True, slots=True)
class LoadedBytes:
    """The bytes that are loaded and can change with inlining, by kind."""

    text: int
    read_only: int
    unwind: int
    """Unwind and exception tables, which Windows keeps in one section."""

    @classmethod
    def of(cls, sizes: Iterable[tuple[ByteKind, int]]) -> Self:
        sums: Counter[ByteKind] = Counter()
        for kind, size in sizes:
            sums[kind] += size
        return cls(*(sums[kind] for kind in ByteKind))

    @property
    def by_kind(self) -> dict[ByteKind, int]:
        return dict(zip(ByteKind, (self.text, self.read_only, self.unwind), strict=True))

    @property
    def total(self) -> int:
        return self.text + self.read_only + self.unwind


@dataclass(frozen=True, slots=True)
class Emitted:
    """One function of the object file. A size is None where the target does not tell it."""

    symbol: str
    is_local: bool
    code_bytes: int | None
    frame_bytes: int | None
    has_dynamic_frame: bool
    callees: tuple[str, ...]
    calls_indirectly: bool
    address_is_taken: bool


@dataclass(frozen=True, slots=True)
class EmittedCode:
    """One unit's object file."""

    functions: tuple[Emitted, ...]
    loaded: LoadedBytes | None
    """Without the COMDATs. None where the target has no machine code."""
    comdats: dict[str, LoadedBytes]
    """What a link keeps only once, such as an inline function with its unwind entry."""
    has_debug_info: bool
    """Whether the code of each inlined call can be told from the rest."""
    gpu_triple: str | None = None
    """Set for the code of a GPU, which may have kernels."""
    kernels: KernelsMeasured = field(default_factory=KernelsMeasured)


@dataclass(frozen=True, slots=True)
class InlinedCopy:
    """One inlined call in an emitted function. Its bytes include those of the calls within it."""

    holder: str
    path: tuple[str, ...]
    """The callees from the holder down to this one."""
    call: int | None
    code_bytes: int
    local_bytes: int
    origin: tuple[str, int] | None = None
    """For a link's code: the compiled unit that has the call, and its number there."""


def origin_by_place(function: str, callee: str | None, line: int, column: int) -> tuple[str, int]:
    """An `InlinedCopy.origin` for code whose calls carry no tags, as rustc's."""
    return f"{function} {callee}", line << 16 | column
