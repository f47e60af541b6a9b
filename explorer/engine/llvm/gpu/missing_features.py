"""Warns of the live calls that need a feature which the chosen processor lacks."""

import re
from collections.abc import Iterator

from explorer.engine.llvm.compilation import Compilation
from explorer.ir.edits.editor import Editor
from explorer.ir.module import Module
from explorer.ir.records import Call
from explorer.model.attributes import value_of
from explorer.model.errors import ExplorerError, Notice
from explorer.toolchain.llvm.codegen import generate

_OF_A_GPU = ("llvm.amdgcn.", "llvm.nvvm.")
_UNSUPPORTED = re.compile(r"Cannot select|not supported|requires|unsupported")
_GUARD_IT = "Guard the call with a predicate that fails on this processor."


def missing_feature_notices(compilation: Compilation, optimised: Module) -> Iterator[Notice]:
    """The warnings. A function's attributes say what it needs; for an intrinsic, codegen is run."""
    processor = compilation.job.settings.processor
    live = _live(optimised)
    calls = [call for call in optimised.calls if call.callee and call.caller in live]
    for call in {(call.caller, call.callee): call for call in calls}.values():
        has, needs = (_features(optimised, name) for name in (call.caller, call.callee or ""))
        if missing := [feature for feature in needs if feature not in has]:
            message = (
                f"the call to {call.callee} needs {', '.join(missing)}, which {processor} lacks"
            )
            yield Notice(_place(compilation, call), message, _GUARD_IT)
    intrinsics = [call for call in calls if (call.callee or "").startswith(_OF_A_GPU)]
    if not intrinsics:
        return
    editor = Editor(optimised)
    editor.empty_bodies(f for f in optimised.definitions if f.symbol not in live)
    try:
        prepared = compilation.prepared
        generate(prepared.clang, prepared.unit.target or "", editor.assembly())
    except ExplorerError as error:
        said = next(filter(_UNSUPPORTED.search, (error.detail or "").splitlines()), None)
        if said is None:
            return
        culprit = _named(said, intrinsics)
        what = f"the call to {culprit.callee}" if culprit else "a live call"
        words = re.sub(r".*(?:error in backend|error|in function .*\)): ", "", said)
        yield Notice(
            _place(compilation, culprit),
            f"{what} needs a feature that {processor} lacks. Code generation stops at the first "
            f"such call, with: {words}",
            _GUARD_IT,
        )


def _live(module: Module) -> set[str]:
    """The functions that the kernels reach. Without a kernel, another unit may call any."""
    bodies = {function.symbol: function for function in module.definitions}
    pending = [name for name, function in bodies.items() if function.is_kernel]
    live = set(pending or bodies)
    while pending:
        if function := bodies.get(pending.pop()):
            named = set(module.globals_in_function(function))
            pending += named - live
            live |= named
    return live


def _features(module: Module, symbol: str) -> list[str]:
    function = module.functions.get(symbol)
    listed = value_of(function.attributes, "target-features") if function else None
    return [feature for feature in (listed or "").split(",") if feature.startswith("+")]


def _named(said: str, calls: list[Call]) -> Call | None:
    """The call that a codegen error is about: by its intrinsic's untyped name, or by its place."""
    name = re.search(r"%(llvm\.[\w.]+)", said)
    for call in calls:
        is_there = call.location and f":{call.location.line}:{call.location.column}:" in said
        if is_there or (name and f"{call.callee}.".startswith(f"{name[1]}.")):
            return call
    return calls[0] if len({call.callee for call in calls}) == 1 else None


def _place(compilation: Compilation, call: Call | None) -> str:
    tags = compilation.prepared.tags
    at = call and call.location and tags.true_frame(call.location, None).location
    return f"{at.file}:{at.line}:{at.column}" if at else compilation.job.name
