"""Finds names, brackets and patterns in textual IR, outside its strings and comments.

IR text is held as Latin-1, so that every byte survives a round trip; names are decoded as UTF-8.
LLVM escapes quotes and line ends in a string, so one ends at the next quote, on its own line.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

NAME = r'(?:"[^"]*+"|[-\w.$]++)'
UNTIL_GLOBAL = r'(?>[^"@\n]++|"[^"\n]*+")*+'
"""Skips to the first `@` that is outside quotes."""

_ESCAPE = re.compile(r"\\(\\|[0-9a-fA-F]{2})")
_PUNCTUATION = re.compile(r'"[^"]*+"|[(\[{<]|[)\]}>]|[, ]')
_STRING = re.compile(r'"[^"]*+"')
_CODE = re.compile(r'(?>[^";]++|"[^"]*+")*+')
_STRING_OR_COMMENT = re.compile(r'"[^"\n]*+"?|;.*')
GLOBAL = re.compile(rf"@({NAME})")
_GLOBAL_OR_SKIPPED = re.compile(f"{GLOBAL.pattern}|{_STRING_OR_COMMENT.pattern}")


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


def find_all(
    pattern: re.Pattern[str], text: str, start: int = 0, end: int | None = None
) -> Iterator[re.Match[str]]:
    """The matches that start outside strings and comments, as `start` itself must."""
    end = len(text) if end is None else end
    while match := pattern.search(text, start, end):
        at = match.start()
        code = _CODE.match(text, max(start, text.rfind("\n", start, at) + 1), at)
        assert code is not None
        if skipped := _STRING_OR_COMMENT.match(text, code.end()) if code.end() < at else None:
            start = skipped.end()
        else:
            yield match
            start = match.end()


def global_names(text: str, end: int) -> Iterator[str]:
    """Each global before `end`, as spelled. For a whole module it is faster than `find_all`."""
    return filter(None, _GLOBAL_OR_SKIPPED.findall(text, 0, end))


def find(
    pattern: re.Pattern[str], text: str, start: int = 0, end: int | None = None
) -> re.Match[str] | None:
    return next(find_all(pattern, text, start, end), None)


def substituted(pattern: re.Pattern[str], new: Callable[[re.Match[str]], str], text: str) -> str:
    """`re.sub`, but for strings and comments."""
    return spliced(
        text, (Replacement(*found.span(), new(found)) for found in find_all(pattern, text))
    )


def spliced(text: str, replacements: Iterable[Replacement]) -> str:
    """The text with the replacements made. Insertions at one place keep their order."""
    pieces: list[str] = []
    position = 0
    for start, end, new in sorted(replacements, key=lambda replacement: replacement.start):
        pieces += (text[position:start], new)
        position = end
    return "".join((*pieces, text[position:]))


def globals_in(text: str, start: int = 0, end: int | None = None) -> Iterator[str]:
    """The symbol of each `@name`."""
    return (symbol(found[1]) for found in find_all(GLOBAL, text, start, end))


def with_empty_strings(line: str) -> str:
    return _STRING.sub('""', line) if '"' in line else line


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
    for match in _PUNCTUATION.finditer(text, start):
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
    for match in _PUNCTUATION.finditer(text, start):
        depth += (match[0] in "([{<") - (match[0] in ")]}>")
        if depth < 0:
            return match.start()
    return len(text)
