"""Remembers which functions were inlined into which, as a compilation's remarks go by."""

from collections import defaultdict
from collections.abc import Iterator


class InlineHistory:
    def __init__(self) -> None:
        self._inlined: dict[str, dict[str, None]] = defaultdict(dict)

    def record(self, caller: str, callee: str) -> None:
        callees = self._inlined[caller]
        callees.pop(callee, None)
        callees[callee] = None

    def bodies_in(self, caller: str) -> Iterator[str]:
        """The caller, then every function whose code it now holds: the latest and nearest first."""
        seen, pending = {caller}, [caller]
        for function in pending:
            yield function
            for callee in reversed(self._inlined.get(function, {})):
                if callee not in seen:
                    seen.add(callee)
                    pending.append(callee)
