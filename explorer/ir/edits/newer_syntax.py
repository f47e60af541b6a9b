"""Respells what LLVM 23 prints in a way that earlier versions do not read."""

import re
import struct
from contextlib import suppress

from explorer.ir.assembly import Assembly
from explorer.ir.lexer import substituted

_TOKEN = re.compile(
    r"(?<![\w.%@$!-])(?:(half|bfloat|float|double|x86_fp80|fp128)\b"
    r"|(f0x[0-9A-F]+|[+-](?:inf|[qs]?nan(?:\(0x[0-9A-Fa-f]+\))?)|-?\d+\.\d+e[+-]\d+)(?![\w.]))"
)
_FLAGS_ON_CAST = re.compile(r"(= [su]itofp)(?: (?:fast|nnan|ninf|nsz|arcp|contract|afn|reassoc))+")
# The bits of the exponent and of the fraction.
_FORMATS = {"half": (5, 10), "bfloat": (8, 7), "float": (8, 23), "double": (11, 52)}


def respelled(assembly: Assembly) -> Assembly:
    """The IR with bit patterns for floating-point constants, and no flags on integer casts."""
    kind = ""

    def token(match: re.Match[str]) -> str:
        nonlocal kind
        kind = match[1] or kind
        if match[2] and kind in _FORMATS:
            with suppress(OverflowError):  # It does not fit its type, as the compiler will say.
                return _older(_bits(match[2], kind), kind)
        return match[0]

    text = substituted(_FLAGS_ON_CAST, lambda cast: cast[1], assembly._text)
    return Assembly(substituted(_TOKEN, token, text))


def _bits(literal: str, kind: str) -> int:
    exponent, fraction = _FORMATS[kind]
    if literal.startswith("f0x"):
        return int(literal[3:], 16)
    if special := re.fullmatch(r"([+-])(inf|[qs]?nan)(?:\((\w+)\))?", literal):
        quiet = 1 << fraction - 1 if special[2] in ("qnan", "nan") else 0
        sign_and_exponent = (1 << exponent + (special[1] == "-")) - 1
        return sign_and_exponent << fraction | quiet | int(special[3] or "0", 16)
    packed = struct.pack({"half": ">e", "double": ">d"}.get(kind, ">f"), float(literal))
    return (int.from_bytes(packed) + 0x8000) >> 16 if kind == "bfloat" else int.from_bytes(packed)


def _older(bits: int, kind: str) -> str:
    if kind in ("half", "bfloat"):
        return f"0x{'H' if kind == 'half' else 'R'}{bits:04X}"
    if kind == "float":  # It is written as the double of the same value.
        if bits >> 23 & 0xFF == 0xFF:
            bits = (bits >> 31) << 63 | 0x7FF << 52 | (bits & 0x7FFFFF) << 29
        else:
            bits = int.from_bytes(struct.pack(">d", *struct.unpack(">f", bits.to_bytes(4))))
    return f"0x{bits:016X}"
