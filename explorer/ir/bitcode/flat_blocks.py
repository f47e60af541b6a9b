"""Cuts a bitstream block into records with one search, where each is a few abbreviated numbers.

A block's bits become a string of 0 and 1, and its abbreviations a regular expression. A record
that comes again is then the same string, and need be decoded only once.
"""

import re
from collections.abc import Sequence

from explorer.ir.bitcode.bitstream import FIXED, LITERAL, VARIABLE, Abbreviation, Block, Record

_FIRST_ABBREVIATION = 4
_WIDEST = 64
_MOST_CHUNKS = 10
# LLVM's remarks have five abbreviations, of up to six operands.
_MOST_OPERANDS = 64


class FlatBlocks:
    """Reads the blocks of one id and abbreviation width. `bitstream.records` reads any block."""

    def __init__(self, width: int, abbreviations: Sequence[Abbreviation]) -> None:
        self._width, self._abbreviations = width, abbreviations
        is_small = 0 < width <= _WIDEST and sum(map(len, abbreviations)) <= _MOST_OPERANDS
        patterns = [
            f"{number:0{width}b}"[::-1] + "".join(map(_pattern, own))
            for number, own in enumerate(abbreviations if is_small else (), _FIRST_ABBREVIATION)
            if own and not number >> width and all(map(_is_number, own))
        ]
        # The last way takes all that is left, which in a flat block is its end and the padding.
        self._cut = re.compile("|".join([*patterns, ".+"])).findall

    def records(self, data: bytes, block: Block) -> list[str] | None:
        """The bits of each record, or None if the block holds anything else."""
        number = int.from_bytes(data[block.start // 8 : block.end // 8], "little")
        found = self._cut(f"{number:0{block.end - block.start}b}"[::-1])
        rest = found.pop()
        return found if len(rest) >= self._width > 0 and "1" not in rest else None

    def decoded(self, bits: str) -> Record:
        number, values = int(bits[::-1], 2), []
        abbreviation = self._abbreviations[(number & (1 << self._width) - 1) - _FIRST_ABBREVIATION]
        number >>= self._width
        for encoding, width in abbreviation:
            if encoding == LITERAL:
                values.append(width)
            elif encoding == FIXED:
                values.append(number & (1 << width) - 1)
                number >>= width
            else:
                value, shift, more = 0, 0, 1 << width - 1
                while number & more:
                    value |= (number & more - 1) << shift
                    number >>= width
                    shift += width - 1
                values.append(value | (number & more - 1) << shift)
                number >>= width
        return Record(values[0], values[1:])


def _is_number(operand: tuple[int, int]) -> bool:
    encoding, width = operand
    if encoding == VARIABLE:
        return 2 <= width <= 12
    return encoding == LITERAL or (encoding == FIXED and width <= _WIDEST)


def _pattern(operand: tuple[int, int]) -> str:
    encoding, width = operand
    if encoding == VARIABLE:
        return f"(?:.{{{width - 1}}}1){{0,{_MOST_CHUNKS - 1}}}.{{{width - 1}}}0"
    return f".{{{width}}}" if encoding == FIXED else ""
