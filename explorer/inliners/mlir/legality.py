"""MLIR's legality rules, which refuse a call at any size ratio. They explain observed refusals."""

from collections.abc import Collection
from typing import NamedTuple

from explorer.inliners.mlir.bodies import Call, Function
from explorer.inliners.mlir.reasons import Cause
from explorer.model.observed.mlir_inliner import Mark

# The generic form shows no traits. A parent that is not listed here ends as Cause.DIALECT.
_SINGLE_BLOCK = (
    *("scf.if", "scf.for", "scf.while", "scf.parallel", "scf.index_switch", "scf.reduce"),
    *("affine.", "linalg.", "memref.alloca_scope", "tensor.generate", "tensor.pad"),
    "async.execute",
)
_TERMINATORS = ("llvm.invoke",)
_LLVM_MARKS = (
    *(Mark.INALLOCA, Mark.PERSONALITY, Mark.NO_DUPLICATE, Mark.COROUTINE),
    *(Mark.RETURNS_TWICE, Mark.STRICT_FP),
)
_LLVM_OPS = ("llvm.intr.vastart", "llvm.blocktag")
_DIALECTS_SHOWN = 8


class Obstacle(NamedTuple):
    cause: Cause
    detail: str = ""


def obstacle(
    call: Call,
    caller: Function,
    callee: Function,
    callees: Collection[Function],
    dialects: frozenset[str] | None,
) -> Obstacle | None:
    """The first legality rule that forbids inlining this call, or None.
    `callees` are the callee's before any inlining: the inliner never updates its call graph."""
    marks, names, parent = callee.op.marks, callee.body.op_names, call.region.owner
    for applies, cause in (
        (call.op.name in _TERMINATORS, Cause.TERMINATOR),
        (callee in callees, Cause.RECURSIVE),
        (Mark.NO_INLINE in marks, Cause.NO_INLINE_CALLEE),
        (Mark.NO_INLINE in call.op.marks, Cause.NO_INLINE_CALL),
        (Mark.VARIADIC in marks, Cause.VARIADIC),
        (caller in callees or callee is caller, Cause.CALLS_BACK),
    ):
        if applies:
            return Obstacle(cause)
    if len(callee.body.region.blocks) > 1 and parent.startswith(_SINGLE_BLOCK):
        return Obstacle(Cause.SINGLE_BLOCK, f"The region is that of `{parent}`.")
    if callee.op.name == "llvm.func":
        found = [*(m for m in _LLVM_MARKS if m in marks), *(n for n in _LLVM_OPS if n in names)]
        if found:
            return Obstacle(Cause.UNSUPPORTED, f"It is `{found[0]}`.")
    if dialects is not None:
        places = dict.fromkeys(sorted(names), "in the callee")
        places |= {parent: "around the call", call.op.name: "the call itself"}
        for name, place in places.items():
            if _dialect(name) not in dialects:
                return Obstacle(Cause.UNREGISTERED, f"It is `{name}`, {place}.")
    return None


def dialects_asked(call: Call, callee: Function) -> str:
    """A sentence that names the ops and dialects whose inliner interfaces must allow this call."""
    used = sorted({_dialect(name) for name in callee.body.op_names})
    listed = ", ".join(f"`{name}`" for name in used[:_DIALECTS_SHOWN])
    more = " and more" if used[_DIALECTS_SHOWN:] else ""
    blocks = ", in several blocks" if len(callee.body.region.blocks) > 1 else ""
    return (
        f"This `{call.op.name}` is inside `{call.region.owner}`, and the callee has ops of "
        f"{listed}{more}{blocks}."
    )


def _dialect(name: str) -> str:
    return name.partition(".")[0]
