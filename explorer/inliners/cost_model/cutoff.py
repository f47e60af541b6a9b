"""Tells whether a refusal in a remarks file has the full cost, or one that LLVM cut off.

Unless asked for full costs, LLVM stops its walk when the cost reaches a running threshold, which
still holds bonuses that it would have withdrawn: 565/562 can stand for a true 2400/225.
"""

from collections.abc import Sequence

from explorer.inliners.cost_model.derivation import Derivation

STOPPED_AT_ONCE = "high cost"
FOUND_BY_COUNTING = (
    *("recursive", "exposes returns twice", "dynamic alloca", "indirect branch", "varargs"),
    *("uninlinable intrinsic", "recursive and allocates too much stack space", "noduplicate"),
    *("blockaddress used outside of callbr", "stacksize"),
)
"""The reasons that the cost walk can end in, and that one which stops early may not reach."""

Refusal = tuple[int, Sequence[Derivation]]
"""A cost, and the derivations that fit its threshold."""


def exactness(refusals: Sequence[Refusal], llvm_options: Sequence[str]) -> list[bool | None]:
    """For each of a file's refusals, whether its cost is full (True), cut off (False) or unknown.
    One full count shows how the compiler was run. Files that were joined may disagree, though, so
    it speaks for the others only if none looks cut off."""
    stated = any(option.lstrip("-") == "inline-cost-full" for option in llvm_options)
    proven = any(_went_past_every_threshold(*refusal) for refusal in refusals)
    looks_stopped = [fits[0].whole_vector_bonus for _, fits in refusals]
    if stated or (proven and not any(looks_stopped)):
        return [True] * len(refusals)
    return [
        True if _walk_finished(*refusal) else False if stopped and not proven else None
        for refusal, stopped in zip(refusals, looks_stopped, strict=True)
    ]


def may_be_stop_of(threshold: int, whole: Sequence[Derivation]) -> bool:
    """Whether a cost walk that ends at one of `whole` can have had `threshold` on its way."""
    return any(
        threshold - fit.value
        in (0, fit.withdrawn_vector, fit.withdrawn_vector + fit.withdrawn_single_block)
        for fit in whole
    )


def _walk_finished(cost: int, fits: Sequence[Derivation]) -> bool:
    """Whether the cost walk surely finished, as a withdrawn vector bonus shows.
    One early stop withdraws that too: the one between two blocks, when losing the single-block
    bonus drops the running threshold."""
    return _went_past_every_threshold(cost, fits) or all(
        fit.withdrawn_vector > 0 and cost < fit.value + fit.withdrawn_vector for fit in fits
    )


def _went_past_every_threshold(cost: int, fits: Sequence[Derivation]) -> bool:
    return all(
        fit.withdrawn_vector > 0
        and cost >= fit.value + fit.withdrawn_vector + fit.withdrawn_single_block
        for fit in fits
    )
