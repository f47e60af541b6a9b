"""Measures where a workload spends its time, for a search that was given no `--heat`."""

import os
import re
import shutil
from pathlib import Path

import polars as pl

from explorer.experiments.heat.reading import with_heat
from explorer.experiments.tuning.track import Track
from explorer.experiments.tuning.tuner import Tuner
from explorer.model.errors import ExplorerError
from explorer.toolchain.processes.instruction_counters import callgrind
from explorer.toolchain.processes.workspace import workspace

_BY_ESTIMATE = (
    "Neither perf nor callgrind could measure the workload, so the edits were picked by an "
    "estimate. --heat takes a run that you measured."
)


def heated_sites(tuner: Tuner, track: Track) -> tuple[pl.DataFrame, list[str]]:
    """The build's sites with their heat, and a note on where that came from."""
    findings, work = tuner.findings, track.work
    if findings.heat:
        return findings.sites, []
    # Callgrind counts calls exactly, but takes some thirty times as long.
    for name in ("callgrind", "perf") if work.counter else ("perf", "callgrind"):
        if (tool := shutil.which("perf" if name == "perf" else "valgrind")) is None:
            continue
        tuner.progress(f"finding the hot calls with {name}")
        program = track.with_line_tables
        with workspace(findings.request.settings.timeout, name) as tools:
            (folder := tools.folder / "runs").mkdir()
            prefix = _perf_record(tool, folder) if name == "perf" else callgrind(tool, folder)
            try:
                work.under(prefix, program, tools)
                sites = with_heat(findings, _run_of(work.path, folder)).sites
            except ExplorerError:
                continue
        if sites["heat"].sum():
            return sites, [f"The edits were picked by a run under {name}."]
    return findings.sites, [_BY_ESTIMATE]


def _run_of(program: Path, folder: Path) -> Path:
    """Callgrind writes a file for each process, and a script's own may well be the largest."""
    files = sorted(folder.iterdir(), key=lambda file: -file.stat().st_size)
    loaded = re.compile(rb"(?m)^c?ob=.*/%s$" % re.escape(os.fsencode(program.name)))
    own = (file for file in files if len(files) == 1 or loaded.search(file.read_bytes()))
    return next(own, folder)


def _perf_record(perf: str, folder: Path) -> tuple[str, ...]:
    """The clock needs no hardware counter. Nothing is copied to perf's cache of binaries."""
    options = ("--quiet", "--no-buildid-cache", "--event=cpu-clock:u", "--call-graph=dwarf,512")
    return (perf, "record", *options, "--freq=1500", f"--output={folder / 'perf.data'}", "--")
