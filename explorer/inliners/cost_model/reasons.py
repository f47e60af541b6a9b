"""What each of LLVM's reasons means, and what to do about it.

`{callee}` and `{caller}` stand for the functions; `{inline}`, `{always}` and `{never}` for the
attributes as the user's language spells them. These are the words for when nothing more is known
of a call; `analysis/explain/causes.py` has the particular ones.
"""

from dataclasses import dataclass
from enum import IntEnum

from explorer.model.records import Unjudged


class Prospect(IntEnum):
    """How much work it takes to change a verdict, in the order in which sites are ranked."""

    EDIT = 0
    """An attribute, a flag or a small edit changes it."""
    REWORK = 1
    """It takes LTO, or code of another shape."""
    NONE = 2


@dataclass(frozen=True)
class Reason:
    meaning: str
    advice: str
    prospect: Prospect


def _edit(meaning: str, advice: str) -> Reason:
    return Reason(meaning, advice, Prospect.EDIT)


def _rework(meaning: str, advice: str) -> Reason:
    return Reason(meaning, advice, Prospect.REWORK)


def _none(meaning: str, advice: str) -> Reason:
    return Reason(meaning, advice, Prospect.NONE)


TOO_COSTLY = "too costly"
NO_DEFINITION = "definition unavailable"
NOT_IMPORTED = "not imported"
DEFERRED = "deferred"
NOINLINE_CALL = "noinline call site attribute"
CHEAP_ENOUGH = "below the threshold"
INLINED_IN_MIR = "in MIR"

BY_REMARK = {
    "TooCostly": TOO_COSTLY,
    "NoDefinition": NO_DEFINITION,
    "IncreaseCostInOtherContexts": DEFERRED,
    "Inlined": CHEAP_ENOUGH,
}
"""Our words for the remarks that carry no reason of their own."""

_SPLIT_OFF = "Move that part into a function of its own, so that the rest can be inlined."
_RECURSIVE = _rework(
    "{callee} calls itself, perhaps through code that was inlined into it, so inlining it would "
    "never end",
    "Turn the recursion into a loop, or test the base case in a small wrapper that can be inlined.",
)
_COMPUTED_GOTO = _rework(
    "{callee} has a computed goto, whose targets cannot be copied",
    "Use a switch in place of `goto *p`, or keep the dispatch loop in a function of its own.",
)
_LABEL_ADDRESS = _rework(
    "{callee} takes the address of a label, which would point into the wrong copy",
    f"Look for `&&label`. {_SPLIT_OFF}",
)
_RETURNS_TWICE = _rework(
    "{callee} calls something that returns twice, such as setjmp, and {caller} is not "
    "prepared for that",
    _SPLIT_OFF,
)
_VARARGS = _rework(
    "{callee} reads variable arguments with va_start, which needs a frame of its own",
    "No attribute or threshold changes that. Call a version with fixed parameters.",
)
_TIED_INTRINSIC = _none(
    "{callee} uses an intrinsic that is tied to its own frame",
    "Windows `__try` blocks and control-flow integrity stubs do this. Keep hot code out of them.",
)

