"""What LLVM's `print<inline-cost>` reported of one call, at the moment of its decision."""

from dataclasses import dataclass

from explorer.model.remarks.remark import Location


@dataclass(frozen=True, slots=True)
class Counted:
    """One instruction of the callee, with its inline cost."""

    text: str
    is_branch: bool
    block: int
    cost: int | None
    """None if the cost walk did not reach the instruction."""
    folded: bool
    cost_for_any_arguments: int | None
    """Its cost in a call about whose arguments nothing is known."""
    written_at: Location | None
    in_callee: Location | None
    """The instruction's location in the callee, or that of the inlined call that brought it."""
    inlined: str | None
    """The function that this inlined call went to."""


@dataclass(frozen=True)
class CostTrace:
    start: int
    """The cost before the first instruction."""
    total: int
    """The final cost without the last-call credit, on which the printer and the inliner differ."""
    instructions: tuple[Counted, ...]
    callee_is_local: bool
    callee_has_cold_convention: bool
    caller_is_minsize: bool
