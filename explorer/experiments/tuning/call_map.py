"""`CallMap`: which emitted functions an edit can change, so that edits apart share a compile."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Set
from functools import lru_cache

import polars as pl

from explorer.analysis.diff.site_matching import lasting_name
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import without_clone_suffix
from explorer.model.reachability import reachable

Edge = tuple[str, str]
"""A callee and a caller, by `key_of`."""


@lru_cache(maxsize=1 << 18)
def key_of(symbol: str) -> str:
    """One name for a function in every variant. Its clones and its namesakes share it."""
    return lasting_name(without_clone_suffix(symbol))


class CallMap:
    def __init__(self, findings: Findings) -> None:
        self.inlined: set[Edge] = set()
        self._near: dict[str, set[str]] = defaultdict(set)
        self._weighed: dict[str, set[str]] = defaultdict(set)
        """The callers for which a function's size decides."""
        rows = findings.decisions.filter("binding").select(
            "callee", "caller", "inlined", pl.col("cost").is_not_null()
        )
        for callee, caller, inlined, has_cost in rows.drop_nulls().unique().iter_rows():
            edge = key_of(callee), key_of(caller)
            self._near[edge[0]].add(edge[1])
            self._near[edge[1]].add(edge[0])
            if has_cost:
                self._weighed[edge[0]].add(edge[1])
            if inlined:
                self.inlined.add(edge)
        self._into: dict[str, set[str]] = {}
        self.assume((), ())

    def __contains__(self, key: object) -> bool:
        return key in self._near

    def assume(self, kept_out: Collection[str], forced: Iterable[Edge]) -> None:
        """Takes these functions as never inlined, and these calls as inlined."""
        self._into = defaultdict(set)
        for callee, caller in (*self.inlined, *forced):
            if callee not in kept_out:
                self._into[callee].add(caller)

    def holders(self, functions: Iterable[str], may_flip: Callable[[str], bool]) -> set[str]:
        """The functions, all that they are inlined into, and the callers of any that `may_flip`."""

        def callers(function: str) -> Set[str]:
            inlined = self._into.get(function, set())
            return inlined | self._weighed.get(function, set()) if may_flip(function) else inlined

        return reachable(functions, callers)

    def spread(self, functions: Set[str], through: Set[str]) -> set[str]:
        """The functions of `through` that calls join to these, in either direction."""
        return reachable(functions, lambda f: self._near.get(f, set()) & through) - functions
