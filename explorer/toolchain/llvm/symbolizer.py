"""Asks llvm-symbolizer for the inline stack at each address of a binary."""

import json
import shutil
from collections.abc import Collection
from pathlib import Path

from explorer.model.observed.measured_run import SourceFrame
from explorer.toolchain.llvm.discovery import NEWEST_MAJOR_SOUGHT, OLDEST_MAJOR
from explorer.toolchain.processes.workspace import Workspace

NO_DOWNLOADS = {"DEBUGINFOD_URLS": ""}
"""The environment in which a tool asks no server for debug info."""
_TOOL = "llvm-symbolizer"


def find_symbolizer() -> str | None:
    versions = (f"{_TOOL}-{major}" for major in range(NEWEST_MAJOR_SOUGHT, OLDEST_MAJOR - 1, -1))
    return next(filter(None, map(shutil.which, (*versions, _TOOL))), None)


def symbolized(
    binary: Path, addresses: Collection[int], tools: Workspace
) -> dict[int, tuple[SourceFrame, ...]] | None:
    """The frames at each address, outermost first. None if no symbolizer is installed or works."""
    if (symbolizer := find_symbolizer()) is None:
        return None
    listed = tools.folder / "addresses.txt"
    listed.write_text("".join(f"{address:#x}\n" for address in addresses))
    options = ("--output-style=JSON", "--no-demangle", "--inlines", f"--obj={binary.absolute()}")
    said = tools.run(
        _TOOL,
        [symbolizer, *options, f"@{listed}"],
        environment={**NO_DOWNLOADS, "LLVM_SYMBOLIZER_OPTS": ""},
    )
    try:
        return {
            int(answer["Address"], 16): tuple(
                SourceFrame(
                    own["FunctionName"], own["FileName"] or None, own["Line"], own["Column"]
                )
                for own in reversed(answer["Symbol"])
            )
            for answer in json.loads(said.stdout.decode(errors="replace"))
        }
    except (ValueError, LookupError, TypeError):
        return None
