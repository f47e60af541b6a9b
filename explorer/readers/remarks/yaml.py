"""Scans LLVM's YAML optimisation records for the decisions of its inliners.

A general YAML parser is about a hundred times slower on these files, and it silently joins a cut
record to the next one. The scanner relies on the form in which LLVM writes them: one key a line,
in a fixed order. One match cuts a record into pieces, most of which were decoded before.
"""

import mmap
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import itemgetter
from typing import NamedTuple

import stringzilla

from explorer.model.errors import Notice
from explorer.model.remarks.columns import RemarkColumns
from explorer.model.remarks.remark import Remark
from explorer.model.text import counted
from explorer.readers.files import release
from explorer.readers.remarks import yaml_fields
from explorer.readers.remarks.decode_cache import pooled
from explorer.readers.remarks.yaml_pieces import (
    INLINER_PASS,
    INLINER_WORDS,
    inliner_records,
    is_retyped,
)

Bytes = bytes | mmap.mmap

_START = b"--- !"
_LOOSE_END = re.compile(rb"\.\.\.(?<=\n\.\.\.)[ \r]*+\n(?!--- !|\Z)")
_WINDOW_BYTES = 1 << 18
_count = stringzilla.count  # Ten times as fast as `bytes.count`.

_VALUE = r" ++([^\n]*+)\n++"
_PLACE = r"DebugLoc: ++([^\n]*+\n++(?>     [^\n]*+\n++)*+)"
_PLAIN_HEAD = r"(?:Passed|Missed|Analysis\w*+|Failure)\r?\nPass: ++'?[\w.-]*+'?\r?\n"
_STRINGS = r"(?>  - String:[^\n]*+\n++)*+"
# It starts at the rarest character, since the search for that one takes most of the time. The first
# group marks a seam: a record of any pass that does not follow the end of another. A record whose
# head is not in LLVM's form matches with no group at all.
_RECORD = re.compile(
    rf"""!(?<=--- !)(?>(?<!\n\.\.\.\n--- !)(?<!\n\.\.\.\r\n--- !)(?<=([\s\S])--- !))?+
(?:(Passed|Missed)\s++Pass: ++['"]?({INLINER_PASS})['"]?[ \r]*+\n++
(?>Name:{_VALUE}(?>{_PLACE})?+Function:{_VALUE}(?>Hotness:{_VALUE})?+Args:[ \r]*+\n++
{_STRINGS}(?>  - Callee:{_VALUE}(?>    {_PLACE})?+)?+
{_STRINGS}(?>  - Caller:{_VALUE}(?>    {_PLACE})?+)?+
((?>  [^\n]*+\n++)*+)\.\.\.[ \r]*+(?:\n|\Z))?+
|(?(1)|(?!{_PLAIN_HEAD})))""".replace("\n", "").encode()
)


@dataclass(frozen=True)
class RemarksRead:
    remarks: list[Remark]
    notices: list[Notice]


class Part(NamedTuple):
    columns: RemarkColumns
    damaged: Collection[int]
    """The offsets of the records that were skipped."""


class Tabulator:
    """Fills columns from records. Files that share one decode their common pieces once."""

    def __init__(self) -> None:
        self.columns = own = RemarkColumns()
        self._symbol = pooled(yaml_fields.scalar, own.symbols)
        self._location = pooled(yaml_fields.location, own.locations)
        self._outcome = pooled(yaml_fields.outcome, own.outcomes)
        self._chain = pooled(yaml_fields.chain, own.chains)
        self._count = pooled(yaml_fields.integer, own.counts)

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


def read_remark_columns(
    data: Bytes, name: str, into: Tabulator | None = None
) -> tuple[RemarkColumns, list[Notice]]:
    """Every whole inlining record, and a notice if any record was cut short or malformed."""
    return joined(data, name, [read_span(data, 0, len(data), into)])


def read_span(data: Bytes, start: int, end: int, into: Tabulator | None = None) -> Part:
    """Reads the records in a byte range. Its ends move on to record starts, so none is shared."""
    tabulator, damaged = into or Tabulator(), set[int]()
    for window in _windows(data, start and _next_start(data, start), _next_start(data, end)):
        text = data[slice(*window)]
        records = _RECORD.findall(text)
        if not (_is_as_written(text, records) and tabulator.add(records)):
            for offset, record in inliner_records(text, is_first=window[0] == 0):
                if record is None or not _add_one(tabulator, record):
                    damaged.add(window[0] + offset)
    return Part(tabulator.columns, damaged)


def joined(data: Bytes, name: str, parts: Sequence[Part]) -> tuple[RemarkColumns, list[Notice]]:
    columns = parts[0].columns
    for part in parts[1:]:
        columns.extend(part.columns)
    damaged = sorted(offset for part in parts for offset in part.damaged)
    return columns, [damage_notice(data, name, damaged)] if damaged else []


def _is_as_written(text: bytes, records: Sequence[tuple[bytes, ...]]) -> bool:
    """Whether a window is whole records and nothing else, and `records` are all its decisions."""
    arguments = b"".join(map(itemgetter(-1), records))
    return (
        text.startswith(_START)
        and text.endswith((b"\n...\n", b"\n...\r\n"))
        and not any(map(itemgetter(0), records))
        and not (b"\0" in text or is_retyped(text) or _has_loose_end(text))
        and all(_count(text, words) == _count(arguments, words) for words in INLINER_WORDS)
    )


def _has_loose_end(text: bytes) -> bool:
    """Whether a record's end, other than the last, is followed by no record."""
    end = b"\n...\r\n" if text.endswith(b"\r\n") else b"\n...\n"
    is_plain = _count(text, b"\n...") == _count(text, end + _START) + 1
    return not is_plain and bool(_LOOSE_END.search(text))


def _add_one(tabulator: Tabulator, record: bytes) -> bool:
    """Adds a record, given without its `...`. A script may have reordered or indented it."""
    return _try_add(tabulator, _RECORD.search(record + b"...\n")) or _try_add(
        tabulator, _RECORD.search(yaml_fields.as_llvm_writes(record))
    )


def _try_add(tabulator: Tabulator, match: re.Match[bytes] | None) -> bool:
    if match is None:
        return False
    _, _, _, name, _, _, _, callee, *_ = groups = match.groups(b"")
    # The ML inliner's note on itself names no call.
    return (not callee and b"InliningPrevented" in name) or tabulator.add([groups])


def _next_start(data: Bytes, position: int) -> int:
    return data.find(b"\n" + _START, position) + 1 or len(data)


def _windows(data: Bytes, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Byte ranges of whole records. The pages of each are released once it is read."""
    while start < stop:
        end = min(_next_start(data, start + _WINDOW_BYTES), stop)
        yield start, end
        release(data, start, end)
        start = end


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
