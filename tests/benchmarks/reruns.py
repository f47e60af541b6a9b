"""Times a breakdown, the first verified fix and a what-if, against clang-22 on the same IR.

Run it with: python -m tests.benchmarks.reruns

Each starts from an open build with an empty cache, as in the terminal UI.
"""

import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from explorer.experiments.build_queries import BuildQueries
from explorer.model.changes import SetThreshold
from tests.benchmarks.large_remarks import CORPUS
from tests.benchmarks.opening import seconds
from tests.support import EARLY_IR, findings

ROUNDS = 5


def quiet(stage):
    pass


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def first_fix(queries, site):
    searches = queries.fixes(site, quiet)
    next(search for search in searches if search.verified)
    searches.close()


def ratios(ir, queries, site, threshold):
    plain = seconds("clang-22", "-O2", "-c", ir, "-o", ir.with_suffix(".o"))
    times = (
        timed(lambda: queries.cost(site, quiet)),
        timed(lambda: first_fix(queries, site)),
        timed(
            lambda: queries.with_changes([SetThreshold(str(threshold))], quiet).against(
                queries, quiet, size=False
            )
        ),
    )
    assert queries.story(site).deciding.cost_parts
    return plain, *(taken / plain for taken in times)


def main():
    print("| Input | clang | Breakdown | First fix | What-if |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["INLINE_EXPLORER_CACHE"] = folder
        for name in ("regex.cpp", "json.cpp"):
            ir = Path(folder, name).with_suffix(".ll")
            seconds(
                "clang-22", "-O2", "-gline-tables-only", *EARLY_IR, "-S", CORPUS / name, "-o", ir
            )
            queries = BuildQueries(findings(ir))
            refused = queries.findings.sites.filter(reason="too costly", verdict="not-inlined")[
                "id"
            ]
            sites = random.Random(1).sample(sorted(refused), ROUNDS)
            rounds = [ratios(ir, queries, site, 230 + 2 * at) for at, site in enumerate(sites)]
            plain, *columns = zip(*rounds, strict=True)
            cells = (f"{statistics.median(c):.2f} (worst {max(c):.2f})" for c in columns)
            print(f"| `{ir.name}` | {statistics.median(plain):.1f} s | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
