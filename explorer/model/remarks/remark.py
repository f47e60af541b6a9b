"""An inlining remark as a reader hands it over, whatever format it came in."""

from collections.abc import Iterable
from typing import NamedTuple

from explorer.model.records import Frame, Inliner

BITSTREAM_MAGIC = b"RMRK"


class Location(NamedTuple):
    file: str
    line: int
    column: int


class Remark(NamedTuple):
    name: str
    inliner: Inliner
    inlined: bool
    caller: str
    callee: str
    reason: str | None
    cost: int | None
    threshold: int | None
    location: Location | None
    chain: tuple[Frame, ...]
    hotness: int | None
    caller_location: Location | None
    callee_location: Location | None


def replay_line(inliner: str, caller: str, callee: str, chain: Iterable[Frame]) -> str:
    """One inlined call as a line of an LLVM inline replay file."""
    frames = " @ ".join(
        f"{frame.function}:{frame.line_offset}:{frame.column}"
        + (f".{frame.discriminator}" if frame.discriminator else "")
        for frame in chain
    )
    return f"{inliner}: '{callee}' inlined into '{caller}' at callsite {frames};\n"
