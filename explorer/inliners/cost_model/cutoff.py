"""Tells whether a refusal in a remarks file has the whole cost.

Unless asked for full costs, LLVM stops its walk when the cost reaches a running threshold, which
still holds bonuses that it would have withdrawn: 565/562 can stand for a true 2400/225.
"""

from collections.abc import Sequence

from explorer.inliners.cost_model.derivation import Derivation


def proves_full_costs(cost: int, fits: Sequence[Derivation]) -> bool:
    """The walk went on past the highest threshold that it ever had."""
    return all(
        fit.withdrawn_vector > 0
        and cost >= fit.value + fit.withdrawn_vector + fit.withdrawn_single_block
        for fit in fits
    )


def is_exact(cost: int, fits: Sequence[Derivation], *, file_has_full_costs: bool) -> bool | None:
    """True if the walk ended, False if it shows the marks of a stop, None if there is no telling.

    The vector bonus is withdrawn only when the walk is over. One stop gets that far too: the one
    that comes between two blocks, when losing the single-block bonus drops the running threshold.
    """
    ended = all(
        fit.withdrawn_vector > 0 and cost < fit.value + fit.withdrawn_vector for fit in fits
    )
    if ended or proves_full_costs(cost, fits):
        return True
    if fits[0].whole_vector_bonus and not file_has_full_costs:
        return False
    return None