REASONS = {
    NOT_IMPORTED: _edit(
        "the link did not import {callee}", "{always} on its definition imports it at any size."
    ),
    NO_DEFINITION: _rework(
        "the body of {callee} is not in this unit",
        "If {callee} is yours, {across}. A function of a prebuilt library cannot be inlined.",
    ),
    INLINED_IN_MIR: _none(
        "rustc's own inliner took it, in MIR, so LLVM never saw this call",
        "To keep the call, mark {callee} {never}.",
    ),
    DEFERRED: _edit(
        "it is cheap enough, but would make {caller} too big to be inlined into its own callers",
        "LLVM judges it again in those callers. `{llvm_option}-inline-deferral=false` stops this.",
    ),
    "unsplited coroutine call": _none(
        "{callee} is a coroutine that has not been split into its parts yet",
        "Nothing is needed: once it is split, its starting part is judged like any function.",
    ),
    "byval arguments without alloca address space": _rework(
        "an argument is copied by value from an address space other than the stack's",
        "Pass that argument by pointer or by reference.",
    ),
    "always inline attribute": _none(
        "{callee} or this call is marked to be always inlined, so no cost was counted",
        "To let the cost decide, remove {always} from {callee}, or `flatten` from {caller}.",
    ),
    NOINLINE_CALL: _edit(
        "this call itself is marked `noinline`",
        "Remove `[[clang::noinline]]` from the statement, if it has that. Compilers set the mark "
        "too: clang inside `__try`, and the inliner on a call that would repeat a recursion.",
    ),
    "recursive call": _RECURSIVE,
    "contains indirect branches": _COMPUTED_GOTO,
    "blockaddress used outside of callbr": _LABEL_ADDRESS,
    "blockaddress used": _LABEL_ADDRESS,
    "exposes returns-twice attribute": _RETURNS_TWICE,
    "contains VarArgs initialized with va_start": _VARARGS,
    "disallowed inlining of @llvm.localescape": _rework(
        "{callee} shares its locals with an exception filter, as `__try` does on Windows",
        _SPLIT_OFF,
    ),
    "disallowed inlining of @llvm.icall.branch.funnel": _none(
        "{callee} is a dispatch stub that whole-program devirtualisation made",
        "Nothing can inline it. Mark the class or method `final` to get a direct call.",
    ),
    "conflicting attributes": _edit(
        "{caller} and {callee} are compiled differently: in target features, sanitizers, builtins "
        "or floating-point mode (on AMDGPU, it may instead be the limit on basic blocks)",
        "Compare their attributes. Most often {callee} has target features that {caller} lacks: "
        "give {caller} the same ones.",
    ),
    "conflicting target features": _edit(
        "{callee} may use instructions that {caller} is not compiled for",
        "Give {caller} the target features of {callee}, or enable them for the whole file.",
    ),
    "optnone attribute": _edit(
        "{caller} is marked `optnone`, so nothing is optimised in it",
        "Build above -O0, and remove `optnone` or `#pragma clang optimize off`.",
    ),
    "nullptr definitions incompatible": _edit(
        "{callee} treats a null pointer as valid, and {caller} does not",
        "Build both with the same -f[no-]delete-null-pointer-checks.",
    ),
    "interposable": _edit(
        "another definition may replace {callee} when the program is linked or loaded",
        "If {callee} is `weak`, remove that. Else hide it, or drop -fsemantic-interposition.",
    ),
    "noinline function attribute": _edit(
        "{callee} is marked {never}",
        "Remove {never} from {callee}, unless it is there to save code or stack. "
        "-O0, -fno-inline, -fno-inline-functions and `optnone` set it too.",
    ),
    "loader replaceable function attribute": _edit(
        "the program loader may swap {callee} for another function",
        "Drop `/funcoverride` for it, or call a copy that is not replaceable.",
    ),
    "high cost": _edit(
        "the cost was over the threshold before LLVM had looked at the body of {callee}",
        "Give the source or IR to see the numbers. A cold calling convention is the usual cause.",
    ),
    "recursive": _RECURSIVE,
    "exposes returns twice": _RETURNS_TWICE,
    "dynamic alloca": _edit(
        "{callee} allocates stack of variable or very large size, which could pile up in {caller}",
        "Use a fixed-size array in place of the VLA or alloca, or accept the risk with {always}.",
    ),
    "indirect branch": _COMPUTED_GOTO,
    "uninlinable intrinsic": _TIED_INTRINSIC,
    "varargs": _VARARGS,
    "recursive and allocates too much stack space": _edit(
        "{caller} is recursive, and the locals of {callee} would enlarge every one of its frames",
        "Shrink those locals to 1024 bytes or less, or move them to the heap.",
    ),
    "noduplicate": _rework(
        "{callee} makes a call that must not be copied, such as a barrier",
        "Only the last call to a static function is exempt: make {callee} static and call it once.",
    ),
    "stacksize": _edit(
        "the locals of {callee} exceed the limit on inlined stack",
        "Raise -finline-max-stacksize, or shrink those locals.",
    ),
    "cost over benefit": _edit(
        "the profile shows too few cycles saved for the code that it would add",
        "Check that the profile is typical. "
        "`{llvm_option}-inline-enable-cost-benefit-analysis=false` goes back to thresholds.",
    ),
    "benefit over cost": _none(
        "the profile shows enough cycles saved for the code that it adds; no attribute forced it",
        "To keep it out, mark {callee} {never}.",
    ),
    "previously inlined": _none(
        "an inline replay file says that it was inlined before",
        "Remove its line from the replay file to let the cost decide.",
    ),
    "preinliner": _none(
        "the profile marks this context for inlining, as a preinliner does, and the loader obeys",
        "To let the compiler judge, pass `{llvm_option}-sample-profile-use-preinliner=false`.",
    ),
    "Inlining forced by -inline-all-viable-calls": _none(
        "-inline-all-viable-calls inlines every call that can be",
        "Drop that option to let the cost decide.",
    ),
    "empty function": _none(
        "{callee} has no instructions to count", "Nothing is needed: inlining it is free."
    ),
    "incompatible GC": _rework(
        "it was accepted, but {caller} and {callee} name different garbage collectors",
        "Give both the same `gc` strategy.",
    ),
    "incompatible personality": _rework(
        "it was accepted, but {caller} and {callee} unwind exceptions in different ways",
        "They probably come from different languages. Make {callee} free of exception handling.",
    ),
    "unsupported operand bundle": _rework(
        "it was accepted, but the call has an operand bundle that the inliner cannot carry over",
        "Find the feature that attaches the bundle, and leave it off for this call.",
    ),
    "convergent call needs convergencectrl operand": _rework(
        "it was accepted, but {callee} uses convergence tokens, and this call passes none",
        "Give the call a `convergencectrl` bundle: make both functions with the same front end.",
    ),
    "incompatible strictfp attributes": _edit(
        "{callee} relies on strict floating-point rules, and {caller} does not follow them",
        "Build both with the same -ffp-model, or the same `#pragma STDC FENV_ACCESS`.",
    ),
    Unjudged.INDIRECT: _rework(
        "the call goes through a pointer, and LLVM could not tell to which function",
        "Call the target by name, or build with a profile so that hot targets are promoted.",
    ),
    Unjudged.ASSEMBLY: _none(
        "this is inline assembly, which is already in place", "Nothing is needed."
    ),
    Unjudged.INTRINSIC: _none(
        "{callee} is an intrinsic, which has no body",
        "The code generator turns it into instructions, or into a library call.",
    ),
    Unjudged.ALIAS: _edit(
        "{callee} is an alias or an ifunc, which LLVM did not resolve to one function",
        "Call the function behind it by its own name.",
    ),
    Unjudged.MISMATCH: _edit(
        "the call's types differ from those that {callee} is defined with",
        "Give {callee} one prototype, and call it without a cast.",
    ),
    Unjudged.NOT_OPTIMISED: _edit(
        "at -O0 only forced inlining happens", "Pass -O2, or the level that you ship."
    ),
    Unjudged.UNUSED_CALLER: _none(
        "nothing that is kept uses {caller}, so it was dropped before the inliner ran",
        "Nothing is needed.",
    ),
    Unjudged.REPLACED: _none(
        "another pass turned it into a different call, as printf can become puts",
        "The new call is listed at the same place, if the inliner judged it.",
    ),
    Unjudged.LATE: _rework(
        "optimisation made it a direct call to {callee}, on which the inliner made no remark",
        "Call {callee} by name, and the inliner sees the call in time.",
    ),
    Unjudged.MERGED: _none(
        "a pass merged calls to {callee} into one; this is one of them, unless it was dead code",
        "The verdict on the merged call is listed under another call to {callee} in {caller}.",
    ),
    Unjudged.REMOVED: _none(
        "another pass folded it, or found it dead or redundant",
        "Nothing is needed: this call is not in the optimised code.",
    ),
    Unjudged.RULED_OUT: _none(
        "its predicate is false on this processor, so it was deleted before the inliner ran",
        "Nothing is needed. `compare --with processor=NAME` shows it on others.",
    ),
    Unjudged.BY_RUNTIME: _none(
        "{caller} hands {callee} to the OpenMP runtime, which calls it",
        "There is no call here to inline. On a GPU the link can bring the runtime's code in.",
    ),
    Unjudged.NOT_COMPILED: _rework(
        "the profile has this call, but there is no code to compile",
        "Give the source or IR, and name the profile with -p.",
    ),
    Unjudged.SILENT: _rework(
        "the call is still there, but the inliner made no remark on it",
        "LLVM is silent on some recursive calls and on refusals from a replay file. "
        "With --passes, check that the pipeline has an inliner.",
    ),
}

