"""Demangles symbols, gives each a short name, and finds symbols by their names."""

import difflib
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import pycxxfilt

from explorer.analysis.names.openmp import region_of
from explorer.analysis.names.shortening import LAMBDA, cxx_path, rust_legacy, rust_path

HOME_MARK = " @ "
"""Separates a symbol from its file in a graph, where several functions have that symbol."""

# A Rust symbol has dots of its own, before its hash.
_CLONE_SUFFIX = re.compile(r"\.(?!.*17h[0-9a-f]{16}E).*", re.DOTALL)
_RUST_LEGACY = re.compile(r"_ZN.*17h[0-9a-f]{16}E")
_GENERATED_SUFFIX = re.compile(r"\.(?:llvm|__uniq)\.\d+")
_SPECIAL = re.compile(r"(.*?(?:thunk to|routine for|function for|initializer for)) (.*)")
_MSVC_SPECIAL = re.compile(r".*?`dynamic (initializer|atexit destructor) for ['`](.*)''\(void\)")
# The demanglers recurse, and back-references let a short symbol stand for a huge name.
_LONGEST_SYMBOL = 1 << 14
_MOST_RETRIES = 32


@dataclass(frozen=True)
class Name:
    symbol: str
    full: str
    path: tuple[str, ...]
    """Namespaces, class and function, without template arguments."""
    short: str
    is_rust: bool = False

    @property
    def qualified(self) -> str:
        return "::".join(self.path)


@lru_cache(maxsize=1 << 16)
def name_of(symbol: str) -> Name:
    if (plain := plain_symbol(symbol)) != symbol:
        own, home = name_of(plain), symbol[len(plain) :]
        return Name(symbol, own.full + home, own.path, own.short + home, own.is_rust)
    stem = _GENERATED_SUFFIX.sub("", symbol)
    if "omp_" in stem and len(stem) <= _LONGEST_SYMBOL and (region := region_of(stem)):
        owner = name_of(region.owner).path if region.owner else ("omp",)
        return Name(symbol, symbol, (*owner, *region.parts), "::".join((owner[-1], *region.parts)))
    if not stem.startswith(("_Z", "__Z", "_R", "?")) or len(stem) > _LONGEST_SYMBOL:
        return Name(symbol, symbol, (stem,), stem or "<unnamed>")
    stem = stem.removeprefix("_") if stem.startswith("__Z") else stem
    legacy = _RUST_LEGACY.match(stem)
    mangled = legacy[0] if legacy else stem.partition(".")[0]
    suffix = stem[len(mangled) :]
    try:
        full = _demangle(mangled)
        if full is not None:
            return _demangled(symbol, full, suffix, is_legacy_rust=legacy is not None)
    except RecursionError:
        pass
    return Name(symbol, symbol, (stem,), stem)


def plain_symbol(node: str) -> str:
    """The symbol in a graph node's name, without the ` @ file` after it."""
    return node.partition(HOME_MARK)[0] or node


def _demangle(mangled: str) -> str | None:
    """The demangled name, or None if the symbol cannot be demangled.
    LLVM's demangler rejects the parameters of some generic lambdas, so those are retried
    without."""
    ends = (
        [match.end() for match in re.finditer("(?<=E)E", mangled)] if mangled[:3] == "_ZZ" else []
    )
    for end in (len(mangled), *reversed(ends[-_MOST_RETRIES:])):
        with suppress(ValueError):
            return pycxxfilt.demangle(mangled[:end])
    return None


def _demangled(symbol: str, full: str, suffix: str, *, is_legacy_rust: bool) -> Name:
    is_rust = is_legacy_rust or symbol.startswith("_R")
    note = ""
    if is_rust:
        full = rust_legacy(full) if is_legacy_rust else full
        path = rust_path(full) or [full]
    elif special := _SPECIAL.fullmatch(full) if symbol.startswith(("_ZT", "_ZG")) else None:
        path = cxx_path(special[2])
        note = " (thunk)" if "thunk" in special[1] else " (init)"
    elif special := _MSVC_SPECIAL.fullmatch(full):
        path = cxx_path(special[2])
        note = " (init)" if special[1] == "initializer" else " (exit)"
    else:
        path = cxx_path(full)
    # A closure says nothing without the function that it is written in.
    owner = len(path) - 1
    while owner > 0 and (path[owner] == LAMBDA or path[owner].startswith("{")):
        owner -= 1
    shown = path[max(0, min(owner, len(path) - 2)) :]
    return Name(symbol, full + suffix, tuple(path), "::".join(shown) + suffix + note, is_rust)


def short(symbol: str | None) -> str:
    return "(indirect)" if symbol is None else name_of(symbol).short


def matching_symbols(query: str, symbols: Iterable[str | None]) -> list[str]:
    """The symbols that `query` names exactly, or else those whose names contain it."""
    known = [symbol for symbol in dict.fromkeys(symbols) if symbol is not None]
    return exactly_named(query, known) or [
        n.symbol
        for n in map(name_of, known)
        if query in n.symbol or query in n.full or query in n.qualified
    ]


def exactly_named(query: str, symbols: Iterable[str]) -> list[str]:
    """The symbols that `query` names: as a symbol, else as a whole name, else as its last scopes.
    A whole name is the demangled, the short or the qualified one."""
    known = dict.fromkeys(symbols)
    if query in known:
        return [query]
    names = list(map(name_of, known))
    whole = [n.symbol for n in names if query in _spellings(n)]
    return whole or [n.symbol for n in names if n.qualified.endswith(f"::{query}")]


def _spellings(name: Name) -> tuple[str, ...]:
    plain = name_of(plain_symbol(name.symbol))
    return name.short, name.full, name.qualified, plain.symbol, plain.short, plain.full


def similar_names(query: str, symbols: Iterable[str | None]) -> list[str]:
    names = {name_of(symbol).path[-1] for symbol in symbols if symbol}
    return difflib.get_close_matches(query, sorted(names), n=3)


def without_clone_suffix(symbol: str) -> str:
    """The function of which a pass made this clone or part: `f` for `f.cold.1`."""
    return _CLONE_SUFFIX.sub("", symbol) or symbol
