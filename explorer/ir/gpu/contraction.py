"""Lets the code generator fuse any multiply and add, as `-ffp-contract=fast` does for source."""

import re

from explorer.ir.assembly import Assembly
from explorer.ir.lexer import find_all

_ARITHMETIC = re.compile(r" = f(?:add|sub|mul) (?!fast |(?:\w+ )*contract )")


def with_contraction(ir: Assembly) -> Assembly:
    """clang ignores that flag for IR, and a device library's instructions lack `contract`."""
    text = ir._text
    cuts = [0, *(found.end() for found in find_all(_ARITHMETIC, text))]
    pieces = (text[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True))
    return Assembly("contract ".join(pieces))
