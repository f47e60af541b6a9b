"""Times `profile` and `preinline` against LLVM's own tools, and on ten times the contexts.

Run it with: python -m tests.benchmarks.profiles
"""

import compileall
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support import ROOT
from tests.workloads import unpacked

ROUNDS = 5
OURS = (sys.executable, "-m", "explorer")


# A child's peak memory starts at its parent's, so a small process stands in between.
MEASURE = """\
import os, subprocess, sys, time
started = time.perf_counter()
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(process.pid, 0)
print(time.perf_counter() - started, usage.ru_maxrss)
sys.exit(bool(status))
"""


def measured(*command):
    """Seconds, and peak memory."""
    return map(float, subprocess.check_output([sys.executable, "-c", MEASURE, *command]).split())


def ratios(one, other):
    rounds = [(*measured(*one), *measured(*other)) for _ in range(ROUNDS)]
    seconds, memory, other_seconds, other_memory = map(statistics.median, zip(*rounds, strict=True))
    times = f"{seconds / other_seconds:.1f} times {other_seconds:.2f} s"
    return f"{times}, {memory / other_memory:.1f} times the memory"


def main():
    compileall.compile_dir(ROOT / "explorer", quiet=1)  # As pip does when it installs.
    with tempfile.TemporaryDirectory() as name:
        folder = unpacked("json", Path(name))
        raw, large, out = folder / "raw.prof", folder / "large.prof", folder / "out.prof"
        with large.open("w") as file:
            for copy in range(10):
                file.write(re.sub(r"\b(main|_Z\w+)", rf"\1_{copy}", raw.read_text()))
        profdata = ("llvm-profdata-22", "merge", "--sample", "--text", raw, "-o", out)
        profgen = ("llvm-profgen-22", "--binary=/bin/true", f"--llvm-sample-profile={raw}")
        profgen += ("--use-context-cost-for-preinliner=0", "--format=text", "-o", out)
        for command, peer in ((("profile",), profdata), (("preinline", "-o", out), profgen)):
            ours = (*OURS, *command, raw)
            print(f"{command[0]} against {peer[0]}: {ratios(ours, peer)}")
            print(
                f"{command[0]} on ten times the contexts: {ratios((*OURS, *command, large), ours)}"
            )


if __name__ == "__main__":
    main()
