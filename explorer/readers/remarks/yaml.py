"""Scans LLVM's YAML optimisation records for the decisions of its inliners.

A general YAML parser is about a hundred times slower on these files, and it silently joins a cut
record to the next one. The scanner relies on the form in which LLVM writes them: one key a line,
in a fixed order. One match cuts a record into pieces, most of which were decoded before.
"""

import mmap
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from explorer.model.errors import Notice
from explorer.model.remarks.columns import Pool, RemarkColumns
from explorer.model.remarks.remark import Remark
from explorer.model.text import counted
from explorer.readers.files import release
from explorer.readers.remarks import yaml_fields

Bytes = bytes | mmap.mmap
Piece = TypeVar("Piece")
Value = TypeVar("Value")

# -annotate-inline-phase puts the phase around the pass name: main-cgscc-inline.
INLINER_PASS = r"(?:[a-z]+-)*inline(?:r|-early)?"

_START = b"--- !"
_END = re.compile(rb"\n\.\.\.[ \r]*+(?:\n|\Z)")
_HEAD = re.compile(rb"--- !\w*+\s*+(?:Pass:|\w*+\Z)")
_WINDOW_BYTES = 1 << 20
_PIECES_KEPT = 1 << 15

_VALUE = r" ++([^\n]*+)\n++"
_PLACE = r"DebugLoc: ++([^\n]*+\n++(?>     [^\n]*+\n++)*+)"
_STRINGS = r"(?>  - String:[^\n]*+\n++)*+"
# It starts at the rarest character, since the search for that one takes most of the time. The first
# group marks a seam: a record of any pass that does not follow the end of another.
_RECORD = re.compile(
    rf"""!(?<=--- !)(?>(?<!\n\.\.\.\n--- !)(?<!\n\.\.\.\r\n--- !)(?<=([\s\S])--- !))?+
(?:(Passed|Missed)\s++Pass: ++['"]?({INLINER_PASS})['"]?[ \r]*+\n++
(?>Name:{_VALUE}(?>{_PLACE})?+Function:{_VALUE}(?>Hotness:{_VALUE})?+Args:[ \r]*+\n++
{_STRINGS}(?>  - Callee:{_VALUE}(?>    {_PLACE})?+)?+
{_STRINGS}(?>  - Caller:{_VALUE}(?>    {_PLACE})?+)?+
((?>  [^\n]*+\n++)*+)\.\.\.[ \r]*+(?:\n|\Z))?+
|(?(1)|(?!)))""".replace("\n", "").encode()
)


@dataclass(frozen=True)
class RemarksRead:
    remarks: list[Remark]
    notices: list[Notice]


class Part(NamedTuple):
    columns: RemarkColumns
    damaged: set[int]
    """The offsets of the records that were skipped."""


class _DecodeCache(dict[Piece, int], Generic[Piece]):
    """A cache from a field's raw text to the index of its decoded value in a pool."""

    def __init__(self, decode: Callable[[Piece], Value], pool: Pool[Value]) -> None:
        self._index_of: Callable[[Piece], int] = lambda piece: pool[decode(piece)]

    def __missing__(self, piece: Piece) -> int:
        if len(self) >= _PIECES_KEPT:
            self.clear()
        self[piece] = index = self._index_of(piece)
        return index


class _Tabulator:
    def __init__(self) -> None:
        self.columns = own = RemarkColumns()
        self._symbol = _DecodeCache(yaml_fields.scalar, own.symbols).__getitem__
        self._location = _DecodeCache(yaml_fields.location, own.locations).__getitem__
        self._outcome = _DecodeCache(yaml_fields.outcome, own.outcomes).__getitem__
        self._chain = _DecodeCache(yaml_fields.chain, own.chains).__getitem__
        self._count = _DecodeCache(yaml_fields.integer, own.counts).__getitem__

    def add(self, records: Sequence[tuple[bytes, ...]]) -> bool:
        """Adds the matched records to the columns. If one is malformed, adds none and is False."""
        if not records:
            return True
        _, kinds, passes, names, at, functions, counts, *arguments = zip(*records, strict=True)
        callees, callee_at, callers, caller_at, rest = arguments
        figures, _, chains = zip(*map(bytes.partition, rest, repeat(b" at callsite ")), strict=True)
        if not all(callers):
            callers = tuple(own or other for own, other in zip(callers, functions, strict=True))
        own = self.columns
        try:
            added = [
                (own.callee, list(map(self._symbol, callees))),
                (own.caller, list(map(self._symbol, callers))),
                (own.location, list(map(self._location, at))),
                (own.callee_location, list(map(self._location, callee_at))),
                (own.caller_location, list(map(self._location, caller_at))),
                (
                    own.outcome,
                    list(map(self._outcome, zip(kinds, passes, names, figures, strict=True))),
                ),
                (own.chain, list(map(self._chain, chains))),
                (own.hotness, list(map(self._count, counts))),
            ]
        except ValueError:
            return False
        for column, indices in added:
            column.fromlist(indices)
        return True


