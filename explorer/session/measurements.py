"""Starts the jobs that run the compiler on a session's build: costs, fixes, sizes and more."""

from collections.abc import Callable
from functools import partial

from explorer.analysis.diff.difference import Difference
from explorer.analysis.names.symbols import short
from explorer.analysis.profiles.preinlining import Preinlined, run_preinliner
from explorer.analysis.size.footprint import Footprint
from explorer.experiments.comparison import Comparison, side_by_side
from explorer.experiments.flip_causes import explained
from explorer.experiments.loading import require_code
from explorer.experiments.sweep import SweepPoint
from explorer.experiments.tuning.goals import require_source, tune
from explorer.ir.records import Listing
from explorer.model.errors import InputError
from explorer.model.tuning import Tuning
from explorer.session.events import Box, CostCounted, FixesTested, Measured
from explorer.session.jobs import Job, JobKind
from explorer.session.session import Session
from explorer.views.outline import Subject
from explorer.views.thresholds.what_if_suggestions import changes_in, thresholds_in
from explorer.views.tuning.typed import tune_options_in, workload_in
from explorer.views.typed_options import preinline_request
from explorer.views.wording import changes_text


def count_cost(session: Session) -> None:
    """Breaks down the cost of the selected call or copy; of a flipped one, also how it changed."""
    site, build, row = session.selected_site(), session.build, session.subject.decision
    queries, difference = build.queries, build.difference

    def work(job: Job) -> Difference | None:
        if row is None:
            queries.cost(site.id, job.progress)
        else:
            queries.costs(queries.findings.decisions[row], job.progress)
        return difference and explained(difference, {site.id}, job.progress)

    def done(found: Difference | None) -> None:
        build.flips |= {flip.id: flip for flip in (found.flips if found else ()) if flip.why}
        session.emit(CostCounted(site))

    session.jobs.start(JobKind.COST, f"Counting the cost of {short(site.callee)}", work, done)


def find_fixes(session: Session, workload: str | None = None) -> None:
    """Tests fixes for the selected call, and announces them as they are found. Then it runs the
    typed workload with each."""
    options = None if workload is None else workload_in(workload)
    if options:
        require_source(session.build.findings, "running a workload")
    site, queries = session.selected_site(), session.build.queries
    if session.subject.decision is not None:
        # Fixes belong to the site's own verdict, and not to one copy's.
        session.select(Subject(site.id, alike=session.subject.alike))

    def work(job: Job) -> None:
        for _ in queries.fixes(site.id, job.progress):
            job.report(partial(session.emit, FixesTested(site)))
        if options:
            queries.race_fixes({site.id}, options, job.progress)
            job.report(partial(session.emit, FixesTested(site)))

    failed = session.refusing(Box.WORKLOAD, workload) if workload else None
    session.jobs.start(
        JobKind.FIXES, f"Testing fixes for {short(site.callee)}", work, failed=failed
    )


def measure_sizes(session: Session, failed: Callable[[Exception], None] | None = None) -> None:
    """Fills in the build's `footprint`."""
    build = session.build

    def done(footprint: Footprint) -> None:
        build.footprint = footprint
        session.emit(Measured())

    title, queries = "Measuring code and stack", build.queries
    session.jobs.start(JobKind.SIZE, title, lambda j: queries.footprint(j.progress), done, failed)


def sweep_threshold(session: Session, text: str = "") -> None:
    """Fills in the build's `sweep`, a point at a time, at the typed thresholds or the usual."""
    build, thresholds = session.build, thresholds_in(text) if text.strip() else None
    require_code(build.findings, "a sweep")
    build.sweep = []

    def add(point: SweepPoint) -> None:
        build.sweep = [*build.sweep, point]
        session.emit(Measured())

    def work(job: Job) -> None:
        for point in build.queries.sweep(thresholds, job.progress):
            job.report(partial(add, point))

    session.jobs.start(
        JobKind.SWEEP, "Sweeping the threshold", work, failed=session.refusing(Box.SWEEP, text)
    )


def compare_changes(session: Session, text: str) -> None:
    """Fills in the session's `comparison`, with a column for each typed change."""
    changes, findings = tuple(dict.fromkeys(changes_in(text))), session.plain.findings
    require_code(findings, "a comparison")

    def work(job: Job) -> Comparison:
        return side_by_side(findings, changes, job.progress, imports=True)

    def done(comparison: Comparison) -> None:
        session.comparison = comparison
        session.emit(Measured())

    title = f"Comparing {changes_text(changes)}"
    session.jobs.start(JobKind.COMPARE, title, work, done, session.refusing(Box.COMPARE, text))


def preinline(session: Session, text: str) -> None:
    """Fills in the session's `preinlined`, from the profile and the typed options."""
    request, findings = preinline_request(text), session.plain.findings
    if (weights := findings.weights) is None:
        raise InputError("there is no sample profile to preinline", next_step="Name one with -p.")

    def work(job: Job) -> Preinlined:
        return run_preinliner(weights.profile, findings.profile_name, request)

    def done(run: Preinlined) -> None:
        session.preinlined = run
        session.emit(Measured())

    failed = session.refusing(Box.PREINLINER, text)
    session.jobs.start(JobKind.PREINLINER, "Running the preinliner", work, done, failed)


def start_tuning(session: Session, text: str) -> None:
    """Fills in the session's `tuning`, again whenever the search has found more."""
    options, findings = tune_options_in(text), session.plain.findings
    require_source(findings, "tuning")

    def show(found: Tuning | None) -> None:
        session.tuning = found
        session.emit(Measured())

    def work(job: Job) -> None:
        for found in tune(findings, options, job.progress):
            job.report(partial(show, found))

    session.tune_options, failed = options, session.refusing(Box.TUNE, text)
    session.jobs.start(JobKind.TUNE, f"Tuning for {options.goal}", work, failed=failed)
    show(None)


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
