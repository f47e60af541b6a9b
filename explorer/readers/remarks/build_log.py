"""Reads a build's log into columns of remarks.

`printed.py` knows every form of a line, and is slow. A line in the usual form is cut into pieces
here, and only a piece that is new goes through that parser, within a line made up around it.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, chain

from explorer.model.errors import Notice
from explorer.model.remarks.columns import Link, Outcome, RemarkColumns, Row
from explorer.model.remarks.remark import Location, Remark
from explorer.readers.files import matches, release
from explorer.readers.remarks import printed
from explorer.readers.remarks.decode_cache import DecodeCache, pooled
from explorer.readers.remarks.printed import LONGEST_LINE_BYTES
from explorer.readers.remarks.yaml import Bytes, Part, joined

_WINDOWS_REMEMBERED = 8

_TAG = re.compile(rb" \[-Rpass")
_PREFIX = re.compile(printed.LOG_PREFIX)
_ENDING = re.compile(
    r"(?: \(hotness: (\d{1,18})\))?( \[-Rpass(?:-missed)?=(?:sample-profile-)?inline\])?\r?"
)
_HOTNESS, _OPTION, _CALL_SITE = " (hotness: ", " [-Rpass", " at callsite "
_BODILESS, _UNAVAILABLE = " will not be inlined into ", " because its definition is unavailable"
_VERBS = (" inlined into ", " not inlined into ")
# None of these can change how the rest of a line is read.
_SYMBOL = re.compile(r"[\w.$?@-]+", re.ASCII)
_FRAME = re.compile(r"([ -~]*):([0-9]{1,10}):([0-9]{1,10})(?:\.([0-9]{1,10}))?")
_READ_OTHERWISE = re.compile(r"<U\+|remark: | inlined into ")
_WORDS = re.compile(r"[\w ():,=-]*[\w)]", re.ASCII)


class _Rows(dict[bytes, tuple[Row | None, ...]]):
    """A cache from a whole line to its remarks, with None for one that is damaged."""

    def __init__(self, *, is_tagged: bool) -> None:
        self.columns = own = RemarkColumns()
        self._is_tagged = is_tagged
        self._nowhere = own.locations[None]
        self._symbol = pooled(_symbol, own.symbols)
        self._location = pooled(_location, own.locations)
        self._outcome = pooled(_outcome, own.outcomes)
        self._ending = DecodeCache(self._hotness_and_tag)
        self._chain = DecodeCache(self._chain_and_column)
        self._link = DecodeCache(_link).__getitem__

    def __missing__(self, line: bytes) -> tuple[Row | None, ...]:
        if b" inlined into " in line:
            try:
                return (self._usual(line),)
            except ValueError:
                pass
        self[line] = rows = self.of_any(line, is_ended=True)
        return rows

    def of_any(self, line: bytes, *, is_ended: bool) -> tuple[Row | None, ...]:
        if not printed.PART.search(line):
            return ()
        found = printed.remarks_in(line, is_ended=is_ended, is_tagged=self._is_tagged)
        return tuple(remark and self.columns.row(remark) for remark in found)

    def _usual(self, line: bytes) -> Row:
        """The row of a whole remark as compilers print it. Raises ValueError for any other line."""
        text = line.decode()
        if "\x1b" in text and printed.SIGN.search(line):
            text = printed.COLOUR.sub("", text)
        text = text[_PREFIX.match(text).end() :]  # type: ignore[union-attr]
        end = text.rfind(_HOTNESS, -80)
        if end < 0 and (end := text.rfind(_OPTION, -80)) < 0:
            end = len(text) - text.endswith("\r")
        hotness, has_tag = self._ending[text[end:]]
        if self._is_tagged and not has_tag and ": remark: " in text:
            raise ValueError
        if "'" in text:
            head, callee, verb, caller, rest = text[:end].split("'")
            words, has_chain, frames = rest.partition(_CALL_SITE)
        else:
            start, verb, rest = text[:end].partition(_BODILESS)
            head, callee = start[: (at := start.rfind(" ") + 1)], start[at:]
            caller = rest.removesuffix(_UNAVAILABLE)
            words, has_chain, frames = rest[len(caller) :], "", ""
        links, column = self._chain[frames if has_chain else None]
        return (
            self._symbol(caller),
            self._symbol(callee),
            self._location((head, verb == _BODILESS, column)),
            hotness,
            self._nowhere,
            self._nowhere,
            self._outcome((verb, words)),
            links,
        )

    def _hotness_and_tag(self, ending: str) -> tuple[int, bool]:
        if not (found := _ENDING.fullmatch(ending)):
            raise ValueError
        return self.columns.counts[int(found[1]) if found[1] else None], bool(found[2])

    def _chain_and_column(self, frames: str | None) -> tuple[int, int | None]:
        if frames is None:
            return self.columns.chains[()], None
        if not frames.endswith(";"):
            raise ValueError
        links = tuple(map(self._link, frames[:-1].split(" @ ")))
        return self.columns.chains[links], links[0][2]


def _symbol(text: str) -> str:
    if not _SYMBOL.fullmatch(text):
        raise ValueError
    return text


def _link(text: str) -> Link:
    if not (found := _FRAME.fullmatch(text)) or _READ_OTHERWISE.search(text):
        raise ValueError
    return found[1], int(found[2]), int(found[3]), int(found[4] or 0)


def _location(pieces: tuple[str, bool, int | None]) -> Location | None:
    """The place in the text before a remark. Its chain's column, if any, comes first."""
    head, is_bodiless, column = pieces
    if not head.isprintable() or " inlin" in head.replace(" inline (", ""):
        raise ValueError
    message = f"a{_BODILESS}b{_UNAVAILABLE}" if is_bodiless else "'a' inlined into 'b': forced"
    place = _made_up(head + message).location
    return place if place is None or column is None else place._replace(column=column)


