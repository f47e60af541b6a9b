"""The Session: the builds that are open, their what-ifs, the selection, and the jobs under way."""

import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from explorer.analysis.diff.difference import diff
from explorer.analysis.findings import Findings
from explorer.analysis.profiles.preinlining import Preinlined
from explorer.analysis.size.growth import Growth
from explorer.experiments.build_queries import BuildQueries
from explorer.experiments.comparison import Comparison
from explorer.experiments.loading import load_findings
from explorer.model.changes import Change
from explorer.model.errors import ExplorerError, InputError
from explorer.model.records import Site
from explorer.model.request import Request
from explorer.model.settings import Progress
from explorer.model.text import counted
from explorer.model.tuning import TuneOptions, Tuning
from explorer.session import events
from explorer.session.history import Changes, History, Step, merged
from explorer.session.jobs import Job, JobKind, Jobs, Post
from explorer.session.open_build import OpenBuild
from explorer.views.document import Block
from explorer.views.outline import Subject
from explorer.views.thresholds.outline import WhatIfs
from explorer.views.typed_options import with_options
from explorer.views.vocabulary import Vocabulary
from explorer.views.wording import changes_text

BUILDS_KEPT = 8
"""Older what-ifs stay in the history, and are compiled again when an undo reaches them."""

_OF_THE_SHOWN_BUILD = (
    *(JobKind.COST, JobKind.FIXES, JobKind.SIZE, JobKind.SWEEP),
    *(JobKind.GROWTH, JobKind.IR, JobKind.INLINE_TREE, JobKind.KERNELS),
)

_Opening = tuple[list[OpenBuild], events.BuildShown]
"""The build without what-ifs, then any with them; and the event that announces them."""


