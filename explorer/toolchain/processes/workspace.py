"""Runs a tool so that no process or temporary file outlives it, however the run ends."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from explorer.model.errors import ToolError
from explorer.toolchain.processes.cancellation import ends_within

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
    status: int
    stdout: bytes
    stderr: str

    @property
    def message(self) -> str:
        """The start of what the tool said, short enough to show."""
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

    def run(
        self,
        tool: str,
        command: Sequence[str | Path],
        *,
        environment: Mapping[str, str] | None = None,
    ) -> Finished:
        temporary = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(self.folder))
        # Files, not pipes: LLVM prints a module to stderr a few bytes at a time.
        with (
            tempfile.TemporaryFile(dir=self.folder) as stdout,
            tempfile.TemporaryFile(dir=self.folder) as stderr,
        ):
            try:
                process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=stdout,
                    stderr=stderr,
                    env={**os.environ, **temporary, **(environment or {})},
                    start_new_session=True,
                )
            except (OSError, ValueError) as error:
                raise ToolError(
                    f"{tool} could not be started: {error}",
                    place=self.place,
                    next_step="Run `inline-explorer doctor` to see which tools work.",
                ) from None
            try:
                self._wait(tool, process)
            except BaseException:
                _kill(process)
                raise
            stdout.seek(0)
            stderr.seek(0)
            said = stdout.read(), stderr.read().decode(errors="replace")
        return Finished(process.returncode, *said)

    def _wait(self, tool: str, process: subprocess.Popen[bytes]) -> None:
        """Popen's own timed wait sleeps between looks, which slows down every short run."""
        if not ends_within(process.wait, self.timeout):
            raise ToolError(
                f"{tool} did not finish within {self.timeout:g} seconds",
                place=self.place,
                next_step="Allow more time with --timeout SECONDS, or give it less to do.",
            )


@contextmanager
def workspace(timeout: float, place: str | None = None) -> Iterator[Workspace]:
    try:
        with tempfile.TemporaryDirectory(prefix="inline-explorer-") as folder:
            yield Workspace(Path(folder), timeout, place)
    except OSError as error:
        raise ToolError(
            f"a temporary file could not be written or read: {error}",
            place=place,
            next_step="Free some space, or set TMPDIR to another folder.",
        ) from None


def _kill(process: subprocess.Popen[bytes]) -> None:
    """Kills the whole group: the tool may be a wrapper script, or a driver with children."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
