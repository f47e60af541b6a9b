"""Completes an incremental build from the last recording, and finds what is still missing."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from explorer.engine.recording.selection import Step, with_files
from explorer.readers.builds.archive import member_names
from explorer.readers.builds.recording import Recording
from explorer.toolchain.recording.build_tools import Tool

_LINKED = (".o", ".obj", ".lo", ".os", ".bc", ".a")


def completed(new: Sequence[Step], earlier: Recording) -> list[Step]:
    """The new steps, with the earlier ones whose outputs still stand as they were recorded."""
    old = with_files(earlier.steps)
    remade = {path for step in new for path in step.files.outputs}
    touched = remade.union(*(step.files.inputs for step in new))
    if not (earlier.status or any(touched.intersection(step.files.outputs) for step in old)):
        return list(new)  # That was another build.
    added_to = _unexplained_members(new)
    kept: list[Step] = []
    needed: set[str] = set()

    def stands(path: str) -> bool:
        if path in remade:
            return path in added_to
        # Make deletes intermediate files.
        return path in needed if (time := _time(path)) is None else time <= earlier.finished

    for step in reversed(old):
        if outputs := step.files.outputs:
            is_kept = any(map(stands, outputs))
        else:
            is_kept = all(map(stands, step.files.inputs)) and step.recorded not in (
                other.recorded for other in new
            )
        if is_kept:
            kept.append(step)
            needed.update(step.files.inputs)
    before: list[Step] = []
    after: list[Step] = []
    later = set(remade)
    for step in reversed(kept):
        if later.intersection(step.files.inputs) and not touched.intersection(step.files.outputs):
            after.append(step)
            later.update(step.files.outputs)
        else:
            before.append(step)
    return [*before, *new, *after]


def already_built(steps: Sequence[Step], started: float) -> list[str]:
    """The objects and archives that the steps use, that none makes, and that predate the build."""
    made = {path for step in steps for path in step.files.outputs}
    # The system's and other packages' libraries are not the build's to make.
    folders = [step.recorded.directory for step in steps]
    files = (path for step in steps for path in (*step.files.sources, *step.files.outputs))
    wide = (os.sep, os.path.expanduser("~"))  # noqa: PTH111
    shared = (os.path.commonpath(folders), os.path.commonpath([*folders, *files]), str(Path.cwd()))
    trees = tuple({f"{tree}{os.sep}" for tree in (*shared, *folders) if tree not in wide})

    def is_own(path: str, step: Step) -> bool:
        is_relative = os.path.relpath(path, step.recorded.directory) in step.recorded.arguments
        return path.startswith(trees) or is_relative

    used = [
        path
        for step in steps
        for path in step.files.inputs
        if path.endswith(_LINKED) and path not in made
        if (_time(path) or started) < started and is_own(path, step)
    ]
    if all(step.files.tool is Tool.DRIVER and not step.files.links for step in steps):
        # With no link to list the objects, only their neighbours show that some were up to date.
        homes = {Path(path).parent for path in made}
        beside = sorted(str(path) for home in homes for path in home.glob("*.o"))
        used += (path for path in beside if path not in made and (_time(path) or started) < started)
    members = _unexplained_members(steps).items()
    return [*dict.fromkeys(used), *(f"{path}({name})" for path, own in members for name in own)]


def _unexplained_members(steps: Sequence[Step]) -> dict[str, list[str]]:
    """For each archive that the steps only added to, the members that it had before."""
    added: dict[str, set[str]] = defaultdict(set)
    for step in steps:
        if step.files.tool is Tool.ARCHIVER and step.files.outputs:
            names = added[step.files.outputs[0]]
            for path in map(Path, step.files.inputs):
                names.update([path.name], member_names(path) if path.suffix == ".a" else ())
    left = {path: sorted(member_names(Path(path)) - names) for path, names in added.items()}
    return {path: names for path, names in left.items() if names}


def _time(path: str) -> float | None:
    try:
        return Path(path).stat().st_mtime
    except OSError:
        return None
