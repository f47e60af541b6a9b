"""Finds whose local each stack slot of an optimised function is, and how large."""

import re
from collections.abc import Iterator, Sequence

from explorer.engine.llvm.compilation import Ready
from explorer.ir.debug_info import DebugInfo
from explorer.ir.instructions import function_text
from explorer.ir.lexer import NAME, split_outside_brackets
from explorer.ir.module import Module
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.flags import target_flags

_ALLOCA = re.compile(rf"\n  (%{NAME}) = alloca (?:inalloca |swifterror )*(.*)")
# A slot has no location of its own, but the start of its life has that of its declaration.
_LIFE_START = re.compile(rf"@llvm\.lifetime\.start[\w.]*\(.*?(%{NAME})\).*!dbg !(\d+)")
# With typed pointers, the marker is given a cast of the slot.
_CAST = re.compile(rf"\n  (%{NAME}) = (?:bitcast|getelementptr|addrspacecast) .*\* (%{NAME})")
_DEFINITIONS = re.compile(rf"^(?:target datalayout = |%{NAME} = type ).*\n", re.MULTILINE)
_FOLDED = re.compile(r"@size(\d+)\(.*\n  ret i64 (\d+)")


def locals_by_origin(
    module: Module, ready: Ready
) -> Iterator[tuple[str, tuple[tuple[str, int | None], ...], int]]:
    """For each slot that an inlined call brought: its function, those calls, and its bytes."""
    debug, slots = DebugInfo(module.metadata), []
    for function in module.functions.values():
        text = function_text(module.text, function) if function.defined else ""
        casts = dict(_CAST.findall(text))
        starts = {casts.get(name, name): node for name, node in _LIFE_START.findall(text)[::-1]}
        for name, rest in _ALLOCA.findall(text):
            kind, *options = split_outside_brackets(rest, ",")
            count = next((o.split()[1] for o in options if re.match(r"i\d+ ", o)), "1")
            calls = list(ready.marked.true_frames(debug, starts.get(name)))[:0:-1]
            if calls and count.isdigit():
                path = tuple((frame.callee or "", frame.call) for frame in calls)
                slots.append((function.symbol, path, kind, int(count)))
    sizes = _sizes(list({kind for _, _, kind, _ in slots}), module, ready)
    for holder, path, kind, number in slots:
        yield holder, path, sizes.get(kind, 0) * number


def _sizes(kinds: Sequence[str], module: Module, ready: Ready) -> dict[str, int]:
    """LLVM knows the target's layout: it folds the address of the second item of each type."""
    if not kinds:
        return {}
    is_typed = ready.clang.compiler.major < 15
    functions = (
        f"define i64 @size{number}() {{\n  ret i64 ptrtoint ({pointer} getelementptr "
        f"({kind}, {pointer} null, i32 1) to i64)\n}}\n"
        for number, kind in enumerate(kinds)
        for pointer in [f"{kind}*" if is_typed else "ptr"]
        if "vscale" not in kind
    )
    ir = "".join((*_DEFINITIONS.findall(module.text), *functions))
    flags = (*target_flags(ready.unit.target or "", None), "-O1")
    folded = Clang(ready.clang.compiler, flags, ready.clang.tools).optimise(ir).ir
    return {kinds[int(number)]: int(size) for number, size in _FOLDED.findall(folded)}
