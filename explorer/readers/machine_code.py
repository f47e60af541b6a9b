"""Reads sizes from an ELF file, and frames from the compiler's stack usage report."""

import io
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from elftools.elf.elffile import ELFFile


class InlinedAt(NamedTuple):
    line: int
    column: int
    name: str


class InlinedCode(NamedTuple):
    holders: tuple[str, ...]
    """The symbols at the address of the function that contains the inlined code."""
    path: tuple[InlinedAt, ...]
    size: int


def function_sizes(elf: bytes) -> dict[str, int]:
    return {name: size for name, _, size in _functions(_open(elf))}


def frames(report: bytes, symbols: Container[str]) -> Iterator[tuple[str, int, bool]]:
    """Each function in a stack usage report, its frame's bytes, and whether that is dynamic."""
    for row in report.decode(errors="replace").split("\n"):
        place, *figures = row.rsplit("\t", 2)
        # Both the file before a name and the name itself may hold colons.
        names = (place[at + 1 :].removeprefix("\x01") for at, c in enumerate(place) if c == ":")
        name = next((name for name in names if name in symbols), None)
        if name and len(figures) == 2 and figures[0].isdigit():
            yield name, int(figures[0]), figures[1].strip() != "static"


def inlined_code(program: bytes) -> Iterator[InlinedCode]:
    """Each inlined call in a linked file's DWARF. A size includes the calls inlined within."""
    elf: Any = _open(program)
    if not elf.has_dwarf_info(strict=True):
        return
    at_address: dict[int, tuple[str, ...]] = {}
    for name, address, _ in _functions(elf):
        at_address[address] = (*at_address.get(address, ()), name)
    dwarf = elf.get_dwarf_info(relocate_dwarf_sections=False)
    ranges = dwarf.range_lists()
    for unit in dwarf.iter_CUs():
        open_scopes: list[tuple[tuple[str, ...], tuple[InlinedAt, ...]]] = [((), ())]
        for entry in unit.iter_DIEs():
            if entry.is_null():
                open_scopes.pop()
                continue
            holders, path = open_scopes[-1]
            values = {name: attribute.value for name, attribute in entry.attributes.items()}
            if entry.tag == "DW_TAG_subprogram":
                address = values.get("DW_AT_low_pc", -1)
                # The symbol of a Thumb function has its lowest bit set.
                holders, path = at_address.get(address) or at_address.get(address | 1, ()), ()
            elif entry.tag == "DW_TAG_inlined_subroutine":
                line, column = (values.get(f"DW_AT_call_{part}", 0) for part in ("line", "column"))
                path = (*path, InlinedAt(line, column, _name(entry)))
                yield InlinedCode(holders, path, _size(values, ranges, unit))
            if entry.has_children:
                open_scopes.append((holders, path))


def _open(data: bytes) -> "ELFFile":
    from elftools.elf.elffile import ELFFile

    return ELFFile(io.BytesIO(data))


def _functions(elf: Any) -> Iterator[tuple[str, int, int]]:
    table = elf.get_section_by_name(".symtab")
    for symbol in table.iter_symbols() if table else ():
        if symbol["st_info"]["type"] == "STT_FUNC" and symbol["st_shndx"] != "SHN_UNDEF":
            yield symbol.name, symbol["st_value"], symbol["st_size"]


def _name(entry: Any) -> str:
    origin = entry.get_DIE_from_attribute("DW_AT_abstract_origin").attributes
    name = origin.get("DW_AT_linkage_name") or origin.get("DW_AT_name")
    return str(name.value.decode(errors="replace")) if name else ""


def _size(values: dict[str, Any], ranges: Any, unit: Any) -> int:
    if "DW_AT_ranges" not in values:
        return int(values.get("DW_AT_high_pc", 0))
    listed = ranges.get_range_list_at_offset(values["DW_AT_ranges"], unit)
    return sum(r.end_offset - r.begin_offset for r in listed if hasattr(r, "end_offset"))
