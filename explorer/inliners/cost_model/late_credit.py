"""Finds the inlines that LLVM may make only when it is asked for full costs.

A cost falls in one way alone: by a credit for each indirect call that turns direct. An ordinary
build stops counting at the threshold, and so never reaches a credit that comes after that.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from explorer.model.remarks.remark import Location, Remark

# The threshold that sizes a credit is at most a hinted one-block callee's, unless the call is hot.
_WITH_HINT = 487
# The cost that sizes it lacks the bonus for a static's last call, and saves only the call itself.
_LEAST_COST = -200


def inlines_on_credit(
    remarks: Iterable[Remark], indirect_calls: Callable[[Location, str], int]
) -> list[Remark]:
    """The inlines whose cost, without the credit, may be at the threshold. It errs towards more.

    An indirect call that was not judged in the callee, but is in its inlined copy, has turned
    direct. Its credit is about what it then has to spare. `indirect_calls` takes a remark's
    location and callee, and gives the number of such calls that the remark stands for.
    """
    judged: set[object] = set()
    inlines: dict[object, Remark] = {}
    credits: Counter[Remark] = Counter()
    for remark in remarks:
        caller, callee, chain = remark.caller, remark.callee, remark.chain
        judged.add((caller, callee, remark.location))
        if remark.inlined:
            inlines[caller, chain] = remark
        if len(chain) < 2 or not remark.location:
            continue
        if not (count := indirect_calls(remark.location, callee)):
            continue
        above = (inlines.get((caller, chain[at:])) for at in range(1, len(chain)))
        outer = next(filter(None, above), None)
        is_new = outer and (outer.callee, callee, remark.location) not in judged
        if outer and is_new and remark.cost is not None and remark.threshold is not None:
            spare = max(remark.threshold, _WITH_HINT) - max(remark.cost, _LEAST_COST)
            credits[outer] += count * max(spare, 0)
    return [
        own
        for own, credit in credits.items()
        if own.cost is not None and own.threshold is not None and own.cost + credit >= own.threshold
    ]
