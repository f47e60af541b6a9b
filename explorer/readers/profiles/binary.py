"""Reads LLVM's binary sample profiles: extbinary, llvm-profgen's default, and the older one."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import IntEnum

from explorer.model.profiles.trie import (
    TOP,
    Context,
    CountSummary,
    Profile,
    add_named,
    added,
    has_unique_names,
)
from explorer.readers.profiles.cursor import Cursor, Malformed, check_depth, damaged

EXTBINARY_MAGIC = bytes.fromhex("84e4d0b1f4c994a853")
BINARY_MAGIC = bytes.fromhex("ffe5d0b1f4c994a853")
_VERSION = 103
_COMPRESSED = 1
# What its compressed sections may hold together. Real ones shrink to about a quarter.
LARGEST_RATIO, ANY_RATIO_UP_TO = 100, 16 << 20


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


def read_extbinary_profile(data: bytes, name: str) -> Profile:
    reader, where = _Reader(), "its header"
    unread, room = len(data), max(ANY_RATIO_UP_TO, LARGEST_RATIO * len(data))
    try:
        for kind, flags, offset, size in list(_section_table(data)):
            where = f"the section at byte {offset}"
            if size and kind in tuple(_Section):
                cursor = Cursor(Cursor(data, offset).take(size))
                if (unread := unread - size) < 0:
                    raise Malformed("it overlaps another")
                if flags & _COMPRESSED:
                    cursor = _unpacked(cursor, room)
                    room -= len(cursor.data)
                reader.read(_Section(kind), flags >> 32, cursor)
    except (Malformed, zlib.error) as error:
        raise damaged(name, where, error) from None
    return reader.profile()


def read_binary_profile(data: bytes, name: str) -> Profile:
    """Reads the format before extbinary: three of its sections in a row, with no table or flags."""
    reader, cursor = _Reader(), Cursor(data, len(BINARY_MAGIC))
    try:
        _check_version(cursor)
        for section in (_Section.SUMMARY, _Section.NAMES, _Section.PROFILES):
            reader.read(section, 0, cursor)
    except Malformed as error:
        raise damaged(name, f"the data before byte {min(cursor.at, len(data))}", error) from None
    profile = reader.profile()
    return replace(
        profile, has_unique_names=has_unique_names(profile.root), keeps_unique_suffix=True
    )


def _check_version(cursor: Cursor) -> None:
    if (version := cursor.number()) != _VERSION:
        raise Malformed(f"its format version is {version}, and only {_VERSION} is known")


def _section_table(data: bytes) -> Iterator[tuple[int, int, int, int]]:
    cursor = Cursor(data, len(EXTBINARY_MAGIC))
    _check_version(cursor)
    for _ in range(cursor.fixed()):
        yield cursor.fixed(), cursor.fixed(), cursor.fixed(), cursor.fixed()


def _unpacked(cursor: Cursor, room: int) -> Cursor:
    size, packed = cursor.number(), cursor.take(cursor.number())
    if size > room:
        raise Malformed(f"it would unpack to {size:,} bytes, above the limit for such a file")
    data = zlib.decompressobj().decompress(packed, size + 1)
    if len(data) != size:
        raise Malformed("it does not unpack to the size that it states")
    return Cursor(data)


class _Reader:
    def __init__(self) -> None:
        self._root = Context()
        self._names: list[str] = []
        self._contexts: list[Context] = []
        self._flags = dict.fromkeys(_Section, 0)
        self._summary: CountSummary | None = None
        self._has_symbols = False

    def read(self, section: _Section, flags: int, cursor: Cursor) -> None:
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

    def _context(self, cursor: Cursor) -> Context:
        node, position, frames = self._root, TOP, cursor.counted()
        check_depth(len(frames))
        for _ in frames:
            node, position = node.child(position, cursor.item_of(self._names)), cursor.position()
        if node is self._root:
            raise Malformed("a context has no frames")
        return node

    def _read_node(self, cursor: Cursor) -> Context:
        if self._is_cs:
            return cursor.item_of(self._contexts)
        return self._root.child(TOP, cursor.item_of(self._names))

    def _read_nested(
        self, cursor: Cursor, node: Context, read: Callable[[Cursor, Context], Iterator[Context]]
    ) -> None:
        """Reads a record and its inlinees. `read` yields each inlinee where its record starts."""
        pending = [read(cursor, node)]
        while pending:
            inlinee = next(pending[-1], None)
            if inlinee is None:
                pending.pop()
            else:
                pending.append(read(cursor, inlinee))
                check_depth(len(pending))

    def _inlinees(self, cursor: Cursor, node: Context) -> Iterator[Context]:
        for _ in cursor.counted():
            if self._is_cs:
                raise Malformed("it mixes flat contexts with nested inlinees")
            yield node.child(cursor.position(), cursor.item_of(self._names))

    def _body(self, cursor: Cursor, node: Context) -> Iterator[Context]:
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

    def _metadata(self, cursor: Cursor, node: Context) -> Iterator[Context]:
        flags, samples = self._flags[_Section.METADATA], node.own_samples()
        if flags & _PROBE_BASED:
            samples.checksum = cursor.number()
        if flags & _HAS_ATTRIBUTES:
            samples.attributes = cursor.number()
        if not self._is_cs:
            yield from self._inlinees(cursor, node)
