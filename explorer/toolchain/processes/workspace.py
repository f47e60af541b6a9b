"""Runs tools in a temporary folder, with a time limit, and leaves no process or file behind."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from explorer.model.errors import TimedOut, ToolError
from explorer.toolchain.processes.cancellation import ends_within
from explorer.toolchain.processes.kept_temps import TEMPORARY_PREFIX, RunCopier, run_copier
from explorer.toolchain.processes.tool_log import log_run

_MESSAGE_LINES = 30
_MESSAGE_COLUMNS = 400
_CRASH_SIGNS = (
    "PLEASE submit a bug report",
    "Stack dump:",
    "command failed due to signal",
    "LLVM ERROR:",
    "error in backend:",
)


@dataclass(frozen=True)
class Finished:
    """A tool's exit status and what it printed."""

    status: int
    stdout: bytes
    stderr: str
    seconds: float = 0.0
    left_children: bool = False
    """Known only if it was run with `kills_children`."""

    @property
    def message(self) -> str:
        """The first lines of the tool's stderr, short enough to show."""
        lines = [line[:_MESSAGE_COLUMNS] for line in self.stderr.strip().splitlines()]
        if len(lines) > _MESSAGE_LINES:
            lines[_MESSAGE_LINES:] = [f"... and {len(lines) - _MESSAGE_LINES} more lines"]
        return "\n".join(lines)

    @property
    def crash(self) -> str | None:
        """How the tool crashed, or None if it ended by itself."""
        if self.status < 0:
            return signal.strsignal(-self.status) or f"signal {-self.status}"
        if self.status > 128 or (self.status and any(sign in self.stderr for sign in _CRASH_SIGNS)):
            return f"exit status {self.status}"
        return None


@dataclass(frozen=True)
class Workspace:
    """A temporary folder and a time limit, for the tools that work on the file called `place`."""

    folder: Path
    timeout: float
    place: str | None
    copier: RunCopier | None = None
    directory: Path | None = None
    """Where the tools run, if not in the working folder."""

    def run(
        self,
        tool: str,
        command: Sequence[str | Path],
        *,
        environment: Mapping[str, str] | None = None,
        as_one_stream: bool = False,
        kills_children: bool = False,
    ) -> Finished:
        """Runs a tool to its end, and logs the run however it ends.

        With `as_one_stream`, its standard output goes among its errors, in order. With
        `kills_children`, what it leaves running in the background ends with it.
        """
        words, variables = [str(word) for word in command], dict(environment or {})
        # Files, not pipes: LLVM prints a module to stderr a few bytes at a time.
        with (
            tempfile.TemporaryFile(dir=self.folder) as stdout,
            tempfile.TemporaryFile(dir=self.folder) as stderr,
        ):
            started, outcome = time.perf_counter(), "could not be started"
            try:
                process = self._start(
                    tool, words, variables, stderr if as_one_stream else stdout, stderr
                )
                outcome = "stopped"
                self._wait(tool, process)
                status, left_children = process.returncode, kills_children and _kill(process)
                outcome = f"killed by signal {-status}" if status < 0 else f"exit status {status}"
            finally:
                seconds = time.perf_counter() - started
                outcome += f", {seconds:.2f} s"
                stdout.seek(0)
                stderr.seek(0)
                output, errors = stdout.read(), stderr.read()
                directory = self.directory
                if self.copier:
                    printed = {"stdout.txt": output, "stderr.txt": errors}
                    words, variables, moved = self.copier.copy(
                        tool, words, variables, printed, directory or Path.cwd()
                    )
                    directory = directory and moved
                log_run(tool, words, variables, self.place, outcome, directory)
        said = errors.decode(errors="replace").replace(os.linesep, "\n")
        return Finished(status, output, said, seconds, left_children)

    def _start(
        self,
        tool: str,
        command: Sequence[str],
        environment: Mapping[str, str],
        stdout: IO[bytes],
        stderr: IO[bytes],
    ) -> subprocess.Popen[bytes]:
        temporary = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(self.folder))
        # clang takes its folder's name from PWD, and so keeps a symbolic link in it.
        folder = {"PWD": str(self.directory)} if self.directory else {}
        try:
            return subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                env={**os.environ, **temporary, **folder, **environment},
                cwd=self.directory,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise ToolError(
                f"{tool} could not be started: {error}",
                place=self.place,
                next_step="Run `inline-explorer doctor` to see which tools work.",
            ) from None

    def _wait(self, tool: str, process: subprocess.Popen[bytes]) -> None:
        """Waits for the tool to end, and kills it on a time-out, a cancellation or Ctrl-C."""
        try:
            # Popen's own timed wait sleeps between looks, which slows down every short run.
            if not ends_within(process.wait, self.timeout):
                raise TimedOut(
                    f"{tool} did not finish within {self.timeout:g} seconds",
                    place=self.place,
                    next_step="Allow more time with --timeout SECONDS, or give it less to do.",
                )
        except BaseException:
            _kill(process)
            raise


@contextmanager
def workspace(
    timeout: float, place: str | None = None, directory: Path | None = None
) -> Iterator[Workspace]:
    """Opens a Workspace, and removes its folder afterwards."""
    try:
        with tempfile.TemporaryDirectory(prefix=TEMPORARY_PREFIX) as folder:
            yield Workspace(
                Path(folder), timeout, place, run_copier(Path(folder), place), directory
            )
    except OSError as error:
        raise ToolError(
            f"a temporary file could not be written or read: {error}",
            place=place,
            next_step="Free some space, or set TMPDIR to another folder.",
        ) from None


def _kill(process: subprocess.Popen[bytes]) -> bool:
    """Kills the process group: the tool may be a wrapper script, or a driver with children.

    Returns whether the group had any process left.
    """
    had_any = False
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
            had_any = True
    process.wait()
    return had_any
