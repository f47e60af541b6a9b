"""Scans LLVM's YAML optimisation records for the decisions of its inliners.

A general YAML parser is about a hundred times slower on these files, and it silently joins a cut
record to the next one. The scanner relies on the form in which LLVM writes them: one key a line,
in a fixed order. One match cuts a record into pieces, most of which were decoded before.
"""

import mmap
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from explorer.model.errors import Notice
from explorer.model.remark import Remark
from explorer.model.text import counted
from explorer.readers import yaml_fields

Bytes = bytes | mmap.mmap

# -annotate-inline-phase puts the phase around the pass name: main-cgscc-inline.
INLINER_PASS = r"(?:[a-z]+-)*inline(?:r|-early)?"

_START = b"--- !"
_END = re.compile(rb"\n\.\.\.[ \r]*+(?:\n|\Z)")
_WINDOW_BYTES = 8 << 20
_PIECES_KEPT = 1 << 15

_VALUE = r" ++([^\n]*+)\n++"
_PLACE = r"DebugLoc: ++([^\n]*+\n++(?:     [^\n]*+\n++)*+)"
_STRINGS = r"(?:  - String:[^\n]*+\n++)*+"
# It starts at the rarest character, since the search for that one takes most of the time.
_RECORD = re.compile(
    rf"""!(?<=--- !)(?:(?<!\n\.\.\.\n--- !)(?<!\n\.\.\.\r\n--- !)())?+
(?:(Passed|Missed)\s++Pass: ++['"]?({INLINER_PASS})['"]?[ \r]*+\n++
(?:Name:{_VALUE}(?:{_PLACE})?+Function:{_VALUE}(?:Hotness:{_VALUE})?+Args:[ \r]*+\n++
{_STRINGS}(?:  - Callee:{_VALUE}(?:    {_PLACE})?+)?+
{_STRINGS}(?:  - Caller:{_VALUE}(?:    {_PLACE})?+)?+
((?:  [^\n]*+\n++)*+)\.\.\.[ \r]*+(?:\n|\Z))?+
|(?(1)|(?!)))""".replace("\n", "").encode()
)


@dataclass(frozen=True)
class RemarksRead:
    remarks: list[Remark]
    notices: list[Notice]


def read_remarks(data: Bytes, name: str) -> RemarksRead:
    """Every whole inlining record, and a notice if any record was cut short or malformed."""
    remarks: list[Remark] = []
    damaged = set(_cut_ends(data))
    scalar, location, integer, outcome_of, chain_of = (
        lru_cache(_PIECES_KEPT)(yaml_fields.scalar),
        lru_cache(_PIECES_KEPT)(yaml_fields.location),
        lru_cache(_PIECES_KEPT)(yaml_fields.integer),
        lru_cache(_PIECES_KEPT)(yaml_fields.outcome),
        lru_cache(_PIECES_KEPT)(yaml_fields.chain),
    )
    for window in _windows(data):
        for match in _RECORD.finditer(data, *window):
            seam, kind, pass_name, title, at, function, hotness, *arguments = match.groups()
            callee, callee_at, caller, caller_at, rest = arguments
            if seam is not None:
                damaged.update(_cut_before(data, _start_of(match)))
            # The ML inliner's note on itself names no call.
            if kind is None or (callee is None and title and b"InliningPrevented" in title):
                continue
            try:
                if callee is None:
                    raise ValueError
                figures, _, chain = rest.partition(b" at callsite ")
                title, inliner, inlined, reason, cost, threshold = outcome_of(
                    kind, pass_name, title, figures
                )
                remarks.append(
                    Remark(
                        *(title, inliner, inlined, scalar(caller or function), scalar(callee)),
                        *(
                            reason,
                            cost,
                            threshold,
                            location(at),
                            chain_of(chain) if inlined else (),
                        ),
                        *(integer(hotness), location(caller_at), location(callee_at)),
                    )
                )
            except ValueError:
                damaged.add(_start_of(match))
    return RemarksRead(remarks, [damage_notice(data, name, sorted(damaged))] if damaged else [])


def _start_of(match: re.Match[bytes]) -> int:
    return match.start() + 1 - len(_START)


def _windows(data: Bytes) -> Iterator[tuple[int, int]]:
    """Stretches of whole records. The pages of each are given back once it is read."""
    start = 0
    while start < len(data):
        following = data.find(b"\n" + _START, start + _WINDOW_BYTES)
        end = len(data) if following < 0 else following + 1
        yield start, end
        _release(data, start, end)
        start = end


def _release(data: Bytes, start: int, end: int) -> None:
    if isinstance(data, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        start -= start % mmap.PAGESIZE
        data.madvise(mmap.MADV_DONTNEED, start, end - start)


def _cut_before(data: Bytes, position: int) -> Iterator[int]:
    """The start of the last record before a position, if that has no end."""
    last = data.rfind(_START, 0, position)
    if last >= 0 and not _END.search(data, last, position):
        yield last


def _cut_ends(data: Bytes) -> Iterator[int]:
    first = data.find(_START)
    if first > 0 and (end := _END.search(data, 0, first)) and data.find(b"- ", 0, end.start()) >= 0:
        yield 0
    yield from _cut_before(data, len(data))


def damage_notice(data: Bytes, name: str, offsets: list[int]) -> Notice:
    line = 1
    for start in range(0, offsets[0], _WINDOW_BYTES):
        end = min(start + _WINDOW_BYTES, offsets[0])
        line += data[start:end].count(b"\n")
        _release(data, start, end)
    return Notice(
        f"{name}:{line}",
        f"skipped {counted(len(offsets), 'cut or malformed record')}, from here on; "
        "every whole record was loaded",
        "A compiler that is killed leaves such a file. Compile again for the missing decisions.",
    )
