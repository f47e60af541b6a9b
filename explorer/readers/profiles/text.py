"""Reads LLVM's text format for sample profiles, and takes the liberties that LLVM takes."""

import re
from collections.abc import Iterable
from functools import lru_cache

from explorer.model.errors import InputError
from explorer.model.profiles.trie import (
    SHOULD_INLINE,
    TOP,
    Context,
    Position,
    Profile,
    add_named,
    added,
    has_unique_names,
)
from explorer.readers.profiles.cursor import Malformed, check_depth

LONGEST_LINE_BYTES = 16 << 20

_POSITION = re.compile(r"([0-9]{1,10})(?:\.([0-9]{1,10}))?")
# A name may hold spaces and colons. It ends at the first colon before a whole number.
_NAMED_COUNT = re.compile(r" *+(.+?):([0-9]++)(?: |$)")
_LARGEST_OFFSET = 0xFFFF


def read_text_profile(lines: Iterable[bytes], name: str) -> Profile:
    reader = _Reader()
    for number, raw in enumerate(lines, 1):
        line = raw[:LONGEST_LINE_BYTES].decode(errors="surrogateescape").rstrip("\r\n")
        try:
            if len(raw) > LONGEST_LINE_BYTES:
                raise Malformed(f"the line is longer than {LONGEST_LINE_BYTES >> 20} MiB")
            reader.read(line)
        except Malformed as error:
            raise InputError(
                f"the profile is malformed: {error}",
                place=f"{name}:{number}",
                detail=line[:200],
                next_step="Fix that line, or make the profile again.",
            ) from None
    blocks = list(reader.root.sampled())
    return Profile(
        reader.root,
        is_cs=reader.is_cs,
        probe_based=any(s.checksum for node, s in blocks if reader.is_cs or node.is_base),
        preinlined=reader.preinlined,
        has_unique_names=has_unique_names(reader.root),
    )


class _Reader:
    def __init__(self) -> None:
        self.root = Context()
        self.is_cs = False
        self.preinlined = False
        self._is_nested = False
        self._open: list[Context] = []
        self._metadata_depth = 0

    def read(self, line: str) -> None:
        content = line.lstrip(" ")
        depth = len(line) - len(content)
        if not content or content[0] == "#":
            return
        if content[0] == "\t":
            raise Malformed("it is indented with a tab, and only spaces count")
        if depth == 0:
            self._header(content)
        elif not self._open:
            raise Malformed("it is in no function")
        else:
            # A line that is indented too far belongs to the innermost function that is open.
            del self._open[depth:]
            if content[0] == "!":
                self._metadata(content, depth)
            elif depth == self._metadata_depth:
                raise Malformed("counts follow the function's metadata, which must come last")
            else:
                self._counts(content)
        if self.is_cs and self._is_nested:
            raise Malformed("it mixes [bracketed] contexts with nested inlinees")

    def _header(self, line: str) -> None:
        name, *counts = line.rsplit(":", 2)
        if len(counts) < 2 or not name:
            raise Malformed("expected NAME:TOTAL:HEAD")
        if line.endswith(" "):
            raise Malformed("a space follows the counts, which LLVM does not allow here")
        total, head = map(_count, counts)
        node, position = self.root, TOP
        if name[0] == "[":
            if name[-1] != "]" or name == "[]":
                raise Malformed("expected [CONTEXT]:TOTAL:HEAD")
            self.is_cs = True
            *callers, leaf = name[1:-1].split(" @ ")
            name, _ = _frame(leaf)
            check_depth(len(callers) + 1)
            for frame in callers:
                caller, called_at = _frame(frame)
                node, position = node.child(position, caller), called_at
        self._open = [node.child(position, name)]
        self._metadata_depth = 0
        samples = self._open[0].own_samples()
        samples.total, samples.head = added(samples.total, total), added(samples.head, head)

    def _metadata(self, line: str, depth: int) -> None:
        samples = self._open[-1].own_samples()
        key, _, value = line.partition(":")
        # As in LLVM, every line of metadata overwrites the attributes.
        samples.attributes = 0
        if key == "!CFGChecksum":
            samples.checksum = _count(value.strip()) or samples.checksum
        elif key == "!Attributes":
            samples.attributes = _count(value.strip())
            self.preinlined |= bool(samples.attributes & SHOULD_INLINE)
        elif line.rstrip() == "!Flat" and depth == 1:
            samples.flat = True
        else:
            raise Malformed("expected !CFGChecksum, !Attributes or a top-level !Flat")
        self._metadata_depth = depth

    def _counts(self, line: str) -> None:
        at, _, rest = line.partition(":")
        # LLVM skips one character after the colon, space or not: `1:100` is a count of 00.
        position, node, rest = _position(at), self._open[-1], rest[1:]
        samples = node.own_samples()
        if rest[:1].isdigit():
            count, _, targets = rest.partition(" ")
            samples.body[position] = added(samples.body.get(position, 0), _count(count))
            if targets:
                _named_counts(targets, samples.targets, position)
        elif rest.startswith("vtables "):
            _named_counts(rest.removeprefix("vtables "), samples.vtables, position)
        else:
            name, _, total = rest.rpartition(":")
            if not name:
                raise Malformed("expected LOCATION: COUNT, or LOCATION: NAME:TOTAL")
            self._open.append(node.child(position, name))
            check_depth(len(self._open))
            inlinee = self._open[-1].own_samples()
            inlinee.total = added(inlinee.total, _count(total))
            self._is_nested, self._metadata_depth = True, 0


def _named_counts(text: str, table: dict[Position, dict[str, int]], position: Position) -> None:
    start, text, counts = 0, text.rstrip(" "), {}
    while start < len(text):
        match = _NAMED_COUNT.match(text, start)
        if match is None:
            raise Malformed(f"expected NAME:COUNT, not {text[start : start + 40]!r}")
        counts[match[1]] = _count(match[2])  # Within one line, the last count of a name stands.
        start = match.end()
    for name, count in counts.items():
        add_named(table, position, name, count)


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 20) or int(text) >> 64:
        raise Malformed(f"{text[:40]!r} is not a count")
    return int(text)


@lru_cache(maxsize=1 << 16)
def _frame(text: str) -> tuple[str, Position]:
    """Parses `caller:position`. It is cached, since every context repeats its callers' frames.
    As in LLVM, the name ends at the first colon, and a number that is missing or bad is 0."""
    caller, _, called_at = text.partition(":")
    offset, _, discriminator = called_at.partition(".")
    signed = int(offset) if re.fullmatch(r"-?[0-9]{1,10}", offset) else 0
    unsigned = int(discriminator) if re.fullmatch(r"[0-9]{1,10}", discriminator) else 0
    return caller, (
        signed % 2**32 if -(2**31) <= signed < 2**31 else 0,
        unsigned if unsigned < 2**32 else 0,
    )


@lru_cache(maxsize=1 << 12)
def _position(text: str) -> Position:
    match = _POSITION.fullmatch(text)
    if match is None:
        raise Malformed(f"{text[:40]!r} is not a location, which is OFFSET or OFFSET.DISCRIMINATOR")
    largest = 2**32 - 1 if match[2] else _LARGEST_OFFSET
    if int(match[1]) > largest:
        raise Malformed(f"the offset {match[1]} is above {largest}")
    return int(match[1]), int(match[2] or 0)
