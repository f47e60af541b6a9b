"""Cuts a module down to the bodies that one inline cost depends on.

LLVM's cost printer reports on every call of the module that it is given.
"""

import re
from collections.abc import Iterator, Set

from explorer.ir.assembly import Assembly
from explorer.ir.edits.editor import Editor
from explorer.ir.lexer import NAME, find_all, quote, symbol
from explorer.ir.module import Module
from explorer.ir.records import Function
from explorer.ir.syntax import BLOCK_ADDRESS, HEADER, signature

ANY_CALLER = "any caller of "
"""Starts the name of a function that calls a callee with arguments of which nothing is known."""

_ADDRESS = re.compile(rf"@({NAME})(?!\()")
_RESOLVER = re.compile(rf" ifunc .*@({NAME})")
# A call to `sqrt` is nearly free unless that is a static function, so those keep their linkage.
_LIKE_LIBM = re.compile(r"[a-z][a-z0-9]{2,9}")
_VARIABLE = re.compile(rf"\n@({NAME}) = (.*)")


def cut_down(module: Module, bodies: Set[str], callees: Set[str]) -> Assembly:
    """The module with only `bodies` and what they point to, and an `ANY_CALLER` for each callee.

    `bodies` become external, so that the linker keeps them and none is credited with a last call.
    """
    text, editor = module._text, Editor(module)
    addressed = (symbol(found[1]) for found in find_all(BLOCK_ADDRESS, text))
    kept = {*_pointed_to(module, bodies), *addressed}
    resolvers = (symbol(found[1]) for found in find_all(_RESOLVER, text))
    aliased = {*module.aliases().values(), *resolvers}
    for function in module.definitions:
        name = function.symbol
        if name in bodies:
            editor.set_linkage(name, "external", dso_local=function.is_dso_local)
        elif name in kept:
            continue
        elif name in aliased or _LIKE_LIBM.fullmatch(name):
            editor.empty_bodies([function])
        else:
            editor.declare(function)
        if name in callees:
            editor.append_code(_any_caller(text, function))
    return editor.assembly()


def _pointed_to(module: Module, bodies: Set[str]) -> Iterator[str]:
    """The globals that the bodies point to: a call by a known pointer is costed by its target."""
    text = module._text
    variables = {symbol(found[1]): found.span(2) for found in _VARIABLE.finditer(text)}
    pending = [(f.header[1], f.end) for f in module.definitions if f.symbol in bodies]
    while pending:
        for name in (symbol(found[1]) for found in find_all(_ADDRESS, text, *pending.pop())):
            yield name
            if name in variables:
                pending.append(variables.pop(name))


def _any_caller(text: str, callee: Function) -> str:
    header = HEADER.match(text, *callee.header)
    assert header is not None
    returned, taken = signature(header[0])
    if "..." in taken:
        return ""
    arguments = ", ".join(f"{kind} %a{number}" for number, kind in enumerate(taken))
    space = re.search(r"\)(?: \w*unnamed_addr)?( addrspace\(\d+\))", header[0])
    return (
        f"\ndefine void @{quote(ANY_CALLER + callee.symbol)}({arguments}) {{\n"
        f"  call{space[1] if space else ''} {returned} @{header[4]}({arguments})\n"
        "  ret void\n}\n"
    )
