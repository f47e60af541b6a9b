"""Tunes a real program, applies the patch with git, and measures what the real compiler builds.

Run it with: python -m tests.benchmarks.tuning FOLDER PROGRAM --clean "make clean" [--runs N]
                 [--run "{} input" [--metric instructions] [--itself N]] -- make -j2 CC=clang-22 ...

The build runs in FOLDER, and makes the file PROGRAM. Without `--run` the goal is size. `--itself`
races the plain program against a copy so many times instead, and counts the gains that are claimed.
"""

import argparse
import json
import os
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import explorer
from explorer.experiments.tuning.races import Races
from explorer.experiments.tuning.workload import workload
from explorer.model.settings import silently
from explorer.model.tuning import Metric
from tests.experiments.tuning.test_size import loaded_bytes


def timed(command):
    """Its output, its seconds, and those that it kept a core busy."""
    started, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    busy = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
    return output, time.perf_counter() - started, busy


def clean_build(given):
    timed(given.clean)
    return timed(given.command)[1:]


def tuned(given, recording):
    asked = ["speed", "--run", given.run, "--metric", given.metric] if given.run else ["size"]
    command = [sys.executable, "-m", "explorer", "tune", recording, "--for", *asked]
    command += ["--program", given.program.name, "--no-cache", "--quiet", "--format", "json"]
    output, *seconds = timed(command)
    return json.loads(output), seconds


def raced(given, before, after, metric):
    """The ratio of the second program to the first."""
    with workload(shlex.split(given.run), metric, given.program.name, 3600) as work:
        second = work.stored(after)
        return Races(work, work.stored(before), silently).confirm([second], "")[second]


def against_itself(given):
    plain = given.program.read_bytes()
    gains = sum(
        raced(given, plain, plain + b"\0", Metric.TIME).is_gain for _ in range(given.itself)
    )
    print(f"against itself, a gain is claimed in {gains} of {given.itself} tries")


def report(given, found, plain, patched):
    print(f"{len(found['edits'])} edits, {found['compiles']} compiles;", *found["notes"])
    print(f"claimed: {found['before']} → {found['after']} {found['unit']}")
    before, after = loaded_bytes(plain), loaded_bytes(patched)
    print(f"real: {before} → {after} bytes, {after / before - 1:+.2%}")
    if not given.run:
        print(f"the claim is off by {found['after'] / after - 1:+.3%}; flags: {found['setting']}")
    for metric in Metric if given.run and found["patch"] else ():
        ratio = raced(given, plain.read_bytes(), patched.read_bytes(), metric)
        print(f"real {metric}:", *(f"{own - 1:+.2%}" for own in ratio[1:]), "(median, low, high)")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("program", type=Path)
    parser.add_argument("command", nargs="+")
    parser.add_argument("--clean", required=True, type=shlex.split)
    parser.add_argument("--run")
    parser.add_argument("--metric", default="time")
    parser.add_argument("--itself", type=int)
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    os.chdir(given.folder)
    with tempfile.TemporaryDirectory() as scratch:
        timed(given.clean)
        recording = f"{scratch}/build.json"
        assert explorer.record(given.command, recording) == 0
        if given.itself:
            return against_itself(given)
        plain = Path(shutil.copy(given.program, f"{scratch}/plain"))
        ratios = []
        for _ in range(given.runs):
            (found, ours), theirs = tuned(given, recording), clean_build(given)
            ratios.append([own / other for own, other in zip(ours, theirs, strict=True)])
        wall, busy = map(statistics.median, zip(*ratios, strict=True))
        print(f"{wall:.1f} times a clean build's {theirs[0]:.1f} s; {busy:.1f} times its CPU time")
        patch = (found["patch"] or "").encode()
        subprocess.run(["git", "apply", "--allow-empty", "-"], input=patch, check=True)
        try:
            clean_build(given)
            patched = Path(shutil.copy(given.program, f"{scratch}/patched"))
        finally:
            subprocess.run(["git", "apply", "--allow-empty", "-R", "-"], input=patch, check=True)
        return report(given, found, plain, patched)


if __name__ == "__main__":
    main()
