"""Why MLIR's inliner inlines or refuses a call, and what to do about it."""

from enum import StrEnum

from explorer.inliners.cost_model.reasons import NO_DEFINITION, Prospect, Reason
from explorer.model.records import Unjudged


class Cause(StrEnum):
    WITHIN = "ratio within the threshold"
    ALWAYS = "no threshold"
    TOO_LARGE = "ratio above the threshold"
    NEVER = "threshold 0"
    NO_BODY = NO_DEFINITION
    NO_INLINE_CALLEE = "no_inline callee"
    NO_INLINE_CALL = "no_inline call"
    RECURSIVE = "callee calls itself"
    CALLS_BACK = "callee calls the caller"
    HISTORY = "in the inline history"
    SINGLE_BLOCK = "single-block region"
    TERMINATOR = "terminator call"
    NESTED_SYMBOL = "nested symbol"
    UNREGISTERED = "unregistered op"
    VARIADIC = "variadic callee"
    UNSUPPORTED = "unsupported callee"
    DIALECT = "refused by a dialect"
    UNCOUNTED = "legal, ratio unexplained"
    UNEXPLAINED = "unexplained"


AT_ANY_THRESHOLD = frozenset(
    {
        *(Cause.NO_BODY, Cause.NO_INLINE_CALLEE, Cause.NO_INLINE_CALL, Cause.RECURSIVE),
        *(Cause.TERMINATOR, Cause.NESTED_SYMBOL, Cause.VARIADIC),
    }
)
"""The causes that hold for every copy of a call, whatever else was inlined."""

_EDIT, _REWORK, _NONE = Prospect.EDIT, Prospect.REWORK, Prospect.NONE
_RAISE = "`why --fix` finds the lowest threshold that inlines it."
_UNROLL = "Turn the recursion into a loop."

MLIR_REASONS: dict[str, Reason] = {
    Cause.WITHIN: Reason(
        "{callee} is {ratio}% of the size of {caller}, and {limit}% is allowed", "", _NONE
    ),
    Cause.ALWAYS: Reason(
        "it is legal, and the threshold is -1, which means always: no ops are counted", "", _NONE
    ),
    Cause.UNCOUNTED: Reason(
        "its ratio is within the threshold of {limit}, but the ratio itself is unexplained",
        "",
        _NONE,
    ),
    Cause.TOO_LARGE: Reason(
        "{callee} is {ratio}% of the size of {caller}, and only {limit}% is allowed",
        f"Raise `inlining-threshold`: {_RAISE}",
        _EDIT,
    ),
    Cause.NEVER: Reason(
        "the threshold is 0, which means never: no ops are counted",
        f"Raise `inlining-threshold`: {_RAISE}",
        _EDIT,
    ),
    Cause.NO_BODY: Reason(
        "{callee} has no body in this module", "Link its definition into the module.", _REWORK
    ),
    Cause.NO_INLINE_CALLEE: Reason(
        "{callee} is marked `no_inline`", "Remove `no_inline` from {callee}.", _EDIT
    ),
    Cause.NO_INLINE_CALL: Reason(
        "the call is marked `no_inline`", "Remove `no_inline` from the call.", _EDIT
    ),
    Cause.RECURSIVE: Reason("{callee} calls itself", _UNROLL, _REWORK),
    Cause.CALLS_BACK: Reason("{callee} calls {caller} back", _UNROLL, _REWORK),
    Cause.HISTORY: Reason(
        "this copy of the call came from inlining {callee} in the same round", _UNROLL, _REWORK
    ),
    Cause.SINGLE_BLOCK: Reason(
        "{callee} has several blocks, and the call is in a region that may have only one",
        "Give {callee} structured control flow (`--lift-cf-to-scf`), wrap the call in "
        "`scf.execute_region`, or inline after lowering to `cf`.",
        _REWORK,
    ),
    Cause.TERMINATOR: Reason(
        "the call ends its block, and the inliner takes no such call",
        "Leave it to a later stage, such as LLVM's inliner.",
        _REWORK,
    ),
    Cause.NESTED_SYMBOL: Reason(
        "{callee} is in another symbol table, and the inliner follows no nested reference",
        "Move {callee} into the module of {caller}.",
        _REWORK,
    ),
    Cause.UNREGISTERED: Reason(
        "an op that the tool does not know is involved, so no dialect can allow it",
        "Name the opt tool of that op's dialect with --llvm.",
        _REWORK,
    ),
    Cause.VARIADIC: Reason("{callee} is variadic", "Give {callee} fixed parameters.", _REWORK),
    Cause.UNSUPPORTED: Reason(
        "{callee} has something that the LLVM dialect does not inline",
        "Leave it to LLVM's own inliner.",
        _REWORK,
    ),
    Cause.DIALECT: Reason(
        "the threshold allows it, so a dialect's legality rule refused it; the tool does not "
        "say which",
        "The call, the op around it and every op of {callee} need a `DialectInlinerInterface` "
        "that allows it.",
        _REWORK,
    ),
    Cause.UNEXPLAINED: Reason(
        "the call is still there, but the reason is unexplained: its counts could not be had",
        "`--with threshold=-1` shows whether it is legal.",
        _EDIT,
    ),
}

UNJUDGED: dict[str, Reason] = {
    Unjudged.INDIRECT: Reason(
        "the callee is a value, and no simplification made it a constant",
        "Call it by name, or keep `canonicalize` in the inliner's pipeline.",
        _REWORK,
    ),
    Unjudged.REMOVED: Reason(
        "it was simplified away before the inliner came to it", "Nothing is needed.", _NONE
    ),
    Unjudged.UNUSED_CALLER: Reason(
        "{caller} is private and unused, so the inliner deleted it", "Nothing is needed.", _NONE
    ),
    Unjudged.SILENT: Reason(
        "no round of the inliner was seen to judge it, which is unexplained", "", _NONE
    ),
}
