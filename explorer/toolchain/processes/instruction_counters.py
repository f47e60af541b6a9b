"""Counts the instructions that a command runs, with `perf stat` or else with callgrind."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from explorer.model.errors import ToolError
from explorer.toolchain.processes.workspace import Workspace

_OF_PERF = re.compile(rb"(?m)^(\d+),[^,]*,[^,]*instructions")
_OF_CALLGRIND = re.compile(rb"(?m)^totals: (\d+)")


@dataclass(frozen=True)
class InstructionCounter:
    name: str
    prefix: Sequence[str]
    """The words to put before the command."""
    folder: Path
    pattern: re.Pattern[bytes]

    def take_count(self) -> int | None:
        """The count of the last run, over all its processes. It removes that run's files."""
        counts: list[int] = []
        for file in self.folder.iterdir():
            counts += map(int, self.pattern.findall(file.read_bytes()))
            file.unlink()
        return sum(counts) if counts else None


def find_counter(tools: Workspace) -> InstructionCounter:
    (folder := tools.folder / "counts").mkdir()
    if perf := shutil.which("perf"):
        prefix = (perf, "stat", "-x,", "-e", "instructions:u", "-o", str(folder / "perf"), "--")
        counter = InstructionCounter("perf stat", prefix, folder, _OF_PERF)
        tools.run("perf", [*prefix, perf, "--version"])
        if counter.take_count():  # A virtual machine may have no counters.
            return counter
    if valgrind := shutil.which("valgrind"):
        return InstructionCounter("callgrind", callgrind(valgrind, folder), folder, _OF_CALLGRIND)
    raise ToolError(
        "instructions cannot be counted: perf has no counter here, and valgrind is not installed",
        next_step="Install valgrind, or measure time.",
    )


def callgrind(valgrind: str, folder: Path) -> tuple[str, ...]:
    place = str(folder).replace("%", "%%")
    files = (f"--callgrind-out-file={place}/callgrind.%p", f"--log-file={place}/log.%p")
    return (valgrind, "--tool=callgrind", "--trace-children=yes", "--vgdb=no", *files)
