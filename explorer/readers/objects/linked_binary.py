"""Reads the function symbols and the build id of an ELF program or shared library."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from explorer.readers.objects.object_file import FunctionSymbol

_STT_FUNC = 2
_SYSTEM_DEBUG_FILES = Path("/usr/lib/debug/.build-id")


@dataclass(frozen=True)
class LinkedBinary:
    path: Path
    """The file that has the symbols and the debug info, which may be a separate one."""
    build_id: str | None
    functions: tuple[FunctionSymbol, ...]
    has_debug_info: bool


@contextmanager
def opened_elf(path: Path) -> Iterator[Any]:
    """The file as pyelftools reads it. Raises ValueError for any damage met inside the block."""
    from elftools.elf.elffile import ELFFile

    try:
        if not path.is_file():
            raise ValueError("there is no such file")
        with path.open("rb") as file:
            yield ELFFile(file)
    except Exception as error:  # On damaged files, pyelftools raises errors of every class.
        raise ValueError(str(error)) from error


def read_linked_binary(path: Path) -> LinkedBinary | None:
    """The binary, or None if the path is not that of a readable ELF file."""
    own, link = _read(path)
    if own is None or own.has_debug_info:
        return own
    if own.build_id:
        system = _SYSTEM_DEBUG_FILES / own.build_id[:2] / f"{own.build_id[2:]}.debug"
        if found := _read(system)[0]:
            return found
    for folder in (path.parent, path.parent / ".debug") if link else ():
        assert link
        found = _read(folder / link[0])[0]
        if found and zlib.crc32(found.path.read_bytes()) == link[1]:
            return replace(found, build_id=own.build_id)
    return own


def _read(path: Path) -> tuple[LinkedBinary | None, tuple[str, int] | None]:
    """The binary, and the name and checksum in its `.gnu_debuglink`."""
    with suppress(ValueError), opened_elf(path) as elf:
        notes = (note for own in elf.iter_sections("SHT_NOTE") for note in own.iter_notes())
        build_id = next((n["n_desc"] for n in notes if n["n_type"] == "NT_GNU_BUILD_ID"), None)
        link = elf.get_dwarf_link()
        binary = LinkedBinary(
            path, build_id, tuple(_functions(elf)), elf.has_section(".debug_info")
        )
        return binary, link and (Path(link.filename.decode(errors="replace")).name, link.checksum)
    return None, None


def _functions(elf: Any) -> Iterator[FunctionSymbol]:
    """The defined functions. pyelftools' own iterator takes seconds on a large program."""
    tables = [*elf.iter_sections("SHT_SYMTAB")] or [*elf.iter_sections("SHT_DYNSYM")]
    order, is_wide = "<" if elf.little_endian else ">", elf.elfclass == 64
    without_thumb_bit = ~1 if elf["e_machine"] == "EM_ARM" else ~0
    for table in tables:
        names = table.stringtable.data()
        for name, *row in struct.iter_unpack(
            order + ("IBxHQQ" if is_wide else "IIIBxH"), table.data()
        ):
            info, section, address, size = row if is_wide else row[2:] + row[:2]
            if info & 0xF == _STT_FUNC and section:
                symbol = names[name : names.index(0, name)].decode(errors="replace")
                yield FunctionSymbol(symbol, address & without_thumb_bit, size)
