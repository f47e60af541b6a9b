"""Walks the blocks and records of LLVM's bitstream container."""

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_END_BLOCK, _ENTER_BLOCK, _DEFINE_ABBREVIATION, _UNABBREVIATED = range(4)
LITERAL, FIXED, VARIABLE, _ARRAY, _CHAR6, _BLOB = range(6)
_SET_BLOCK_ID = 1
# LLVM writes a few dozen of either. Both cost time in each use without costing any bits.
MOST_ABBREVIATIONS = MOST_OPERANDS = 256
_CHAR6_ALPHABET = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

_BLOCK_HEAD = struct.Struct("<II").unpack_from

Abbreviation = list[tuple[int, int]]


class BitstreamError(ValueError):
    """What is wrong with the stream, and at which byte."""

    def __init__(self, offset: int, what: str = "is cut or damaged") -> None:
        super().__init__(f"{what} at byte {offset}")


class Block(NamedTuple):
    id: int
    abbreviation_width: int
    start: int
    end: int
    """Both in bits."""


class Record(NamedTuple):
    code: int
    operands: list[int]


def top_blocks(data: bytes, start: int = 0) -> Iterator[Block]:
    """The outermost blocks of the stream whose four-byte magic number is at byte `start`."""
    cursor = _Cursor(data, 8 * start + 32, 8 * len(data))
    while cursor.position + 64 <= cursor.end and cursor.fixed(2) == _ENTER_BLOCK:
        head = cursor.position // 8
        yield (block := cursor.skip_block())
        if block.start != 8 * head + 64 or head % 4:
            continue
        # Remarks are a long run of blocks whose first word is the same.
        usual, (own_id, width, _, at) = _BLOCK_HEAD(data, head)[0], block
        while at + 64 <= cursor.end:
            first, words = _BLOCK_HEAD(data, at >> 3)
            if first != usual or (end := at + 64 + 32 * words) > cursor.end:
                break
            yield tuple.__new__(Block, (own_id, width, at + 64, end))
            at = end
        cursor.position = at


def shared_abbreviations(data: bytes, blocks: Sequence[Block]) -> dict[int, list[Abbreviation]]:
    """What BLOCKINFO blocks define, by the id of the blocks that it is for."""
    shared: dict[int, list[Abbreviation]] = {}
    for block in blocks:
        cursor, owner = _Cursor(data, block.start, block.end), -1
        while (kind := cursor.fixed(block.abbreviation_width)) != _END_BLOCK:
            if kind == _DEFINE_ABBREVIATION:
                cursor.define(shared.setdefault(owner, []))
            elif kind != _UNABBREVIATED:
                raise cursor.error()
            elif (record := cursor.unabbreviated()).code == _SET_BLOCK_ID and record.operands:
                owner = record.operands[0]
    return shared


def records(data: bytes, block: Block, shared: Sequence[Abbreviation] = ()) -> Iterator[Record]:
    """A block's own records. Its inner blocks are skipped."""
    cursor = _Cursor(data, block.start, block.end)
    abbreviations = list(shared)
    while (kind := cursor.fixed(block.abbreviation_width)) != _END_BLOCK:
        if kind == _ENTER_BLOCK:
            cursor.skip_block()
        elif kind == _DEFINE_ABBREVIATION:
            cursor.define(abbreviations)
        elif kind == _UNABBREVIATED:
            yield cursor.unabbreviated()
        elif kind - 4 < len(abbreviations) and (values := cursor.values(abbreviations[kind - 4])):
            yield Record(values[0], values[1:])
        else:
            raise cursor.error()


class _Cursor:
    def __init__(self, data: bytes, position: int, end: int) -> None:
        self.data = data
        self.position = position
        self.end = end

    def error(self) -> BitstreamError:
        return BitstreamError(min(self.position // 8, len(self.data)))

    def fixed(self, width: int) -> int:
        end = self.position + width
        if width > 64 or end > self.end:
            raise self.error()
        word = int.from_bytes(self.data[self.position // 8 : (end + 7) // 8], "little")
        value = word >> self.position % 8 & (1 << width) - 1
        self.position = end
        return value

    def variable(self, width: int) -> int:
        if width < 2:
            raise self.error()
        value, more = 0, 1 << width - 1
        for shift in range(0, 128, width - 1):
            chunk = self.fixed(width)
            value |= (chunk & more - 1) << shift
            if not chunk & more:
                return value
        raise self.error()

    def counted(self, width: int) -> range:
        """Reads a length, which cannot exceed the bits that are left."""
        count = self.variable(width)
        if count > self.end - self.position:
            raise self.error()
        return range(count)

    def align(self) -> None:
        self.position += -self.position % 32

    def skip_block(self) -> Block:
        block_id, width = self.variable(8), self.variable(4)
        self.align()
        words = self.fixed(32)
        block = Block(block_id, width, self.position, self.position + 32 * words)
        self.position = block.end
        if self.position > self.end:
            raise self.error()
        return block

    def unabbreviated(self) -> Record:
        code = self.variable(6)
        return Record(code, [self.variable(6) for _ in self.counted(6)])

    def define(self, abbreviations: list[Abbreviation]) -> None:
        operands, count = [], self.counted(5)
        for what, number, most in (
            ("abbreviations for a block", len(abbreviations) + 1, MOST_ABBREVIATIONS),
            ("operands in an abbreviation", len(count), MOST_OPERANDS),
        ):
            if number > most:
                raise BitstreamError(self.position // 8, f"has more than {most} {what}")
        for _ in count:
            if self.fixed(1):
                operands.append((LITERAL, self.variable(8)))
            else:
                encoding = self.fixed(3)
                has_width = encoding in (FIXED, VARIABLE)
                operands.append((encoding, self.variable(5) if has_width else 0))
        abbreviations.append(operands)

    def values(self, abbreviation: Abbreviation) -> list[int]:
        values: list[int] = []
        for index, (encoding, argument) in enumerate(abbreviation):
            if encoding == _ARRAY and index + 1 < len(abbreviation):
                element = abbreviation[index + 1]
                if element[0] == LITERAL or element == (FIXED, 0):  # It would take no bits.
                    raise self.error()
                return values + [self.scalar(*element) for _ in self.counted(6)]
            if encoding == _BLOB:
                length = self.counted(6)
                self.align()
                start = self.position // 8
                if 8 * (start + len(length)) > self.end:
                    raise self.error()
                values += self.data[start : start + len(length)]
                self.position += 8 * len(length)
                self.align()
            else:
                values.append(self.scalar(encoding, argument))
        return values

    def scalar(self, encoding: int, argument: int) -> int:
        if encoding == LITERAL:
            return argument
        if encoding == FIXED:
            return self.fixed(argument)
        if encoding == VARIABLE:
            return self.variable(argument)
        if encoding == _CHAR6:
            return _CHAR6_ALPHABET[self.fixed(6)]
        raise self.error()
