"""Pairs the sites of two builds, although lines have moved and generated names have changed."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from explorer.analysis.names.symbols import name_of

_GENERATED = re.compile(
    r"\.(?:llvm|__uniq|specialized|lto_priv|__part)\.\d+|\.(?:static|intern)\.[0-9a-f]+"
    r"|__(?:static|intern)__[0-9a-f]+|(?:\.\d+)+$"
)
_OFFLOAD_KERNEL = re.compile(
    r"__omp_offloading_[0-9a-f]+_[0-9a-f]+_(.+)_l\d+(?:_\d+)?(?=$|\.|_omp|_debug)"
)
_UNNAMED = re.compile(r"\$_\d+|\?A0x[0-9A-Fa-f]+")


class Placed(NamedTuple):
    """A site with the fields by which it is matched to one of another build."""

    row: int
    function: str
    callee: str | None
    file: str | None
    line: int
    column: int
    ordinal: int
    offset: int
    """The call's line, counted from its function's first line."""
    verdict: str
    cost: int | None
    threshold: int | None


_Key = Callable[[Placed], Hashable]
_Pair = tuple[Placed, Placed]


@lru_cache(maxsize=1 << 16)
def lasting_name(symbol: str | None) -> str:
    """A name without the parts that the compiler makes up anew in each build."""
    stem = _OFFLOAD_KERNEL.sub(r"__omp_offloading_\1", _GENERATED.sub("", symbol or ""))
    return _UNNAMED.sub("$_", name_of(stem).full)


def _file_name(site: Placed) -> str:
    return re.split(r"[\\/]", site.file or "")[-1]


# Symbols come first only where they last: clang numbers lambdas in the order of the source.
_NAME_KEYS: tuple[_Key, ...] = (
    lambda s: (s.function, s.callee, s.file) if _has_stable_symbols(s) else object(),
    lambda s: (lasting_name(s.function), lasting_name(s.callee), _file_name(s)),
    lambda s: (lasting_name(s.function), lasting_name(s.callee)),
    # A function whose parameters changed has another symbol.
    lambda s: (name_of(s.function).path, name_of(s.callee or "").path),
)
# In a group that gained or lost calls, those that look untouched are paired first.
_SIMILARITY_KEYS: tuple[_Key, ...] = (
    lambda s: (s.offset, s.column, s.ordinal, s.verdict),
    lambda s: (s.column, s.ordinal, s.verdict),
    lambda s: s.verdict,
    lambda s: (s.offset, s.column, s.ordinal),
    lambda s: s.column,
    lambda s: None,
)
_PLACE_KEYS: tuple[_Key, ...] = (
    lambda s: (lasting_name(s.function), s.offset, s.column),
    lambda s: (lasting_name(s.function), s.column),
)


def _outcome(site: Placed) -> Hashable:
    return site.verdict, site.cost, site.threshold


def _has_stable_symbols(site: Placed) -> bool:
    names = f"{site.function} {site.callee}"
    return "." not in names and "$_" not in names and "__omp_offloading_" not in names


def placed(sites: pl.DataFrame, functions: pl.DataFrame) -> list[Placed]:
    """The sites as records, in source order. `sites` must have a `row` column."""
    starts = functions.group_by(function="symbol").agg(start=pl.col("line").min())
    rows = (
        sites.join(starts, on="function", how="left")
        .with_columns(pl.col("line", "column", "ordinal").fill_null(0))
        .with_columns(offset=pl.col("line") - pl.col("start").fill_null(0))
        .sort("file", "line", "column", "ordinal", "verdict", "cost", "function", "callee")
    )
    return [Placed(*row) for row in rows.select(Placed._fields).iter_rows()]


def pair_up(before: Sequence[Placed], after: Sequence[Placed]) -> list[_Pair]:
    """Pairs each site of one build with the same call in the other, where there is one.
    Calls from one function to another keep their order, wherever their lines go."""
    pairs = _pair_by_keys(before, after, _NAME_KEYS, _pair_group)
    old, new = _unpaired(before, after, pairs)
    return pairs + _pair_by_keys(old, new, _PLACE_KEYS, _pair_with_indirect)


def _pair_with_indirect(old: Sequence[Placed], new: Sequence[Placed]) -> list[_Pair]:
    """Pairs direct calls with indirect ones, which have a callee only while LLVM can tell it."""
    pairs = _in_order([site for site in old if site.callee], [s for s in new if not s.callee])
    return pairs + _in_order([s for s in old if not s.callee], [s for s in new if s.callee])


def _unpaired(
    old: Sequence[Placed], new: Sequence[Placed], pairs: Sequence[_Pair]
) -> tuple[list[Placed], list[Placed]]:
    old_rows, new_rows = {a.row for a, _ in pairs}, {b.row for _, b in pairs}
    return [s for s in old if s.row not in old_rows], [s for s in new if s.row not in new_rows]


def _pair_group(old: Sequence[Placed], new: Sequence[Placed]) -> list[_Pair]:
    if len(old) > 1 and Counter(map(_outcome, old)) == Counter(map(_outcome, new)):
        return _pair_by_keys(old, new, [_outcome], _in_order)  # At most their lines were swapped.
    if len(old) == len(new):
        return _in_order(old, new)
    return _pair_by_keys(old, new, _SIMILARITY_KEYS, _in_order)


def _in_order(old: Sequence[Placed], new: Sequence[Placed]) -> list[_Pair]:
    return list(zip(old, new, strict=False))


def _pair_by_keys(
    old: Sequence[Placed],
    new: Sequence[Placed],
    keys: Sequence[_Key],
    pair: Callable[[Sequence[Placed], Sequence[Placed]], list[_Pair]],
) -> list[_Pair]:
    """Pairs the sites that share the first key, then the rest by the next key, and so on."""
    pairs: list[_Pair] = []
    for key in keys:
        found = [one for group in _groups(old, new, key) for one in pair(*group)]
        old, new = _unpaired(old, new, found)
        pairs += found
    return pairs


def _groups(
    old: Sequence[Placed], new: Sequence[Placed], key: _Key
) -> Iterator[tuple[list[Placed], list[Placed]]]:
    groups: dict[Hashable, tuple[list[Placed], list[Placed]]] = defaultdict(lambda: ([], []))
    for side, sites in enumerate((old, new)):
        for site in sites:
            groups[key(site)][side].append(site)
    return (group for group in groups.values() if all(group))
