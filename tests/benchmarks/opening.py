"""Times how fast inputs open, each in turns with its peer.

Run it with: python -m tests.benchmarks.opening [--folder DIR] [--rounds N] [PART...]
It needs clang-22, llvm-22-tools and mlir-22-tools, 9 GB of disk and half an hour.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.large_remarks import (
    CORPUS,
    compiled,
    in_other_forms,
    mlir_pairs,
    renamed_copies,
    renamed_log_copies,
    small_files,
    split_by_pass,
    written,
)

ROUNDS = 5
OPT_STATS = "/usr/lib/llvm-22/share/opt-viewer/opt-stats.py"
EXPLORER = (sys.executable, "-m", "explorer")
SUMMARY = (*EXPLORER, "summary")
FRESH = (*SUMMARY, "--no-cache")
CLANG = ("clang-22", "-O2", "-gline-tables-only")


def seconds(*command):
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def wall_and_cpu(command):
    """A command is its words, or a function that gives those of each run."""
    before = os.times()
    wall = seconds(*(command() if callable(command) else command))
    return wall, sum(os.times()[2:4]) - sum(before[2:4])


def race(peer_name, peer, *entries, inverse=False):
    """Prints a row for each entry, which is its name, its command and its target."""
    commands = [peer, *(command for _, command, _ in entries)]
    of_peer, *columns = zip(*(map(wall_and_cpu, commands) for _ in range(ROUNDS)), strict=True)
    for (what, _, target), own in zip(entries, columns, strict=True):
        pairs = list(zip(*((of_peer, own) if inverse else (own, of_peer)), strict=True))
        wall, cpu = ([a[at] / b[at] for a, b in pairs] for at in (0, 1))
        result = f"{median(wall):.2f} ({min(wall):.2f} to {max(wall):.2f})"
        row(
            what,
            f"{median(taken for taken, _ in own):.2f} s",
            f"{peer_name} {median(taken for taken, _ in of_peer):.2f} s",
            f"{result} times {'as fast' if inverse else 'the time'}",
            f"{median(cpu):.2f}",
            target,
        )


def mebibytes(command):
    """The peak of the resident memory of a command and its workers together."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process, peak = psutil.Popen(command, **quiet), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children())))
        time.sleep(0.002)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak >> 20


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def size(path):
    return f"{path.stat().st_size / 1e6:,.0f} MB"


def memory_row(what, path, target=""):
    row(f"{what}: memory", f"{mebibytes((*FRESH, path))} MiB", "", "", "", target)


@cache
def corpus_remarks(folder):
    return b"".join(path.read_bytes() for path in compiled(folder))


def against_count(path, form, what, target, *, inverse):
    count = ("llvm-remarkutil-22", "count", f"--parser={form}", path)
    race("`llvm-remarkutil count`", count, (what, (*FRESH, path), target), inverse=inverse)


def yaml(folder):
    whole = written(folder / "whole.yaml", [corpus_remarks(folder)])
    against_count(whole, "yaml", f"{size(whole)} of YAML", "3", inverse=True)
    memory_row("...", whole, "300 MiB")


def large_yaml(folder):
    tenfold = written(folder / "tenfold.yaml", renamed_copies(corpus_remarks(folder), 10))
    against_count(tenfold, "yaml", f"{size(tenfold)} of YAML", "6", inverse=True)
    memory_row("...", tenfold)


