"""The commands that run the compiler: loading, breakdowns, fixes, what-ifs, sweeps and diffs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from explorer.analysis.diff.difference import diff
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.analysis.size.growth import Growth
from explorer.engine.run import Request
from explorer.experiments.build_queries import BuildQueries
from explorer.experiments.loading import load_findings, require_code
from explorer.model.errors import ExplorerError, InputError
from explorer.model.records import Site
from explorer.model.settings import InputKind
from explorer.readers.input_kinds import identify
from explorer.session.open_build import OpenBuild
from explorer.tui.commands.keys import Tab
from explorer.tui.dialogs.prompt import Question, typed_path
from explorer.tui.host import Host
from explorer.tui.jobs import EXPORT, Job
from explorer.views.diff.report import diff_tally
from explorer.views.document import Span, Tone, line, plain_text
from explorer.views.outline import Subject
from explorer.views.thresholds.what_if_suggestions import (
    NO_DIFF,
    changes_in,
    other_builds,
    what_if_suggestions,
)

_BUILD = "build"


class CompilerCommands:
    def __init__(self, host: Host) -> None:
        self._host, self._state = host, host.state
        self._pending: list[tuple[str, ...]] = []
        """What-ifs that were asked for and are not built yet. A new one goes on top of them."""

    def load(self, loaded: Findings | None = None) -> None:
        """Any what-ifs in force are applied again."""
        state = self._state
        steps, old = [stage.changes for stage in state.stages[1:]], state.stages[:1]
        request, against = state.request, state.against

        def work(
            job: Job,
        ) -> tuple[BuildQueries | None, list[OpenBuild], ExplorerError | None, str]:
            queries = BuildQueries(loaded or load_findings(request, job.progress))
            baseline = _other_build(against, job) if against else None
            job.progress("indexing the sites")
            stages, error = [OpenBuild(queries, (), baseline)], None
            try:
                for changes in steps:
                    stages.append(_on_top(stages, changes, baseline, job))
            except ExplorerError as caught:
                error = caught
            news = plain_text(diff_tally(diff(old[0].findings, queries.findings))) if old else ""
            return baseline, stages, error, news

        def done(
            result: tuple[BuildQueries | None, list[OpenBuild], ExplorerError | None, str],
        ) -> None:
            state.baseline, stages, error, news = result
            state.undone.clear()
            first = Tab.DIFF if against else None if stages[0].has_code else Tab.PROFILE
            self._enter(stages, None if old else first)
            if error:
                self._host.fail(error)
            elif old:
                self._host.say(f"Reloaded. {news}")

        self._pending.clear()
        self._host.jobs.start(_BUILD, "Reloading" if old else "Loading", work, done)
        self._host.present()

    def do_reload(self) -> None:
        self.load()

    def cost(self) -> None:
        site, queries = self._selected(), self._state.stage.queries
        self._host.jobs.start(
            "cost",
            f"The cost of {short(site.callee)}",
            lambda job: queries.cost(site.id, job.progress),
            lambda _: self._show_result(site, "Parts"),
        )

    def do_fixes(self) -> None:
        site, queries = self._selected(), self._state.stage.queries
        show = partial(self._show_result, site, "Fix", "Keep out")

        def work(job: Job) -> None:
            for _ in queries.fixes(site.id, job.progress):
                job.report(show)

        self._host.jobs.start("fixes", f"Fixes for {short(site.callee)}", work, lambda _: show())

    async def do_what_if(self) -> None:
        stage, site = self._state.stage, self._state.site
        require_code(stage.findings, "a what-if")
        stacked = " ".join(str(change) for change in stage.findings.request.settings.changes)
        lead = (
            (Span("On top of "), Span(stacked, Tone.CODE))
            if stacked
            else line("Compile again with a change.")
        )
        question = Question(
            "What if",
            [lead],
            "KEY=VALUE, as for --with",
            what_if_suggestions(stage.findings, stage.queries.story(site.id) if site else None),
            check=changes_in,
        )
        await self._host.ask(question, lambda answer: self.what_if(changes_in(answer)))

    def what_if(self, changes: Sequence[str]) -> None:
        state = self._state
        waiting = self._pending if _BUILD in self._host.jobs.running else []
        steps = self._pending = [*waiting, tuple(changes)]
        below, baseline = list(state.stages), state.baseline

        def work(job: Job) -> list[OpenBuild]:
            for step in steps:
                below.append(_on_top(below, step, baseline, job))
            return below

        def done(stages: list[OpenBuild]) -> None:
            self._pending = []
            state.undone.clear()
            self._enter(stages)

        self._host.jobs.start(_BUILD, f"What if {' '.join(changes)}", work, done)

    def do_undo(self) -> None:
        stages = self._state.stages
        if len(stages) < 2:
            self._host.say("There is no change to undo.")
            return
        self._state.undone.append(stages[-1])
        self._enter(stages[:-1])
        self._host.say(f"Undid {' '.join(stages[-1].changes)}. U redoes it.")

    def do_redo(self) -> None:
        if self._state.undone:
            self._enter([*self._state.stages, self._state.undone.pop()])
        else:
            self._host.say("There is no change to redo.")

    def sweep(self) -> None:
        stage = self._state.stage
        require_code(stage.findings, "a sweep")
        stage.sweep = []

        def work(job: Job) -> None:
            for point in stage.queries.sweep(None, job.progress):
                job.report(partial(stage.sweep.append, point))
                job.report(self._host.present)

        self._host.jobs.start("sweep", "Sweeping the threshold", work, lambda _: None)

    async def do_diff(self) -> None:
        state = self._state
        question = Question(
            "Diff against",
            [line("The other build is the one before. Source and IR get this build's options.")],
            "the path of source, IR, remarks or a .parquet baseline",
            other_builds(state.request, is_open=state.baseline is not None),
        )
        await self._host.ask(question, self._diff_against)

    def _diff_against(self, answer: str) -> None:
        state = self._state
        below = list(state.stages)
        against = (
            None
            if answer == NO_DIFF
            else Request((typed_path(answer),), replace(state.request.settings, changes=()))
        )

        def work(job: Job) -> tuple[BuildQueries | None, list[OpenBuild]]:
            baseline = _other_build(against, job) if against else None
            job.progress("matching the sites")
            plain = OpenBuild(below[0].queries, (), baseline)
            before = baseline or plain.queries
            return baseline, [plain, *(OpenBuild(s.queries, s.changes, before) for s in below[1:])]

        def done(result: tuple[BuildQueries | None, list[OpenBuild]]) -> None:
            state.against, (state.baseline, stages) = against, result
            state.undone.clear()
            self._enter(stages, Tab.DIFF)

        self._pending = []
        self._host.jobs.start(_BUILD, f"Diff against {Path(answer).name}", work, done)

    def _enter(self, stages: list[OpenBuild], tab: Tab | None = None) -> None:
        """Makes these the builds in force. Work on the former one is of no more use."""
        state, site = self._state, self._state.site
        self._host.jobs.cancel(but=EXPORT)
        state.stages = stages
        if site and state.site is None:
            # An edit moves a call, and with it its id.
            same = state.stage.browser.by_caller.rows(site.function)
            same = same.filter(same["callee"].eq_missing(site.callee))
            state.subject = Subject(next(iter(same["id"]), None))
        else:
            state.subject = replace(state.subject, detail=None, context=None)
        self._host.present(tab)
        self._measure_growth(state.stage)

    def _measure_growth(self, stage: OpenBuild) -> None:
        before = stage.before
        if not (before and stage.difference) or stage.difference.growth:
            return

        def done(growth: Growth) -> None:
            stage.difference = stage.difference and replace(stage.difference, growth=growth)
            self._host.present()

        if before.can_rerun and stage.queries.can_rerun:
            self._host.jobs.start(
                "growth",
                "Measuring the change in bytes",
                lambda job: stage.queries.growth_since(before, job.progress),
                done,
            )

    def _selected(self) -> Site:
        if site := self._state.site:
            return site
        raise InputError("no call is selected", next_step="Move to one, in Sites for example.")

    def _show_result(self, site: Site, *sections: str) -> None:
        if self._state.subject.site == site.id:
            self._host.present(sections=sections)
        else:
            self._host.say(f"The result for {short(site.callee)} is in that call's explanation.")


def _other_build(request: Request, job: Job) -> BuildQueries:
    """A profile is for compiling with, and what was decided already has no use for it."""
    files = [path for path in request.inputs if path.is_file()]
    kinds = {identify(path, str(path), language_given=True) for path in files}
    is_compiled = kinds <= {InputKind.SOURCE, InputKind.IR}
    return BuildQueries(
        load_findings(request if is_compiled else request.changed(profile=None), job.progress)
    )


def _on_top(
    stages: list[OpenBuild], changes: Sequence[str], baseline: BuildQueries | None, job: Job
) -> OpenBuild:
    queries = stages[-1].queries.with_changes(changes, job.progress)
    return OpenBuild(queries, changes, baseline or stages[0].queries)
