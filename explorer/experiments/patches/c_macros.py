"""`Macros`: the macros in scope at a declaration, and those of them that say how to inline."""

from collections.abc import Iterator
from typing import NamedTuple

from explorer.experiments.patches.c_tokens import GNU, words
from explorer.model.observed.syntax_tree import Preprocessing

INLINE = frozenset({"inline", "__inline", "__inline__"})
_OF_NO_EFFECT = frozenset({*GNU, *"()[],", "::", "gnu", "clang", "__declspec"})
_UNUSED = frozenset({"unused", "maybe_unused"})
_SPECIFIERS = frozenset({"static", "inline", "always_inline", "noinline", "cold", "hot"})
_OF_CUDA = ("__forceinline__", "__noinline__")
_DEEPEST = 16


class Specifiers(NamedTuple):
    """A keyword or a macro that holds nothing but `static`, `inline` and inlining attributes."""

    name: str
    says: frozenset[str]


class Macros:
    def __init__(self, read: Preprocessing, file: str, line: int) -> None:
        stretches = read.stretches
        own = [at for at, s in enumerate(stretches) if s.file == file and s.first_line <= line]
        here = max(own, key=lambda at: stretches[at].first_line, default=len(stretches))
        last = {m.name: m for m in read.macros if (m.stretch, m.line) < (here, line)}
        self._macros = {name: macro for name, macro in last.items() if macro.body is not None}
        self._stretches = stretches

    def __contains__(self, name: str) -> bool:
        return name in self._macros

    def number(self, name: str) -> int:
        """The value of a macro such as `__cplusplus`, or 0."""
        digits = self.expanded(name).rstrip("L")
        return int(digits) if digits.isdecimal() else 0

    def body(self, name: str) -> str:
        return (self._macros[name].body or "") if name in self._macros else ""

    def takes_arguments(self, name: str) -> bool:
        return name in self._macros and self._macros[name].takes_arguments

    def expanded(self, text: str, within: tuple[str, ...] = ()) -> str:
        """The text with the macros that take no arguments expanded."""
        pieces, done = [], 0
        for word in words(text):
            macro = self._macros.get(word.text)
            is_open = word.text not in within and len(within) < _DEEPEST
            if macro and not macro.takes_arguments and is_open:
                inner = self.expanded(macro.body or "", (*within, word.text))
                pieces += [text[done : word.start], inner]
                done = word.end
        return "".join((*pieces, text[done:])).strip()

    def specifiers(self, name: str) -> Specifiers | None:
        says = set()
        for word in words(self.expanded(name)):
            if word.text == "__forceinline":
                says |= {"inline", "always_inline"}
            elif word.text not in _OF_NO_EFFECT:
                says.add(word.text.strip("_"))
        says -= _UNUSED
        return Specifiers(name, frozenset(says)) if says and says <= _SPECIFIERS else None

    def of_the_project(self, attribute: str) -> Iterator[Specifiers]:
        """The project's own macros for an attribute, and those of CUDA and HIP."""
        for name, macro in self._macros.items():
            stretch = self._stretches[macro.stretch]
            is_own = not stretch.is_system and stretch.file != "<built-in>"
            if macro.takes_arguments or not (is_own or name in _OF_CUDA):
                continue
            found = self.specifiers(name)
            if found and found.says - {"static", "inline"} == {attribute}:
                yield found
