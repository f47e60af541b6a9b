"""Puts a decision of MLIR's inliner into a sentence."""

from explorer.inliners.mlir.reasons import MLIR_REASONS, UNJUDGED
from explorer.model.records import Decision


def mlir_words(
    decision: Decision, caller: str, callee: str, *, is_copy: bool
) -> tuple[str, str, str]:
    """A decision's verdict, cause and advice, given the two functions' names as they are shown."""
    reason = decision.reason or ""
    entry = (MLIR_REASONS | UNJUDGED).get(reason)
    opening = "Inlined" if decision.inlined else "Not inlined"
    opening = "Not considered" if reason in UNJUDGED else opening + f" into {caller}" * is_copy
    if entry is None:  # A baseline that a later version saved.
        return opening, reason, ""
    values = {"caller": caller, "callee": callee, "ratio": decision.ratio, "limit": decision.limit}
    return opening, entry.meaning.format_map(values), entry.advice.format_map(values)
