"""The commands that run the compiler: reload, fixes, what-if, undo, redo and diff."""

from explorer.experiments.loading import require_code
from explorer.session.measurements import find_fixes
from explorer.tui.dialogs.prompt import Question, typed_path
from explorer.tui.host import Host
from explorer.views.document import Span, Tone, line
from explorer.views.thresholds.what_if_suggestions import (
    NO_DIFF,
    changes_in,
    other_builds,
    what_if_suggestions,
)


class CompilerCommands:
    def __init__(self, host: Host) -> None:
        self._host, self._session = host, host.session

    def do_reload(self) -> None:
        self._session.load()
        self._host.present()

    def do_fixes(self) -> None:
        find_fixes(self._session)

    async def do_what_if(self) -> None:
        session = self._session
        build, site = session.build, session.site
        require_code(build.findings, "a what-if")
        stacked = " ".join(map(str, (*session.request.settings.changes, *session.changes)))
        lead = (
            (Span("On top of "), Span(stacked, Tone.CODE))
            if stacked
            else line("Compile again with a change.")
        )
        question = Question(
            "What if",
            [lead],
            "KEY=VALUE, as for --with",
            what_if_suggestions(build.findings, build.queries.story(site.id) if site else None),
            check=changes_in,
        )
        await self._host.ask(question, lambda answer: session.add_changes(changes_in(answer)))

    def do_undo(self) -> None:
        history = self._session.history
        if history.can_undo:
            undone = " ".join(map(str, history.current.added or history.current.changes))
            self._session.undo()
            self._host.say(f"Undid {undone}. U redoes it.")
        else:
            self._host.say("There is no change to undo.")

    def do_redo(self) -> None:
        if self._session.history.can_redo:
            self._session.redo()
        else:
            self._host.say("There is no change to redo.")

    async def do_diff(self) -> None:
        session = self._session
        question = Question(
            "Diff against",
            [line("The other build is the one before. Source and IR get this build's options.")],
            "the path of source, IR, remarks or a .parquet baseline",
            other_builds(session.request, is_open=session.against is not None),
        )
        await self._host.ask(question, self._compare)

    def _compare(self, answer: str) -> None:
        self._session.compare_against(None if answer == NO_DIFF else typed_path(answer))
