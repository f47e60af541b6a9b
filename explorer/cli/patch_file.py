"""`why --patch`: writes the best fix that has a patch, and says how to apply it."""

import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.cli.output import note
from explorer.experiments.patches.saving import has_patches, save_patch, stacked_patch
from explorer.model.changes import parse_changes
from explorer.model.errors import InputError
from explorer.model.records import Explanation
from explorer.model.unified_diff import folder_of


def write_best_patch(path: Path, explanations: Iterable[Explanation], findings: Findings) -> None:
    """Of the first call that has one. It includes any patch that `--with` gave."""
    offered = [(own, fix) for own in explanations for fix in own.fixes]
    best = next(((own, fix, fix.patch) for own, fix in offered if fix.patch), None)
    if best is None:
        # Not its flags, since Cargo takes some of those only as settings of a profile.
        advice = next((fix.advice.replace("`", "") for _, fix in offered if fix.flags), None)
        raise InputError(
            "nothing was written: no fix that was verified is a patch",
            place=str(path),
            next_step=advice or "A patch needs the source, and a call that an edit of it flips.",
        )
    explanation, fix, diff = best
    if has_patches(findings):
        diff = stacked_patch(findings, parse_changes(fix.to_try))
    save_patch(path, diff, findings)
    call = f"the call of {short(explanation.callee)} at {explanation.file}:{explanation.line}"
    note(f"Wrote {path}, for {call}. {fix.advice.replace('`', '')}")
    tell_how_to_apply(path, diff, fix.flags)


def tell_how_to_apply(path: Path, diff: str, flags: Sequence[str]) -> None:
    if folder := folder_of(diff):
        command = ["git", "-C", str(folder), "apply", str(path.absolute())]
    else:
        command = ["git", "apply", *(["--"] * str(path).startswith("-")), str(path)]
    flags_too = ", and change the build as that says" if flags else ""
    note(f"Apply it with: {shlex.join(command)}{flags_too}")
