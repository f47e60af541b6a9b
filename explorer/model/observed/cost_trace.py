"""What LLVM's cost printer said of one call, at the moment of its decision."""

from dataclasses import dataclass

from explorer.model.remarks.remark import Location


@dataclass(frozen=True, slots=True)
class Counted:
    """One instruction of the callee."""

    text: str
    is_branch: bool
    block: int
    cost: int | None
    """None if the walk did not come to it."""
    folded: bool
    cost_for_any_arguments: int | None
    """Its cost in a call about whose arguments nothing is known."""
    written_at: Location | None
    in_callee: Location | None
    """Where it was written, or the call in the callee that brought it."""
    inlined: str | None
    """The function that this call went to."""


@dataclass(frozen=True)
class CostTrace:
    start: int
    """Before the first instruction."""
    total: int
    """Without the credit for a last call, which the printer does not judge as the inliner does."""
    instructions: tuple[Counted, ...]
    callee_is_local: bool
    callee_has_cold_convention: bool
    caller_is_minsize: bool
