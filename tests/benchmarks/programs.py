"""Opens a real program, checks its link's decisions against lld's, and times it against its build.

Run it with: python -m tests.benchmarks.programs FOLDER [--program NAME] [--runs N]
                 --clean "make clean" -- make -j2 CC=clang-22 ...

The build runs in FOLDER, and must link with clang and lld. Give it as many jobs as there are cores.
"""

import argparse
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import polars as pl
import psutil

import explorer
from tests.support import COMPARED, load, parsed_by_pyyaml

_RENAMED = re.compile(r"(?:\.llvm)?\.\d+$")


def real_link(recording, program, folder):
    """The recorded link's command, set to write its remarks and its output in `folder`."""
    for step in reversed(json.loads(Path(recording).read_text())["steps"]):
        words = step["arguments"]
        output = words[words.index("-o") + 1] if "-o" in words else "a.out"
        if "-c" not in words and "clang" in words[0] and program in (None, Path(output).name):
            added = ["-Wl,-mllvm,-inline-cost-full", f"-Wl,--opt-remarks-filename,{folder}/link"]
            added += ["-Wl,--opt-remarks-passes,inline", "-o", f"{folder}/program"]
            return [*words, *added], step["directory"]
    raise LookupError(program)


def decided_by_lld(recording, program, folder):
    command, directory = real_link(recording, program, folder)
    subprocess.run(command, cwd=directory, check=True)
    files = Path(folder).glob("link*")
    return counted(row[:-1] for file in files for row in parsed_by_pyyaml(file.read_text()))


def decided_in_link(build):
    rows = build.decisions.filter(stage="link", inliner="cost-model")
    rows = rows.with_columns(pl.col("reason").replace("not imported", None))
    return counted(rows.select(COMPARED).iter_rows())


def counted(rows):
    """The rows, with no numbers in names: those depend on each module's hash."""
    return Counter((*(_RENAMED.sub("", name) for name in row[:2]), *row[2:]) for row in rows)


def clocks():
    """Seconds on the wall, and of the processors. Others' work disturbs the latter less."""
    return time.perf_counter(), sum(os.times()[:4])


def since(started):
    return [now - then for now, then in zip(clocks(), started, strict=True)]


def measured(command, directory):
    """A command's seconds, and the most memory that it and its children held at once."""
    started, peak = clocks(), 0
    process = psutil.Popen(command, cwd=directory, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(True))))
            process.wait(0.25)
        except (psutil.TimeoutExpired, psutil.NoSuchProcess):
            pass
    assert process.returncode == 0, command
    return *since(started), peak / 2**20


def edited_functions(build, count):
    """Functions that are inlined somewhere, spread evenly over the list of them."""
    inlined = build.sites.filter(verdict="inlined", library=False, live=True)["callee"]
    names = inlined.drop_nulls().unique().sort().to_list()
    return names[:: max(len(names) // count, 1)][:count]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", nargs="+")
    parser.add_argument("--program")
    parser.add_argument("--clean", required=True, type=shlex.split)
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()
    os.chdir(given.folder)
    with tempfile.TemporaryDirectory() as scratch:
        recording = f"{scratch}/build.json"
        subprocess.run(given.clean, check=True, stdout=subprocess.DEVNULL)
        assert explorer.record(given.command, recording) == 0
        build = load(recording, program=given.program, cache=False)
        ours, real = decided_in_link(build), decided_by_lld(recording, given.program, scratch)
        print(build, *build.warnings, sep="\n")
        print(f"equal to lld's: {(ours & real).total()} of {real.total()}; {ours.total()} here")
        for side, rows in (("only here", ours - real), ("only lld's", real - ours)):
            print(*(f"  {side}: {row}\n" for row in list(rows)[:5]), sep="", end="")
        if given.runs:
            _time(given, recording, scratch, build)


def _time(given, recording, scratch, build):
    opening = [sys.executable, "-m", "explorer", "summary", recording, "--no-cache", "--quiet"]
    opening += ["--program", given.program] if given.program else []
    builds, opens, what_ifs = [], [], []
    for _ in range(given.runs):
        subprocess.run(given.clean, check=True, stdout=subprocess.DEVNULL)
        builds.append(measured(given.command, "."))
        opens.append(measured(opening, "."))
    for name in edited_functions(build, 9):
        started = clocks()
        build.what_if(f"add={name}:noinline")
        what_ifs.append(since(started))
    for at, clock in enumerate(("wall", "processor")):
        clean, opened, what_if = (
            statistics.median(run[at] for run in own) for own in (builds, opens, what_ifs)
        )
        print(
            f"{clock}: clean build {clean:.1f} s; opening {opened / clean:.2f} times (1.5); "
            f"what-if {what_if / clean:.2f} times (0.25)"
        )
    link = measured(*real_link(recording, given.program, scratch))[-1]
    tables = sum(own.estimated_size("mb") for own in (build.decisions, build.sites))
    peak = statistics.median(run[-1] for run in opens)
    print(f"memory {peak:.0f} MiB; the link's own {link:.0f} MiB; tables {tables:.0f} MiB")


if __name__ == "__main__":
    main()
