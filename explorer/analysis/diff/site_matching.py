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
    row: int
    function: str
    callee: str | None
    file: str | None
    line: int
    column: int
    ordinal: int
    offset: int
    """From its function's first line."""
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
_GROUPS: tuple[_Key, ...] = (
    lambda s: (s.function, s.callee, s.file) if _lasts(s) else object(),
    lambda s: (lasting_name(s.function), lasting_name(s.callee), _file_name(s)),
    lambda s: (lasting_name(s.function), lasting_name(s.callee)),
    # A function whose parameters changed has another symbol.
    lambda s: (name_of(s.function).path, name_of(s.callee or "").path),
)
# In a group that gained or lost calls, those that look untouched are paired first.
_LIKENESSES: tuple[_Key, ...] = (
    lambda s: (s.offset, s.column, s.ordinal, s.verdict),
    lambda s: (s.column, s.ordinal, s.verdict),
    lambda s: s.verdict,
    lambda s: (s.offset, s.column, s.ordinal),
    lambda s: s.column,
    lambda s: None,
)
_PLACES: tuple[_Key, ...] = (
    lambda s: (lasting_name(s.function), s.offset, s.column),
    lambda s: (lasting_name(s.function), s.column),
)


def _outcome(site: Placed) -> Hashable:
    return site.verdict, site.cost, site.threshold


def _lasts(site: Placed) -> bool:
    names = f"{site.function} {site.callee}"
    return "." not in names and "$_" not in names and "__omp_offloading_" not in names


def placed(sites: pl.DataFrame, functions: pl.DataFrame) -> list[Placed]:
    """In the order of the source. `row` is a column of `sites`."""
    starts = functions.group_by(function="symbol").agg(start=pl.col("line").min())
    rows = (
        sites.join(starts, on="function", how="left")
        .with_columns(pl.col("line", "column", "ordinal").fill_null(0))
        .with_columns(offset=pl.col("line") - pl.col("start").fill_null(0))
        .sort("file", "line", "column", "ordinal", "verdict", "cost", "function", "callee")
    )
    return [Placed(*row) for row in rows.select(Placed._fields).iter_rows()]


def pair_up(before: Sequence[Placed], after: Sequence[Placed]) -> list[_Pair]:
    """Calls from one function to another keep their order, wherever their lines go."""
    pairs = _in_rounds(before, after, _GROUPS, _pair_group)
    old, new = _left_over(before, after, pairs)
    return pairs + _in_rounds(old, new, _PLACES, _pair_with_indirect)


def _pair_with_indirect(old: Sequence[Placed], new: Sequence[Placed]) -> list[_Pair]:
    """A call through a pointer has a callee only while LLVM can tell it."""
    pairs = _in_order([site for site in old if site.callee], [s for s in new if not s.callee])
    return pairs + _in_order([s for s in old if not s.callee], [s for s in new if s.callee])


def _left_over(
    old: Sequence[Placed], new: Sequence[Placed], pairs: Sequence[_Pair]
) -> tuple[list[Placed], list[Placed]]:
    old_rows, new_rows = {a.row for a, _ in pairs}, {b.row for _, b in pairs}
    return [s for s in old if s.row not in old_rows], [s for s in new if s.row not in new_rows]


def _pair_group(old: Sequence[Placed], new: Sequence[Placed]) -> list[_Pair]:
    if len(old) > 1 and Counter(map(_outcome, old)) == Counter(map(_outcome, new)):
        return _in_rounds(old, new, [_outcome], _in_order)  # At most their lines were swapped.
    if len(old) == len(new):
        return _in_order(old, new)
    return _in_rounds(old, new, _LIKENESSES, _in_order)


def _in_order(old: Sequence[Placed], new: Sequence[Placed]) -> list[_Pair]:
    return list(zip(old, new, strict=False))


def _in_rounds(
    old: Sequence[Placed],
    new: Sequence[Placed],
    keys: Sequence[_Key],
    pair: Callable[[Sequence[Placed], Sequence[Placed]], list[_Pair]],
) -> list[_Pair]:
    """Each round groups what is left by its key."""
    pairs: list[_Pair] = []
    for key in keys:
        found = [one for group in _groups(old, new, key) for one in pair(*group)]
        old, new = _left_over(old, new, found)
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
