"""Finds the inline stack at each address of a linked ELF file, without LLVM's symbolizer."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from explorer.model.observed.measured_run import SourceFrame
from explorer.readers.objects.linked_binary import opened_elf

_CODE = ("DW_TAG_subprogram", "DW_TAG_inlined_subroutine")
_Place = tuple[str | None, int, int]
_NOWHERE: _Place = (None, 0, 0)


def inline_stacks(path: Path, addresses: Collection[int]) -> dict[int, tuple[SourceFrame, ...]]:
    """The frames at each address, outermost first. Raises ValueError if the DWARF is damaged."""
    wanted = sorted(addresses)
    stacks: dict[int, tuple[SourceFrame, ...]] = {}
    with opened_elf(path) as elf:
        dwarf = elf.get_dwarf_info(relocate_dwarf_sections=False, follow_links=False)
        for unit in dwarf.iter_CUs():
            if own := sorted(_within(wanted, _ranges(unit.get_top_DIE(), dwarf))):
                stacks.update(_stacks_in(unit, dwarf, own))
    return stacks


def _stacks_in(
    unit: Any, dwarf: Any, addresses: Sequence[int]
) -> Iterator[tuple[int, tuple[SourceFrame, ...]]]:
    program = dwarf.line_program_for_CU(unit)
    names = (entry.name.decode(errors="replace") for entry in program["file_entry"])
    files = dict(enumerate(names, 0 if program["version"] >= 5 else 1))
    innermost: dict[int, _Place] = {}
    for row, after in pairwise(entry.state for entry in program.get_entries() if entry.state):
        for address in (
            () if row.end_sequence else _within(addresses, [(row.address, after.address)])
        ):
            innermost[address] = files.get(row.file), row.line, row.column
    scopes: dict[int, list[tuple[str, _Place]]] = defaultdict(list)
    for entry in unit.iter_DIEs():
        if entry.tag in _CODE and (own := list(_within(addresses, _ranges(entry, dwarf)))):
            file, line, column = (_value(entry, f"call_{p}") for p in ("file", "line", "column"))
            scope = _name(entry), (files.get(file), line or 0, column or 0)
            for address in own:
                scopes[address] = [*(scopes[address] if entry.tag != _CODE[0] else ()), scope]
    for address in addresses:
        # With line tables only, a function into which nothing was inlined has no entry.
        functions, called_at = zip(*scopes.get(address, [("", _NOWHERE)]), strict=True)
        places = (*called_at[1:], innermost.get(address, _NOWHERE))
        yield address, tuple(SourceFrame(f, *at) for f, at in zip(functions, places, strict=True))


def _within(addresses: Sequence[int], ranges: Sequence[tuple[int, int]]) -> Iterator[int]:
    for start, end in ranges:
        yield from addresses[bisect_left(addresses, start) : bisect_left(addresses, end)]


def _ranges(entry: Any, dwarf: Any) -> list[tuple[int, int]]:
    """The entry's code. That of a function which the link dropped starts at 0, and is left out."""
    if end := entry.attributes.get("DW_AT_high_pc"):
        start = _value(entry, "low_pc")
        return [(start, end.value + (0 if "addr" in end.form else start))] if start else []
    if (offset := _value(entry, "ranges")) is None:
        return []
    base, found = _value(entry.cu.get_top_DIE(), "low_pc") or 0, []
    for item in dwarf.range_lists().get_range_list_at_offset(offset, entry.cu):
        if hasattr(item, "base_address"):
            base = item.base_address
        elif (shift := 0 if item.is_absolute else base) or item.begin_offset > 1:
            found.append((shift + item.begin_offset, shift + item.end_offset))
    return found


def _name(entry: Any) -> str:
    for origin in ("DW_AT_abstract_origin", "DW_AT_specification"):
        if origin in entry.attributes and not _value(entry, "linkage_name"):
            entry = entry.get_DIE_from_attribute(origin)
    name = _value(entry, "linkage_name") or _value(entry, "name") or b""
    return name.decode(errors="replace")


def _value(entry: Any, name: str) -> Any:
    attribute = entry.attributes.get(f"DW_AT_{name}")
    return None if attribute is None else attribute.value
