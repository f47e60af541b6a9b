"""Reads an ELF object, shared library or program."""

import io
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from explorer.model.observed.emitted_code import ByteKind
from explorer.readers.objects.object_file import FunctionSymbol, ObjectFile, Piece, frame_entries

_UNWIND = re.compile(r"\.(?:eh_frame|gcc_except_table|sframe|ARM\.exidx|ARM\.extab)")
# Constants that hold addresses, such as vtables: the loader writes them, and then protects them.
_RELOCATED_CONSTANTS = re.compile(r"\.l?data\.rel\.ro(?:\.|$)")
# pyelftools takes only DWARF whose addresses have 4 or 8 bytes.
_WITH_SHORT_ADDRESSES = ("EM_AVR",)
_GRP_COMDAT = 1


def read_elf(data: bytes) -> ObjectFile:
    elf: Any = ELFFile(io.BytesIO(data))
    sections = list(elf.iter_sections())
    if not sections:
        raise ValueError("it has no section headers")
    table = next((section for section in sections if section["sh_type"] == "SHT_SYMTAB"), None)
    symbols = list(table.iter_symbols()) if table else []
    names = {section.name for section in sections}
    # With `.opd`, as on big-endian PowerPC, a function's symbol is not the address of its code.
    takes_dwarf = ".opd" not in names and elf["e_machine"] not in _WITH_SHORT_ADDRESSES
    dwarf = partial(elf.get_dwarf_info, relocate_dwarf_sections=False)
    return ObjectFile(
        list(_pieces(elf, sections, symbols)),
        list(_functions(symbols)),
        dwarf if ".debug_info" in names else None,
        takes_dwarf=takes_dwarf,
    )


def _functions(symbols: list[Any]) -> Iterator[FunctionSymbol]:
    file = None
    for symbol in symbols:
        kind, is_local = symbol["st_info"]["type"], symbol["st_info"]["bind"] == "STB_LOCAL"
        if kind == "STT_FILE":
            file = symbol.name or None
        elif kind == "STT_FUNC" and symbol["st_shndx"] != "SHN_UNDEF":
            yield FunctionSymbol(
                symbol.name, symbol["st_value"], symbol["st_size"], file if is_local else None
            )


def _pieces(elf: Any, sections: list[Any], symbols: list[Any]) -> Iterator[Piece]:
    comdats = dict(_comdats(elf, sections, symbols))
    for index, section in enumerate(sections):
        if section.name == ".eh_frame" and comdats:
            owners = {
                entry["r_offset"]: comdats.get(symbols[entry["r_info_sym"]]["st_shndx"])
                for table in sections
                if table["sh_type"] in ("SHT_REL", "SHT_RELA") and table["sh_info"] == index
                for entry in table.iter_relocations()
            }
            order: Any = "little" if elf.little_endian else "big"
            yield from frame_entries(section.data(), order, owners.get)
        elif kind := _kind_of(section):
            yield Piece(kind, section["sh_size"], comdats.get(index))


def _kind_of(section: Any) -> ByteKind | None:
    flags = section["sh_flags"]
    if not flags & SH_FLAGS.SHF_ALLOC:
        return None
    if flags & SH_FLAGS.SHF_EXECINSTR:
        return ByteKind.TEXT
    if _UNWIND.match(section.name):
        return ByteKind.UNWIND
    is_constant = not flags & SH_FLAGS.SHF_WRITE or _RELOCATED_CONSTANTS.match(section.name)
    return ByteKind.READ_ONLY if is_constant else None


def _comdats(elf: Any, sections: list[Any], symbols: list[Any]) -> Iterator[tuple[int, str]]:
    """The index of each section that is in a COMDAT group, and the group's signature."""
    word = elf.structs.Elf_word("")
    for group in (section for section in sections if section["sh_type"] == "SHT_GROUP"):
        data = group.data()
        flags, *members = (word.parse(data[at : at + 4]) for at in range(0, len(data), 4))
        if flags & _GRP_COMDAT and (signature := symbols[group["sh_info"]].name):
            yield from ((member, signature) for member in members)
