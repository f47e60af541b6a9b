"""Finds the calls left in optimised IR: which refusals stand, and why a call has no remark."""

from collections import defaultdict
from functools import cache, partial

from explorer.engine.llvm.calls.matching import Matching
from explorer.ir.module import Module
from explorer.ir.records import DEVICE_COPY, Call, CallKind
from explorer.model.records import Unjudged
from explorer.model.remarks.remark import Remark

_BY_KIND = {
    CallKind.INDIRECT: Unjudged.INDIRECT,
    CallKind.ASSEMBLY: Unjudged.ASSEMBLY,
    CallKind.ALIAS: Unjudged.ALIAS,
    CallKind.CAST: Unjudged.MISMATCH,
}


class Survivors:
    """The calls of `module` that are still in `optimised`, the optimiser's output for it."""

    def __init__(self, module: Module, matching: Matching, optimised: Module) -> None:
        self._module = module
        self._matching = matching
        # For each call, its callees in the end and the functions that hold those copies. The
        # copies without a tag are under None.
        self._left: dict[int | None, dict[str | None, set[str]]] = defaultdict(dict)
        for call in optimised.calls:
            for index in matching.tags.calls_at(call.location) or (None,):
                self._left[index].setdefault(call.callee, set()).add(call.caller)
        self._judged: dict[int | None, set[str]] = defaultdict(set)
        self._judged_in = set()
        self._live = {f.symbol for f in optimised.functions.values() if f.defined}
        for remark, index in zip(matching.remarks, matching.indices, strict=True):
            self._judged[index].update((remark.callee, remark.callee.removesuffix(DEVICE_COPY)))
            self._judged_in.add((index, remark.caller))
            self._live.update((remark.caller, remark.callee))
        self._code_in = cache(partial(_code_in, module, matching))

    def stands(self, remark: Remark, index: int | None) -> bool:
        """Whether a refused call is still there: in its caller, or in a function that got the
        caller's code and never judged the copy, as happens when the callee has no body."""
        if not remark.caller or not remark.callee:
            return True  # Remarks give no name for an unnamed function.
        return any(
            holder == remark.caller
            or ((index, holder) not in self._judged_in and remark.caller in self._code_in(holder))
            for key in (index, None)
            for holder in self._left[key].get(remark.callee, ())
        )

    def unjudged(self, index: int, call: Call, *, optimising: bool) -> Unjudged | None:
        """Why the call has no remark, or None if it has one, or became calls that do."""
        judged = self._judged[index]
        if call.callee in judged or "" in judged:
            return None
        if call.kind is CallKind.INTRINSIC:
            return Unjudged.INTRINSIC
        if call.callee in self._left[index]:
            return self._why_left(call, optimising=optimising)
        if judged or self._left[index]:
            return Unjudged.REPLACED if call.kind is CallKind.DIRECT else None
        untagged = self._left[None].get(call.callee, ())
        if any(call.caller in self._code_in(holder) for holder in untagged):
            if call.kind is not CallKind.DIRECT or call.debug_node is None:
                return self._why_left(call, optimising=optimising)
            return Unjudged.MERGED
        if (call.caller, call.callee) in self._matching.merged:
            return Unjudged.MERGED
        if call.caller not in self._live:
            return Unjudged.UNUSED_CALLER
        return Unjudged.MISMATCH if self._is_mismatched(call) else Unjudged.REMOVED

    def late_callees(self, index: int, call: Call) -> list[str]:
        """The functions that a call came to name, without a remark: it had no body to judge."""
        callees = self._left[index] if call.kind in _BY_KIND else {}
        return [c for c in callees if c and c != call.callee and c not in self._judged[index]]

    def _why_left(self, call: Call, *, optimising: bool) -> Unjudged:
        if call.kind in _BY_KIND:
            return _BY_KIND[call.kind]
        if self._is_mismatched(call):
            return Unjudged.MISMATCH
        return Unjudged.SILENT if optimising else Unjudged.NOT_OPTIMISED

    def _is_mismatched(self, call: Call) -> bool:
        return call.kind is CallKind.DIRECT and self._module.signatures_differ(call)


def _code_in(module: Module, matching: Matching, holder: str) -> frozenset[str]:
    """The functions whose code it holds. A split or clone (`f.cold.1`) has its source's."""
    code = set(matching.history.bodies_in(holder))
    while holder not in module.functions and "." in holder:
        holder = holder.rpartition(".")[0]
        code.update(matching.history.bodies_in(holder))
    return frozenset(code)
