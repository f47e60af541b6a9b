"""Reads a Mach-O object, as Apple's targets have."""

import struct
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from explorer.model.observed.emitted_code import ByteKind
from explorer.readers.objects.dwarf import dwarf_of
from explorer.readers.objects.object_file import (
    FunctionSymbol,
    ObjectFile,
    Piece,
    string_at,
    up_to_the_next,
)


class _Layout(NamedTuple):
    address_size: int
    header_size: int
    segment: struct.Struct
    section: struct.Struct
    symbol: struct.Struct


_LAYOUTS = {
    b"\xce\xfa\xed\xfe": _Layout(
        4, 28, *map(struct.Struct, ("<48xI4x", "<16s16sIII12xI8x", "<IxBHI"))
    ),
    b"\xcf\xfa\xed\xfe": _Layout(
        8, 32, *map(struct.Struct, ("<64xI4x", "<16s16sQQI12xI12x", "<IxBHQ"))
    ),
}
MACH_O_MAGICS = tuple(_LAYOUTS)

_SEGMENTS, _SYMBOL_TABLE = (0x1, 0x19), 0x2
_HAS_INSTRUCTIONS, _WEAK_DEFINITION = 0x80000400, 0x80
_UNWIND = ("__eh_frame", "__gcc_except_tab")
_CUT_NAMES = {"debug_str_offs": "debug_str_offsets"}


class _Section(NamedTuple):
    name: str
    segment: str
    address: int
    size: int
    offset: int
    flags: int


class _Symbol(NamedTuple):
    name: str
    address: int
    is_weak: bool


def read_mach_o(data: bytes) -> ObjectFile:
    layout = _LAYOUTS[data[:4]]
    symbols = _symbols(data, layout)
    pieces, debug = [], {}
    functions: list[FunctionSymbol] = []
    for number, section in enumerate(_sections(data, layout), 1):
        if section.segment == "__DWARF":
            name = section.name.removeprefix("__")
            debug[_CUT_NAMES.get(name, name)] = data[section.offset : section.offset + section.size]
        elif kind := _kind(section):
            own = symbols[number]
            atoms = list(up_to_the_next((s[:2] for s in own), section.address + section.size))
            # A link splits sections at their symbols, and keeps one copy of each weak definition.
            weak = {symbol.address: symbol.name for symbol in own if symbol.is_weak}
            shared = [Piece(kind, a.size, a.name) for a in atoms if weak.get(a.address) == a.name]
            pieces += [Piece(kind, section.size - sum(piece.size for piece in shared)), *shared]
            functions += atoms if kind is ByteKind.TEXT else []
    # An object has one address space, and its DWARF holds the addresses in it.
    dwarf = partial(dwarf_of, debug, layout.address_size) if "debug_info" in debug else None
    return ObjectFile(pieces, functions, dwarf, "_")


def _kind(section: _Section) -> ByteKind | None:
    """`__LD,__compact_unwind` is not loaded: the linker makes a far smaller table of it."""
    if section.flags & _HAS_INSTRUCTIONS:
        return ByteKind.TEXT
    if section.name in _UNWIND:
        return ByteKind.UNWIND
    is_constant = section.segment in ("__TEXT", "__DATA_CONST") or section.name == "__const"
    return ByteKind.READ_ONLY if is_constant else None


def _commands(data: bytes, layout: _Layout, *kinds: int) -> Iterator[int]:
    """Where the load commands of these kinds start."""
    at = layout.header_size
    for _ in range(struct.unpack_from("<16xI", data)[0]):
        kind, size = struct.unpack_from("<II", data, at)
        if kind in kinds:
            yield at
        at += max(size, 8)


def _sections(data: bytes, layout: _Layout) -> Iterator[_Section]:
    for at in _commands(data, layout, *_SEGMENTS):
        (count,), first = layout.segment.unpack_from(data, at), at + layout.segment.size
        table = data[first : first + count * layout.section.size]
        for name, segment, *rest in layout.section.iter_unpack(table):
            yield _Section(string_at(name), string_at(segment), *rest)


def _symbols(data: bytes, layout: _Layout) -> dict[int, list[_Symbol]]:
    """By the number of their section."""
    symbols = defaultdict(list)
    for at in _commands(data, layout, _SYMBOL_TABLE):
        first, count, strings = struct.unpack_from("<8xIII", data, at)
        table = data[first : first + count * layout.symbol.size]
        for name, section, traits, address in layout.symbol.iter_unpack(table):
            is_weak = bool(traits & _WEAK_DEFINITION)
            symbols[section].append(_Symbol(string_at(data, strings + name), address, is_weak))
    return symbols
