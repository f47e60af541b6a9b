"""Reads how many loaded bytes each function takes in an ELF file, with its unwind entry."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from elftools.elf.elffile import ELFFile

from explorer.readers.objects.object_file import frame_entries

_Place = tuple[int, int]
"""A section's index, and an address."""
_MOST_PADDING = 64
_INDEX_ENTRY_BYTES = 8
_START_FIELD = 8
"""Where an entry of `.eh_frame` has the address of its function."""


def function_bytes(data: bytes) -> Iterator[tuple[list[str], int]]:
    """Each function's names, and its bytes up to the next function."""
    elf: Any = ELFFile(io.BytesIO(data))
    table = elf.get_section_by_name(".symtab")
    symbols = list(table.iter_symbols()) if table else []
    names: dict[_Place, list[str]] = defaultdict(list)
    sizes: dict[_Place, int] = {}
    for symbol in symbols:
        if symbol["st_info"]["type"] == "STT_FUNC" and isinstance(symbol["st_shndx"], int):
            place = symbol["st_shndx"], symbol["st_value"] & ~_thumb_bit(elf)
            names[place].append(symbol.name)
            sizes[place] = symbol["st_size"]
    places, unwind = sorted(sizes), _unwind_bytes(elf, symbols)
    for place, (section, following) in zip(places, [*places[1:], (-1, 0)], strict=False):
        gap = following - place[1] - sizes[place] if section == place[0] else 0
        own = unwind[place if elf["e_type"] == "ET_REL" else (0, place[1])]
        yield names[place], sizes[place] + gap * (0 < gap < _MOST_PADDING) + own


def exported_symbols(data: bytes) -> set[str]:
    """The symbols that a linked file offers to shared libraries, or as one."""
    elf: Any = ELFFile(io.BytesIO(data))
    table = elf.get_section_by_name(".dynsym")
    return (
        {s.name for s in table.iter_symbols() if s["st_shndx"] != "SHN_UNDEF"} if table else set()
    )


def _thumb_bit(elf: Any) -> int:
    return int(elf["e_machine"] == "EM_ARM")


def _unwind_bytes(elf: Any, symbols: list[Any]) -> Counter[_Place]:
    """By the place of the function. In a linked file, the section is given as 0."""
    found: Counter[_Place] = Counter()
    if (section := elf.get_section_by_name(".eh_frame")) is None:
        return found
    order: Any = "little" if elf.little_endian else "big"
    data, at = section.data(), 0
    table = elf.get_section_by_name(".rela.eh_frame") or elf.get_section_by_name(".rel.eh_frame")
    relocations = {entry["r_offset"]: entry for entry in table.iter_relocations()} if table else {}
    index_bytes = _INDEX_ENTRY_BYTES * elf.has_section(".eh_frame_hdr")
    for piece in frame_entries(data, order, lambda _: None):
        field = at + _START_FIELD
        offset = int.from_bytes(data[field : field + 4], order, signed=True)
        if entry := relocations.get(field):
            symbol = symbols[entry["r_info_sym"]]
            addend = entry["r_addend"] if entry.is_RELA() else offset
            found[symbol["st_shndx"], symbol["st_value"] + addend] += piece.size
        elif not table:
            found[0, section["sh_addr"] + field + offset] += piece.size + index_bytes
        at += piece.size
    return found
