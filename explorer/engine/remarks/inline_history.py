"""Remembers which functions were inlined into which, as a compilation's remarks go by."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Generic, TypeVar

Function = TypeVar("Function", str, int)


class InlineHistory(Generic[Function]):
    def __init__(self, earlier: Mapping[Function, Sequence[Function]] | None = None) -> None:
        """`earlier` has what a compile inlined, for the history of its link."""
        self._earlier: Mapping[Function, Sequence[Function]] = earlier or {}
        self._inlined: dict[Function, dict[Function, None]] = defaultdict(dict)

    def record(self, caller: Function, callee: Function) -> None:
        callees = self._inlined[caller]
        callees.pop(callee, None)
        callees[callee] = None

    def bodies_in(self, caller: Function) -> Iterator[Function]:
        """The caller, then every function inlined into it so far: the latest and nearest first."""
        yield caller
        seen, pending = {caller}, [caller]
        for function in pending:
            own = self._inlined.get(function, {})
            for callee in chain(reversed(own), reversed(self._earlier.get(function, ()))):
                if callee not in seen:
                    yield callee
                    seen.add(callee)
                    pending.append(callee)
