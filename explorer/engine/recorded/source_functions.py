"""Infers from remarks which function's source contains each call, and which refusals are final.

Functions go by their indices among the remarks' symbols.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from explorer.engine.remarks.inline_history import InlineHistory
from explorer.model.records import Inliner
from explorer.model.remarks.columns import RemarkColumns
from explorer.model.remarks.remark import Location

# What LLVM gives a cold or an unreachable call, such as a destructor's twin on the unwind path.
_COLD_THRESHOLDS = (0, 5, 45)

_Innermost = tuple[int | None, int]
"""A chain's first frame: its function, if a symbol names that, and the call's line offset."""


class Pooled:
    """What the indices in the columns stand for. It serves every file that shares their pools."""

    def __init__(self, remarks: RemarkColumns) -> None:
        self.locations, self.outcomes = list(remarks.locations), list(remarks.outcomes)
        self.inlined = [outcome.inlined for outcome in self.outcomes]
        self.has_body = [outcome.name != "NoDefinition" for outcome in self.outcomes]
        self.by_loader = [outcome.inliner is Inliner.SAMPLE_LOADER for outcome in self.outcomes]
        self.is_own = [len(links) == 1 for links in remarks.chains]
        self.innermost: list[_Innermost | None] = [
            (remarks.symbols.get(links[0][0]), links[0][1]) if links else None
            for links in remarks.chains
        ]


def definitions_in(remarks: RemarkColumns, pooled: Pooled) -> dict[int, Location]:
    locations = pooled.locations
    pairs = chain(
        zip(remarks.callee, remarks.callee_location, strict=True),
        zip(remarks.caller, remarks.caller_location, strict=True),
    )
    return {
        symbol: start
        for symbol, at in dict.fromkeys(pairs)
        if (start := locations[at]) and start.line
    }


def holding_functions(
    remarks: RemarkColumns, pooled: Pooled, definitions: Mapping[int, Location]
) -> "array[int]":
    """For each remark, the function whose source contains its call.

    Inlining goes bottom-up, so a copy of a call was mostly judged before, in the function that it
    was copied from. Failing that, its chain or the lines on which the bodies start tell.
    """
    locations, inlined = pooled.locations, pooled.inlined
    is_own, innermost = pooled.is_own, pooled.innermost
    history = InlineHistory[int]()
    holders: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    functions = array("i")
    for caller, callee, at, links, outcome in zip(
        remarks.caller,
        remarks.callee,
        remarks.location,
        remarks.chain,
        remarks.outcome,
        strict=True,
    ):
        function = caller
        if location := locations[at]:
            earlier = holders[callee, at]
            if caller in earlier and not innermost[links]:
                function = earlier[caller]
            elif not is_own[links]:
                bodies = history.bodies_in(caller)
                function = _source_function(
                    caller, bodies, location, innermost[links], earlier, definitions
                )
            earlier[caller] = function
        if inlined[outcome]:
            history.record(caller, callee)
        functions.append(function)
    return functions


def _source_function(
    caller: int,
    bodies: Iterable[int],
    location: Location,
    innermost: _Innermost | None,
    earlier: Mapping[int, int],
    definitions: Mapping[int, Location],
) -> int:
    def starts_before(body: int) -> bool:
        start = definitions.get(body)
        return start is not None and start.file == location.file and start.line <= location.line

    if not innermost and not earlier and starts_before(caller):
        return caller  # As below, without the walk.
    named = innermost[0] if innermost else None
    passed = []
    for body in bodies:
        if body == named:
            return body
        if body in earlier and (not innermost or earlier[body] != caller):
            return earlier[body]
        passed.append(body)
    starts = {body: definitions[body].line for body in passed if starts_before(body)}
    if innermost:
        exact = [body for body, line in starts.items() if line == location.line - innermost[1]]
        # LLVM gives no location for a callee that it deletes.
        unplaced = (body for body in passed if body not in definitions)
        return next((body for body in chain(exact, unplaced) if body != caller), caller)
    if caller in starts or not starts:
        return caller
    return max(starts, key=starts.__getitem__)


def undone_refusals(remarks: RemarkColumns, pooled: Pooled, functions: Sequence[int]) -> list[int]:
    """The rows that refuse a call in the caller's own source which a later round inlined."""
    outcomes, nowhere = pooled.outcomes, remarks.locations.get(None)
    undone: list[int] = []
    refused: dict[object, list[int]] = defaultdict(list)
    rows = zip(
        functions, remarks.caller, remarks.callee, remarks.location, remarks.outcome, strict=True
    )
    for row, (function, caller, callee, at, outcome) in enumerate(rows):
        if function != caller or at == nowhere:
            continue
        if outcomes[outcome].inlined:
            undone += refused.pop((caller, callee, at), ())
        elif outcomes[outcome].threshold not in _COLD_THRESHOLDS:
            refused[caller, callee, at].append(row)
    return undone
