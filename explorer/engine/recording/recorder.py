"""`record`: runs a build command, and saves its compiles, archives and links."""

import os
import shlex
import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from explorer.engine.recording import notices as wording
from explorer.engine.recording.incremental import already_built, completed
from explorer.engine.recording.selection import Step, steps_among
from explorer.model.errors import ExplorerWarning, InputError, Notice
from explorer.model.text import printable
from explorer.model.version import __version__
from explorer.readers.builds.recording import Recording, encoded, read_recording
from explorer.toolchain.outputs import save
from explorer.toolchain.recording.build_tools import Tool
from explorer.toolchain.recording.tracing import trace


@dataclass(frozen=True)
class Saved:
    """The counts of what a recording holds."""

    compiles: int
    archives: int
    links: int
    kept: int
    """The steps that come from the earlier recording."""


@dataclass(frozen=True)
class Recorded:
    status: int
    notices: tuple[Notice, ...]
    saved: Saved | None = None


def record(command: str | Sequence[str | os.PathLike[str]], output: str | os.PathLike[str]) -> int:
    """Runs a build command, saves its steps for `load` to open, and returns its exit status.

    The command is a list of words, or a string that is split into them. No shell runs it. If
    nothing is saved, or only part of the program, an `ExplorerWarning` says so.
    """
    try:
        words = (
            shlex.split(command) if isinstance(command, str) else [os.fspath(w) for w in command]
        )
    except ValueError as error:
        message = f"the build command cannot be split into words: {error}"
        raise InputError(message, next_step="Give it as a list.") from None
    recorded = record_build(words, Path(output))
    for notice in recorded.notices:
        warnings.warn(str(notice), ExplorerWarning, stacklevel=2)
    return recorded.status


def record_build(command: Sequence[str], output: Path) -> Recorded:
    name = printable(str(output))
    if not command or any("\0" in word for word in command):
        step = "Put it after `--`: inline-explorer record -o build.json -- make -j8"
        raise InputError("there is no build command", next_step=step)
    folder = Path(os.path.realpath(output)).parent
    _require_writable(output, folder, name)
    earlier = None
    with suppress(InputError):
        earlier = read_recording(output, name)

    traced = trace(command)
    new = steps_among(traced.processes)
    steps = completed(new, earlier) if earlier and new else new

    def unsaved(cause: str, next_step: str) -> Recorded:
        outcome = "this file is left as it was" if output.is_file() else "nothing was saved"
        return Recorded(traced.status, (Notice(name, f"{cause}, so {outcome}", next_step),))

    if traced.was_killed:
        return unsaved("the build was stopped by a signal", wording.CLEAN_BUILD)
    compiles = sum(len(step.files.sources) for step in steps)
    is_good = output.is_file() and not (earlier and earlier.status)
    if traced.status and (is_good or not compiles):
        failure = f"the build failed with status {traced.status}"
        return unsaved(failure, "Mend the build, and record it again.")
    if not compiles:
        return unsaved(
            "nothing was compiled",
            "If the build was up to date, clean it (make clean, ninja -t clean) and record again.\n"
            "A compiler that runs in a container or in a build server is not seen.",
        )
    missing = already_built(steps, traced.started_ns / 1e9)
    recording = Recording(
        written_by=f"inline-explorer {__version__}",
        saved_in=str(folder),
        finished=time.time(),
        status=traced.status,
        already_built=tuple(missing),
        steps=tuple(step.recorded for step in steps),
    )
    save(output, encoded(recording), (Path(path) for s in steps for path in s.files.sources))
    notices = [wording.build_failed(name, traced.status)] if traced.status else []
    notices += [wording.already_built(name, missing)] if missing else []
    saved = Saved(compiles, _archives(steps), _links(steps), len(steps) - len(new))
    return Recorded(traced.status, tuple(notices), saved)


def _archives(steps: Sequence[Step]) -> int:
    return len({s.files.outputs for s in steps if s.files.tool is Tool.ARCHIVER} - {()})


def _links(steps: Sequence[Step]) -> int:
    return sum(step.files.links for step in steps)


def _require_writable(output: Path, folder: Path, name: str) -> None:
    """Refuses before the build, which may be long, what saving would refuse after it."""
    is_open = os.path.isdir(folder) and os.access(folder, os.W_OK)  # noqa: PTH112
    if os.path.isdir(output) or not is_open:  # noqa: PTH112 (a name may be too long)
        step = "Name a file in a folder that exists, and that you may write to."
        raise InputError("cannot be written", place=name, next_step=step)