def read_remarks(data: Bytes, name: str) -> RemarksRead:
    columns, notices = read_remark_columns(data, name)
    return RemarksRead(list(columns.remarks()), notices)


def read_remark_columns(data: Bytes, name: str) -> tuple[RemarkColumns, list[Notice]]:
    """Every whole inlining record, and a notice if any record was cut short or malformed."""
    return joined(data, name, [read_span(data, 0, len(data))])


def read_span(data: Bytes, start: int, end: int) -> Part:
    """Reads the records in a byte range. Its ends move on to record starts, so none is shared."""
    tabulator, damaged = _Tabulator(), set[int]()
    for window in _windows(data, start and _next_start(data, start), _next_start(data, end)):
        records = _RECORD.findall(data, *window)
        # A crash or a full disk leaves a block of zeros, in which whole records can be lost.
        if (hole := data.find(b"\0", *window)) >= 0:
            damaged.add(max(data.rfind(_START, window[0], hole), window[0]))
        if hole >= 0 or any(map(itemgetter(0), records)) or not tabulator.add(records):
            for match in _RECORD.finditer(data, *window):
                damaged.update(_add_one(tabulator, match, data))
    return Part(tabulator.columns, damaged)


def joined(data: Bytes, name: str, parts: Sequence[Part]) -> tuple[RemarkColumns, list[Notice]]:
    columns = parts[0].columns
    for part in parts[1:]:
        columns.extend(part.columns)
    damaged = set(_cuts_at_file_ends(data)).union(*(part.damaged for part in parts))
    return columns, [damage_notice(data, name, sorted(damaged))] if damaged else []


def _add_one(tabulator: _Tabulator, match: re.Match[bytes], data: Bytes) -> Iterator[int]:
    """Adds one matched record, and yields the offsets of any damage in or before it."""
    start, groups = _start_of(match), match.groups(b"")
    seam, kind, *_ = groups
    if seam and _is_start(data, start):
        yield from _cut_before(data, start)
    if kind and not (_try_add(tabulator, match) or _try_add(tabulator, _rearranged(data, start))):
        yield start


def _try_add(tabulator: _Tabulator, match: re.Match[bytes] | None) -> bool:
    if match is None or b"\0" in match[0]:
        return False
    _, _, _, name, _, _, _, callee, *_ = groups = match.groups(b"")
    # The ML inliner's note on itself names no call.
    return (not callee and b"InliningPrevented" in name) or tabulator.add([groups])


def _rearranged(data: Bytes, start: int) -> re.Match[bytes] | None:
    """Matches a whole record that a script wrote with another key order or indentation."""
    following = data.find(_START, start + 1)
    if not (end := _END.search(data, start, len(data) if following < 0 else following)):
        return None
    return _RECORD.search(yaml_fields.as_llvm_writes(data[start : end.start()]))


def _start_of(match: re.Match[bytes]) -> int:
    return match.start() + 1 - len(_START)


def _next_start(data: Bytes, position: int) -> int:
    return data.find(b"\n" + _START, position) + 1 or len(data)


def _windows(data: Bytes, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Byte ranges of whole records. The pages of each are released once it is read."""
    while start < stop:
        end = min(_next_start(data, start + _WINDOW_BYTES), stop)
        yield start, end
        release(data, start, end)
        start = end


def _is_start(data: Bytes, position: int) -> bool:
    """Whether a `--- !` starts a record. In a name, it starts no line and precedes no key."""
    return data[position - 1 : position] in (b"", b"\n") or bool(_HEAD.match(data, position))


def _cut_before(data: Bytes, position: int) -> Iterator[int]:
    """The offset of the last record before a position, if that record has no end."""
    last = position
    while (last := data.rfind(_START, 0, last)) >= 0 and not _is_start(data, last):
        pass
    if last >= 0 and not _END.search(data, last, position):
        yield last


def _cuts_at_file_ends(data: Bytes) -> Iterator[int]:
    first = data.find(_START)
    if first > 0 and (end := _END.search(data, 0, first)) and data.find(b"- ", 0, end.start()) >= 0:
        yield 0
    yield from _cut_before(data, len(data))
    if dashes := re.search(rb"\n\.\.\.\r?\n(-{1,3} ?)\Z", data[-16:]):
        yield len(data) - len(dashes[1])


def damage_notice(data: Bytes, name: str, offsets: list[int]) -> Notice:
    line = 1
    for start in range(0, offsets[0], _WINDOW_BYTES):
        end = min(start + _WINDOW_BYTES, offsets[0])
        line += data[start:end].count(b"\n")
        release(data, start, end)
    return Notice(
        f"{name}:{line}",
        f"skipped {counted(len(offsets), 'cut or malformed record')}, from here on; "
        "every whole record was loaded",
        "A compiler that is killed leaves such a file. Compile again for the missing decisions.",
    )
