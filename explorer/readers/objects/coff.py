"""Reads a COFF object, as Windows and UEFI targets have.

pefile reads only linked images, and LIEF 1.0 loses each name that LLVM stores as another's tail.
"""

import base64
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from explorer.model.observed.emitted_code import ByteKind
from explorer.readers.objects.dwarf import dwarf_of
from explorer.readers.objects.object_file import (
    FunctionSymbol,
    ObjectFile,
    Piece,
    frame_entries,
    string_at,
    up_to_the_next,
)

_I386, _ARM, _AMD64, _ARM64, _ARM64EC = 0x14C, 0x1C4, 0x8664, 0xAA64, 0xA641
_BIG_OBJECT = b"\0\0\xff\xff"
COFF_MAGICS = (
    _BIG_OBJECT,
    *(machine.to_bytes(2, "little") for machine in (_I386, _ARM, _AMD64, _ARM64, _ARM64EC)),
)

_SECTION, _RELOCATION = struct.Struct("<8s8xIII4xH2xI"), struct.Struct("<II2x")
_COMDAT, _MANY_RELOCATIONS, _EXECUTE = 1 << 12, 1 << 24, 1 << 29
# For the linker, removed by it, discardable, or writable.
_NOT_COUNTED = 1 << 9 | 1 << 11 | 1 << 25 | 1 << 31
_EXTERNAL, _FUNCTION = 2, 0x20
_NO_DUPLICATES, _ASSOCIATIVE = 1, 5
_UNWIND = (".pdata", ".xdata", ".eh_frame", ".gcc_except_table")
# A function's cleanups and catch blocks follow it under symbols of their own.
_FUNCLETS = ("?dtor$", "?catch$")


class _Symbol(NamedTuple):
    name: str
    value: int
    section: int
    type: int
    storage: int
    auxiliary: bytes


@dataclass
class _Section:
    name: str
    size: int
    flags: int
    content: bytes
    relocations: list[tuple[int, _Symbol]]
    symbols: list[_Symbol] = field(default_factory=list)

    @property
    def kind(self) -> ByteKind | None:
        if self.flags & _NOT_COUNTED:
            return None
        if self.flags & _EXECUTE:
            return ByteKind.TEXT
        return ByteKind.UNWIND if self.name.startswith(_UNWIND) else ByteKind.READ_ONLY


def read_coff(data: bytes) -> ObjectFile:
    machine, sections = _parse(data)
    # Every section starts at 0. DWARF tells functions apart by address, so the code is laid out.
    starts, end = {}, 0
    functions: list[FunctionSymbol] = []
    for number, section in sections.items():
        if section.kind is ByteKind.TEXT:
            starts[number] = start = end + 2
            end = start + section.size
            own = (s for s in section.symbols if s.type == _FUNCTION)
            named = ((s.name, start + s.value) for s in own if not s.name.startswith(_FUNCLETS))
            functions += up_to_the_next(named, end)
    debug = {s.name[1:]: s for s in sections.values() if s.name.startswith(".debug_")}
    address_size = 4 if machine in (_I386, _ARM) else 8
    return ObjectFile(
        list(_pieces(sections)),
        functions,
        partial(dwarf_of, _relocated(debug, starts), address_size) if debug else None,
        "_" if machine == _I386 else "",
    )


def _parse(data: bytes) -> tuple[int, dict[int, _Section]]:
    """The machine, and the sections by their numbers."""
    if data.startswith(_BIG_OBJECT):
        header, entry = struct.Struct("<6xH36xIII"), struct.Struct("<8sIiHBB")
    else:
        header, entry = struct.Struct("<HH4xII4x"), struct.Struct("<8sIHHBB")
    machine, section_count, table, symbol_count = header.unpack_from(data)
    strings = table + symbol_count * entry.size
    symbols, index = {}, 0
    while index < symbol_count:
        at = table + index * entry.size
        name, value, number, kind, storage, more = entry.unpack_from(data, at)
        offset = int.from_bytes(name[4:], "little")
        text = string_at(name) if any(name[:4]) else string_at(data, strings + offset)
        auxiliary = data[at + entry.size : at + entry.size * (1 + more)]
        symbols[index] = _Symbol(text, value, number, kind, storage, auxiliary)
        index += 1 + more
    sections = {}
    for index in range(section_count):
        fields = _SECTION.unpack_from(data, header.size + index * _SECTION.size)
        name, size, start, listed, count, flags = fields
        if flags & _MANY_RELOCATIONS:
            count, listed = _RELOCATION.unpack_from(data, listed)[0] - 1, listed + _RELOCATION.size
        entries = _RELOCATION.iter_unpack(data[listed : listed + count * _RELOCATION.size])
        relocations = [(at, symbols[target]) for at, target in entries]
        text = _section_name(string_at(name), data, strings)
        sections[index + 1] = _Section(text, size, flags, data[start : start + size], relocations)
    for symbol in symbols.values():
        if symbol.section in sections:
            sections[symbol.section].symbols.append(symbol)
    return machine, sections


def _section_name(name: str, data: bytes, strings: int) -> str:
    """A long name is an offset into the strings: in decimal after `/`, or in base 64 after `//`."""
    if name.startswith("//"):
        return string_at(data, strings + int.from_bytes(base64.b64decode(f"AA{name[2:]}")))
    return string_at(data, strings + int(name[1:])) if name.startswith("/") else name


def _pieces(sections: dict[int, _Section]) -> Iterator[Piece]:
    comdats = {number: _comdat(section, sections) for number, section in sections.items()}
    for number, section in sections.items():
        if section.name == ".eh_frame":
            owners = {at: comdats.get(symbol.section) for at, symbol in section.relocations}
            yield from frame_entries(section.content, "little", owners.get)
        elif section.kind:
            yield Piece(section.kind, section.size, comdats[number])


def _comdat(section: _Section, sections: dict[int, _Section]) -> str | None:
    """The name under which a link keeps one copy of the section. Its first symbol says how."""
    if not section.flags & _COMDAT:
        return None
    low, selection, high = struct.unpack_from("<12xHBxH", section.symbols[0].auxiliary)
    if selection == _NO_DUPLICATES:
        return None
    if selection == _ASSOCIATIVE:
        leader = sections[low | high << 16 if len(sections) > 0xFFFF else low]
        return None if leader is section else _comdat(leader, sections)
    # MinGW's unwind tables have no symbol, and go by the name of their section.
    by_section = section.name if section.kind is ByteKind.UNWIND else None
    return next((own.name for own in section.symbols if own.storage == _EXTERNAL), by_section)


def _relocated(sections: dict[str, _Section], starts: dict[int, int]) -> dict[str, bytes]:
    """DWARF's sections. A relocation adds to a field, whose low four bytes can hold the sum."""
    contents = {}
    for name, section in sections.items():
        content = bytearray(section.content)
        for at, symbol in section.relocations:
            (value,) = struct.unpack_from("<I", content, at)
            value += starts.get(symbol.section, 0) + symbol.value
            struct.pack_into("<I", content, at, value % 2**32)
        contents[name] = bytes(content)
    return contents
