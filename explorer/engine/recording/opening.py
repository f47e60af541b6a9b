"""Opens a recording: its steps, where its tree is now, and what it lacks."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from explorer.engine.recording import notices as wording
from explorer.model.build_steps import BuildStep
from explorer.model.errors import Notice
from explorer.model.text import printable
from explorer.readers.builds.recording import read_recording
from explorer.toolchain.recording.build_tools import files_of

_BUILD_FILES = ("Makefile", "makefile", "GNUmakefile", "build.ninja", "SConstruct")


def recorded_steps(plain: Path, given: Path, name: str, notices: list[Notice]) -> list[BuildStep]:
    """The steps of the recording `given`, whose uncompressed text is in `plain`."""
    recording = read_recording(plain, name)
    steps = [recorded.step for recorded in recording.steps]
    lacking: Sequence[str] = recording.already_built
    if moved := _move(steps, Path(recording.saved_in), Path(os.path.realpath(given)).parent):
        steps = [BuildStep(Path(moved(str(s.directory))), (*map(moved, s.words),)) for s in steps]
        lacking = [*map(moved, lacking)]
    elif newer := _newer_build_file(steps, recording.finished):
        message = f"{printable(str(newer))} has changed since this build was recorded"
        notices.append(Notice(name, message, "If its files or flags differ, record it again."))
    if recording.status:
        notices.append(wording.build_failed(name, recording.status))
    if lacking:
        notices.append(wording.already_built(name, lacking))
    settings = (setting for step in recording.steps for setting in step.variables.items())
    if unset := [f"{key}={value}" for key, value in settings if os.environ.get(key) != value]:
        notices.append(wording.variables_left_out(name, unset))
    return steps


def _newer_build_file(steps: Sequence[BuildStep], finished: float) -> Path | None:
    folders = dict.fromkeys(step.directory for step in steps)
    for file in (folder / name for folder in folders for name in _BUILD_FILES):
        with suppress(OSError):
            if file.stat().st_mtime > finished:
                return file
    return None


def _move(steps: Sequence[BuildStep], old: Path, new: Path) -> Callable[[str], str] | None:
    """What rewrites the paths in a word, if the sources have moved along with the recording."""
    if old == new:
        return None
    sources = [Path(path) for step in steps if (files := files_of(step)) for path in files.sources]
    # The recording may lie in a build folder, with the sources further up.
    best, most = None, 0
    for before, after in zip((old, *old.parents[:-1]), (new, *new.parents), strict=False):
        if before == after:
            break
        inside = (source.relative_to(before) for source in sources if source.is_relative_to(before))
        if (found := sum(map(os.path.isfile, map(after.joinpath, inside)))) > most:
            best, most = (before, after), found
    if best is None:
        return None
    tree, place = re.compile(rf"(^|^-[\w-]+|[=,:]){re.escape(str(best[0]))}(?=[/=,:]|$)"), best[1]
    return lambda word: tree.sub(lambda found: f"{found[1]}{place}", word)
