"""Reads what IR says of a sample profile: probe checksums, call positions and imports."""

import re

from explorer.ir.lexer import string
from explorer.ir.module import Module
from explorer.ir.records import Call
from explorer.model.profiles.trie import Position

_PROBE_DESCRIPTION = re.compile(r'\n!\d+ = !\{i64 -?\d+, i64 (-?\d+), !"([^"]*)"\}')
_ENTRY_COUNT = re.compile(r'!\{!"function_entry_count", i64 -?\d+((?:, i64 -?\d+)+)\}')


def checksums(module: Module) -> dict[str, int]:
    """The checksum of each function's control flow, by the name that its probes have."""
    found = _PROBE_DESCRIPTION.findall(module._text)
    return {string(name): int(checksum) % 2**64 for checksum, name in found}


def imports(module: Module) -> list[int]:
    """The GUIDs that a ThinLTO compile asks the link to import."""
    lists = _ENTRY_COUNT.findall(module._text)
    return [int(number) % 2**64 for text in lists for number in text.split(", i64 ")[1:]]


def profile_position(module: Module, call: Call, *, by_probe: bool) -> Position | None:
    """Where a profile lists the call: by its probe, or by its line and base discriminator."""
    if call.debug_node is None or call.location is None:
        return None
    first_line, discriminator = module.debug.scope_of(call.debug_node)
    if by_probe:
        if discriminator & 7 != 7 or discriminator == 7:
            return None
        return discriminator >> 3 & (0x1FFF if discriminator >> 28 & 1 else 0xFFFF), 0
    packed = discriminator >> 1
    base = packed >> 1 & 0xFE0 | packed & 31 if packed & 32 else packed & 31
    return (call.location.line - first_line) & 0xFFFF, 0 if discriminator & 1 else base
