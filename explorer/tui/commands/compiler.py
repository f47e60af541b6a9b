"""The commands that run the compiler: what-if, undo, fixes, sweep, tune, diff and reload."""

from explorer.experiments.loading import require_code
from explorer.experiments.tuning.goals import require_source
from explorer.model.errors import InputError
from explorer.session.events import Box
from explorer.session.measurements import (
    compare_changes,
    count_cost,
    find_fixes,
    preinline,
    start_tuning,
    sweep_threshold,
)
from explorer.tui.commands.keys import Tab
from explorer.tui.dialogs.prompt import Question
from explorer.tui.host import Host
from explorer.tui.tabs import Tabs
from explorer.views.document import Span, Tone, line
from explorer.views.thresholds.what_if_suggestions import (
    NO_DIFF,
    Suggestion,
    changes_in,
    comparison_suggestions,
    other_builds,
    preinliner_suggestions,
    thresholds_in,
    what_if_suggestions,
)
from explorer.views.tuning.typed import tune_options_in, tune_suggestions, workload_in
from explorer.views.typed_options import (
    SETTINGS,
    options_text,
    preinline_request,
    typed_path,
    with_options,
)
from explorer.views.wording import changes_text


class CompilerCommands:
    def __init__(self, host: Host, tabs: Tabs) -> None:
        self._host, self._session, self._tabs = host, host.session, tabs

    def do_reload(self) -> None:
        self._session.load()
        self._host.present()

    async def do_options(self) -> None:
        session = self._session
        question = Question(
            Box.OPTIONS,
            "Options",
            [line("Open the input again with these options, and the defaults for the rest.")],
            "KEY=VALUE",
            [Suggestion(f"{key}=", line(text, Tone.MUTED)) for key, (_, text) in SETTINGS.items()],
            check=lambda answer: with_options(session.request, answer),
            start=options_text(session.request) + " ",
            adds_words=True,
        )

        def reopen(answer: str) -> None:
            session.set_options(answer)
            self._host.present()

        await self._host.ask(question, reopen)

    def do_cost(self) -> None:
        count_cost(self._session)
        self._tabs.show_callee()

    def do_fixes(self) -> None:
        find_fixes(self._session)

    async def do_race(self) -> None:
        self._session.selected_site()
        require_source(self._session.build.findings, "running a workload")
        lead = "Run this command on a build with each fix. {} stands for the built program."
        hint = "{} input.txt, or: metric=instructions {} input.txt"
        question = Question(Box.WORKLOAD, "Workload", [line(lead)], hint, check=workload_in)
        await self._host.ask(question, lambda answer: find_fixes(self._session, answer))

    async def do_tune(self) -> None:
        require_source(self._session.plain.findings, "tuning")
        question = Question(
            Box.TUNE,
            "Tune",
            [line("Search in the background for a patch of the build as it was opened.")],
            "a goal, and options if any",
            tune_suggestions(),
            check=tune_options_in,
            adds_words=True,
        )

        def start(answer: str) -> None:
            start_tuning(self._session, answer)
            self._host.present(Tab.TUNE)

        await self._host.ask(question, start)

    async def do_what_if(self) -> None:
        session = self._session
        build, site = session.build, session.site
        require_code(build.findings, "a what-if")
        stacked = changes_text((*session.request.settings.changes, *session.changes))
        lead = (
            (Span("On top of "), Span(stacked, Tone.CODE))
            if stacked
            else line("Compile again with a change.")
        )
        question = Question(
            Box.WHAT_IF,
            "What if",
            [lead],
            "KEY=VALUE",
            what_if_suggestions(build.findings, build.queries.story(site.id) if site else None),
            check=changes_in,
        )
        await self._host.ask(question, lambda answer: session.add_changes(changes_in(answer)))

    def do_undo(self) -> None:
        history = self._session.history
        if history.can_undo:
            undone = changes_text(history.current.added or history.current.changes)
            self._session.undo()
            self._host.say(f"Undid {undone}. U redoes it.")
        else:
            self._host.say("There is no change to undo.")

    def do_redo(self) -> None:
        if self._session.history.can_redo:
            self._session.redo()
        else:
            self._host.say("There is no change to redo.")

    def do_sweep(self, thresholds: str = "") -> None:
        sweep_threshold(self._session, thresholds)
        self._host.present(Tab.THRESHOLDS)
        self._tabs.thresholds.go_to_sweep()

    async def do_own_sweep(self) -> None:
        require_code(self._session.build.findings, "a sweep")
        lead = [line("Compile once at each of these thresholds.")]
        question = Question(Box.SWEEP, "Sweep", lead, "100,225,500", check=thresholds_in)
        await self._host.ask(question, self.do_sweep)

    async def do_compare(self) -> None:
        findings = self._session.plain.findings
        require_code(findings, "a comparison")
        question = Question(
            Box.COMPARE,
            "Compare",
            [line("Each change is a column, beside the build as it was opened.")],
            "KEY=VALUE KEY=VALUE",
            comparison_suggestions(findings),
            check=changes_in,
        )

        def compare(answer: str) -> None:
            compare_changes(self._session, answer)
            self._host.present(Tab.COMPARE)

        await self._host.ask(question, compare)

    async def do_preinline(self) -> None:
        if self._session.plain.findings.weights is None:
            raise InputError(
                "there is no sample profile to preinline", next_step="Name one with -p."
            )
        question = Question(
            Box.PREINLINER,
            "Preinliner",
            [line("Run a model of llvm-profgen's preinliner, with its defaults or these options.")],
            "options, if any",
            preinliner_suggestions(),
            check=preinline_request,
            adds_words=True,
            may_be_empty=True,
        )

        def run(answer: str) -> None:
            preinline(self._session, answer)
            self._tabs.show_preinliner()

        await self._host.ask(question, run)

    async def do_diff(self) -> None:
        session = self._session
        question = Question(
            Box.DIFF,
            "Diff against",
            [line("The other build is the one before. Source and IR get this build's options.")],
            "the path of source, IR, remarks or a .parquet baseline",
            other_builds(session.request, is_open=session.against is not None),
        )
        await self._host.ask(question, self._diff)

    def _diff(self, answer: str) -> None:
        self._session.compare_against(None if answer == NO_DIFF else typed_path(answer))
