"""Reads sizes from an object file, and frames from the compiler's stack usage report."""

import re
import struct
from collections.abc import Container, Iterator

from explorer.model.errors import InputError
from explorer.model.observed.emitted_code import LoadedBytes
from explorer.readers.objects.coff import COFF_MAGICS, read_coff
from explorer.readers.objects.mach_o import MACH_O_MAGICS, read_mach_o
from explorer.readers.objects.object_file import ObjectFile

ELF_MAGIC = b"\x7fELF"
# What Windows adds to a name for `stdcall`, `fastcall` and `vectorcall`, and for ARM64EC.
_DECORATION = re.compile(r"^[@#]|@@?\d+$|\$\$h")


def is_object_file(data: bytes) -> bool:
    return data.startswith((ELF_MAGIC, *MACH_O_MAGICS, *COFF_MAGICS))


def read_object(data: bytes, name: str) -> ObjectFile:
    """Reads an ELF file, linked or not, or a COFF or Mach-O object. `name` is for errors."""
    from elftools.common.exceptions import ELFError

    try:
        if data.startswith(ELF_MAGIC):
            from explorer.readers.objects.elf import read_elf

            return read_elf(data)
        if not is_object_file(data):
            raise ValueError("it is not ELF, COFF or Mach-O")
        return read_mach_o(data) if data.startswith(MACH_O_MAGICS) else read_coff(data)
    except (ELFError, LookupError, ValueError, struct.error) as error:
        raise InputError(
            f"its machine code cannot be read: {error}", place=name, next_step="Build it again."
        ) from None


def loaded_bytes(data: bytes, name: str) -> LoadedBytes:
    """The text, read-only data and unwind tables of an object, or of a linked ELF file."""
    return LoadedBytes.of((piece.kind, piece.size) for piece in read_object(data, name).pieces)


def name_in_ir(symbol: str, file: ObjectFile, names: Container[str]) -> str | None:
    """Which of these IR functions a symbol of the file stands for."""
    bare = symbol.removeprefix(file.prefix)
    return next((name for name in (bare, symbol, _DECORATION.sub("", bare)) if name in names), None)


def frames(report: bytes, symbols: Container[str]) -> Iterator[tuple[str, int, bool]]:
    """Each function in a stack usage report, its frame's bytes, and whether that is dynamic."""
    for row in report.decode(errors="replace").split("\n"):
        place, *figures = row.rsplit("\t", 2)
        # Both the file before a name and the name itself may hold colons.
        names = (place[at + 1 :].removeprefix("\x01") for at, c in enumerate(place) if c == ":")
        spellings = (own for name in names for own in (name, _DECORATION.sub("", name)))
        name = next((name for name in spellings if name in symbols), None)
        if name and len(figures) == 2 and figures[0].isdigit():
            yield name, int(figures[0]), figures[1].strip() != "static"
