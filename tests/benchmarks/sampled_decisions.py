"""Breaks down and fixes 100 seeded random "too costly" decisions of the corpus.

Run it with: python -m tests.benchmarks.sampled_decisions [--no-fixes] [SEED]

The search for a call's fixes is stopped at the first that is no last resort. That fix is then
passed to a fresh load, as `--with` would be.
"""

import random
import sys
from collections import Counter

import polars as pl

from explorer.analysis.study import Study
from explorer.model.records import Goal
from tests.support import DATA, findings, load

UNITS = ("image.c", "font.c", "json.cpp", "regex.cpp")
SAMPLE = 100


def quiet(stage):
    pass


def drawn(studies, seed, count=SAMPLE):
    refused = [
        (path, row)
        for path, study in studies.items()
        for row in study.findings.decisions.filter(remark="TooCostly")["row"]
    ]
    chosen = random.Random(seed).sample(refused, count)
    for path, study in studies.items():
        rows = [row for own, row in chosen if own == path]
        yield path, study, study.findings.decisions.filter(pl.col("row").is_in(rows))


def explained(study, decision):
    history = study.story(decision["site"]).history
    rows = study.findings.decisions.filter(site=decision["site"])["row"].to_list()
    return history[rows.index(decision["row"])]


def best_fix(study, site):
    fixes = ()
    for search in study.fixes(site, quiet, Goal.INLINE):
        if (fixes := search.verified) and not fixes[0].last_resort:
            break
    return fixes[0] if fixes else None


def flips(path, site, fix):
    inlined = load(path, changes=fix.changes).decisions.filter(site=site)["inlined"]
    return len(inlined) > 0 and inlined.all()


def main(arguments):
    seed = next((int(word) for word in arguments if word.isdigit()), 1)
    studies = {path: Study(findings(path)) for path in (DATA / "corpus" / unit for unit in UNITS)}
    counts = Counter()
    for path, study, decisions in drawn(studies, seed):
        study.costs(decisions, quiet)
        for decision in decisions.iter_rows(named=True):
            parts, site = explained(study, decision).cost_parts, decision["site"]
            is_exact = parts is not None and sum(part.cost for part in parts) == decision["cost"]
            found = ["exact" if is_exact else "no breakdown" if parts is None else "wrong"]
            if "--no-fixes" not in arguments:
                fix = best_fix(study, site)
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
