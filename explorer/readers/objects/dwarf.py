"""Finds the code of each inlined call in DWARF."""

import io
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from explorer.readers.objects.object_file import ObjectFile

_SECTIONS = (
    *("debug_info", "debug_aranges", "debug_abbrev", "debug_frame", "eh_frame", "debug_str"),
    *("debug_loc", "debug_ranges", "debug_line", "debug_pubtypes", "debug_pubnames", "debug_addr"),
    *("debug_str_offsets", "debug_line_str", "debug_loclists", "debug_rnglists", "debug_sup"),
    *("gnu_debugaltlink", "debug_types"),
)


class InlinedAt(NamedTuple):
    line: int
    column: int
    name: str


class InlinedCode(NamedTuple):
    holders: tuple[str, ...]
    """The symbols at the address of the function that contains the inlined code."""
    path: tuple[InlinedAt, ...]
    size: int


def dwarf_of(sections: Mapping[str, bytes], address_size: int) -> Any:
    """Opens little-endian DWARF from its relocated sections, named as in `debug_info`."""
    from elftools.dwarf.dwarfinfo import DebugSectionDescriptor, DwarfConfig, DWARFInfo

    given = {
        name: DebugSectionDescriptor(io.BytesIO(data), name, 0, len(data), 0)
        for name, data in sections.items()
    }
    config = DwarfConfig(little_endian=True, machine_arch="", default_address_size=address_size)
    return DWARFInfo(config, **{f"{name}_sec": given.get(name) for name in _SECTIONS})


def inlined_code(file: ObjectFile) -> Iterator[InlinedCode]:
    """Each inlined call. A size includes the calls inlined within. ELF must have been linked."""
    if file.dwarf is None or not file.takes_dwarf:
        return
    at_address: dict[int, tuple[str, ...]] = {}
    for name, address, *_ in file.functions:
        at_address[address] = (*at_address.get(address, ()), name)
    dwarf = file.dwarf()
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
                yield InlinedCode(holders, path, _size(entry, ranges, unit))
            if entry.has_children:
                open_scopes.append((holders, path))


def _name(entry: Any) -> str:
    origin = entry.get_DIE_from_attribute("DW_AT_abstract_origin").attributes
    name = origin.get("DW_AT_linkage_name") or origin.get("DW_AT_name")
    return str(name.value.decode(errors="replace")) if name else ""


def _size(entry: Any, ranges: Any, unit: Any) -> int:
    known = entry.attributes
    if end := known.get("DW_AT_high_pc"):
        # Before DWARF 4 it is an address, and since then a length.
        return int(end.value - (known["DW_AT_low_pc"].value if end.form == "DW_FORM_addr" else 0))
    if "DW_AT_ranges" not in known:
        return 0
    listed = ranges.get_range_list_at_offset(known["DW_AT_ranges"].value, unit)
    return sum(r.end_offset - r.begin_offset for r in listed if hasattr(r, "end_offset"))
