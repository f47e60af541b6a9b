"""Lists and counts the instructions of one function, and the stack slots that it allocates."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from explorer.ir.control_flow import Body
from explorer.ir.lexer import NAME, find_all, split_outside_brackets
from explorer.ir.module import Module
from explorer.ir.records import CallKind, Function
from explorer.ir.syntax import CALLEE

# A switch, an invoke and a landing pad go on in more lines. Debug records are indented further.
_INSTRUCTION = re.compile(r"^  [^ \]].*(?:\n  (?:\]| +[^ #]).*)*", re.MULTILINE)
_IN_SIZE_BUDGET = re.compile(r"\n  (?![ \]#]|call void @llvm\.(?:pseudoprobe|dbg\.))")
_ATTACHMENTS = re.compile(r"(?:, ![\w.]+ !\d+)+$")
_DEBUG = re.compile(r"!dbg !(\d+)")
_ALLOCA = re.compile(rf"\n  (%{NAME}) = alloca (?:inalloca |swifterror )*(.*)")
_LIFE_START = re.compile(rf"@llvm\.lifetime\.start[\w.]*\(.*?(%{NAME})\).*!dbg !(\d+)")
# With typed pointers, the marker is given a cast of the slot.
_CAST = re.compile(rf"\n  (%{NAME}) = (?:bitcast|getelementptr|addrspacecast) .*\* (%{NAME})")


class Instruction(NamedTuple):
    block: int
    text: str
    """For showing: in one line, without its metadata."""
    is_branch: bool
    debug_node: str | None


class StackSlot(NamedTuple):
    """An `alloca` of a constant size."""

    type: str
    items: int
    debug_node: str | None
    """A slot has no location, but the start of its lifetime has that of its declaration."""


def instructions(module: Module, function: Function) -> Iterator[Instruction]:
    for number, block in enumerate(Body(module._text, function).blocks):
        for written in _INSTRUCTION.findall(block):
            line = re.sub(r"\n +", " ", written).strip()
            attached = _ATTACHMENTS.search(line)
            node = _DEBUG.search(attached[0]) if attached else None
            text = line[: attached and attached.start()]
            yield Instruction(number, text, text.startswith(("br ", "switch ")), node and node[1])


def instruction_count(module: Module, function: Function | None) -> int:
    """The instructions that the sample loader's size budget counts."""
    if function is None:
        return 0
    return len(_IN_SIZE_BUDGET.findall(module._text, function.header[1], function.end))


def wide_calls(module: Module, caller: str) -> Iterator[tuple[str | None, bool]]:
    """The callee of each call that passes or returns a vector or an aggregate, and which of the
    two it is: true for a vector."""
    for call in module.calls:
        if call.caller != caller or call.kind in (CallKind.INTRINSIC, CallKind.ASSEMBLY):
            continue
        text = module._text[slice(*call.span)]
        if target := CALLEE.match(text):
            before = split_outside_brackets(text[: max(target.start(1), 0)], " ")
            arguments = split_outside_brackets(text, ",", target.end())
            returned = [word for word in before if not word.startswith("(")][-1:]
            types = [*returned, *(split_outside_brackets(own, " ")[0] for own in arguments)]
            if wide := [own for own in types if own[0] in "<{[%" and not own.endswith("*")]:
                yield call.callee, any(re.match(r"<\d", own) for own in wide)


def stack_slots(module: Module, function: Function) -> Iterator[StackSlot]:
    body = module._text[function.header[1] : function.end]
    casts = dict(_CAST.findall(body))
    markers = reversed(list(find_all(_LIFE_START, body)))
    starts = {casts.get(marker[1], marker[1]): marker[2] for marker in markers}
    for name, rest in _ALLOCA.findall(body):
        kind, *options = split_outside_brackets(rest, ",")
        items = next((o.split()[1] for o in options if re.match(r"i\d+ ", o)), "1")
        if items.isdigit():
            yield StackSlot(kind, int(items), starts.get(name))
