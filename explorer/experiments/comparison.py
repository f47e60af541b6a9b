"""Sets builds of one input side by side, site by site."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

import polars as pl

from explorer.analysis.findings import Findings
from explorer.engine.trials import run_trials
from explorer.experiments.kernels import measure_kernels
from explorer.experiments.loading import what_ifs
from explorer.model.changes import Change
from explorer.model.errors import InputError
from explorer.model.observed.kernels import KernelsMeasured
from explorer.model.records import Inliner, Origin, Unjudged
from explorer.model.settings import Progress

PLAIN = "plain"
_PLACE = ("id", "function", "callee", "file", "line", "column", "ordinal", "library")


@dataclass(frozen=True)
class ComparedSite:
    """One site in each build, as `compare` prints it. A verdict is None where it is absent."""

    id: str
    function: str
    callee: str | None
    file: str | None
    line: int | None
    column: int | None
    ordinal: int
    library: bool
    hotness: int | None
    verdicts: dict[str, str | None]
    loader_inlines: dict[str, int]
    differs: bool
    costs: dict[str, int | None]
    thresholds: dict[str, int | None]
    reasons: dict[str, str | None]
    guard: str | None


@dataclass(frozen=True, eq=False)
class Comparison:
    builds: Mapping[str, Findings]
    sites: Sequence[ComparedSite]
    imports: Mapping[str, Sequence[str]]
    kernels: Mapping[str, KernelsMeasured]


def side_by_side(
    plain: Findings,
    changes: Sequence[Change],
    progress: Progress,
    executor: Executor | None = None,
    *,
    imports: bool,
) -> Comparison:
    """The build beside a what-if for each change. `imports` adds ThinLTO's, given a profile."""
    if not changes:
        raise InputError(
            "there is nothing to compare",
            next_step="Name changes: --with level=3 --with threshold=500",
        )
    changed = dict(what_ifs(plain, changes, progress, executor))
    builds = {PLAIN: plain, **{str(change): changed[change] for change in changes}}
    asks = imports and any(unit.report for unit in plain.units.values())
    imported = {name: _imports(build, progress, executor) for name, build in builds.items() if asks}
    kernels = {name: measure_kernels(build, progress, executor) for name, build in builds.items()}
    return Comparison(builds, compare(builds), imported, kernels)


def _imports(findings: Findings, progress: Progress, executor: Executor | None) -> list[str]:
    """The functions that a ThinLTO compile with these settings asks the link to import."""
    flags = (*findings.request.settings.flags, "-flto=thin")
    request = findings.request.changed(flags=flags, explains_loader=False)
    trial = findings.results.trial_for(request)
    (outcome,) = run_trials([trial], findings.memory, progress, executor)
    reports = (tables.unit.report for result in outcome.results for tables in result.tables)
    return sorted({name for report in reports if report for name in report.imports})


def effective_threshold(findings: Findings, setting: int | None) -> int:
    """The threshold of an ordinary call, before any bonus, if the user sets this one or none."""
    regime = next(iter(findings.regimes.values()))[0]
    base = regime.parameters.base if setting is None else setting
    return base * regime.scale.multiplier + (regime.policy.added if regime.policy else 0)


def compare(builds: Mapping[str, Findings]) -> list[ComparedSite]:
    """Every site across the builds: those that differ first, and the hottest of them on top."""
    outcomes = {
        name: b.sites.select("id", "verdict", "cost", "threshold", "reason").rows_by_key(
            "id", unique=True
        )
        for name, b in builds.items()
    }
    inlines = {name: loader_inlines(build) for name, build in builds.items()}
    every = pl.concat(build.sites.select(*_PLACE, "hotness", "guard") for build in builds.values())
    sites = []
    for row in every.group_by(_PLACE, maintain_order=True).max().iter_rows(named=True):
        found = (outcomes[name].get(row["id"], (None,) * 4) for name in builds)
        own, costs, thresholds, reasons = (
            dict(zip(builds, part, strict=True)) for part in zip(*found, strict=True)
        )
        by_loader = {name: inlines[name].get(row["id"], 0) for name in builds}
        differs = len(set(own.values())) > 1 or len(set(by_loader.values())) > 1
        # Another target may spell an intrinsic differently, which says nothing of inlining.
        differs &= Unjudged.INTRINSIC not in reasons.values()
        sites.append(
            ComparedSite(
                **row,
                verdicts=own,
                loader_inlines=by_loader,
                differs=differs,
                costs=costs,
                thresholds=thresholds,
                reasons=reasons,
            )
        )
    return sorted(sites, key=lambda site: (not site.differs, -(site.hotness or 0)))


def loader_inlines(findings: Findings) -> dict[str, int]:
    own = findings.decisions.filter(
        "inlined", inliner=Inliner.SAMPLE_LOADER.value, origin=Origin.COMPILER.value
    )
    return dict(own["site"].value_counts().iter_rows())
