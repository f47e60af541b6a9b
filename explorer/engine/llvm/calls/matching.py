"""Finds, for each remark of a run, the call of the IR that it is about."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from explorer.engine.llvm.calls.call_tags import STAND_IN_FILE, CallTags
from explorer.engine.remarks.inline_history import InlineHistory
from explorer.model.remarks.remark import Location, Remark


class Matching:
    def __init__(
        self, tags: CallTags, remarks: Sequence[Remark], history: InlineHistory[str] | None = None
    ) -> None:
        self.tags = tags
        self.remarks = remarks
        self.history = history or InlineHistory[str]()
        self.indices: list[int | None] = []
        """For each remark, the index of its call."""
        self.merged: set[tuple[str, str]] = set()
        """The functions and callees of the calls that a pass merged, and so stripped of tags."""
        self._calls = tags.calls
        self._by_callee: dict[str | None, list[int]] = defaultdict(list)
        for index, call in enumerate(self._calls):
            self._by_callee[call.callee].append(index)
        self._named = {index for remark in remarks for index in tags.calls_at(remark.location)}
        self._taken: Counter[tuple[int | None, str]] = Counter()
        for remark in remarks:
            self._match(remark)

    def true_location(self, remark: Remark, index: int | None) -> Location | None:
        """The location that the remark would have had without the tags."""
        own, given = None if index is None else self._calls[index].location, remark.location
        if given is None:
            return None
        if self.tags.calls_at(given) or given.file == STAND_IN_FILE:
            return own
        if own and given == (own.file, own.line, 0):
            # Twins that share a column keep it when they are merged, unless tags tell them apart.
            on_line = [
                other.location
                for other in (self._calls[other] for other in self._by_callee[remark.callee])
                if other.location and other.location[:2] == own[:2]
            ]
            return own if len(on_line) > 1 and len(set(on_line)) == 1 else given
        return given

    def _match(self, remark: Remark) -> None:
        tagged = self.tags.calls_at(remark.location)
        index = tagged[0] if len(tagged) == 1 else self._likeliest(remark, tagged)
        if index is not None and remark.location and not tagged:
            self.merged.add((self._calls[index].caller, remark.callee))
        if remark.inlined:
            self.history.record(remark.caller, remark.callee)
        self._taken[index, remark.caller] += 1
        self.indices.append(index)

    def _likeliest(self, remark: Remark, tagged: Sequence[int]) -> int | None:
        """The likeliest call for a remark without a tag: it had no location, or passes merged it.

        A merged call keeps at most the line of those that it replaces, and goes to the first.
        """
        line = remark.location.line if remark.location else 0
        by_caller = defaultdict(list)
        same_callee = [index for index in tagged if self._calls[index].callee == remark.callee]
        for index in same_callee or tagged or self._by_callee.get(remark.callee, ()):
            location = self._calls[index].location
            if not line or not location or location.line == line:
                by_caller[self._calls[index].caller].append(index)
        for body in self.history.bodies_in(remark.caller) if by_caller else ():
            if body in by_caller:
                return min(
                    by_caller[body],
                    key=lambda index: (
                        bool(self._calls[index].location) != bool(remark.location),
                        index in self._named,
                        self._taken[index, remark.caller] > 0,
                    ),
                )
        return None
