"""Respells the paths of source files in a module's debug info."""

import os
import re
from collections.abc import Callable

from explorer.ir.assembly import Assembly

_FILE = re.compile(r'(\n!\d+ = !DIFile\(filename: )"([^"]*)", directory: "([^"]*)"')
_ESCAPE = re.compile(rb"\\([0-9A-Fa-f]{2}|\\)")


def with_paths(module: Assembly, respell: Callable[[str, str], tuple[str, str]]) -> Assembly:
    """The module with each file's name and folder replaced by what `respell` makes of them."""

    def replaced(found: re.Match[str]) -> str:
        name, folder = map(_quoted, respell(_path(found[2]), _path(found[3])))
        return f"{found[1]}{name}, directory: {folder}"

    return Assembly(_FILE.sub(replaced, module._text))


def _path(raw: str) -> str:
    def byte(escape: re.Match[bytes]) -> bytes:
        return b"\\" if escape[1] == b"\\" else bytes.fromhex(escape[1].decode())

    return os.fsdecode(_ESCAPE.sub(byte, raw.encode("latin-1")))


def _quoted(path: str) -> str:
    plain = (
        chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:02X}" for b in os.fsencode(path)
    )
    return f'"{"".join(plain)}"'
