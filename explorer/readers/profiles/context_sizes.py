"""Reads the bytes of each inline context of a program: from a table, or from its disassembly."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path

from explorer.model.errors import InputError
from explorer.model.profiles.trie import TOP, Position
from explorer.readers.files import mapped
from explorer.readers.unpacking import plain_for_now

Frames = tuple[tuple[str, Position], ...]
"""A context, leaf first. Each function comes with the position at which it calls the one before."""

_FRAME = re.compile(r"(.+):([0-9]{1,10})(?:\.([0-9]{1,10}))?")
# R and spreadsheets put quotes around cells, and pandas may write a whole number as 31.0.
_ROW = re.compile(r'("?)([0-9]{1,10})(?:\.0)?\1\t *+("?)([^\0-\x1f]+)\3')
# A spreadsheet's error, such as #N/A or #REF!, is no comment.
_COMMENT = re.compile(r"#(?!N/A\t|[A-Z/0]+[!?]\t)")
_SECTION = re.compile(r"Disassembly of section .*, 0x([0-9a-f]+)\]:")
_INSTRUCTION = re.compile(r" *([0-9a-f]+):\t")
_INSTRUCTION_CONTEXT = re.compile(r" ([A-Za-z_][^ ,]*:[0-9]+(?: @ [^ ]+)*)$")
_PROBE = re.compile(r"\s*\[Probe\]:\s+FUNC: (\S+) .*?(?:Inlined: @ (.*))?$")


def read_size_table(path: Path, name: str) -> dict[Frames, int]:
    """Each context's bytes, from rows of BYTES, a tab, and a context as a profile spells it."""
    with plain_for_now(path, name) as plain, mapped(plain, name) as data:
        text = bytes(data).decode(errors="surrogateescape")
    sizes: Counter[Frames] = Counter()
    for number, line in enumerate(re.split(r"\r?\n", text), 1):
        if line.strip() and not _COMMENT.match(line):
            row = _ROW.fullmatch(line.strip())
            frames = row and _frames(row[4].strip().split(" @ ")[::-1])
            if row is None or not frames:
                raise InputError(
                    "this is no row of a table of sizes",
                    place=f"{name}:{number}",
                    detail=line[:200],
                    next_step="Each row is BYTES, a tab, and a context: 31<tab>main:10 @ parse",
                )
            sizes[frames] += int(row[2])
    return dict(sizes)


def sizes_in_disassembly(lines: Iterable[str], functions: Container[str]) -> dict[Frames, int]:
    """Each context's bytes, from llvm-profgen's disassembly.
    An instruction counts for its own inline context only. One with probes but no code has size
    0."""
    sizes: Counter[Frames] = Counter()
    charged: Frames = ()
    start, end, wanted = 0, 0, False
    for line in lines:
        section, instruction = _SECTION.match(line), _INSTRUCTION.match(line)
        if (section or instruction) and charged:
            sizes[charged] += (int(instruction[1], 16) if instruction else end) - start
            charged = ()
        if section:
            end = int(section[1], 16)
        elif line.startswith("<") and line.endswith(">:"):
            wanted = line[1:-2] in functions
        elif instruction and wanted and (context := _INSTRUCTION_CONTEXT.search(line)):
            leaf, *callers = context[1].split(" @ ")
            start, charged = int(instruction[1], 16), _frames([leaf.rpartition(":")[0], *callers])
        elif probe := _PROBE.match(line):
            frames = _frames([probe[1], *(probe[2].split(" @ ")[::-1] if probe[2] else ())])
            if frames and frames[-1][0] in functions:
                sizes[frames] += 0
    if charged:
        sizes[charged] += end - start
    return dict(sizes)


def _frames(leaf_first: list[str]) -> Frames:
    """Parses a context's frames, leaf first. Empty if a caller lacks its position."""
    frames = [(leaf_first[0], TOP)]
    for text in leaf_first[1:]:
        match = _FRAME.fullmatch(text)
        if match is None:
            return ()
        frames.append((match[1], (int(match[2]), int(match[3] or 0))))
    return tuple(frames)
