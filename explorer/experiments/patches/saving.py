"""Saves a fix's patch, or all of a what-if's patches as one, and never over a source file."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.engine.cache import disk
from explorer.engine.llvm.overlay import patched_texts
from explorer.model.changes import ApplyPatch, Change
from explorer.model.errors import InputError
from explorer.model.unified_diff import as_bytes, write_diff
from explorer.toolchain.outputs import refuse_inputs, save


def has_patches(findings: Findings) -> bool:
    return any(isinstance(change, ApplyPatch) for change in findings.request.settings.changes)


def stacked_patch(findings: Findings, more: Sequence[Change] = ()) -> str:
    """One diff from the files on disk to those that the build's patches make of them."""
    changes = (*findings.request.settings.changes, *more)
    files = {file for own in changes if isinstance(own, ApplyPatch) for file in own.files}
    texts = patched_texts(changes, files)
    diff = write_diff({file: (disk.content(file), new) for file, new in texts.items()})
    if not diff:
        message = "the patches undo each other" if files else "this build has no patch"
        raise InputError(message, next_step="Try a fix that has one first.")
    return diff


def refuse_sources(path: Path, findings: Findings) -> None:
    refuse_inputs(path, _read_by(findings))


def save_patch(path: Path, diff: str, findings: Findings) -> None:
    save(path, as_bytes(diff), _read_by(findings))


def _read_by(findings: Findings) -> Iterator[Path | None]:
    yield from findings.request.files
    yield from {file for result in findings.results.units.values() for file in result.files}
