"""Reads the file of `--heat`, whichever tool wrote it, and gives a build its heat."""

from dataclasses import replace
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.analysis.heat.attribution import attributed
from explorer.analysis.heat.ranking import heated
from explorer.analysis.heat.site_index import SiteIndex
from explorer.experiments.heat.symbolizing import with_inline_stacks
from explorer.model.errors import InputError
from explorer.model.gc_pause import without_cycle_collection
from explorer.model.observed.measured_run import MeasuredRun
from explorer.model.settings import Progress, silently
from explorer.model.text import printable
from explorer.readers.files import mapped
from explorer.readers.heat import callgrind
from explorer.readers.heat.perf_script import read_perf_script
from explorer.readers.profiles.formats import is_sample_profile
from explorer.readers.unpacking import plain_for_now
from explorer.toolchain import perf
from explorer.toolchain.processes.workspace import Workspace, workspace

_HEAD_BYTES = 1 << 16
_HOW_TO_MEASURE = (
    "Give perf.data, the text of `perf script`, or callgrind's output. To make one:\n"
    "perf record --call-graph dwarf PROGRAM, or valgrind --tool=callgrind --dump-instr=yes PROGRAM"
)


@without_cycle_collection()
def with_heat(findings: Findings, path: Path, progress: Progress = silently) -> Findings:
    """The same build, ranked by a run of it that perf or callgrind measured."""
    return heated_by(findings, read_run(path, findings.request.settings.timeout), path, progress)


def heated_by(findings: Findings, run: MeasuredRun, path: Path, progress: Progress) -> Findings:
    name = printable(str(path))
    progress(f"matching {name} to the calls")
    index = SiteIndex(findings)
    with workspace(findings.request.settings.timeout, name) as tools:
        run = with_inline_stacks(run, index.claim, path.parent, tools)
    return heated(findings, attributed(run, index, name))


def read_run(path: Path, timeout: float) -> MeasuredRun:
    """The run in a file. Raises InputError if it has none."""
    name = printable(str(path))
    with workspace(timeout, name) as tools, plain_for_now(path, name) as plain:
        # `perf record --threads` writes a folder.
        with mapped(plain / "data" if (plain / "data").is_file() else plain, name) as data:
            head = data[:_HEAD_BYTES]
        run = _read(plain, head, name, tools)
    if not run.stacks:
        step = "Measure a longer run. If the machine has no counters: perf record -e cpu-clock"
        raise InputError("the run has no samples", place=name, next_step=step)
    return run


def _read(path: Path, head: bytes, name: str, tools: Workspace) -> MeasuredRun:
    if head.startswith(perf.MAGICS):
        run = read_perf_script(perf.script_lines(path, tools), name)
        return replace(run, build_ids=perf.build_ids(path, tools))
    if not head.strip():
        step = f"{_HOW_TO_MEASURE}\nBefore version 3.20, valgrind gives up without -gdwarf-4."
        raise InputError("the file is empty", place=name, next_step=step)
    if b"\0" not in head and head[-_HEAD_BYTES // 2 :].count(b"\n"):
        with path.open(encoding="utf-8", errors="replace") as lines:
            if callgrind.SIGN.search(head):
                return callgrind.read_callgrind(lines, name)
            if _has_samples(head):
                return read_perf_script(lines, name)
    if is_sample_profile(head):
        step = "Give it with --profile. Unlike heat, it changes LLVM's decisions."
        raise InputError("this is a profile for LLVM", place=name, next_step=step)
    raise InputError(
        "this is not a run that perf or callgrind measured", place=name, next_step=_HOW_TO_MEASURE
    )


def _has_samples(head: bytes) -> bool:
    """Whether the text starts as `perf script`'s does. Prose can pass for its barest form."""
    lines = [line for line in head.decode(errors="replace").splitlines() if line.strip()]
    data = [line for line in lines if not line.startswith("#") and "PERF_RECORD_" not in line]
    codes = [code for code, _ in read_perf_script(data, "").codes()]
    is_plain = any(code.binary or code.offset is not None for code in codes)
    return is_plain or not data or sum((code.address or 0) > 0xFF for code in codes) > len(data) / 4
