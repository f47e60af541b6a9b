"""Checks a Cargo build's verdicts against its disassembly, and times opening it.

    python -m tests.benchmarks.cargo PATH/Cargo.toml release thin fat [--runs 3]

The project is built in a copy. It needs llvm-objdump-22, llvm-symbolizer-22 and llvm-readelf-22.
"""

import argparse
import json
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import polars as pl

from tests.support import load

# Neither flag changes the code, or the hashes in its symbols, as Cargo's own settings would.
WITH_LINES = '#!/bin/sh\nexec "$@" -Cdebuginfo=line-tables-only -Cstrip=none\n'
JUMP = re.compile(
    r"^ *([0-9a-f]+):\s+(?:call|j\w+|mov|lea)q?\s.*?(?:0x|# 0x)([0-9a-f]+) <", re.MULTILINE
)


def printed(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def plain_build(manifest, folder, *flags, lines=True):
    """Cargo's own build of a copy of the project. Gives the program."""
    tree = shutil.copytree(manifest.parent, folder / "tree", dirs_exist_ok=True)
    (wrapper := folder / "with-lines").write_text(WITH_LINES)
    wrapper.chmod(0o755)
    environment = os.environ | ({"RUSTC_WRAPPER": str(wrapper)} if lines else {})
    said = printed("cargo", "build", "--message-format=json", *flags, cwd=tree, env=environment)
    (program,) = filter(None, (json.loads(line).get("executable") for line in said.splitlines()))
    return Path(program)


def plain(symbol):
    return re.sub(r"(?:\.llvm)?\.\d+$", "", symbol)


def references(program):
    """Each instruction that names a function: its holder, that function's names, its place, and
    the names of the inlined functions that it lies in.

    A function is often called through a register, which was loaded at another place.
    """
    names = defaultdict(set)
    for row in map(str.split, printed("llvm-readelf-22", "-sW", program).splitlines()):
        if len(row) >= 8 and row[3] == "FUNC":
            names[int(row[1], 16)].add(plain(row[7]))
    slots = re.findall(r"(?m)^(\w+) +\w+ R_X86_64_(\w+) +(\w+)(?: (\w+))?", _relocations(program))
    for slot, kind, value, name in slots:
        names[int(slot, 16)] = names[int(value, 16)] if kind == "RELATIVE" else {name}
    text = printed("llvm-objdump-22", "-d", "--no-show-raw-insn", program)
    found = [(m[1], names[int(m[2], 16)], m[0].split()[1]) for m in JUMP.finditer(text)]
    found = [own for own in found if own[1]]
    addresses = "".join(f"0x{address}\n" for address, *_ in found)
    command = ["llvm-symbolizer-22", f"--obj={program}", "--output-style=JSON", "--no-demangle"]
    answers = map(json.loads, printed(*command, input=addresses).splitlines())
    for (_, callees, opcode), answer in zip(found, answers, strict=True):
        inner, holder = answer["Symbol"][0], plain(answer["Symbol"][-1]["FunctionName"])
        place = (Path(inner["FileName"]).name, inner["Line"], inner["Column"])
        inlined = {frame["FunctionName"].partition("<")[0] for frame in answer["Symbol"][:-1]}
        yield holder, callees, place if opcode.startswith(("call", "j")) else None, inlined


def _relocations(program):
    return printed("llvm-readelf-22", "-rW", program)


def disagreements(build, program):
    """The number of facts checked, and those on which the verdicts and the disassembly differ."""
    found = build._findings
    ours = set(found.functions.filter("kept")["symbol"])
    left = found.sites.filter("live", pl.col("verdict") != "inlined").drop_nulls("callee")
    left = left.filter(~pl.col("callee").str.starts_with("llvm."))
    places = defaultdict(set)
    for callee, file, line, column in left.select("callee", "file", "line", "column").rows():
        places[Path(file or "").name, line, column].add(callee)
    inlined = found.sites.filter(verdict="inlined").select("callee", "file", "line", "column")
    inlined = {(callee, Path(file or "").name, *at) for callee, file, *at in inlined.rows()}
    is_left, named, called_at = set(left["callee"]), defaultdict(set), set()
    wrong, calls, within = [], 0, defaultdict(set)
    for holder, callees, place, frames in references(program):
        for callee in callees:
            within[callee] |= frames
        named[holder] |= callees
        called_at.add(place)
        if holder in ours and place and any(map(is_rust, callees)):
            calls += 1
            # The code generator merges calls, and gives the result a place that they share.
            is_denied = place[1] and any((callee, *place) in inlined for callee in callees)
            is_listed = places[place] & callees if is_denied else places[place] or is_left & callees
            wrong += [] if is_listed else [("is called", min(callees), place)]
    anywhere = set().union(*named.values())
    for place, callees in places.items():
        # Of functions with the same code, LLVM keeps one.
        missing = set() if place in called_at else callees - anywhere
        wrong += [("is never called", callee, place) for callee in filter(is_rust, missing)]
    standing = found.decisions.filter("stands", pl.col("caller").is_in(list(named)))
    pairs = standing.select("caller", "callee").unique().rows()
    pairs = [(a, b) for a, b in pairs if b in anywhere and is_rust(b)]
    # A refusal also stands in a copy of its caller that was inlined.
    lacking = [(a, b) for a, b in pairs if b not in named[a]]
    wrong += [
        ("is not called by", b, a)
        for a, b in lacking
        if not any(name == a or f"{len(name)}{name}" in a for name in within[b])
    ]
    return calls + len(left) + len(pairs), wrong


def is_rust(symbol):
    """Else it may be a function such as `bcmp`, which the code generator expands."""
    return symbol.startswith(("_ZN", "_R"))


def timed(run):
    """Seconds on the clock, and of the processors."""

    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = time.perf_counter(), used()
    run()
    return time.perf_counter() - start[0], used() - start[1]


def times(manifest, profile, cache):
    """Of a clean build, of opening the project, and of opening it again."""
    command = [sys.executable, "-m", "explorer", "summary", manifest, "--", "--profile", profile]
    shutil.rmtree(cache, ignore_errors=True)
    with tempfile.TemporaryDirectory() as folder:
        return (
            timed(lambda: plain_build(manifest, Path(folder), "--profile", profile, lines=False)),
            timed(lambda: printed(*command)),
            timed(lambda: printed(*command)),
        )


def report(manifest, profile, count, folder):
    os.environ["INLINE_EXPLORER_CACHE"] = str(cache := folder / "cache")
    runs = [times(manifest, profile, cache) for _ in range(count)]
    for at, clock in enumerate(("wall", "processor") if runs else ()):
        clean, first, again = (statistics.median(r[n][at] for r in runs) for n in range(3))
        print(
            f"{profile}, {clock}: build {clean:.1f} s, "
            f"open {first / clean:.2f}x, open again {again / clean:.2f}x"
        )
    build = load(manifest, flags=["--profile", profile], progress=lambda stage: None)
    checked, wrong = disagreements(build, plain_build(manifest, folder, "--profile", profile))
    print(f"{profile}: {len(wrong)} of {checked} differ", *wrong[:40], sep="\n  ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("profiles", nargs="+")
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    for profile in given.profiles:
        with tempfile.TemporaryDirectory() as folder:
            report(given.manifest, profile, given.runs, Path(folder))


if __name__ == "__main__":
    main()