def _outcome(pieces: tuple[str, str]) -> Outcome:
    verb, words = pieces
    if not _WORDS.fullmatch(words) or (verb != _BODILESS and verb not in _VERBS):
        raise ValueError
    if "remark:" in words or " into" in words or "hotness" in words:
        raise ValueError
    remark = _made_up(f"a{verb}b{words}" if verb == _BODILESS else f"'a'{verb}'b'{words}")
    return Outcome._make(getattr(remark, field) for field in Outcome._fields)


def _made_up(line: str) -> Remark:
    """The remark in a line that was made up to say something of `a` inlined into `b`."""
    match list(printed.remarks_in(line.encode(), is_ended=True, is_tagged=False)):
        case [Remark(callee="a", caller="b") as remark]:
            return remark
    raise ValueError


def read_text_remarks(data: Bytes, name: str) -> tuple[RemarkColumns, list[Notice]]:
    return joined(data, name, [read_span(data, 0, len(data))])


def read_span(data: Bytes, first: int, stop: int) -> Part:
    """Reads the lines in a byte range. Its ends move on to line starts, so none is shared."""
    # clang ends each remark with its option. Where one does, a line without that is torn.
    rows, damaged = _Rows(is_tagged=any(matches(_TAG, data))), list[int]()
    for number, (start, end) in enumerate(_windows(data, first and _next_line(data, first), stop)):
        if end - start > LONGEST_LINE_BYTES:
            damaged += [start] * any(matches(printed.PART, data, start, end))
            continue
        *lines, unended = data[start:end].split(b"\n")
        by_line = [*map(rows.__getitem__, lines), rows.of_any(unended, is_ended=False)]
        found = list(chain.from_iterable(by_line))
        if not all(found):
            starts = accumulate((len(line) + 1 for line in lines), initial=start)
            damaged += (at for at, own in zip(starts, by_line, strict=True) for r in own if not r)
        rows.columns.add(filter(None, found))
        if not number % _WINDOWS_REMEMBERED:
            rows.clear()
    return Part(rows.columns, damaged)


def _next_line(data: Bytes, position: int) -> int:
    return data.find(b"\n", position) + 1 or len(data)


def _windows(data: Bytes, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Byte ranges of whole lines. Only a line that is too long makes a longer one."""
    stop = _next_line(data, stop)
    while start < stop:
        limit = min(start + LONGEST_LINE_BYTES, stop)
        end = data.rfind(b"\n", start, limit) + 1 or _next_line(data, limit)
        yield start, end
        release(data, start, end)
        start = end
