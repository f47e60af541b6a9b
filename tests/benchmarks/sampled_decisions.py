"""Breaks down and fixes 100 seeded random "too costly" decisions of the corpus.

Run it with: python -m tests.benchmarks.sampled_decisions [--no-fixes] [SEED]

The remedies of `why --fix` run one by one, last resorts last, up to the first that is verified; no
sizes are measured. That fix is then passed to a fresh load, as `--with` would be.
"""

import random
import sys
from collections import Counter
from functools import partial

import polars as pl

from explorer.experiments.build_queries import BuildQueries
from explorer.experiments.fixes import verification
from explorer.experiments.fixes.threshold_search import search_threshold
from explorer.model.records import Goal
from tests.support import DATA, findings, load

UNITS = ("image.c", "font.c", "json.cpp", "regex.cpp")
SAMPLE = 100


def quiet(stage):
    pass


def drawn(studies, seed, count=SAMPLE):
    refused = [
        (path, row)
        for path, queries in studies.items()
        for row in queries.findings.decisions.filter(remark="TooCostly")["row"]
    ]
    chosen = random.Random(seed).sample(refused, count)
    for path, queries in studies.items():
        rows = [row for own, row in chosen if own == path]
        yield path, queries, queries.findings.decisions.filter(pl.col("row").is_in(rows))


def explained(queries, decision):
    history = queries.story(decision["site"]).history
    rows = queries.findings.decisions.filter(site=decision["site"])["row"].to_list()
    return history[rows.index(decision["row"])]


def best_fix(queries, site):
    verifier = verification.Verifier(queries.findings, site, Goal.INLINE, quiet)
    remedies = verifier.start.to_inline()
    attempts = (
        *(partial(verifier.pursue, remedy) for remedy in remedies if not remedy.last_resort),
        partial(search_threshold, verifier),
        *(partial(verifier.pursue, remedy) for remedy in remedies if remedy.last_resort),
    )
    return next((t.fix for attempt in attempts if (t := attempt()) and t.fix.verified), None)


def flips(path, site, fix):
    inlined = load(path, changes=fix.changes).decisions.filter(site=site)["inlined"]
    return len(inlined) > 0 and inlined.all()


def main(arguments):
    seed = next((int(word) for word in arguments if word.isdigit()), 1)
    studies = {
        path: BuildQueries(findings(path)) for path in (DATA / "corpus" / unit for unit in UNITS)
    }
    counts = Counter()
    for path, queries, decisions in drawn(studies, seed):
        queries.costs(decisions, quiet)
        for decision in decisions.iter_rows(named=True):
            parts, site = explained(queries, decision).cost_parts, decision["site"]
            is_exact = parts is not None and sum(part.cost for part in parts) == decision["cost"]
            found = ["exact" if is_exact else "no breakdown" if parts is None else "wrong"]
            if "--no-fixes" not in arguments:
                fix = best_fix(queries, site)
                found.append("no fix" if not fix else "last resort" if fix.last_resort else "fixed")
                found += ["flips" if flips(path, site, fix) else "does not flip"] if fix else []
                found += (
                    [change.partition("=")[0] + "=" for change in fix.changes[:1]] if fix else []
                )
            counts.update(found)
            print(path.name, site, *found, flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main(sys.argv[1:])
