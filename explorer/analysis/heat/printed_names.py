"""Matches the names that profilers and debug info print to the symbols that they stand for."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from explorer.analysis.names.shortening import LAMBDA, cxx_path, rust_legacy, rust_path
from explorer.analysis.names.symbols import name_of, plain_symbol

# Rust's legacy symbols have dots of their own, before their hash.
_CLONE = re.compile(r" \[clone .*|@.*|(?<=\w)\.(?!.*17h[0-9a-f]{16}E)[\w.]+$")
_MANGLED = ("_Z", "_R")
_CLOSURE = re.compile(r"\{\{?closure.*|\{async.*|operator\(\)")
_OF_WHOLE_OBJECT = re.compile(r"(?<=[CD])1(?=[BEI])")
_LONGEST_NAME = 1 << 14


class PrintedNames:
    """An index of symbols by every way in which a tool may print them."""

    def __init__(self, symbols: Iterable[str]) -> None:
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for symbol in dict.fromkeys(symbols):
            self._by_stem[stem(symbol)].append(symbol)
        self._found: dict[str, tuple[str, ...]] = {}

    def symbols(self, printed: str) -> tuple[str, ...]:
        """The symbols that this may be. Overloads are several if it has no parameters."""
        if printed not in self._found:
            self._found[printed] = tuple(self._search(stem(printed)))
        return self._found[printed]

    def _search(self, name: str) -> list[str]:
        if name in self._by_stem or name.startswith(_MANGLED) or len(name) > _LONGEST_NAME:
            return self._by_stem.get(name) or self._by_stem.get(aliased(name), [])
        alike = [own for path in dict.fromkeys(_paths(name)) for own in self._by_path.get(path, ())]
        fulls = {own: _squeezed(name_of(own).full) for own in alike}
        same = [own for own in alike if _squeezed(name) in fulls[own]]
        return [symbol for own in same or alike for symbol in self._by_stem[own]]

    @cached_property
    def _by_path(self) -> dict[tuple[str, ...], list[str]]:
        index = defaultdict(list)
        for own in self._by_stem:
            if own.startswith(_MANGLED):
                index[name_of(own).path].append(own)
        return index


def stem(symbol: str) -> str:
    """The symbol without the suffix of a clone or a part, such as `.llvm.123` or `.cold.1`."""
    return _CLONE.sub("", plain_symbol(symbol)) or symbol


def aliased(symbol: str) -> str:
    """The constructor or destructor of which this one may be an alias: `C2` for `C1`."""
    return _OF_WHOLE_OBJECT.sub("2", symbol, count=1) if symbol.startswith("_Z") else symbol


@lru_cache(maxsize=1 << 16)
def last_name(name: str) -> str:
    """A symbol's or a printed name's own word, which is all that line tables keep of it."""
    name = stem(name[:_LONGEST_NAME])
    path = name_of(name).path if name.startswith(_MANGLED) else _paths(name)[0]
    return LAMBDA if _CLOSURE.match(path[-1]) else path[-1]


def _paths(name: str) -> list[tuple[str, ...]]:
    """The name's scopes, if it is C++'s and if it is Rust's. The likelier comes first."""
    try:
        paths = [tuple(cxx_path(name)), tuple(rust_path(rust_legacy(name)) or [name])]
    except (RecursionError, IndexError):
        return [(name,)]
    return paths[::-1] if name.startswith("<") or "<impl " in name else paths


def _squeezed(name: str) -> str:
    return name.replace(" ", "")
