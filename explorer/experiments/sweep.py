"""Compiles a build at several thresholds, and counts its inlined calls and code bytes."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

import polars as pl

from explorer.analysis.findings import Findings
from explorer.engine.trials import Step
from explorer.experiments.loading import require_code, what_ifs
from explorer.experiments.measuring import measure
from explorer.inliners.mlir.reasons import Cause
from explorer.model.changes import Change, SetThreshold
from explorer.model.errors import InputError, Notice
from explorer.model.observed.emitted_code import LoadedBytes
from explorer.model.observed.kernels import Kernel
from explorer.model.observed.mlir_inliner import ALWAYS, NEVER
from explorer.model.records import Verdict
from explorer.model.settings import Progress, silently

DEFAULT_THRESHOLDS = (0, 50, 100, 150, 325, 500, 750, 1000)
DEFAULT_RATIOS = (NEVER, 25, 50, 100, 150, 200, 400, 800, ALWAYS)
_HIGHEST_CHANGE = 999_999


@dataclass(frozen=True)
class SweepPoint:
    """The build at one threshold, as `sweep --format json` prints it."""

    threshold: int
    inlined: int
    """Decisions, as in the summary."""
    inlined_sites: int
    calls_left: int
    """Sites that are still refused for their cost."""
    code_bytes: int | None
    stack_bytes: int | None
    current: bool
    warnings: tuple[Notice, ...] = ()
    ops: int | None = None
    """For MLIR, in place of the bytes."""
    loaded_bytes: LoadedBytes | None = None
    """`code_bytes` by kind."""
    kernels: tuple[Kernel, ...] = ()


def base_threshold(findings: Findings) -> int:
    if (limit := next(iter(findings.units.values())).ratio_limit) is not None:
        return limit
    return next(iter(findings.regimes.values()))[0].parameters.base


def sweep(
    findings: Findings,
    thresholds: Sequence[int] | None,
    progress: Progress,
    executor: Executor | None,
) -> Iterator[SweepPoint]:
    """The points in the order in which they finish. By default the build's own is one."""
    require_code(findings, "a sweep")
    if len({contents.inliner for contents in findings.contents}) > 1:
        raise InputError(
            "these inputs have different inliners, and no one threshold serves both",
            next_step="Sweep each input alone, or pick one with --unit.",
        )
    base = base_threshold(findings)
    usual = DEFAULT_THRESHOLDS if findings.ops_left is None else DEFAULT_RATIOS
    own = [base] if base <= _HIGHEST_CHANGE else []
    values = sorted({*usual, *own} if thresholds is None else set(thresholds))
    if not values:
        raise InputError(
            "there are no thresholds to try", next_step="Name some, as in 100,225,500."
        )
    changes = [SetThreshold(str(value)) for value in values]
    progress(f"compiling at {len(values)} thresholds")
    builds = what_ifs(findings, changes, silently, executor, Step.DECIDE | Step.MEASURE)
    for done, (change, changed) in enumerate(builds, 1):
        progress(f"compiling at {len(values)} thresholds ({done} done)")
        yield _point(findings, changed, change, base)


def _point(findings: Findings, changed: Findings, change: Change, base: int) -> SweepPoint:
    is_lowered = changed.ops_left is None
    footprint = measure(changed, silently) if is_lowered else None
    sites = changed.sites
    is_too_large = pl.col("cost").is_not_null() | (pl.col("reason") == Cause.NEVER)
    return SweepPoint(
        threshold=int(change.value),
        inlined=changed.inlines,
        inlined_sites=len(sites.filter(verdict=Verdict.INLINED.value)),
        calls_left=len(sites.filter("stands", is_too_large)),
        code_bytes=footprint.code_bytes if footprint else None,
        stack_bytes=max(footprint.entry_bytes.values(), default=0) if footprint else None,
        current=int(change.value) == base,
        warnings=tuple(notice for notice in changed.notices if notice not in findings.notices),
        ops=changed.ops_left,
        loaded_bytes=footprint.loaded if footprint else None,
        kernels=footprint.kernels.kernels if footprint else (),
    )
