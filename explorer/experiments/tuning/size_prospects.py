"""Guesses the bytes that each edit may save, to order a search. It decides nothing else."""

from statistics import median

from explorer.experiments.tuning.candidates import Candidate, Kind

LONG_SHOT = 3.0
"""Edits that promise less are tried only after all the others."""
_CALL_COST = 30
"""About what the inliner takes off a callee's cost for the call that goes away."""


def prospect(candidate: Candidate) -> float:
    """Each figure is about the mean gain of such edits in C at -Os, counting a loss as nothing."""
    costs = candidate.plain_costs
    copies = max(len(candidate.edges), len(costs)) / len(candidate.callees)
    cost = median(costs) if costs else None
    if candidate.kind is Kind.STATIC:
        return 30 if len(candidate.edges) == 1 else 2
    if candidate.kind is Kind.KEEP_OUT:
        if cost is None:
            return 0.2
        if candidate.caller:
            return 0.2 + max(cost, 0) / 15
        return 2 + max(cost + _CALL_COST, 5) * max(copies - 0.7, 0.3) / 2
    if not candidate.caller and copies < 1.5 and candidate.can_vanish:
        return 25
    if cost is None or cost >= 200:
        return 0.4
    return (15 if cost < 100 else 8) / (12 if candidate.caller else 1)
