"""Small modules that ask the compiler one question each, by what it inlines or folds."""

import re
from collections.abc import Sequence

from explorer.ir.assembly import Assembly
from explorer.ir.lexer import NAME
from explorer.ir.module import Module

_TYPES_AND_LAYOUT = re.compile(rf"^(?:target datalayout = |%{NAME} = type ).*\n", re.MULTILINE)
_FOLDED_SIZE = re.compile(r"@size(\d+)\(.*\n  ret i64 (\d+)")

THRESHOLD_PROBE = Assembly("""\
declare void @elsewhere()

define void @branching(i1 %condition) {
  br i1 %condition, label %then, label %done
then:
  call void @elsewhere()
  br label %done
done:
  ret void
}

define <4 x i32> @vectors(<4 x i32> %a, <4 x i32> %b) {
  %c = mul <4 x i32> %a, %b
  %d = xor <4 x i32> %c, %a
  %e = mul <4 x i32> %d, %c
  ret <4 x i32> %e
}

define <4 x i32> @caller(i1 %condition, <4 x i32> %a, <4 x i32> %b) {
  call void @branching(i1 %condition)
  %result = call <4 x i32> @vectors(<4 x i32> %a, <4 x i32> %b)
  ret <4 x i32> %result
}
""")
"""The call to `branching` earns no bonus. That to `vectors` earns both: 50% and the target's."""


def attribute_probe(pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> Assembly:
    """For the Nth pair of attribute lists, an empty `callerN` that calls an empty `calleeN`."""

    def function(name: str, attributes: Sequence[str], callee: str) -> str:
        header = f"define void @{name}() {' '.join(attributes)}"
        return f"{header} {{\n  call void @{callee}()\n  ret void\n}}\n"

    functions = (
        function(f"callee{n}", callee, "elsewhere") + function(f"caller{n}", caller, f"callee{n}")
        for n, (caller, callee) in enumerate(pairs)
    )
    return Assembly("declare void @elsewhere()\n" + "".join(functions))


def size_probe(module: Module, types: Sequence[str], *, typed_pointers: bool) -> Assembly:
    """For each of a module's types, a function that returns the address of its second item."""
    functions = (
        f"define i64 @size{number}() {{\n  ret i64 ptrtoint ({pointer} getelementptr "
        f"({kind}, {pointer} null, i32 1) to i64)\n}}\n"
        for number, kind in enumerate(types)
        for pointer in [f"{kind}*" if typed_pointers else "ptr"]
        if "vscale" not in kind
    )
    return Assembly("".join((*_TYPES_AND_LAYOUT.findall(module._text), *functions)))


def folded_sizes(optimised_probe: Assembly, types: Sequence[str]) -> dict[str, int]:
    """The bytes of each type of a `size_probe`, which the optimiser has folded."""
    found = _FOLDED_SIZE.findall(optimised_probe._text)
    return {types[int(number)]: int(size) for number, size in found}
