"""Cuts a module down to the bodies that one cost depends on. The printer reports on every call."""

import re
from collections.abc import Iterator, Set

from explorer.ir.indexing import aliases, attribute_span, definitions, linkage_span, signature
from explorer.ir.lexer import NAME, quote, symbol
from explorer.ir.module import Patch, Replacement

ANY_CALLER = "any caller of "
"""Starts the name of a function that calls a callee with arguments of which nothing is known."""

_ADDRESS = re.compile(rf"@({NAME})(?!\()")
_BLOCK_ADDRESS = re.compile(rf"blockaddress\(@({NAME})")
_RESOLVER = re.compile(rf" ifunc .*@({NAME})")
# A call to `sqrt` is nearly free unless that is a static function, so those keep their linkage.
_LIKE_LIBM = re.compile(r"[a-z][a-z0-9]{2,9}")
_GLOBAL = re.compile(rf"\n@({NAME}) = (.*)")


def cut_down(text: str, bodies: Set[str], callees: Set[str]) -> tuple[str, dict[str, str]]:
    """The smaller module, and the headers that `bodies` had. Those become external, so that the
    linker keeps them, and so that none is credited with a last call."""
    spans = dict(definitions(text))
    kept = {*bodies, *_pointed_to(text, spans, bodies), *map(symbol, _BLOCK_ADDRESS.findall(text))}
    aliased = set(aliases(text).values()) | set(map(symbol, _RESOLVER.findall(text)))
    replacements, headers = [], {}
    for name, (start, header_end, end) in spans.items():
        words_start, words_end = linkage_span(text, start)
        is_near = re.search(r"dso_local|internal|private|hidden", text[words_start:words_end])
        external = "dso_local " if is_near else ""
        if name in bodies:
            headers[name] = text[start:header_end]
            replacements.append(Replacement(words_start, words_end, external))
        elif name in kept:
            continue
        elif name in aliased or _LIKE_LIBM.fullmatch(name):
            replacements.append(Replacement(header_end, end, "\n  unreachable"))
        else:
            rest = text[words_end : attribute_span(text, start, header_end)[1]]
            replacements.append(Replacement(start, end + len("\n}"), f"declare {external}{rest}"))
    callers = "".join(_any_caller(name, headers[name]) for name in callees if name in headers)
    return Patch(tuple(replacements), f"\n{callers}").applied_to(text), headers


def _pointed_to(
    text: str, spans: dict[str, tuple[int, int, int]], bodies: Set[str]
) -> Iterator[str]:
    """A call through a pointer that turns out to be known is costed by its target's body."""
    variables = {symbol(name): value for name, value in _GLOBAL.findall(text)}
    pending = [text[slice(*spans[name][1:])] for name in bodies if name in spans]
    while pending:
        for name in map(symbol, _ADDRESS.findall(pending.pop())):
            yield name
            if name in variables:
                pending.append(variables.pop(name))


def _any_caller(name: str, header: str) -> str:
    returned, taken = signature(header)
    spelled = re.search(rf"@({NAME})\(", header)
    if spelled is None or "..." in taken:
        return ""
    arguments = ", ".join(f"{kind} %a{number}" for number, kind in enumerate(taken))
    space = re.search(r"\)(?: \w*unnamed_addr)?( addrspace\(\d+\))", header)
    return (
        f"define void @{quote(ANY_CALLER + name)}({arguments}) {{\n"
        f"  call{space[1] if space else ''} {returned} @{spelled[1]}({arguments})\n"
        "  ret void\n}\n"
    )
