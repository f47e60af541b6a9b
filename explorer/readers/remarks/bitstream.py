"""Reads LLVM's bitstream remarks."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress

from explorer.ir.bitcode import bitstream
from explorer.ir.bitcode.flat_blocks import FlatBlocks
from explorer.model.errors import InputError, Notice
from explorer.model.records import Frame, Inliner
from explorer.model.remarks.columns import RemarkColumns
from explorer.model.remarks.remark import BITSTREAM_MAGIC, Location, Remark
from explorer.readers.remarks.decode_cache import DecodeCache
from explorer.readers.remarks.yaml import Bytes
from explorer.readers.remarks.yaml_pieces import INLINER_PASS
from explorer.readers.unpacking import most_unpacked

_BLOCK_INFO, _META, _REMARK = 0, 8, 9
_STRINGS, _HEADER, _LOCATION, _HOTNESS, _PLACED_ARGUMENT, _ARGUMENT = 3, 5, 6, 7, 8, 9
_PASSED, _MISSED = 1, 2
_AS_YAML = "Compile again with -fsave-optimization-record=yaml, of which a cut file can be read."

_WIDTH, _LONGEST_BITS = 4, 1 << 16

_Field = tuple[str | int, str, Location | None]
"""An argument's key, value and location. Another record has its code for a key."""


def read_bitstream_remarks(data: Bytes, name: str) -> tuple[RemarkColumns, list[Notice]]:
    """The inlining remarks of a bitstream. A cut one is an error, since its names come last."""
    try:
        return RemarkColumns.of(
            _within_limit(_concatenated_remarks(bytes(data), name), len(data), name)
        ), []
    except bitstream.BitstreamError as error:
        what = str(error)
    except (IndexError, KeyError, TypeError, ValueError):
        what = "is cut or damaged"
    raise InputError(f"the bitstream {what}", place=name, next_step=_AS_YAML)


def _within_limit(remarks: Iterator[Remark], file_bytes: int, name: str) -> Iterator[Remark]:
    """Passes the remarks on, and raises InputError once their names exceed the size limit.
    A name is stored once, but a table spells it out in each row."""
    left = most = most_unpacked(file_bytes)
    for remark in remarks:
        places = (remark.location, remark.caller_location, remark.callee_location)
        left -= sum(map(len, (remark.name, remark.caller, remark.callee, remark.reason or "")))
        left -= sum(len(frame.function) for frame in remark.chain)
        left -= sum(len(place.file) for place in places if place)
        if left < 0:
            raise InputError(
                f"its remarks hold more than {most >> 20:,} MiB, the limit for a file of its size",
                place=name,
                next_step=_AS_YAML,
            )
        yield remark


def _concatenated_remarks(data: bytes, name: str) -> Iterator[Remark]:
    """The remarks of one or more concatenated bitstreams, each with its own string table."""
    start = 0
    while True:
        blocks = list(bitstream.top_blocks(data, start))
        yield from _remarks(data, blocks, name)
        start = blocks[-1].end // 8
        if not data.startswith(BITSTREAM_MAGIC, start):
            break
    if data[start:].strip(b"\0\r\n"):
        raise bitstream.BitstreamError(start)


def _remarks(data: bytes, blocks: Sequence[bitstream.Block], name: str) -> Iterator[Remark]:
    shared = bitstream.shared_abbreviations(data, [b for b in blocks if b.id == _BLOCK_INFO])
    tables = [
        bytes(record.operands)
        for block in blocks
        if block.id == _META
        for record in bitstream.records(data, block, shared.get(_META, ()))
        if record.code == _STRINGS
    ]
    if not tables:
        raise InputError(
            "these remarks lack their names: the file is cut, or an LLVM before 22 kept them in "
            "the object file",
            place=name,
            next_step=_AS_YAML,
        )
    strings = tables[-1].decode(errors="replace").split("\0")
    is_inliner = re.compile(INLINER_PASS).fullmatch
    passes = {at for at, text in enumerate(strings) if len(text) <= 80 and is_inliner(text)}
    reader = _RemarkBlocks(data, shared.get(_REMARK, ()), strings, passes)
    yield from filter(None, map(reader.remark, filter(reader.may_be_wanted, blocks)))


