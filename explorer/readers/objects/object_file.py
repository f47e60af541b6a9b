"""`ObjectFile`: what the reader of each object format tells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from explorer.model.observed.emitted_code import ByteKind


class Piece(NamedTuple):
    """A read-only section that is loaded, or a part of one."""

    kind: ByteKind
    size: int
    comdat: str | None = None
    """The name under which a link keeps one copy of it."""


class FunctionSymbol(NamedTuple):
    name: str
    address: int
    size: int
    file: str | None = None
    """The source file of a local symbol in ELF."""


@dataclass(frozen=True)
class ObjectFile:
    pieces: Sequence[Piece]
    functions: Sequence[FunctionSymbol]
    dwarf: Callable[[], Any] | None
    """Opens it with pyelftools. None if there is none."""
    prefix: str = ""
    """What the format puts before a C name."""
    takes_dwarf: bool = True
    """Whether the DWARF of this machine can be read, and set against its symbols."""


def up_to_the_next(starts: Iterable[tuple[str, int]], end: int) -> Iterator[FunctionSymbol]:
    """One section's functions, in a format whose symbols have no size. Padding is counted."""
    named = list(starts)
    following = dict(pairwise(sorted({end, *(address for _, address in named)})))
    return (FunctionSymbol(name, at, following.get(at, at) - at) for name, at in named)


def frame_entries(
    eh_frame: bytes, order: Literal["little", "big"], comdat_at: Callable[[int], str | None]
) -> Iterator[Piece]:
    """The entries of `.eh_frame`. A link drops each with its function, whose COMDAT `comdat_at`
    tells from the offset of the entry's relocation."""
    at = 0
    while at < len(eh_frame):
        size = min(4 + int.from_bytes(eh_frame[at : at + 4], order), len(eh_frame) - at)
        yield Piece(ByteKind.UNWIND, size, comdat_at(at + 8))
        at += size


def string_at(data: bytes, start: int = 0) -> str:
    """The text up to the next NUL, or to the end."""
    end = data.find(b"\0", start)
    return data[start : end if end >= 0 else None].decode(errors="replace")
