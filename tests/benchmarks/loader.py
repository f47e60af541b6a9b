"""Checks the loader's decisions on every workload and kind of profile, which takes a while.

Run it with: python -m tests.benchmarks.loader [WORKLOAD...]
"""

import sys
import tempfile
from pathlib import Path

from tests.workloads import KINDS, WORKLOADS, check, unpacked


def main():
    for name in sys.argv[1:] or WORKLOADS:
        with tempfile.TemporaryDirectory() as folder:
            unpacked(name, Path(folder))
            for kind in KINDS:
                found = check(Path(folder), kind)
                causes = {c: f"{found.confirmed[c]}/{n}" for c, n in found.refusals.items()}
                print(
                    f"{name} {kind}: equal to clang's: {found.equal}; joined {found.joined}/"
                    f"{found.inlines}; confirmed {causes}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
