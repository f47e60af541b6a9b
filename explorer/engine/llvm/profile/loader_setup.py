"""Prepares IR for the sample profile loader, and warns where the profile does not fit it."""

import hashlib
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from explorer.engine.inputs.profile_flags import GivenProfile
from explorer.ir.edits.editor import Editor
from explorer.model.errors import Notice
from explorer.model.settings import Fit, ProfileReport
from explorer.model.text import counted
from explorer.readers.input_kinds import CLANG_IR_COMMAND

_USES_PROFILE = '"use-sample-profile"'
_UNIQUE_HASH = re.compile(r"\.__uniq\.(\d+)")


def probed_ir_notice(name: str, given: GivenProfile) -> Notice:
    return Notice(
        name,
        "this IR has probes, so passes have run on it, and the decisions may not be its build's",
        f"Make IR that no pass has touched: {_ir_command(given)}",
    )


def enable_sample_loader(editor: Editor, name: str, given: GivenProfile) -> list[Notice]:
    """Adds to IR what clang's front end adds for a sample profile, and warns if it was lacking.

    Without the attribute the loader skips a function silently, and without linkage names it finds
    no C++ function's contexts.
    """
    defined = [function for function in editor.functions.values() if function.defined]
    remake = f"Make it again: {_ir_command(given)}"
    if not editor.module.has_debug_info:
        message = "this IR has no debug info, and the loader finds a call's samples through that"
        return [Notice(name, message, remake)] if editor.module.calls else []
    if not defined or any(_USES_PROFILE in function.attributes for function in defined):
        return []
    editor.add_linkage_names()
    for function in defined:
        editor.set_attributes(function.symbol, (*function.attributes, _USES_PROFILE))
    message = (
        f"this IR was made without a sample profile, so its functions were given {_USES_PROFILE}; "
        "clang would leave them unprofiled"
    )
    return [Notice(name, message, remake)]


def health_notices(
    report: ProfileReport, source: Path | None, given: GivenProfile
) -> Iterator[Notice]:
    shares = {share.fit: share for share in report.health}
    total = max(sum(share.samples for share in report.health), 1)

    def part(fit: Fit, what: str) -> str:
        share = shares[fit]
        return (
            f"{counted(share.functions, 'function')} with {share.samples / total:.1%} of the "
            f"samples {what}, such as {share.examples[0]}"
        )

    if shares[Fit.STALE].functions:
        yield Notice(
            report.name,
            part(Fit.STALE, "no longer as they were profiled (stale)"),
            "The code or its options changed. LLVM tries to realign a profile with probes, and "
            "may use none of it. Profile this build.",
        )
    if shares[Fit.RENAMED].functions:
        next_step = _for_suffix(shares[Fit.RENAMED].examples[0], source, given)
        yield Notice(report.name, part(Fit.RENAMED, "lost to a name suffix"), next_step)


def _for_suffix(example: str, source: Path | None, given: GivenProfile) -> str:
    """The next step for names that differ in a suffix, which may be a hash of the source's path."""
    unique = _UNIQUE_HASH.search(example)
    if unique is None:
        return "Build the profiled program and this one with the same LTO and CFI options."
    if given.samples and not given.samples.keeps_unique_suffix:
        return (
            "The profile does not say that it has such names, so LLVM looks for them without the "
            "suffix. llvm-profgen --use-md5 does this: make the profile without it."
        )
    if source is None:
        return f"Make the IR from the folder and path of the profiled build: {_ir_command(given)}"
    for start in range(len(parts := source.absolute().parts)):
        for path in (str(Path(*parts[start:])), f"./{Path(*parts[start:])}"):
            digest = hashlib.md5(path.encode(errors="replace"), usedforsecurity=False).hexdigest()
            if int(digest, 16) == int(unique[1]):
                flag = shlex.quote(f"-fmacro-prefix-map={source}={path}")
                return f"The profiled build named the file {path}. Do the same, or pass: -- {flag}"
    return "The suffix is a hash of the source's path: name the file as the profiled build did."


def _ir_command(given: GivenProfile) -> str:
    return f"{CLANG_IR_COMMAND} {shlex.join(given.flags)} FILE"
