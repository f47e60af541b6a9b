"""`Workload`: runs the user's command on variants of a program, and checks what each one does."""

import hashlib
import os
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from explorer.model.errors import InputError, TimedOut, ToolError
from explorer.model.paths import typed_words
from explorer.model.tuning import Metric
from explorer.toolchain.processes.instruction_counters import find_counter
from explorer.toolchain.processes.workspace import Finished, Workspace, workspace

PROGRAM = "{}"
_FOR_A_SHELL = re.compile(r"&&?|\|\|?|;|\d?[<>]+.*|\w+=.*(?<!\s)", re.DOTALL)
_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""", re.DOTALL)
_SLOWEST, _SPARE_SECONDS = 10, 5
_NAME = "the workload"
_FOR_A_LIBRARY = 'It is a library. Have a program load it: "env LD_PRELOAD={} ./app".'


class Differs(Exception):
    """A variant did not do what the plain build does. The message says how."""


class _Outcome(NamedTuple):
    """A run's seconds, and digests of what it printed, which may be large."""

    seconds: float
    stdout: bytes
    stderr: bytes

    @classmethod
    def of(cls, said: Finished) -> Self:
        streams = (said.stdout, said.stderr.encode())
        return cls(said.seconds, *(hashlib.blake2b(own).digest() for own in streams))


def workload_words(command: str | Sequence[str]) -> tuple[str, ...]:
    """Splits a command as a shell would, but takes nothing that only a shell can do."""
    try:
        words = tuple(typed_words(command) if isinstance(command, str) else map(str, command))
    except ValueError as error:
        raise InputError(str(error).lower(), place="--run", next_step="Close the quotes.") from None
    if not any(PROGRAM in word for word in words):
        raise InputError(
            "the workload does not name the program, so every variant would run alike",
            place="--run",
            next_step='Write {} for the built program, as in "{} input.txt".',
        )
    bare = shlex.split(_QUOTED.sub("_", command)) if isinstance(command, str) else ()
    for at, word in enumerate(bare):
        if _FOR_A_SHELL.fullmatch(word) and not (at and re.match(r"\w+=", word)):
            raise InputError(
                f"{words[at]!r} needs a shell, and the workload is run without one",
                place="--run",
                next_step='Put it in a script that takes the program: "./bench.sh {}".',
            )
    return words


class Workload:
    def __init__(self, words: Sequence[str], metric: Metric, name: str, tools: Workspace) -> None:
        self._tools, self.path = tools, tools.folder / "run" / name
        self.path.parent.mkdir()
        self._words = [word.replace(PROGRAM, str(self.path)) for word in words]
        self._typed = shlex.join(words).replace(f"'{PROGRAM}'", PROGRAM)
        self.counter = find_counter(tools) if metric is Metric.INSTRUCTIONS else None
        self._expected: list[_Outcome] = []
        self.leaves_children = False

    def stored(self, binary: bytes) -> Path:
        """Equal programs are one file."""
        path = self._tools.folder / hashlib.blake2b(binary, digest_size=16).hexdigest()
        if not path.exists():
            path.write_bytes(binary)
            path.chmod(0o700)
        return path

    def baseline(self, program: Path) -> float:
        """Runs the plain build, and keeps what it did. Raises InputError unless it succeeds."""
        try:
            said, figure = self._measured(program, self._tools)
        except TimedOut as error:
            error.next_step = "Give it less to do, or allow more time with --timeout SECONDS."
            raise
        if said.status or figure is None:
            raise InputError(
                f"the workload fails on the build as it is ({_end_of(said)})",
                place=self._typed,
                detail=said.message or None,
                next_step=_FOR_A_LIBRARY
                if ".so" in self.path.suffixes and self._words[0] == str(self.path)
                else "Check that it succeeds from this folder, with no input on stdin.",
            )
        self._expected.append(_Outcome.of(said))
        self.leaves_children |= said.left_children
        return figure

    @property
    def unsteady(self) -> list[str]:
        """The streams that differ between runs of the plain build, and so are not compared."""
        streams = ("stdout", "stderr")
        return [s for s in streams if len({getattr(said, s) for said in self._expected}) > 1]

    def run(self, program: Path) -> float:
        """A variant's seconds or instructions. Raises Differs."""
        first = self._expected[0]
        limit = _SLOWEST * max(said.seconds for said in self._expected) + _SPARE_SECONDS
        try:
            said, figure = self._measured(program, replace(self._tools, timeout=limit))
        except TimedOut:
            raise Differs(f"it did not finish within {limit:.0f} seconds") from None
        if said.status or figure is None:
            raise Differs(f"the workload fails: {_end_of(said)}")
        outcome = _Outcome.of(said)
        for stream in sorted({"stdout", "stderr"}.difference(self.unsteady), reverse=True):
            if getattr(outcome, stream) != getattr(first, stream):
                raise Differs(f"its {stream} differs from that of the build as it is")
        return figure

    def under(self, prefix: Sequence[str], program: Path, tools: Workspace) -> Finished:
        """Runs it behind a tool's words. Every variant runs under one path."""
        self.path.unlink(missing_ok=True)
        os.link(program, self.path)
        if not shutil.which(self._words[0]):
            step = "Check its name. A program in this folder needs ./ in front."
            message = f"{self._words[0]} is no program that can be run"
            raise InputError(message, place=self._typed, next_step=step)
        try:
            return tools.run(_NAME, [*prefix, *self._words], kills_children=True)
        except ToolError as error:
            error.place = self._typed
            error.next_step = "Check that this machine can run the program that the build makes."
            raise

    def _measured(self, program: Path, tools: Workspace) -> tuple[Finished, float | None]:
        try:
            said = self.under(self.counter.prefix if self.counter else (), program, tools)
        finally:
            count = self.counter.take_count() if self.counter else None
        return said, count if self.counter else said.seconds


def _end_of(said: Finished) -> str:
    return said.crash or f"exit status {said.status}"


@contextmanager
def workload(words: Sequence[str], metric: Metric, name: str, timeout: float) -> Iterator[Workload]:
    with workspace(timeout, name) as tools:
        yield Workload(words, metric, name, tools)
