"""What the panes of one widget share: the build in view, the selection, and the work under way."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from explorer.analysis.findings import Findings
from explorer.analysis.size.footprint import Footprint
from explorer.analysis.size.growth import Growth
from explorer.experiments.build_queries import BuildQueries
from explorer.model.changes import parse_changes
from explorer.model.errors import ExplorerError
from explorer.model.records import Site
from explorer.notebook.jobs import LOCK, Job, Jobs
from explorer.session.open_build import OpenBuild
from explorer.views.outline import Subject

_STAGES_KEPT = 6
_OF_ONE_STAGE = ("cost", "fixes", "size", "sweep", "growth", "ir")

Changes = tuple[str, ...]


class WidgetSession:
    """Its methods are for use inside `acting`. None of them waits for a compiler."""

    def __init__(self, findings: Findings, against: Findings | None) -> None:
        self.listeners: list[Callable[[], None]] = []
        self.jobs = Jobs(self._changed)
        self.plain = self.stage = OpenBuild(
            BuildQueries(findings), (), BuildQueries(against) if against else None
        )
        self.changes: Changes = ()
        """Those that were asked for. The stage has them once they are compiled."""
        self.history: list[Changes] = []
        self.subject = Subject()
        self.decision: int | None = None
        """The row of the one copy of the selected call that is meant."""
        self.alike: tuple[str, ...] = ()
        """The sites that were selected together, such as those of one arrow."""
        self.full_names = False
        self._stages: dict[Changes, OpenBuild] = {}
        self._depth = 0
        self._select_first()

    @property
    def site(self) -> Site | None:
        return self.stage.browser.find(self.subject.site)

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Around whatever the user does. An error is shown, and the panes follow at the end."""
        with LOCK:
            if not self._depth:
                self.jobs.error = None
            self._depth += 1
            try:
                yield
            except ExplorerError as error:
                self.jobs.fail(error)
            finally:
                self._depth -= 1
            self._changed()

    def select(
        self, subject: Subject, decision: int | None = None, alike: Sequence[str] = ()
    ) -> None:
        self.subject, self.decision, self.alike = subject, decision, tuple(alike)

    def what_if(self, changes: Sequence[str]) -> None:
        """These changes to the plain build, in place of those in force."""
        parse_changes(changes)
        if tuple(changes) != self.changes:
            self.history.append(self.stage.changes)
            self._compile(tuple(changes))

    def undo(self) -> None:
        while self.history:
            if (earlier := self.history.pop()) != self.changes:
                self._compile(earlier)
                return

    def cancel(self) -> None:
        self.jobs.cancel("what-if", *_OF_ONE_STAGE)
        self.changes = self.stage.changes

    def count_cost(self) -> None:
        queries, site = self.stage.queries, self.subject.site
        if site is None:
            return
        if self.decision is None:
            self.jobs.start(
                "cost", "Counting the cost", lambda job: queries.cost(site, job.progress)
            )
        else:
            row = queries.findings.decisions[self.decision]
            self.jobs.start(
                "cost", "Counting the cost", lambda job: queries.costs(row, job.progress)
            )

    def find_fixes(self) -> None:
        queries, site = self.stage.queries, self.subject.site

        def search(job: Job) -> None:
            for _ in queries.fixes(site or "", job.progress):
                job.progress(job.stage)

        if site is not None:
            self.decision = None  # Fixes belong to the site's own verdict.
            self.jobs.start("fixes", "Testing fixes", search)

    def measure(self) -> None:
        stage = self.stage

        def keep(footprint: Footprint) -> None:
            stage.footprint = footprint

        title = "Measuring code and stack"
        self.jobs.start("size", title, lambda job: stage.queries.footprint(job.progress), keep)

    def sweep(self) -> None:
        stage = self.stage

        def run(job: Job) -> None:
            stage.sweep = []
            for point in stage.queries.sweep(None, job.progress):
                stage.sweep = [*stage.sweep, point]
                job.progress(job.stage)

        self.jobs.start("sweep", "Sweeping the threshold", run)

    def measure_growth(self) -> None:
        stage, before, difference = self.stage, self.stage.before, self.stage.difference
        if not (before and difference and before.can_rerun and stage.queries.can_rerun):
            return

        def keep(grown: Growth) -> None:
            stage.difference = replace(difference, growth=grown)

        def work(job: Job) -> Growth:
            return stage.queries.growth_since(before, job.progress)

        if difference.growth is None:
            self.jobs.start("growth", "Measuring the change in code and stack", work, keep)

    def _compile(self, changes: Changes) -> None:
        self.changes = changes
        self.jobs.cancel("what-if")
        if known := self._stages.get(changes) if changes else self.plain:
            self._show(known)
            return
        plain = self.plain

        def work(job: Job) -> OpenBuild:
            queries = plain.queries.with_changes(changes, job.progress)
            return OpenBuild(queries, changes, plain.before or plain.queries)

        def failed(error: ExplorerError) -> None:
            self.changes = self.stage.changes
            self.jobs.fail(error)

        self.jobs.cancel(*_OF_ONE_STAGE)
        self.jobs.start("what-if", f"Compiling with {' '.join(changes)}", work, self._show, failed)

    def _show(self, stage: OpenBuild) -> None:
        self.jobs.cancel(*_OF_ONE_STAGE)
        self.stage = stage
        if stage.changes:
            self._stages.pop(stage.changes, None)
            self._stages = dict([*self._stages.items(), (stage.changes, stage)][-_STAGES_KEPT:])
        if self.site is None:
            self._select_first()
        else:
            self.select(Subject(self.subject.site))
        self.measure_growth()

    def _select_first(self) -> None:
        sites = self.stage.findings.sites
        self.select(Subject(sites["id"][sites["library"].arg_min() or 0] if len(sites) else None))

    def _changed(self) -> None:
        if self._depth:
            return
        self._depth += 1
        try:
            for listener in self.listeners:
                listener()
        finally:
            self._depth -= 1
