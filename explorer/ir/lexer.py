"""The lexical pieces of textual LLVM IR.

IR text is held as Latin-1, so that every byte survives a round trip; names are decoded as UTF-8.
"""

import re
from functools import lru_cache

NAME = r'(?:"[^"]*+"|[-\w.$]++)'
UNTIL_GLOBAL = r'(?>[^"@\n]++|"[^"\n]*+")*+'
"""Skips to the first `@` that is outside quotes."""

_ESCAPE = re.compile(r"\\(\\|[0-9a-fA-F]{2})")
_TOKEN = re.compile(r'"[^"]*+"|[(\[{<]|[)\]}>]|[, ]')


@lru_cache(maxsize=1 << 14)
def string(raw: str) -> str:
    """The value of a string's contents."""
    if "\\" not in raw and raw.isascii():
        return raw
    text = _ESCAPE.sub(lambda match: "\\" if match[1] == "\\" else chr(int(match[1], 16)), raw)
    return text.encode("latin-1").decode(errors="replace")


def quote(value: str) -> str:
    return '"' + "".join(f"\\{byte:02X}" for byte in value.encode()) + '"'


def symbol(raw: str) -> str:
    """A global's name as remarks spell it, without the byte that turns mangling off."""
    if raw.startswith('"'):
        return string(raw[1:-1]).removeprefix("\x01")
    return f"@{raw}" if raw.isdigit() else raw


def split_outside_brackets(text: str, separator: str, start: int = 0) -> list[str]:
    """Splits at a comma or a space, up to the end or to the first unmatched closing bracket."""
    parts, depth, end = [], 0, len(text)
    for match in _TOKEN.finditer(text, start):
        token = match[0]
        if token in "([{<":
            depth += 1
        elif token in ")]}>":
            depth -= 1
            if depth < 0:
                end = match.start()
                break
        elif token == separator and depth == 0:
            parts.append(text[start : match.start()])
            start = match.end()
    return [part.strip() for part in (*parts, text[start:end]) if part.strip()]


def closing_bracket(text: str, start: int) -> int:
    """The place of the first closing bracket that nothing after `start` opened."""
    depth = 0
    for match in _TOKEN.finditer(text, start):
        depth += (match[0] in "([{<") - (match[0] in ")]}>")
        if depth < 0:
            return match.start()
    return len(text)
