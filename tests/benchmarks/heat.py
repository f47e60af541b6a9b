"""Ranks Lua's calls by each kind of heat, and checks the order against callgrind's own counts.

Run it with: python -m tests.benchmarks.heat LUA_FOLDER [--runs N] [--flags "-flto=thin"]

The folder is Lua 5.4's source, with `src/lua.c` in it. A copy is built with clang-22 at -O2.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import polars as pl

import explorer
from explorer.experiments.heat.reading import with_heat
from tests.experiments.heat.measuring import callgrind, perf_record, perf_script
from tests.support import findings

WORKLOAD = Path(__file__).with_name("heat_workload.lua")
COUNTED_ROUNDS, SAMPLED_ROUNDS = "5", "300"
TOP = 20


def recorded_build(source, folder, flags):
    sources = shutil.copytree(source / "src", folder / "src")
    units = [path for path in sorted(sources.glob("*.c")) if path.name != "luac.c"]
    options = ["-O2", "-gdwarf-4", "-gline-tables-only", "-DLUA_USE_POSIX", *flags.split()]
    command = ["clang-22", *options, *map(str, units), "-fuse-ld=lld", "-lm"]
    assert explorer.record([*command, "-o", str(folder / "lua")], folder / "build.json") == 0
    return folder / "build.json", folder / "lua"


def counted_calls(path):
    """Callgrind's counts by file, line and callee, read without the product from a spelled file."""
    counts, file = Counter(), None
    pattern = r"^f[lie]=(.*)|^cfn=([^'.\n]*).*\ncalls=(\d+) .*\n(\d+)"
    for found in re.finditer(pattern, path.read_text(), re.MULTILINE):
        if found[1]:
            file = Path(found[1]).name
        else:
            counts[file, int(found[4]), found[2]] += int(found[3])
    return counts


def runs_of(program, folder):
    """Each kind of heat, with the profiler's own report on it as the peer."""
    counted, sampled = [program, WORKLOAD, COUNTED_ROUNDS], [program, WORKLOAD, SAMPLED_ROUNDS]
    for name, options in {"callgrind": [], "... --dump-instr=yes": ["--dump-instr=yes"]}.items():
        path = callgrind(folder / f"{len(options)}.out", counted, *options)
        yield name, path, ["callgrind_annotate", path]
    stacks = {"perf.data": [], "... --call-graph dwarf": ["-F", "999", "--call-graph", "dwarf"]}
    for name, options in stacks.items():
        path = perf_record(folder / f"{len(options)}.data", sampled, *options)
        report = ["perf", "report", "--stdio", "--no-inline", "-i", path]
        yield name, path, report
        text = perf_script(path, path.with_suffix(".txt"), "--no-inline")
        yield "... as perf script's text", text, report


def places(sites):
    rows = sites.select("file", "line", "callee").iter_rows()
    return [(Path(file or "").name, line, callee) for file, line, callee in rows]


def refusals(found):
    return found.sites.filter("actionable", pl.col("verdict") != "not-considered")


def order(found, most, counted):
    """The rank of the most counted refusal, and how the first refusals compare with the best."""
    calls = dict(refusals(counted).select("id", "calls").iter_rows())
    first = [calls[site] for site in refusals(found)["id"].head(TOP)]
    held = sum(first) / sum(sorted(calls.values())[-TOP:])
    return f"{places(found.sites).index(most) + 1} | {held:.0%} | {first.count(0)}"


def agreement(counted, counts):
    """How many of the lines that called one of Lua's functions have callgrind's count."""
    own = counted.functions.filter("defined")["symbol"].implode()
    sites = counted.sites.filter(pl.col("calls") > 0, pl.col("callee").is_in(own))
    ours = Counter()
    for place, calls in zip(places(sites), sites["calls"], strict=True):
        ours[place] += calls
    marked = set(places(sites.filter("heat_estimated")))
    others = {place for place in ours if ours[place] != counts[place]}
    return (
        f"{len(ours) - len(others)} of {len(ours)} lines have callgrind's count. "
        f"The others are {len(others & marked)} estimates, and {sorted(others - marked)}."
    )


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--flags", default="")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        recording, program = recorded_build(given.source, folder, given.flags)
        spelled = "--compress-strings=no", "--compress-pos=no"
        oracle = callgrind(folder / "oracle", [program, WORKLOAD, COUNTED_ROUNDS], *spelled)
        plain, counts = findings(recording), counted_calls(oracle)
        counted = with_heat(plain, oracle)
        most = max(places(refusals(plain)), key=counts.__getitem__)
        print(f"The most counted refusal is {most}, with {counts[most]:,} calls.")
        print(agreement(counted, counts))
        print(f"| Heat | Its rank | Calls in the first {TOP} | Never ran | In the build | Time |")
        print(f"| none | {order(plain, most, counted)} | | |")
        for kind, path, peer in runs_of(program, folder):
            ours, ratios = [], []
            for _ in range(given.runs):
                found, seconds = timed(lambda path=path: with_heat(plain, path))
                _, theirs = timed(lambda p=peer: subprocess.run(p, capture_output=True, check=True))
                ours.append(seconds)
                ratios.append(seconds / theirs)
            took = f"{statistics.median(ours):.1f} s, {statistics.median(ratios):.1f} times"
            figures = order(found, most, counted)
            print(f"| {kind} | {figures} | {found.heat.matched:.0%} | {took} |")
            for notice in found.heat.notices:
                print(f"  warning: {notice.message}")


if __name__ == "__main__":
    main()
