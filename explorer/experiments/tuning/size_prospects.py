"""Orders the edits of a search for size by what each may save. It decides nothing else."""

from statistics import median

from explorer.experiments.tuning.candidates import Candidate, Kind


def prospect(candidate: Candidate) -> float:
    costs = [cost for cost in candidate.costs if cost > -5000]
    copies, cost = len(candidate.costs), median(costs) if costs else 0
    if candidate.kind is Kind.STATIC:
        return 30
    if candidate.caller:
        return 0.5 if candidate.kind is Kind.KEEP_OUT and costs else 0.5 if costs and cost < 120 else 0.05
    if candidate.kind is Kind.KEEP_OUT:
        return 10 + max(cost + 40, 0) * copies / 5 if costs else 0.3
    return max(0.2, 14 - cost * (copies - 1) / 60)
