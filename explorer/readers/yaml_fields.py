"""Decodes the pieces of a YAML remark. Each raises ValueError for one that is malformed."""

import re
from typing import NamedTuple

from explorer.model.records import Frame, Inliner
from explorer.model.remark import Location

LONGEST_FIELD_BYTES = 1 << 20

_QUOTED = r"""'(?:[^'\n]++|'')*+'|"(?:[^"\\\n]++|\\.)*+\""""
_SCALAR = re.compile(rf"""({_QUOTED}|(?!['"|>])[^\r\n]*+)\s*+""")
_NUMBER = r"['\"]?(\d{1,18})['\"]?"
_LOCATION = re.compile(
    rf"\{{\s*+File: ++({_QUOTED}|[^,\r\n]*+),"
    rf"\s++Line: ++{_NUMBER},\s++Column: ++{_NUMBER}\s*+\}}\s*+"
)
_ARGUMENT = re.compile(r"- (Calle[er]|Cost|Threshold|Reason): ++([^\n]*+)")
_FRAME = re.compile(
    rf"- String: ++([^\n]*+)\s++- String: ++[\"']:[\"']\s++- Line: ++{_NUMBER}"
    rf"\s++- String: ++[\"']:[\"']\s++- Column: ++{_NUMBER}"
    rf"(?:\s++- String: ++[\"']?\.[\"']?\s++- Disc: ++{_NUMBER})?"
)
_FORCED_BY_ATTRIBUTE = "always inline attribute"

_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)", re.DOTALL)
_ESCAPED = dict(zip("0abtnvfreN_LP", "\0\a\b\t\n\v\f\r\x1b\x85\xa0\u2028\u2029", strict=True))


class Outcome(NamedTuple):
    name: str
    inliner: Inliner
    inlined: bool
    reason: str | None
    cost: int | None
    threshold: int | None


def outcome(kind: bytes, pass_name: bytes, raw_name: bytes, raw_arguments: bytes) -> Outcome:
    """From the arguments that come after the caller and before the chain."""
    name, inlined, text = scalar(raw_name), kind == b"Passed", _text(raw_arguments)
    arguments = dict(_ARGUMENT.findall(text))
    if "Callee" in arguments or "Caller" in arguments:
        raise ValueError("two records have run together")
    reason = _unquoted(arguments["Reason"]) if "Reason" in arguments else None
    if reason is None and inlined and _FORCED_BY_ATTRIBUTE in text and "Cost" not in arguments:
        reason = _FORCED_BY_ATTRIBUTE  # LLVM 14 to 16 write it as a plain string.
    cost, threshold = (
        _saturated(_unquoted(arguments[key])) if key in arguments else None
        for key in ("Cost", "Threshold")
    )
    if (cost is None) != (threshold is None) or (cost is None and name == "TooCostly"):
        raise ValueError("a cost and a threshold come together")
    inliner = Inliner.SAMPLE_LOADER if b"sample-profile" in pass_name else Inliner.COST_MODEL
    return Outcome(name, inliner, inlined, reason, cost, threshold)


def chain(raw: bytes) -> tuple[Frame, ...]:
    if b"- Calle" in raw:
        raise ValueError("two records have run together")
    return tuple(
        Frame(_unquoted(function), int(offset), int(column), int(discriminator or 0))
        for function, offset, column, discriminator in _FRAME.findall(_text(raw))
    )


def location(raw: bytes | None) -> Location | None:
    if raw is None:
        return None
    if not (found := _LOCATION.fullmatch(_text(raw))):
        raise ValueError("no location")
    return Location(_unquoted(found[1]), int(found[2]), int(found[3]))


def integer(raw: bytes | None) -> int | None:
    return None if raw is None else _saturated(scalar(raw))


def scalar(raw: bytes) -> str:
    return _unquoted(_text(raw))


def _text(raw: bytes) -> str:
    if len(raw) > LONGEST_FIELD_BYTES:
        raise ValueError("too long")
    return raw.decode(errors="replace")


def _saturated(digits: str) -> int:
    """To fit a table's column: profile counts are unsigned."""
    return max(-(2**63), min(int(digits), 2**63 - 1))


def _unquoted(text: str) -> str:
    if text.isidentifier():
        return text
    if not (found := _SCALAR.fullmatch(text)):
        raise ValueError("no scalar")
    if text.startswith("'"):
        return found[1][1:-1].replace("''", "'")
    if text.startswith('"'):
        return _ESCAPE.sub(_unescape, found[1][1:-1])
    return found[1].rstrip(" \t")


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    if len(code) == 1:
        return _ESCAPED.get(code, code)
    point = int(code[1:], 16)
    return "\ufffd" if 0xD800 <= point <= 0xDFFF or point > 0x10FFFF else chr(point)
