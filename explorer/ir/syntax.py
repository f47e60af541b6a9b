"""Locates the parts of function headers and call instructions, as LLVM prints them."""

import re
from collections.abc import Iterator

from explorer.ir.lexer import NAME, UNTIL_GLOBAL, closing_bracket, find, split_outside_brackets

_LINKAGES = (
    "private|internal|available_externally|linkonce_odr|linkonce|weak_odr|weak|common|extern_weak"
)
HEADER = re.compile(
    rf"^(define|declare)(?> ![\w.]+ !\d+)*+(?: ({_LINKAGES})\b)?({UNTIL_GLOBAL})@({NAME})\((.*)",
    re.MULTILINE,
)
"""Its groups: `define` or `declare`, the linkage, all else before the name, the name, the rest."""
# An invoke or a callbr goes on with its destinations in a second line.
CALL = re.compile(
    rf"\n[ \t]*+(?:%{NAME} *= *)?(?:(?:must|no)?tail +)?"
    r"((?:call|invoke|callbr) [^\n]*+(?:\n +to label [^\n]*+)?)"
)
CALLEE = re.compile(
    rf'(?:"[^"]*+"|[^"])*?(?:([@%])({NAME})\(| (asm) |(\)\()| (?:null|undef|poison)\()'
)
"""Its groups: a name's sigil, the name, `asm`, and the end of a constant expression."""
FIRST_GLOBAL = re.compile(rf"{UNTIL_GLOBAL}@({NAME})")
BLOCK_ADDRESS = re.compile(rf"blockaddress\(@({NAME}), %({NAME})\)")
USE_ORDER = re.compile(r"\n *uselistorder(?:_bb)? (.*), \{.*")

_VISIBILITY = re.compile(
    rf"define ((?:(?:{_LINKAGES}|dso_local|dso_preemptable|hidden|protected|dll..port) )*)"
)
# A search for `^` tries every offset, and one for a literal skips ahead.
_BEFORE_HEADER = re.compile(r"\nde(?=fine|clare)")
_OPENING = re.compile(r"\(")
_AFTER_ARGUMENTS = re.compile(r"(?: (?:local_)?unnamed_addr)?(?: addrspace\(\d+\))?((?: #\d+)?)")


def headers(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each function's header, with the start of the next, past which its body cannot go."""
    starts = (0, *(line.start() + 1 for line in _BEFORE_HEADER.finditer(text)))
    found = [header for start in starts if (header := HEADER.match(text, start))]
    return zip(found, [*(header.start() for header in found[1:]), len(text)], strict=False)


def attribute_span(text: str, start: int, end: int) -> tuple[int, int]:
    """Where a header or a call refers to its attribute group, or where it would."""
    target = CALLEE.match(text, start, end)
    opening = find(_OPENING, text, target.end() - 1, end) if target else None
    closing = closing_bracket(text, opening.end() if opening else start + 1)
    found = _AFTER_ARGUMENTS.match(text, closing + 1, end)
    return found.span(1) if found else (end, end)


def linkage_span(text: str, header_start: int) -> tuple[int, int]:
    """Where a definition states its linkage, preemption and visibility."""
    found = _VISIBILITY.match(text, header_start)
    return found.span(1) if found else (header_start, header_start)


def signature(line: str) -> tuple[str, list[str]]:
    """The types that a header or a direct call returns and takes."""
    name = FIRST_GLOBAL.match(line)
    if name is None:
        return "", []
    words = split_outside_brackets(line[: name.start(1) - 1], " ")
    words = [word for word in words if not word.startswith("addrspace(")]
    if words[-1].startswith("("):  # A variadic call spells out the type of its callee.
        parameters = split_outside_brackets(words.pop(), ",", 1)
    else:
        parameters = split_outside_brackets(line, ",", name.end() + 1)
    return words[-1], [split_outside_brackets(parameter, " ")[0] for parameter in parameters]
