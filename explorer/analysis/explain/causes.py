"""Picks the wording of a reason that fits one call, from what the IR and the build show of it."""

from collections.abc import Callable
from dataclasses import replace

from explorer.analysis.explain import marks
from explorer.analysis.explain.conflicts import Pair, conflict_reason
from explorer.analysis.explain.indirect_calls import alias_reason, indirect_reason
from explorer.analysis.explain.missing_bodies import late_reason, missing_body
from explorer.analysis.explain.refused_call import RefusedCall, is_one_version, literal
from explorer.inliners.cost_model.reasons import (
    BY_REMARK,
    IN_RUST,
    NO_DEFINITION,
    NOINLINE_CALL,
    Reason,
)
from explorer.model.observed.attribute_conflicts import Conflict
from explorer.model.records import Unjudged

_WORDINGS: dict[str, Callable[[RefusedCall], Reason | None]] = {
    NO_DEFINITION: missing_body,
    NOINLINE_CALL: marks.noinline_call_reason,
    "noinline function attribute": marks.noinline_reason,
    "always inline attribute": marks.forced_reason,
    "optnone attribute": marks.optnone_reason,
    "interposable": marks.interposable_reason,
    "noduplicate": marks.noduplicate_reason,
    Unjudged.NOT_OPTIMISED: marks.unoptimised_reason,
    Unjudged.INDIRECT: indirect_reason,
    Unjudged.ALIAS: alias_reason,
    Unjudged.LATE: late_reason,
}


def particular_reason(refused: RefusedCall) -> Reason | None:
    """None where nothing is known beyond the reason's usual words."""
    decision = refused.decision
    if refused.conflict:
        return _of_conflict(refused, refused.conflict)
    reason = decision.reason or BY_REMARK.get(decision.remark or "", "")
    found = _WORDINGS[reason](refused) if reason in _WORDINGS else None
    return found or (IN_RUST.get(reason) if refused.words.language == "Rust" else None)


def pair_of(refused: RefusedCall) -> Pair:
    caller, callee = map(refused.compiled, (refused.decision.caller, refused.decision.callee))
    is_version = is_one_version(refused.decision.caller)
    return Pair(caller, callee, refused.words, refused.unit.target or "", is_version)


def _of_conflict(refused: RefusedCall, conflict: Conflict) -> Reason:
    found = conflict_reason(conflict, pair_of(refused))
    if refused.is_written_in_ir:
        found = replace(found, meaning=literal(conflict.cause), advice="Give both the same.")
    if conflict.is_confirmed:
        return found
    meaning = f"{found.meaning}. That cause is inferred: this LLVM has no option to test it"
    return replace(found, meaning=meaning)
