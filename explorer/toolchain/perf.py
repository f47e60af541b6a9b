"""Has the user's `perf` print the samples and the build ids in a perf.data file."""

import io
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from explorer.model.errors import InputError
from explorer.toolchain.llvm.symbolizer import NO_DOWNLOADS
from explorer.toolchain.processes.workspace import Finished, Workspace

MAGICS = (b"PERFILE2", b"2ELIFREP")
_BUILD_ID = re.compile(r"^([0-9a-f]{8,}) +(/.*)$", re.MULTILINE)
_SAVE_AS_TEXT = "Where it was recorded, run `perf script > perf.txt`, and give that file."


def script_lines(data: Path, tools: Workspace) -> Iterable[str]:
    """The samples as text. Inlined frames are left to the symbolizer, which is far quicker."""
    said = _perf("script", data, tools, "--no-inline", "--no-demangle")
    if said.status:
        raise InputError(
            "perf cannot read this file",
            place=tools.place,
            detail=said.message,
            next_step=f"If `perf record` was killed, record it again. {_SAVE_AS_TEXT}",
        )
    return io.TextIOWrapper(io.BytesIO(said.stdout), "utf-8", errors="replace")


def build_ids(data: Path, tools: Workspace) -> dict[str, str]:
    """The build id that each binary had during the run, by its path."""
    listed = _perf("buildid-list", data, tools).stdout.decode(errors="replace")
    return {path: build_id for build_id, path in _BUILD_ID.findall(listed)}


def kept_copy(build_id: str) -> Path:
    """Where `perf record` keeps a copy of each binary that it sampled."""
    return Path("~/.debug/.build-id", build_id[:2], build_id[2:], "elf").expanduser()


def _perf(command: str, data: Path, tools: Workspace, *options: str) -> Finished:
    if (perf := shutil.which("perf")) is None:
        raise InputError(
            "this is perf's own format, and perf is not installed",
            place=tools.place,
            next_step=f"Install it (Debian: linux-perf). Or else: {_SAVE_AS_TEXT}",
        )
    # Without --force, perf refuses a file that another user recorded.
    words = [perf, command, "--force", f"--input={data.absolute()}", *options]
    return tools.run("perf", words, environment=NO_DOWNLOADS)