class _RemarkBlocks:
    """Reads the remarks of one string table. Most records come again, and are decoded once."""

    def __init__(
        self,
        data: bytes,
        abbreviations: Sequence[bitstream.Abbreviation],
        strings: Sequence[str],
        passes: Container[int],
    ) -> None:
        self._data, self._abbreviations = data, abbreviations
        self._strings, self._passes = strings, passes
        self._flat = flat = FlatBlocks(_WIDTH, abbreviations)
        self._field_in = DecodeCache[str, _Field](lambda bits: self._field(flat.decoded(bits)))
        self._heads = [own[:4] for own in abbreviations]
        self._is_wanted = DecodeCache(self._starts_a_decision)

    def may_be_wanted(self, block: bitstream.Block) -> bool:
        """False if the block's first bytes show that it is not an inliner's decision."""
        own_id, width, start, end = block
        if own_id != _REMARK or width != _WIDTH or end - start < 64:
            return own_id == _REMARK
        start >>= 3
        answer = self._is_wanted[self._data[start : start + 4]]
        if answer is None:
            answer = self._is_wanted[self._data[start : start + 6]]
        return answer is not False

    def _starts_a_decision(self, head: bytes) -> bool | None:
        """None if the remark's kind and pass are not within these bytes."""
        block = bitstream.Block(_REMARK, _WIDTH, 0, 8 * len(head))
        with suppress(bitstream.BitstreamError):
            match next(bitstream.records(head, block, self._heads), None):
                case bitstream.Record(code, [kind, _, pass_name]) if code == _HEADER:
                    return self._is_decision(kind, pass_name)
        return None

    def _is_decision(self, kind: int, pass_name: int) -> bool:
        return kind in (_PASSED, _MISSED) and pass_name in self._passes

    def remark(self, block: bitstream.Block) -> Remark | None:
        is_usual = block.abbreviation_width == _WIDTH and block.end - block.start <= _LONGEST_BITS
        records = bitstream.records(self._data, block, self._abbreviations)
        fields: Iterable[_Field] = map(self._field, records)
        if is_usual and (cut := self._flat.records(self._data, block)):
            header, fields = self._flat.decoded(cut[0]), map(self._field_in.__getitem__, cut[1:])
        else:
            header = next(records, bitstream.Record(0, []))
        if header.code != _HEADER or len(header.operands) != 4:
            raise bitstream.BitstreamError(block.start // 8)
        kind, _, pass_name, _ = header.operands
        if not self._is_decision(kind, pass_name):
            return None
        return _remark(header.operands, list(fields), self._strings)

    def _field(self, record: bitstream.Record) -> _Field:
        code, operands = record
        if code in (_ARGUMENT, _PLACED_ARGUMENT):
            key, value, *rest = operands
            return self._strings[key], self._strings[value], self._place(rest)
        if code == _HOTNESS:
            return code, str(operands[0]), None
        return code, "", self._place(operands) if code == _LOCATION else None

    def _place(self, operands: Sequence[int]) -> Location | None:
        if not operands:
            return None
        return Location(self._strings[operands[0]], *map(_number, operands[1:]))


def _remark(header: Sequence[int], fields: list[_Field], strings: Sequence[str]) -> Remark | None:
    keys = [key for key, _, _ in fields]
    named = dict(zip(keys, fields, strict=True))
    if "Callee" not in named:
        return None
    _, callee, callee_location = named["Callee"]
    _, caller, caller_location = named.get("Caller") or ("", strings[header[3]], None)
    cost, threshold, hotness = [
        _number(named[key][1]) if key in named else None for key in ("Cost", "Threshold", _HOTNESS)
    ]
    is_loader = "sample-profile" in strings[header[2]]
    return Remark(
        name=strings[header[1]],
        inliner=Inliner.SAMPLE_LOADER if is_loader else Inliner.COST_MODEL,
        inlined=header[0] == _PASSED,
        caller=caller,
        callee=callee,
        reason=named["Reason"][1] if "Reason" in named else None,
        cost=cost if threshold is not None else None,
        threshold=threshold if cost is not None else None,
        location=named[_LOCATION][2] if _LOCATION in named else None,
        chain=tuple([_frame(fields, at) for at, key in enumerate(keys) if key == "Line"]),
        hotness=hotness,
        caller_location=caller_location,
        callee_location=callee_location,
    )


def _frame(fields: Sequence[_Field], line: int) -> Frame:
    """The frame around the argument at `line`, which reads `function:line:column[.disc]`."""
    after = fields[line + 4 : line + 5]
    discriminator = _number(after[0][1]) if after and after[0][0] == "Disc" else 0
    offset, column = _number(fields[line][1]), _number(fields[line + 2][1])
    return Frame(fields[line - 2][1], offset, column, discriminator)


def _number(value: int | str) -> int:
    number = int(value)
    return number if abs(number) < 2**63 else max(-(2**63), min(number, 2**63 - 1))
