"""Times how fast inputs open, each beside its peer in the same run.

Run it with: python -m tests.benchmarks.opening [FOLDER]
It needs clang-22 and llvm-22-tools, 6 GB of disk and ten minutes. FOLDER keeps the inputs.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.benchmarks.large_remarks import CORPUS, compiled, renamed_copies, split_by_pass, written

OPT_STATS = "/usr/lib/llvm-22/share/opt-viewer/opt-stats.py"
EXPLORER = (sys.executable, "-m", "explorer")
SUMMARY = (*EXPLORER, "summary")
FRESH = (*SUMMARY, "--no-cache")
CLANG = ("clang-22", "-O2", "-gline-tables-only")


def seconds(*command):
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def race(peer, *ours, rounds=7):
    """The peer's median time; then for each command its own, and the median of its ratios."""
    times = [[seconds(*command) for command in (peer, *ours)] for _ in range(rounds)]
    of_peer, *columns = zip(*times, strict=True)
    ratios = ([own / other for own, other in zip(c, of_peer, strict=True)] for c in columns)
    medians = zip(map(statistics.median, columns), map(statistics.median, ratios), strict=True)
    return statistics.median(of_peer), *medians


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


def row(what, ours, peer, result, target):
    print(f"| {what} | {ours} | {peer} | {result} | {target} |", flush=True)


def size(path):
    return f"{path.stat().st_size / 1e6:,.0f} MB"


def remarks(folder):
    files = compiled(folder)
    text = b"".join(path.read_bytes() for path in files)
    inline, others = split_by_pass(text)
    decisions = inline.count(b"\n...\n")
    whole, small = written(folder / "whole.yaml", [text]), folder / "regex-O2.opt.yaml"
    count = ("llvm-remarkutil-22", "count", "--parser=yaml", whole)
    peer, (own, ratio) = race(count, (*FRESH, whole))
    what = f"{size(whole)} of YAML, {decisions:,} decisions"
    row(
        what,
        f"{own:.2f} s",
        f"`llvm-remarkutil count` {peer:.2f} s",
        f"{1 / ratio:.1f} times as fast",
        "3",
    )
    memory = mebibytes((*FRESH, whole))
    row("... memory", f"{memory} MiB", f"{mebibytes(count)} MiB", "", "300 MiB")
    peer, (own, ratio) = race((sys.executable, OPT_STATS, small), (*FRESH, small), rounds=5)
    row(
        f"{size(small)} of YAML",
        f"{own:.2f} s",
        f"`opt-stats` {peer:.1f} s",
        f"{1 / ratio:.1f} times as fast",
        "12",
    )
    tenfold = written(folder / "tenfold.yaml", renamed_copies(text, 10))
    peer, (own, ratio) = race((*FRESH, whole), (*FRESH, tenfold), rounds=3)
    what = f"{size(tenfold)}, {10 * decisions:,} decisions"
    row(what, f"{own:.1f} s", f"{size(whole)} {peer:.2f} s", f"{ratio:.1f} times the time", "11")
    row("... memory", f"{mebibytes((*FRESH, tenfold))} MiB", f"{memory} MiB", "", "")
    padded = written(folder / "padded.yaml", [text, *[others] * (9 * len(text) // len(others))])
    what = f"{size(padded)}, {decisions:,} decisions: memory"
    row(what, f"{mebibytes((*FRESH, padded))} MiB", f"{memory} MiB", "", "no more")
    copies = -(-1_000_000 // decisions)
    million = written(folder / "million.yaml", renamed_copies(inline, copies))
    what = f"{copies * decisions:,} decisions: memory"
    row(what, f"{mebibytes((*FRESH, million))} MiB", "", "", "1,024 MiB")


def code(folder):
    source, ir = CORPUS / "json.cpp", folder / "json.ll"
    seconds(*CLANG, "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", source, "-o", ir)
    for path, targets in ((ir, ("1.3", "0.2")), (source, ("", ""))):
        seconds(*SUMMARY, path)
        clang = (*CLANG, "-c", path, "-o", folder / "json.o")
        peer, *results = race(clang, (*FRESH, path), (*SUMMARY, path), rounds=5)
        names = (f"`{path.name}`", "... from the cache")
        for what, (own, ratio), target in zip(names, results, targets, strict=True):
            row(
                what,
                f"{own:.2f} s",
                f"`clang -O2` {peer:.1f} s",
                f"{ratio:.2f} times the time",
                target,
            )


def help_text(_folder):
    imports = (sys.executable, "-c", "import click, rich.console")
    peer, (own, ratio) = race(imports, (*EXPLORER, "--help"), rounds=21)
    row(
        "`--help`",
        f"{own:.2f} s",
        f"importing click and rich {peer:.2f} s",
        f"{ratio:.2f} times the time",
        "1.5",
    )


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        os.environ["INLINE_EXPLORER_CACHE"] = str(Path(scratch, "cache"))
        # An installed package has its bytecode.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        seconds(*EXPLORER, "demo")
        print("| Input | Ours | Peer | Result | Target |\n|---|--:|--:|--:|--:|")
        for part in (remarks, code, help_text):
            part(folder)


if __name__ == "__main__":
    main()
