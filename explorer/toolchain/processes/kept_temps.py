"""Copies the files of each run of a tool to a folder of its own, for `--keep-temps`.

The tools still work in their temporary folder, so keeping the files cannot change a result.
"""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from explorer.model.errors import InputError
from explorer.toolchain.processes.tool_log import shell_line

TEMPORARY_PREFIX = "inline-explorer-"
_LONGEST_NAME = 60


@dataclass
class KeptTemps:
    """The folder that the user named, and the subfolders made in it so far."""

    folder: Path
    made: list[Path] = field(default_factory=list)

    def new_subfolder(self, name: str) -> Path:
        """Makes NAME-1, or the first of NAME-2, NAME-3... that nothing has taken."""
        for number in count(1):
            with suppress(FileExistsError):
                (subfolder := self.folder / f"{_file_name(name)}-{number}").mkdir()
                break
        self.made.append(subfolder)
        return subfolder


# Not a context variable: the front ends start threads that would not inherit it.
_in_force: list[KeptTemps] = []


@contextmanager
def keeping_temps(folder: Path) -> Iterator[KeptTemps]:
    """Keeps the files of every workspace that any thread opens meanwhile."""
    with _write_errors_explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    _in_force.append(kept := KeptTemps(folder.absolute()))
    try:
        yield kept
    finally:
        _in_force.pop()


class RunCopier:
    """Copies one workspace's runs to UNIT-N/01-TOOL, UNIT-N/02-TOOL and so on."""

    def __init__(self, kept: KeptTemps, workspace: Path, place: str | None) -> None:
        self._kept, self._workspace, self._place = kept, workspace, place
        self._subfolder: Path | None = None
        self._numbers = count(1)
        self._stamps: dict[Path, tuple[int, int]] = {}

    def copy(
        self,
        tool: str,
        command: Sequence[str],
        environment: Mapping[str, str],
        printed: Mapping[str, bytes],
        directory: Path,
    ) -> tuple[list[str], dict[str, str], Path]:
        """Copies a run that has just ended. Returns its command, environment and folder there."""
        with _write_errors_explained(self._kept.folder):
            if self._subfolder is None:
                self._subfolder = self._kept.new_subfolder(Path(self._place or tool).name)
            folder = self._subfolder / f"{next(self._numbers):02}-{_file_name(tool)}"
            folder.mkdir()
            for file in self._files_of([*command, *environment.values()], directory):
                copy = folder / file.relative_to(self._workspace)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
            command = [self._moved(word, folder) for word in command]
            environment = {name: self._moved(text, folder) for name, text in environment.items()}
            directory = Path(self._moved(str(directory), folder))
            lines = (shell_line(["cd", str(directory)], {}), shell_line(command, environment))
            script = "".join(f"{line}\n" for line in lines)
            for name, data in {"command.sh": os.fsencode(script), **printed}.items():
                if data:
                    (folder / name).write_bytes(data)
        return command, environment, directory

    def _files_of(self, words: Sequence[str], directory: Path) -> list[Path]:
        """The workspace's files that the words name, or that were written since the last run.

        A tool that runs inside the workspace may read any of them.
        """
        statuses = {file: file.stat() for file in self._workspace.rglob("*") if file.is_file()}
        before = {} if directory == self._workspace else self._stamps
        self._stamps = {file: (s.st_size, s.st_mtime_ns) for file, s in statuses.items()}
        return [
            file
            for file, stamp in self._stamps.items()
            if stamp != before.get(file) or any(word.endswith(str(file)) for word in words)
        ]

    def _moved(self, word: str, folder: Path) -> str:
        """The word, with a temporary path replaced by that of its copy in `folder`."""
        word = word.replace(str(self._workspace), str(folder))
        # Standard input and compressed inputs are unpacked in a temporary folder of their own.
        beside = re.escape(str(self._workspace.with_name(TEMPORARY_PREFIX)))
        unpacked = re.search(rf"{beside}\w{{8}}[/\\]([^/\\]+)$", word)
        if unpacked and Path(unpacked[0]).is_file():
            copy = shutil.copyfile(unpacked[0], folder / f"unpacked-{unpacked[1]}")
            return word.replace(unpacked[0], str(copy))
        return word


def run_copier(workspace: Path, place: str | None) -> RunCopier | None:
    """The copier for a new workspace, or None if no files are being kept."""
    return RunCopier(_in_force[-1], workspace, place) if _in_force else None


def _file_name(text: str) -> str:
    return re.sub(r"[^\w.+-]+", "-", text)[-_LONGEST_NAME:].strip(".-") or "input"


@contextmanager
def _write_errors_explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(
            f"the tools' files cannot be kept here: {why}",
            place=str(folder),
            next_step="Give --keep-temps a folder that can be written to, and has room.",
        ) from None
