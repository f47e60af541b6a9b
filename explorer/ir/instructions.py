"""The instructions of one function of textual IR."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from explorer.ir.indexing import body_blocks
from explorer.ir.module import Function

# A switch, an invoke and a landing pad go on in more lines. Debug records are indented further.
_INSTRUCTION = re.compile(r"^  (?!uselistorder)[^ \]].*(?:\n  (?:\]| +[^ #]).*)*", re.MULTILINE)
_ATTACHMENTS = re.compile(r"(?:, ![\w.]+ !\d+)+$")
_DEBUG = re.compile(r"!dbg !(\d+)")


class Instruction(NamedTuple):
    block: int
    text: str
    """In one line, without its metadata."""
    debug_node: str | None


def instructions(text: str, function: Function) -> Iterator[Instruction]:
    for number, block in enumerate(body_blocks(text, function.header[1])):
        for written in _INSTRUCTION.findall(block):
            line = re.sub(r"\n +", " ", written).strip()
            attached = _ATTACHMENTS.search(line)
            node = _DEBUG.search(attached[0]) if attached else None
            yield Instruction(number, line[: attached and attached.start()], node and node[1])


def function_text(text: str, function: Function) -> str:
    start, header_end = function.header
    return "\n".join((text[start:header_end], "\n\n".join(body_blocks(text, header_end)), "}"))
