"""Decodes the fields of a YAML remark. A malformed one raises ValueError."""

import re
from functools import lru_cache

from explorer.model.records import Inliner
from explorer.model.remarks.columns import Link, Outcome
from explorer.model.remarks.remark import Location

LONGEST_FIELD_BYTES = 1 << 20

_QUOTED = r"""'(?>[^'\n]++|'')*+'|"(?>[^"\\\n]++|\\.)*+\""""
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
_KEY_ORDER = {
    key: at
    for at, key in enumerate((b"Pass", b"Name", b"DebugLoc", b"Function", b"Hotness", b"Args"))
}
_FORCED_BY_ATTRIBUTE = "always inline attribute"

_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)", re.DOTALL)
_ESCAPED = dict(zip("0abtnvfreN_LP", "\0\a\b\t\n\v\f\r\x1b\x85\xa0\u2028\u2029", strict=True))


_shared = lru_cache(maxsize=1 << 12)
"""A build's files have many pieces in common."""


def as_llvm_writes(record: bytes) -> bytes:
    """Rewrites a record, given without its `...`, in LLVM's key order and indentation."""
    kind, *entries = re.split(rb"\n(?=[A-Z])", re.sub(rb"(?m)^[ \t\r]*+\n", b"", record + b"\n"))
    lines = [b" ".join(kind.split())]
    for entry in sorted(entries, key=lambda entry: _KEY_ORDER.get(entry.partition(b":")[0], 0)):
        first, *rest = entry.rstrip().split(b"\n")
        lines.append(first)
        for line in map(bytes.lstrip, rest):
            depth = 2 if line.startswith(b"- ") else 4 if line.startswith(b"DebugLoc:") else 6
            lines.append(b" " * depth + line)
    return b"\n".join([*lines, b"...\n"])


@_shared
def outcome(pieces: tuple[bytes, bytes, bytes, bytes]) -> Outcome:
    """A remark's verdict, from its kind, pass, name, and the arguments between caller and chain."""
    kind, pass_name, raw_name, raw_arguments = pieces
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


@_shared
def chain(raw: bytes) -> tuple[Link, ...]:
    if b"- Calle" in raw:
        raise ValueError("two records have run together")
    links = _FRAME.findall(_text(raw))
    return tuple(
        [(_unquoted(f), int(line), int(column), int(d or 0)) for f, line, column, d in links]
    )


@_shared
def location(raw: bytes) -> Location | None:
    if not raw:
        return None
    if not (found := _LOCATION.fullmatch(_text(raw))):
        raise ValueError("no location")
    return Location(_file(found[1]), int(found[2]), int(found[3]))


def integer(raw: bytes) -> int | None:
    return _saturated(scalar(raw)) if raw else None


@_shared
def scalar(raw: bytes) -> str:
    if not raw:
        raise ValueError("no value")
    return _unquoted(_text(raw))


@lru_cache(maxsize=1 << 10)
def _file(text: str) -> str:
    return _unquoted(text)


def _text(raw: bytes) -> str:
    if len(raw) > LONGEST_FIELD_BYTES:
        raise ValueError("too long")
    return raw.decode(errors="replace")


def _saturated(digits: str) -> int:
    """The number, clamped to a table's signed 64-bit column: profile counts are unsigned."""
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
