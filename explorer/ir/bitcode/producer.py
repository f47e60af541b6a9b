"""Reads the target and the producer's version from IR, before any compiler is asked to parse it."""

import re
from dataclasses import dataclass

from explorer.ir.bitcode import bitstream
from explorer.model.errors import InputError

BITCODE_MAGIC = b"BC\xc0\xde"
BITCODE_WRAPPER_MAGIC = b"\xde\xc0\x17\x0b"

_MODULE_BLOCK, _IDENTIFICATION_BLOCK = 8, 13
_IDENTIFICATION_STRING, _MODULE_TRIPLE, _MODULE_FUNCTION = 1, 2, 8

# The first stable rustc to ship each LLVM major version. Its textual IR names only rustc's own.
_RUSTC_LLVM = {60: 14, 65: 15, 70: 16, 73: 17, 78: 18, 82: 19, 87: 20, 91: 21, 95: 22}


@dataclass(frozen=True)
class Producer:
    """The target and the compiler that an IR file names."""

    triple: str | None
    llvm_major: int | None
    is_rustc: bool = False


def read_producer(data: bytes, name: str) -> Producer:
    if not data.startswith((BITCODE_MAGIC, BITCODE_WRAPPER_MAGIC)):
        return _from_text(data)
    if data.startswith(BITCODE_WRAPPER_MAGIC):
        data = data[int.from_bytes(data[8:12], "little") :]
    try:
        return _from_bitcode(data)
    except bitstream.BitstreamError as error:
        raise InputError(
            f"the bitcode {error}",
            place=name,
            next_step="Make the file again.",
        ) from None


def _from_text(data: bytes) -> Producer:
    triple = re.search(rb'^[ \t]*+target\s+triple\s*=\s*"([^"\n]+)"', data, re.MULTILINE)
    target = triple[1].decode(errors="replace") if triple else None
    if rustc := re.search(rb'!"rustc version 1\.(\d{1,4})', data):
        minor = int(rustc[1])
        shipped = [llvm for first, llvm in _RUSTC_LLVM.items() if first <= minor]
        known = shipped and minor <= max(_RUSTC_LLVM)
        return Producer(target, max(shipped) if known else None, is_rustc=True)
    # Apple numbers its releases by itself.
    clang = re.search(rb'!"(?!Apple)[^"\n]{0,200}?clang version (\d{1,4})\.', data)
    return Producer(target, int(clang[1]) if clang else None)


def _from_bitcode(data: bytes) -> Producer:
    identification = ""
    for block in bitstream.top_blocks(data):
        if block.id == _IDENTIFICATION_BLOCK:
            identification = _string(data, block, _IDENTIFICATION_STRING) or ""
        elif block.id == _MODULE_BLOCK:
            version = re.match(r"LLVM(\d{1,4})\.", identification)
            return Producer(
                _string(data, block, _MODULE_TRIPLE),
                int(version[1]) if version else None,
                is_rustc="-rust-" in identification,
            )
    raise bitstream.BitstreamError(len(data))


def _string(data: bytes, block: bitstream.Block, code: int) -> str | None:
    for record in bitstream.records(data, block):
        if record.code == code:
            return bytes(value & 0xFF for value in record.operands).decode(errors="replace")
        if record.code == _MODULE_FUNCTION:
            break
    return None