def padded_yaml(folder):
    text = corpus_remarks(folder)
    others = split_by_pass(text)[1]
    padded = written(folder / "padded.yaml", [text, *[others] * (9 * len(text) // len(others))])
    memory_row(f"{size(padded)} with no more decisions", padded, "no more")


def opt_stats(folder):
    small = compiled(folder)[1]
    entry = f"{size(small)} of YAML", (*FRESH, small), "12"
    race("`opt-stats`", (sys.executable, OPT_STATS, small), entry, inverse=True)


def bitstream(folder):
    path = in_other_forms(folder)[2]
    against_count(path, "bitstream", f"json's bitstream, {size(path)}", "3", inverse=False)


def small(folder):
    whole = written(folder / "whole.yaml", [corpus_remarks(folder)])
    files = small_files(folder / "small", corpus_remarks(folder), 5000)
    race("one file", (*FRESH, whole), (f"{size(whole)} in 5,000 files", (*FRESH, files), "2"))


def million(folder):
    log, records = (path.read_bytes() for path in in_other_forms(folder)[:2])
    copies = -(-1_000_000 // records.count(b"\n...\n"))
    as_yaml = written(folder / "million.yaml", renamed_copies(records, copies))
    as_log = written(folder / "million.log", renamed_log_copies(log, copies))
    first_screen = (sys.executable, "-m", "tests.benchmarks.first_screen")
    race(
        "`summary` of their YAML",
        (*FRESH, as_yaml),
        ("A million decisions as a build log", (*FRESH, as_log), "2"),
        (
            "... as YAML, until the terminal UI's first screen",
            (*first_screen, "terminal", as_yaml),
            "2",
        ),
        ("... until the widget's", (*first_screen, "widget", as_yaml), "2"),
    )


def million_memory(folder):
    inline = split_by_pass(corpus_remarks(folder))[0]
    copies = -(-1_000_000 // inline.count(b"\n...\n"))
    path = written(folder / "corpus-million.yaml", renamed_copies(inline, copies))
    memory_row("A million of the corpus's decisions", path, "1,024 MiB")


def mlir(folder):
    few, many = (mlir_pairs(folder, count) for count in (300, 3000))
    plain = ("mlir-opt-22", "--inline", many, "-o", folder / "inlined.mlir")
    race("`mlir-opt --inline`", plain, ("MLIR, 3,000 pairs", (*FRESH, many), "12"))
    race("300 pairs", (*FRESH, few), ("... against a tenth of it", (*FRESH, many), "12"))


def json_ir(folder):
    if not (ir := folder / "json.ll").exists():
        early = ("-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm")
        seconds(*CLANG, *early, CORPUS / "json.cpp", "-o", ir)
    return ir


def what_if(folder):
    ir, thresholds = json_ir(folder), itertools.count(230)
    seconds(*SUMMARY, ir)

    def command():
        return *EXPLORER, "what-if", ir, "--no-size", "--with", f"threshold={next(thresholds)}"

    clang = (*CLANG, "-c", ir, "-o", folder / "json.o")
    race("`clang -O2`", clang, ("A new `what-if --no-size` on `json.ll`", command, "1.3"))


def code(folder):
    for path, targets in ((json_ir(folder), ("1.3", "0.2")), (CORPUS / "json.cpp", ("", ""))):
        seconds(*SUMMARY, path)
        race(
            "`clang -O2`",
            (*CLANG, "-c", path, "-o", folder / "json.o"),
            (f"`{path.name}`", (*FRESH, path), targets[0]),
            ("... from the cache", (*SUMMARY, path), targets[1]),
        )


def help_text(_folder):
    imports = (sys.executable, "-c", "import click, rich.console")
    race("importing click and rich", imports, ("`--help`", (*EXPLORER, "--help"), "1.5"))


PARTS = {
    part.__name__: part
    for part in (
        *(yaml, large_yaml, padded_yaml, opt_stats, bitstream, small, million, million_memory),
        *(mlir, what_if, code, help_text),
    )
}


def main():
    global ROUNDS
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--folder", help="keeps the inputs for the next run")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    given = parser.parse_args()
    ROUNDS = given.rounds
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(given.folder or scratch).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        os.environ["INLINE_EXPLORER_CACHE"] = str(Path(scratch, "cache"))
        # An installed package has its bytecode.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        seconds(*EXPLORER, "demo")
        row("Input", "Ours", "Peer", "Result", "In CPU time", "Target")
        print("|---|--:|--:|--:|--:|--:|")
        for part in given.parts or PARTS:
            PARTS[part](folder)


if __name__ == "__main__":
    main()
