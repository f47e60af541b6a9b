"""Repairs what LLVM prints in textual IR and cannot parse back.

The parser gives inline assembly no type in a `uselistorder`, miscounts the uses that a
`blockaddress` makes, and forgets a function's numbered labels at the end of its body. All other
`uselistorder` directives stay, since they keep the decisions equal to those of a direct compile.
"""

import re

from explorer.ir.lexer import find_all, substituted, with_empty_strings
from explorer.ir.syntax import BLOCK_ADDRESS, HEADER, USE_ORDER

_UNREADABLE = re.compile(r" asm |blockaddress\(|uselistorder_bb")


def parseable(text: str) -> str:
    if "blockaddress(" not in text and " asm " not in text:
        return text
    text = USE_ORDER.sub(
        lambda d: "" if _UNREADABLE.search(with_empty_strings(d[0])) else d[0], text
    )
    last_use = {(found[1], found[2]): found.start() for found in find_all(BLOCK_ADDRESS, text)}
    if not last_use:
        return text
    bodies = _bodies(text, {function for function, _ in last_use})
    for (function, label), at in last_use.items():
        if function in bodies and at > bodies[function][1]:
            text = _with_named_label(text, function, label)
    addressed = tuple(f" @{function}" for function in bodies)
    return USE_ORDER.sub(lambda found: "" if found[1].endswith(addressed) else found[0], text)


def _bodies(text: str, functions: set[str]) -> dict[str, tuple[int, int]]:
    found = (header for header in HEADER.finditer(text) if header[4] in functions)
    return {header[4]: (header.end(), text.find("\n}\n", header.end())) for header in found}


def _with_named_label(text: str, function: str, label: str) -> str:
    """Names a block whose address is taken after its function's end.

    The block also loses its `uselistorder`, which counts a use that the parser has not seen.
    """
    start, end = _bodies(text, {function})[function]
    body = re.sub(rf"\n  uselistorder label %{re.escape(label)},.*", "", text[start:end])
    if not label.isdigit():
        return text[:start] + body + text[end:]
    # An unreachable block keeps the number, since LLVM 14 allows no gap in the numbering.
    name = f".addressed.{label}"
    body = body.replace(f"\n{label}:", f"\n{label}:\n  unreachable\n\n{name}:", 1)
    as_block = re.compile(rf"(?<=label %){label}\b|(?<=, %){label}(?= \])")
    renamed = f"blockaddress(@{function}, %{name})"
    return substituted(
        BLOCK_ADDRESS,
        lambda found: renamed if found.groups() == (function, label) else found[0],
        text[:start] + substituted(as_block, lambda _: name, body) + text[end:],
    )
