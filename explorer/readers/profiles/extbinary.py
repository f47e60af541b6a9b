"""Reads LLVM's extensible binary format for sample profiles, llvm-profgen's default."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

from explorer.model.errors import InputError
from explorer.model.profiles.trie import (
    DEEPEST_CONTEXT,
    TOP,
    Context,
    CountSummary,
    Position,
    Profile,
    add_named,
    added,
)

EXTBINARY_MAGIC = bytes.fromhex("84e4d0b1f4c994a853")
_VERSION = 103
_COMPRESSED = 1
# What its compressed sections may hold together. Real ones shrink to about a quarter.
LARGEST_RATIO, ANY_RATIO_UP_TO = 100, 16 << 20

_Item = TypeVar("_Item")


class _Section(IntEnum):
    SUMMARY = 1
    NAMES = 2
    SYMBOLS = 3
    METADATA = 5
    CONTEXTS = 6
    PROFILES = 32


_PARTIAL, _CS, _FS_DISCRIMINATORS, _PREINLINED, _VTABLES = 1, 2, 4, 16, 32
_MD5, _FIXED_WIDTH, _UNIQUE_NAMES = 1, 2, 4
_PROBE_BASED, _HAS_ATTRIBUTES = 1, 2


class _Malformed(ValueError):
    pass


@dataclass
class _Cursor:
    data: bytes
    at: int = 0

    def take(self, length: int) -> bytes:
        self.at += length
        if self.at > len(self.data):
            raise _Malformed("the data ends early")
        return self.data[self.at - length : self.at]

    def fixed(self) -> int:
        return int.from_bytes(self.take(8), "little")

    def number(self) -> int:
        """Reads a ULEB128 number."""
        value = 0
        for shift, byte in enumerate(self.data[self.at : self.at + 10]):
            value |= (byte & 0x7F) << 7 * shift
            if byte < 0x80 and not value >> 64:
                self.at += shift + 1
                return value
        raise _Malformed("a number is cut short or too large")

    def counted(self) -> range:
        count = self.number()
        if count > len(self.data) - self.at:
            raise _Malformed(f"a list of {count} items does not fit in what is left")
        return range(count)

    def position(self) -> Position:
        offset, discriminator = self.number(), self.number()
        if (offset | discriminator) >> 32:
            raise _Malformed("a location has more than 32 bits")
        return offset, discriminator

    def string(self) -> str:
        end = self.data.find(b"\0", self.at)
        text = self.take((len(self.data) if end < 0 else end) - self.at + 1)
        return text[:-1].decode(errors="surrogateescape")

    def item_of(self, table: list[_Item]) -> _Item:
        index = self.number()
        if index >= len(table):
            raise _Malformed(f"it refers to entry {index} of a table of {len(table)}")
        return table[index]

    @property
    def at_end(self) -> bool:
        return self.at >= len(self.data)


def read_extbinary_profile(data: bytes, name: str) -> Profile:
    reader, where = _Reader(), "its header"
    unread, room = len(data), max(ANY_RATIO_UP_TO, LARGEST_RATIO * len(data))
    try:
        for kind, flags, offset, size in list(_section_table(data)):
            where = f"the section at byte {offset}"
            if size and kind in tuple(_Section):
                cursor = _Cursor(_Cursor(data, offset).take(size))
                if (unread := unread - size) < 0:
                    raise _Malformed("it overlaps another")
                if flags & _COMPRESSED:
                    cursor = _unpacked(cursor, room)
                    room -= len(cursor.data)
                reader.read(_Section(kind), flags >> 32, cursor)
    except (_Malformed, zlib.error) as error:
        raise InputError(
            f"the profile is cut or damaged in {where}: {error}",
            place=name,
            next_step="Copy or make it again. `llvm-profdata merge --sample --text` converts a "
            "profile of a newer format.",
        ) from None
    return reader.profile()


def _section_table(data: bytes) -> Iterator[tuple[int, int, int, int]]:
    cursor = _Cursor(data, len(EXTBINARY_MAGIC))
    if (version := cursor.number()) != _VERSION:
        raise _Malformed(f"its format version is {version}, and only {_VERSION} is known")
    for _ in range(cursor.fixed()):
        yield cursor.fixed(), cursor.fixed(), cursor.fixed(), cursor.fixed()


def _unpacked(cursor: _Cursor, room: int) -> _Cursor:
    size, packed = cursor.number(), cursor.take(cursor.number())
    if size > room:
        raise _Malformed(f"it would unpack to {size:,} bytes, above the limit for such a file")
    data = zlib.decompressobj().decompress(packed, size + 1)
    if len(data) != size:
        raise _Malformed("it does not unpack to the size that it states")
    return _Cursor(data)


def _check_depth(frames: int) -> None:
    if frames > DEEPEST_CONTEXT:
        raise _Malformed(f"a context is more than {DEEPEST_CONTEXT:,} frames deep")


class _Reader:
    def __init__(self) -> None:
        self._root = Context()
        self._names: list[str] = []
        self._contexts: list[Context] = []
        self._flags = dict.fromkeys(_Section, 0)
        self._summary: CountSummary | None = None
        self._has_symbols = False

    def read(self, section: _Section, flags: int, cursor: _Cursor) -> None:
        self._flags[section] |= flags
        if section is _Section.SUMMARY:
            total, *_ = (cursor.number() for _ in range(5))
            rows = [(cursor.number(), cursor.number(), cursor.number()) for _ in cursor.counted()]
            self._summary = CountSummary(total, tuple(row[:2] for row in rows))
        elif section is _Section.NAMES:
            guid = cursor.fixed if flags & _FIXED_WIDTH else cursor.number
            hashed = flags & (_MD5 | _FIXED_WIDTH)
            self._names = [str(guid()) if hashed else cursor.string() for _ in cursor.counted()]
        elif section is _Section.CONTEXTS:
            self._contexts = [self._context(cursor) for _ in cursor.counted()]
        elif section is _Section.SYMBOLS:
            self._has_symbols = not cursor.at_end
        while section is _Section.PROFILES and not cursor.at_end:
            head = cursor.number()
            node = self._read_node(cursor)
            node.own_samples().head = added(node.own_samples().head, head)
            self._read_nested(cursor, node, self._body)
        while section is _Section.METADATA and not cursor.at_end:
            self._read_nested(cursor, self._read_node(cursor), self._metadata)

    def profile(self) -> Profile:
        flags = self._flags[_Section.SUMMARY]
        unique = bool(self._flags[_Section.NAMES] & _UNIQUE_NAMES)
        binary_only = {
            "flow-sensitive discriminators": flags & _FS_DISCRIMINATORS,
            "that it is partial": flags & _PARTIAL,
            "a list of the program's symbols": self._has_symbols,
        }
        return Profile(
            self._root,
            is_cs=bool(flags & _CS),
            probe_based=bool(self._flags[_Section.METADATA] & _PROBE_BASED),
            preinlined=bool(flags & _PREINLINED),
            md5=bool(self._flags[_Section.NAMES] & (_MD5 | _FIXED_WIDTH)),
            has_unique_names=unique,
            keeps_unique_suffix=unique,
            binary_only=tuple(what for what, has in binary_only.items() if has),
            stored_summary=self._summary,
        )

    @property
    def _is_cs(self) -> bool:
        return bool(self._flags[_Section.SUMMARY] & _CS)

    def _context(self, cursor: _Cursor) -> Context:
        node, position, frames = self._root, TOP, cursor.counted()
        _check_depth(len(frames))
        for _ in frames:
            node, position = node.child(position, cursor.item_of(self._names)), cursor.position()
        if node is self._root:
            raise _Malformed("a context has no frames")
        return node

    def _read_node(self, cursor: _Cursor) -> Context:
        if self._is_cs:
            return cursor.item_of(self._contexts)
        return self._root.child(TOP, cursor.item_of(self._names))

    def _read_nested(
        self, cursor: _Cursor, node: Context, read: Callable[[_Cursor, Context], Iterator[Context]]
    ) -> None:
        """Reads a record and its inlinees. `read` yields each inlinee where its record starts."""
        pending = [read(cursor, node)]
        while pending:
            inlinee = next(pending[-1], None)
            if inlinee is None:
                pending.pop()
            else:
                pending.append(read(cursor, inlinee))
                _check_depth(len(pending))

    def _inlinees(self, cursor: _Cursor, node: Context) -> Iterator[Context]:
        for _ in cursor.counted():
            if self._is_cs:
                raise _Malformed("it mixes flat contexts with nested inlinees")
            yield node.child(cursor.position(), cursor.item_of(self._names))

    def _body(self, cursor: _Cursor, node: Context) -> Iterator[Context]:
        samples = node.own_samples()
        samples.total = added(samples.total, cursor.number())
        for _ in cursor.counted():
            position = cursor.position()
            samples.body[position] = added(samples.body.get(position, 0), cursor.number())
            for _ in cursor.counted():
                add_named(samples.targets, position, cursor.item_of(self._names), cursor.number())
        yield from self._inlinees(cursor, node)
        for _ in cursor.counted() if self._flags[_Section.SUMMARY] & _VTABLES else ():
            position = cursor.position()
            for _ in cursor.counted():
                add_named(samples.vtables, position, cursor.item_of(self._names), cursor.number())

    def _metadata(self, cursor: _Cursor, node: Context) -> Iterator[Context]:
        flags, samples = self._flags[_Section.METADATA], node.own_samples()
        if flags & _PROBE_BASED:
            samples.checksum = cursor.number()
        if flags & _HAS_ATTRIBUTES:
            samples.attributes = cursor.number()
        if not self._is_cs:
            yield from self._inlinees(cursor, node)
