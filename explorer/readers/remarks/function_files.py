"""Finds where a function is defined, from any pass's YAML remark on it."""

import re
from pathlib import Path

from explorer.readers.files import mapped, matches

_LONGEST_SYMBOL = 2048


def file_of(symbol: str, remarks: Path) -> str | None:
    """The file in the remark that the code generator makes on each function's size or stack."""
    if len(symbol) > _LONGEST_SYMBOL:
        return None
    pattern = re.compile(
        rb"\nName: +(?:InstructionCount|StackSize)\r?\n"
        rb"DebugLoc: +\{ File: +'?([^\n]{1,1024}?)'?,\s+Line: \d+,\s+Column: \d+ \}\r?\n"
        rb"Function: +'?%b'?\r?\n" % re.escape(symbol.encode(errors="replace"))
    )
    with mapped(remarks, str(remarks)) as data:
        names = [found[1] for found in matches(pattern, data)]
    return names[0].decode(errors="replace") if names else None