class Session:
    """The state of one front end. Call it only where `post` runs callbacks; nothing blocks."""

    plain: OpenBuild
    """The input without what-ifs. Like `build`, it exists once `is_loaded`."""
    build: OpenBuild
    """The build that is shown. It lags behind `changes` while those compile."""

    def __init__(
        self, request: Request, post: Post, words: Vocabulary, against: Request | None = None
    ) -> None:
        self.request, self.against, self.words = request, against, words
        self.comparison: Comparison | None = None
        """Changes side by side. Like `preinlined`, it is of the input, whatever the what-ifs."""
        self.preinlined: Preinlined | None = None
        self.tuning: Tuning | None = None
        """The best that the last search has found. It is of the input too."""
        self.tune_options: TuneOptions | None = None
        self.is_loaded = False
        self.history = History()
        self.subject = Subject()
        self.full_names = False
        self.jobs = Jobs(post, self.emit)
        self._listeners: list[Callable[[events.Event], None]] = []
        self._kept: dict[Changes, OpenBuild] = {}

    @property
    def changes(self) -> Changes:
        return self.history.current.changes

    @property
    def site(self) -> Site | None:
        return self.build.browser.find(self.subject.site) if self.is_loaded else None

    def subscribe(self, listener: Callable[[events.Event], None]) -> None:
        self._listeners.append(listener)

    def emit(self, event: events.Event) -> None:
        for listener in self._listeners:
            listener(event)

    def select(self, subject: Subject) -> None:
        self.subject = subject
        self.emit(events.SelectionChanged())

    def explanation(self) -> list[Block]:
        return self.build.explanation(self.subject, self.words, full_names=self.full_names)

    def refusing(self, box: events.Box, text: str) -> Callable[[Exception], None]:
        """Returns what a job calls on failure, so that the text that started it is not lost."""
        return lambda error: self.emit(events.Refused(error, box, text))

    def selected_site(self) -> Site:
        if site := self.site:
            return site
        raise InputError("no call is selected", next_step="Move to one, in Sites for example.")

    def open(self, findings: Findings, against: Findings | None = None) -> None:
        """Shows builds that are loaded already. This alone blocks, while it indexes them."""
        plain = OpenBuild(BuildQueries(findings), (), BuildQueries(against) if against else None)
        self._replace_builds(([plain], events.Opened()))

    def load(self, loaded: Findings | None = None, against: Findings | None = None) -> None:
        """Reads the input, unless it is given as `loaded`, and applies the what-ifs again."""
        self._load(self.request, loaded, against, None)

    def set_options(self, text: str) -> None:
        """Reads the input again with other settings, which are kept only if that works."""
        request = with_options(self.request, text)
        if not self.is_loaded:
            self.request = request  # It may take more than one correction to open it.
        self._load(request, None, None, self.refusing(events.Box.OPTIONS, text))

    def _load(
        self,
        request: Request,
        loaded: Findings | None,
        other: Findings | None,
        failed: Callable[[Exception], None] | None,
    ) -> None:
        against, changes = self.against, self.changes
        if against and request is not self.request:
            against = Request(against.inputs, replace(request.settings, changes=()))
        former = self.plain.findings if self.is_loaded else None

        def work(job: Job) -> _Opening:
            findings = loaded or load_findings(request, job.progress)
            before = BuildQueries(other) if other else None
            before = _load_other(against, job.progress) if against else before
            job.progress(f"indexing {counted(len(findings.sites), 'site')}")
            builds = [OpenBuild(BuildQueries(findings), (), before)]
            with suppress(ExplorerError):  # `_follow_history` finds the step that is at fault.
                builds += [_with_changes(builds[0], changes, job)] if changes else []
            return builds, events.Reloaded(diff(former, findings)) if former else events.Opened()

        def done(opening: _Opening) -> None:
            self.jobs.cancel(JobKind.COMPARE, JobKind.PREINLINER, JobKind.TUNE)
            self.request, self.against = request, against
            self.comparison = self.preinlined = self.tuning = self.tune_options = None
            self._replace_builds(opening)

        self.jobs.start(JobKind.LOAD, "Reloading" if former else "Loading", work, done, failed)

    def compare_against(self, path: Path | None) -> None:
        """Diffs every build against another input, or with None against the plain build again."""
        against = Request((path,), replace(self.request.settings, changes=())) if path else None
        plain, what_ifs = self.plain.queries, list(self._kept.values())

        def work(job: Job) -> list[OpenBuild]:
            before = _load_other(against, job.progress) if against else None
            job.progress("matching the sites")
            changed = (OpenBuild(b.queries, b.changes, before or plain) for b in what_ifs)
            return [OpenBuild(plain, (), before), *changed]

        def done(builds: list[OpenBuild]) -> None:
            self.against = against
            self._replace_builds((builds, events.Compared()))

        title = f"Diff against {path.name}" if path else "Closing the diff"
        self.jobs.start(JobKind.LOAD, title, work, done, self.refusing(events.Box.DIFF, str(path)))

    def add_changes(self, changes: Sequence[Change]) -> None:
        """Applies these on top of the changes in force, as one step of undo."""
        self.set_changes(merged(self.changes, changes))

    def set_changes(self, changes: Sequence[Change]) -> None:
        """Applies these in place of the changes in force, as one step of undo."""
        if tuple(changes) != self.changes:
            self.history.push(tuple(changes))
            self._follow_history()

    def undo(self) -> None:
        self.history.undo()
        self._follow_history()

    def redo(self) -> None:
        self.history.redo()
        self._follow_history()

    def cancel(self) -> None:
        """Stops the jobs that the user can see. What-ifs that were not shown yet can be redone."""
        self.jobs.cancel(*(kind for kind, job in self.jobs.running.items() if job.title))
        if self.is_loaded:
            self.history.return_to(self.build.changes)

    def close(self) -> None:
        """Cancels every job, and sends no more events."""
        self._listeners.clear()
        self.jobs.cancel(*JobKind)

    def what_ifs(self) -> WhatIfs:
        """Returns the steps that led to the shown build, with their effects where still kept."""
        steps = self.history.up_to(self.build.changes)[1:]
        effects = {changes: build.difference for changes, build in self._kept.items()}
        rows = [(step.added or step.changes, effects.get(step.changes)) for step in steps]
        return WhatIfs(self.request.settings.changes, rows, self.build.difference)

    def _known(self, changes: Changes) -> OpenBuild | None:
        return self._kept.get(changes) if changes else self.plain

    def _keep(self, build: OpenBuild) -> None:
        self._kept.pop(build.changes, None)
        self._kept[build.changes] = build
        if len(self._kept) > BUILDS_KEPT:
            del self._kept[next(iter(self._kept))]

    def _replace_builds(self, opening: _Opening) -> None:
        (self.plain, *what_ifs), event = opening
        self._kept = {build.changes: build for build in what_ifs}
        self._show(self._known(self.changes) or self.plain, event)
        self._follow_history()

    def _follow_history(self) -> None:
        """Shows the build of the current step, at once if it is kept, or else once compiled."""
        if not self.is_loaded:
            return
        self.jobs.cancel(JobKind.WHAT_IF)
        if (build := self._known(self.changes)) is None:
            self._compile(self.history.current)
        elif build is not self.build:
            self._show(build, events.BuildShown())

    def _compile(self, step: Step) -> None:
        def done(build: OpenBuild) -> None:
            self._keep(build)
            self._follow_history()

        def failed(error: Exception) -> None:
            earlier = self.history.before(step)
            if self._known(earlier.changes) is None:
                # That step was overtaken before it had compiled, so the fault may be its own.
                self._compile(earlier)
            else:
                self.history.remove(step)
                self._follow_history()
                self.emit(
                    events.Refused(error, events.Box.WHAT_IF, shlex.join(map(str, step.added)))
                )

        title = f"Compiling with {changes_text(step.changes)}"
        work = partial(_with_changes, self.plain, step.changes)
        self.jobs.start(JobKind.WHAT_IF, title, work, done, failed)

    def _show(self, build: OpenBuild, event: events.BuildShown) -> None:
        self.jobs.cancel(*_OF_THE_SHOWN_BUILD)
        if self.is_loaded:
            self.subject = build.carried_over(self.subject, self.build)
        self.build, self.is_loaded = build, True
        if build.changes:
            self._keep(build)
        self.emit(event)
        self._measure_growth(build)
        self.jobs.cancel(JobKind.NAMES)
        if not build.browser.is_searchable:
            title = "Indexing the names for the filter"
            self.jobs.start(JobKind.NAMES, title, lambda _: build.browser.prepare_search())

    def _measure_growth(self, build: OpenBuild) -> None:
        before, difference, queries = build.before, build.difference, build.queries
        if not (before and difference) or difference.growth:
            return

        def done(growth: Growth) -> None:
            build.difference = replace(difference, growth=growth)
            self.emit(events.Measured())

        if before.can_rerun and queries.can_rerun:
            title = "Measuring the change in code and stack"
            self.jobs.start(
                JobKind.GROWTH, title, lambda job: queries.growth_since(before, job.progress), done
            )


def _with_changes(plain: OpenBuild, changes: Changes, job: Job) -> OpenBuild:
    queries = plain.queries.with_changes(changes, job.progress)
    return OpenBuild(queries, changes, plain.before or plain.queries)


def _load_other(request: Request, progress: Progress) -> BuildQueries:
    """Loads the build to compare against, without the profile if it has no code to apply it to."""
    try:
        return BuildQueries(load_findings(request, progress))
    except InputError:
        if request.settings.profile:
            queries = BuildQueries(load_findings(request.changed(profile=None), progress))
            if not queries.can_measure:
                return queries
        raise
