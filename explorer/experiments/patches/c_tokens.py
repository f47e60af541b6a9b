"""Steps over the tokens of C and C++ near a place that clang's syntax tree gave."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<skipped>(?:\s|\\\r?\n|//(?:\\\r?\n|[^\n])*|/\*.*?\*/)+)"""
    r"""|R"(?P<mark>\w*)\(.*?\)(?P=mark)"|"(?:\\.|[^"\\])*"|\d(?:[\w.]|'\w)*|'(?:\\.|[^'\\])*'"""
    r"""|[\w$\x80-\xff]+|::|->|&&|\|\||.""",
    re.DOTALL | re.ASCII,
)
_CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
GNU = ("__attribute__", "__attribute")


class Word(NamedTuple):
    text: str
    start: int
    end: int


def words(text: str, start: int = 0, end: int | None = None) -> Iterator[Word]:
    for found in _TOKEN.finditer(text, start):
        if end is not None and found.start() >= end:
            return
        if not found["skipped"]:
            yield Word(found[0], *found.span())


def word_at(text: str, start: int) -> Word:
    """The first token from here on. It is empty at the end of the text."""
    return next(words(text, start), Word("", len(text), len(text)))


def after_group(text: str, start: int, opening: str) -> int:
    """The end of the brackets that come next, if they are of this kind; or else `start`."""
    if word_at(text, start).text != opening:
        return start
    pending: list[str] = []
    for word in words(text, start):
        # Within other brackets, `<` is as likely an operator.
        if word.text in _CLOSING and (word.text != "<" or pending[-1:] in ([], [">"])):
            pending.append(_CLOSING[word.text])
        elif word.text == pending[-1]:
            pending.pop()
        if not pending:
            return word.end
    return start


def after_template_heads(text: str, start: int) -> int:
    """The first token after any `template <...>` and its `requires` clause."""
    word = word_at(text, start)
    while word.text == "template":
        word = word_at(text, after_group(text, word.end, "<"))
        while word.text in ("requires", "&&", "||"):
            word = word_at(text, _after_constraint(text, word.end))
    return word.start


def _after_constraint(text: str, start: int) -> int:
    word = word_at(text, start)
    if word.text == "(":
        return after_group(text, start, "(")
    if word.text == "requires":
        return after_group(text, after_group(text, word.end, "("), "{")
    end = start if word.text == "::" else after_group(text, word.end, "<")
    following = word_at(text, end)
    return _after_constraint(text, following.end) if following.text == "::" else end


def with_space(text: str, start: int, end: int) -> tuple[int, int]:
    """A span to delete, with the blanks after it; or its whole lines, if it has them to itself."""
    before = len(text[:start].rstrip(" \t"))
    rest = re.compile(r"[ \t]*(\r?\n)?").match(text, end)
    assert rest is not None
    if rest[1] and text[before - 1 : before] in ("", "\n"):
        return before, rest.end()
    return (before, end) if rest[1] or text[end : end + 1] in ";,)" else (start, rest.end())


def attribute_span(text: str, at: int) -> tuple[int, int]:
    """What to delete to remove the attribute whose first token is at `at`."""
    name = word_at(text, at)
    if (scope := word_at(text, name.end)).text == "::":
        name = word_at(text, scope.end)
    end = after_group(text, name.end, "(")
    if (following := word_at(text, end)).text == ",":
        return at, word_at(text, following.end).start
    if comma := re.search(r"\s*,\s*\Z", text[max(at - 200, 0) : at]):
        return at - len(comma[0]), end
    opening = r"(?:__attribute_*\s*\(\s*\(|__declspec\s*\(|\[\s*\[)\s*\Z"
    if not (before := re.search(opening, text[max(at - 200, 0) : at])):
        return with_space(text, at, end)  # A keyword, such as `__forceinline`.
    start = at - len(before[0])
    first = word_at(text, start)
    whole = (
        after_group(text, start, "[") if first.text == "[" else after_group(text, first.end, "(")
    )
    return with_space(text, start, whole)
