"""Times `why --fix` on one unit against another checkout, in CPU seconds and with an empty cache.

python -m tests.benchmarks.fix_time CHECKOUT RUNS INPUT [OPTIONS OF WHY...]
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile

from tests.support import ROOT


def seconds(checkout, arguments):
    command = [sys.executable, "-P", "-m", "explorer", "why", "--fix", *arguments]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"PYTHONPATH": str(checkout), "INLINE_EXPLORER_CACHE": cache}
        subprocess.run(command, env=environment, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(other, runs, *arguments):
    pairs = [(seconds(other, arguments), seconds(ROOT, arguments)) for _ in range(int(runs))]
    theirs, ours = map(statistics.median, zip(*pairs, strict=True))
    print(f"{arguments[0]}: {theirs:.2f} s there, {ours:.2f} s here, {ours / theirs:.2f} times")


if __name__ == "__main__":
    main(*sys.argv[1:])
