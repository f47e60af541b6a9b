"""Infers from a unit's remarks alone whose call each is about, and which refusals stand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from explorer.engine.inline_history import InlineHistory
from explorer.model.remark import Location, Remark

# What LLVM gives a cold or an unreachable call, such as a destructor's twin on the unwind path.
_COLD_THRESHOLDS = (0, 5, 45)


def definitions_in(remarks: Sequence[Remark]) -> dict[str, Location]:
    found = {}
    for remark in remarks:
        if (start := remark.caller_location) and start.line:
            found[remark.caller] = start
        if (start := remark.callee_location) and start.line:
            found[remark.callee] = start
    return found


def holding_functions(
    remarks: Sequence[Remark], definitions: Mapping[str, Location]
) -> Iterator[str]:
    """For each remark, the function whose source holds its call.

    Inlining goes bottom-up, so a copy of a call was mostly judged before, in the function that it
    was copied from. Failing that, its chain or the lines on which the bodies start tell.
    """
    history = InlineHistory()
    holders: dict[tuple[str, Location], dict[str, str]] = defaultdict(dict)
    for remark in remarks:
        function = remark.caller
        if remark.location:
            earlier = holders[remark.callee, remark.location]
            if len(remark.chain) != 1:
                function = _holder(remark, remark.location, earlier, history, definitions)
            earlier[remark.caller] = function
        if remark.inlined:
            history.record(remark.caller, remark.callee)
        yield function


def _holder(
    remark: Remark,
    location: Location,
    earlier: Mapping[str, str],
    history: InlineHistory,
    definitions: Mapping[str, Location],
) -> str:
    starts: dict[str, int] = {}
    unplaced = []
    for body in history.bodies_in(remark.caller):
        if remark.chain and remark.chain[0].function == body:
            return body
        if body in earlier and (not remark.chain or earlier[body] != remark.caller):
            return earlier[body]
        start = definitions.get(body)
        if start is None:
            unplaced.append(body)  # LLVM gives no location for a callee that it deletes.
        elif start.file == location.file and start.line <= location.line:
            starts[body] = start.line
    if remark.chain:
        first_line = location.line - remark.chain[0].line_offset
        exact = [body for body, line in starts.items() if line == first_line]
        return next((body for body in exact + unplaced if body != remark.caller), remark.caller)
    if remark.caller in starts or not starts:
        return remark.caller
    return max(starts, key=starts.__getitem__)


def standing(remarks: Sequence[Remark], functions: Sequence[str]) -> list[bool]:
    """True for each refusal, but for one of a caller's own call that a later round inlined."""
    stands = [not remark.inlined for remark in remarks]
    refused: dict[object, list[int]] = defaultdict(list)
    for index, (remark, function) in enumerate(zip(remarks, functions, strict=True)):
        if remark.location is None or function != remark.caller:
            continue
        key = (function, remark.callee, remark.location)
        if remark.inlined:
            for undone in refused.pop(key, ()):
                stands[undone] = False
        elif remark.threshold not in _COLD_THRESHOLDS:
            refused[key].append(index)
    return stands
