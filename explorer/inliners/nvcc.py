"""What nvcc's remarks mean. Its inliner is not LLVM's own, so no threshold is derived."""

from explorer.inliners.cost_model.reasons import NO_DEFINITION, Prospect, Reason
from explorer.model.observed.nvcc import FORCED, NEVER, PUT_OFF
from explorer.model.records import Decision

NVCC_REASONS = {
    FORCED: Reason(
        "{callee} is to be always inlined, as with `__forceinline__`", "", Prospect.NONE
    ),
    NEVER: Reason(
        "it never inlines {callee}, as with `__noinline__` or recursion",
        "If {callee} is marked `__noinline__`, remove that.",
        Prospect.EDIT,
    ),
    PUT_OFF: Reason(
        "it left the call for now, and gave no reason",
        "nvcc inlines most such calls later, often without a remark. Its PTX (-ptx) has a `call` "
        "for each one that is left.",
        Prospect.NONE,
    ),
}
_WITHOUT_BODY = Reason(
    "the body of {callee} is not in this unit",
    "Define it in a header, or link with -dlto.",
    Prospect.REWORK,
)


def nvcc_words(decision: Decision, callee: str) -> tuple[str, str, str]:
    """The verdict, its cause, and any advice."""
    verdict = "Inlined by nvcc" if decision.inlined else "Not inlined by nvcc"
    if decision.cost is not None:
        figures = f"it costs {decision.cost}, against a threshold of {decision.threshold}"
        return verdict, f"{figures}. These are nvcc's own figures, and clang's will differ.", ""
    reason = decision.reason or NO_DEFINITION
    entry = {**NVCC_REASONS, NO_DEFINITION: _WITHOUT_BODY}.get(reason)
    if entry is None:
        return verdict, f'it says "{reason.rstrip(".")}".', f"Mark {callee} `__forceinline__`."
    verdict = "Put off by nvcc" if reason == PUT_OFF else verdict
    return verdict, f"{entry.meaning.format(callee=callee)}.", entry.advice.format(callee=callee)
