"""Splits YAML remarks that are torn, retyped or mixed with a log into records and damage."""

import re
from collections.abc import Iterator

NO_BREAK_SPACE = "\xa0".encode()
# -annotate-inline-phase puts the phase around the pass name: main-cgscc-inline.
INLINER_PASS = r"(?:[a-z]+-)*inline(?:r|-early)?"
INLINER_WORDS = (b"  - String:          '(cost=", b" because its definition is unavailable")
"""What the tail of an inliner's record holds, and that of no other pass of a usual pipeline."""

_SPACE = rb"(?>[ \t]|\xc2\xa0)"
# A record that starts within a line follows a cut. In a name, a `--- !` precedes no key.
_START = rb"---(?:(?<![^\n]---)%s++!| !(?=\w*+\s*+(?:Pass:|\w*+\Z)))" % _SPACE
_END = rb"\.\.\.(?<=\n\.\.\.)(?>%s|\r)*+(?>#[^\n]*+)?+(?:\n|\Z)" % _SPACE
_BOUNDARY = re.compile(rb"%s|%s" % (_START, _END))

_TAG = re.compile(rb"--- ++!(\w*+)")
_PASS = re.compile(rb"""\nPass: ++['"]?([^\n'"]*+)""")
_INLINER = re.compile(INLINER_PASS.encode())
_KEY = re.compile(rb"- (?:String|Calle[er]|Cost|Threshold|Reason|Line|Column):|(?m:^Pass:|^Args:)")
_DASHES = re.compile(rb"-{1,3} ?")

_DOUBLE_QUOTED = rb'"(?>[^"\\\n]++|\\.)*+"?'
_ODD_SPACE = re.compile(rb"(%s)|\xc2\xa0|\t" % _DOUBLE_QUOTED)
_COMMENT = re.compile(rb"(%s|'[^'\n]*+'?)|(?<![^ \t\n])#[^\r\n]*+" % _DOUBLE_QUOTED)


def is_retyped(text: bytes) -> bool:
    """Whether it has a comment or a no-break space. LLVM writes neither."""
    position = 0
    while (sign := text.find(b"#", position)) >= 0:
        position = text.find(b"\n", sign) + 1 or len(text)
        line = text[text.rfind(b"\n", 0, sign) + 1 : position]
        if any(found[1] is None for found in _COMMENT.finditer(line)):
            return True
    # One byte is found many times as fast as two.
    return b"\xa0" in text and NO_BREAK_SPACE in text


def inliner_records(text: bytes, *, is_first: bool) -> Iterator[tuple[int, bytes | None]]:
    """The offset of each whole record of an inliner, and its text without the `...`. In place of
    the text there is None for each piece that is cut or cannot be told. The rest is left out."""
    for start, piece, has_head, has_end in _pieces(text):
        if b"\0" in piece:  # A crash or a full disk leaves a block of zeros.
            yield start, None
        elif not has_head:
            follows_record = start > 0 or not is_first
            if _KEY.search(piece) or (follows_record and (has_end or _DASHES.fullmatch(piece))):
                yield start, None
        elif not has_end:
            yield start, None
        else:
            record = _plain(piece) if is_retyped(piece) or b"\t" in piece else piece
            if (is_decision := _is_decision(record)) is not False:
                yield start, record if is_decision else None


def _pieces(text: bytes) -> Iterator[tuple[int, bytes, bool, bool]]:
    """The text between boundaries: its offset, and whether it starts and ends as a record does."""
    start, has_head = 0, False
    for boundary in _BOUNDARY.finditer(text):
        is_head = boundary[0].startswith(b"-")
        if boundary.start() > start:
            yield start, text[start : boundary.start()], has_head, not is_head
        start, has_head = boundary.start() if is_head else boundary.end(), is_head
    if start < len(text):
        yield start, text[start:], has_head, False


def _plain(record: bytes) -> bytes:
    """The record with ordinary spaces, and no comments."""
    spaced = _ODD_SPACE.sub(lambda found: found[1] or b" ", record)
    return _COMMENT.sub(lambda found: found[1] or b"", spaced)


def _is_decision(record: bytes) -> bool | None:
    """Whether a whole record is an inliner's decision; None if one may be lost in it."""
    tag, named = _TAG.match(record), _PASS.search(record)
    if tag is None or named is None:
        return None
    name = named[1].strip()
    if tag[1].startswith((b"Analysis", b"Failure")) or not _INLINER.fullmatch(name):
        # A tear can join the head of another pass's record to the tail of a decision.
        has_tail = b"partial" not in name and any(words in record for words in INLINER_WORDS)
        return None if has_tail else False
    return tag[1] in (b"Passed", b"Missed") or None