_RUST_ADVICE = {
    "always inline attribute": "To let the cost decide, remove {always} from {callee}.",
    NOINLINE_CALL: "Nothing is needed: rustc sets the mark on calls that run only while unwinding, "
    "and the inliner on a call that would repeat a recursion.",
    "conflicting attributes": "Most often {callee} has a `#[target_feature]` that {caller} lacks: "
    "give {caller} the same one.",
    "optnone attribute": "Build with an `opt-level` above 0, and remove `#[optimize(none)]`.",
    "interposable": "Remove `#[linkage]` from {callee}.",
    "dynamic alloca": "Move the large locals to the heap, or accept the risk with {always}.",
    "stacksize": "Shrink those locals, or move them to the heap.",
    "noduplicate": "Only the last call to a private function is exempt: call {callee} only once.",
    Unjudged.MISMATCH: "Declare {callee} with one signature, and call it without `transmute`.",
    Unjudged.NOT_OPTIMISED: "Pass -O3, which is what a release build uses.",
}
IN_RUST = {
    reason: Reason(REASONS[reason].meaning, advice, REASONS[reason].prospect)
    for reason, advice in _RUST_ADVICE.items()
}
"""The reasons whose usual advice is about C or clang."""

MARKED_BY_INLINER = _rework(
    "this copy of the call came from inlining {callee}, so LLVM marked it `noinline` to end the "
    "recursion",
    "Your code has no such mark. Turn the recursion into a loop.",
)
"""NOINLINE_CALL, where the IR shows that the call had no such attribute before the passes ran."""

PREBUILT = _none(
    "the body of {callee} is not in this unit",
    "By its name it belongs to the C or C++ library or the OpenMP runtime, which come prebuilt: "
    "LTO does not reach it, except in a GPU's OpenMP runtime.",
)
