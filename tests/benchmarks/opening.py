"""Times `summary` on the corpus, against clang-22's own -O2 build of the same input.

Run it with: python tests/benchmarks/opening.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CORPUS = Path(__file__).parent.parent / "data" / "corpus"
ROUNDS = 3


def seconds(*command):
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def compare(path, folder):
    summary = (sys.executable, "-m", "explorer", "summary", path)
    seconds(*summary)
    rounds = [
        (
            seconds("clang-22", "-O2", "-gline-tables-only", "-c", path, "-o", folder / "unit.o"),
            seconds(*summary, "--no-cache"),
            seconds(*summary),
        )
        for _ in range(ROUNDS)
    ]
    clang, fresh, cached = map(statistics.median, zip(*rounds, strict=True))
    print(f"| `{path.name}` | {clang:.1f} s | {fresh / clang:.2f} | {cached / clang:.2f} |")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["INLINE_EXPLORER_CACHE"] = str(folder / "cache")
        print("| Input | clang | First time | From the cache |\n|---|--:|--:|--:|")
        for source in (CORPUS / "image.c", CORPUS / "json.cpp"):
            ir = folder / source.with_suffix(".ll").name
            early = ("-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm")
            seconds("clang-22", "-O2", "-gline-tables-only", *early, source, "-o", ir)
            compare(source, folder)
            compare(ir, folder)


if __name__ == "__main__":
    main()
