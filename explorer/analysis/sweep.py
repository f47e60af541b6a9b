"""Inlined calls and code bytes against the threshold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from explorer.analysis.findings import Findings
from explorer.analysis.footprint import measure
from explorer.analysis.investigation import require_code, what_if
from explorer.model.changes import SetThreshold
from explorer.model.errors import InputError, Notice
from explorer.model.records import Origin, Verdict
from explorer.model.settings import Progress
from explorer.toolchain.parallel import as_they_finish

DEFAULT_THRESHOLDS = (0, 50, 100, 150, 325, 500, 750, 1000)


@dataclass(frozen=True)
class SweepPoint:
    """What `sweep --format json` prints."""

    threshold: int
    inlined: int
    """Decisions, as in the summary."""
    inlined_sites: int
    calls_left: int
    """Sites that are still refused for their cost."""
    code_bytes: int | None
    stack_bytes: int
    current: bool
    warnings: tuple[Notice, ...] = ()


def base_threshold(findings: Findings) -> int:
    return next(iter(findings.regimes.values()))[0].parameters.base


def sweep(
    findings: Findings, thresholds: Sequence[int] | None, progress: Progress
) -> Iterator[SweepPoint]:
    """In the order in which they finish. By default the build's own threshold is among them."""
    require_code(findings, "a sweep")
    base = base_threshold(findings)
    values = sorted({*DEFAULT_THRESHOLDS, base} if thresholds is None else set(thresholds))
    if not values:
        raise InputError(
            "there are no thresholds to try", next_step="Name some, as in 100,225,500."
        )
    changes = [SetThreshold(str(value)) for value in values]
    progress(f"compiling at {len(values)} thresholds")
    tasks = [partial(_point, findings, change, base) for change in changes]
    for done, point in enumerate(as_they_finish(tasks), 1):
        progress(f"compiling at {len(values)} thresholds ({done} done)")
        yield point


def _point(findings: Findings, change: SetThreshold, base: int) -> SweepPoint:
    changed = what_if(findings, [change], lambda stage: None)
    footprint = measure(changed, lambda stage: None, shares=False)
    sites = changed.sites
    return SweepPoint(
        threshold=int(change.value),
        inlined=len(changed.decisions.filter("inlined", origin=Origin.COMPILER.value)),
        inlined_sites=len(sites.filter(verdict=Verdict.INLINED.value)),
        calls_left=int(sites.filter("stands")["cost"].count()),
        code_bytes=footprint.code_bytes,
        stack_bytes=max(footprint.entry_bytes.values(), default=0),
        current=int(change.value) == base,
        warnings=tuple(notice for notice in changed.notices if notice not in findings.notices),
    )
