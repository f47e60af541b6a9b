"""Starts the jobs that run the compiler on a session's build: cost, fixes, sizes, sweep and IR."""

from collections.abc import Callable
from functools import partial

from explorer.analysis.names.symbols import short
from explorer.analysis.size.footprint import Footprint
from explorer.experiments.loading import require_code
from explorer.experiments.sweep import SweepPoint
from explorer.ir.records import Listing
from explorer.session.events import CostCounted, FixesTested, Measured
from explorer.session.jobs import Job, JobKind
from explorer.session.session import Session
from explorer.views.outline import Subject


def count_cost(session: Session) -> None:
    """Breaks down the cost of the selected call, or of its selected copy."""
    site, queries, row = session.selected_site(), session.build.queries, session.subject.decision

    def work(job: Job) -> None:
        if row is None:
            queries.cost(site.id, job.progress)
        else:
            queries.costs(queries.findings.decisions[row], job.progress)

    title = f"Counting the cost of {short(site.callee)}"
    session.jobs.start(JobKind.COST, title, work, lambda _: session.emit(CostCounted(site)))


def find_fixes(session: Session) -> None:
    """Tests fixes for the selected call, and announces them as they are found."""
    site, queries = session.selected_site(), session.build.queries
    if session.subject.decision is not None:
        # Fixes belong to the site's own verdict, and not to one copy's.
        session.select(Subject(site.id, alike=session.subject.alike))

    def work(job: Job) -> None:
        for _ in queries.fixes(site.id, job.progress):
            job.report(partial(session.emit, FixesTested(site)))

    session.jobs.start(JobKind.FIXES, f"Testing fixes for {short(site.callee)}", work)


def measure_sizes(session: Session, failed: Callable[[Exception], None] | None = None) -> None:
    """Fills in the build's `footprint`."""
    build = session.build

    def done(footprint: Footprint) -> None:
        build.footprint = footprint
        session.emit(Measured())

    title, queries = "Measuring code and stack", build.queries
    session.jobs.start(JobKind.SIZE, title, lambda j: queries.footprint(j.progress), done, failed)


def sweep_threshold(session: Session) -> None:
    """Fills in the build's `sweep`, a point at a time."""
    build = session.build
    require_code(build.findings, "a sweep")
    build.sweep = []

    def add(point: SweepPoint) -> None:
        build.sweep = [*build.sweep, point]
        session.emit(Measured())

    def work(job: Job) -> None:
        for point in build.queries.sweep(None, job.progress):
            job.report(partial(add, point))

    session.jobs.start(JobKind.SWEEP, "Sweeping the threshold", work)


def fetch_ir(
    session: Session,
    done: Callable[[Listing], None],
    failed: Callable[[Exception], None],
    *,
    optimised: bool,
) -> None:
    """Gives `done` the IR of the function that holds the selected call."""
    site, queries = session.selected_site(), session.build.queries

    def work(job: Job) -> Listing:
        return queries.ir(site.id, optimised=optimised, progress=job.progress)

    session.jobs.start(JobKind.IR, f"Fetching the IR of {short(site.function)}", work, done, failed)
