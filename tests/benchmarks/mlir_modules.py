"""Checks seeded random MLIR modules against mlir-opt-22: every verdict, and every ratio.

python -m tests.benchmarks.mlir_modules [COUNT [FIRST_SEED]]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.inliners.mlir.modules import check


def main(count=200, first=0):
    totals, failed = Counter(), []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            try:
                totals += check(seed, Path(folder))
            except AssertionError:
                failed.append(seed)
    for name, total in totals.most_common():
        print(f"{total:7,}  {name}")
    print(f"{count - len(failed)} of {count} modules agree. Seeds that do not: {failed}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
