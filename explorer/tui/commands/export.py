"""The commands that export a view, show its command line, and open the editor."""

import os
from collections.abc import Callable
from typing import Any

from textual.app import App

from explorer.render.exports import Export
from explorer.session.jobs import JobKind
from explorer.tui.commands.editor import edit
from explorer.tui.dialogs.help_screen import TextDialog
from explorer.tui.dialogs.prompt import Question, typed_path
from explorer.tui.host import Host
from explorer.tui.panes.pane import Pane
from explorer.tui.panes.source import SourcePane
from explorer.views.command_line import command_line
from explorer.views.document import Block, Tone, line
from explorer.views.sites.browser import Query
from explorer.views.thresholds.what_if_suggestions import Suggestion


class ExportCommands:
    def __init__(self, host: Host, app: App[Any], pane: Callable[[], Pane]) -> None:
        self._host, self._session, self._app, self._pane = host, host.session, app, pane

    def export(self) -> Export:
        session, pane = self._session, self._pane()
        beside = session.build.explanation(session.subject, full_names=session.full_names)
        return Export(
            session.build.findings,
            (*session.request.files, *(session.against.files if session.against else ())),
            lambda: [*pane.blocks(), (), *beside],
            self._app.export_screenshot(),
            pane.sites(),
            pane.picture(),
        )

    async def do_export(self) -> None:
        export, pane = self.export(), self._pane()

        def check(answer: str) -> None:
            export.suffix_of(typed_path(answer))

        def warning(answer: str) -> str | None:
            exists = os.path.lexists(typed_path(answer))
            return "That file exists. Enter again replaces it." if exists else None

        def write(answer: str) -> None:
            path = typed_path(answer)
            self._host.session.jobs.start(
                JobKind.EXPORT,
                f"Writing {path}",
                lambda job: export.write(path),
                lambda _: self._host.say(f"Wrote {path}."),
            )

        offers = [Suggestion(pane.NAME + end, line(what)) for end, what in export.formats.items()]
        lead = [line("The name's suffix picks the format.")]
        await self._host.ask(
            Question("Export", lead, "a file's name", offers, check, warning), write
        )

    def do_command(self) -> None:
        session, site = self._session, self._session.site
        request = session.build.findings.request
        commands = {
            "This view": [
                command_line(request, words, session.against if words[0] == "diff" else None)
                for words in self._pane().commands()
            ],
            "This call": [command_line(request, self._why(site.id))] if site else [],
            "This build, in the terminal UI": [command_line(request, [])],
        }
        blocks: list[Block] = []
        for title, texts in commands.items():
            for text in texts:
                blocks += [line(title, Tone.STRONG), line(text, Tone.CODE), ()]
        query = self._host.site_query
        if self._pane().NAME == "sites" and query != Query(
            library=query.library, callee=query.callee
        ):
            blocks.append(
                line("The filter, order and groups have no option; e exports them.", Tone.MUTED)
            )
        self._app.copy_to_clipboard(next(text for texts in commands.values() for text in texts))
        blocks.append(
            line("The first was sent to the clipboard, if the terminal allows that.", Tone.MUTED)
        )
        self._app.push_screen(TextDialog("Command line", blocks, self._host.painter))

    def do_editor(self) -> None:
        site, pane = self._session.selected_site(), self._pane()
        if isinstance(pane, SourcePane) and pane.source:
            source, number = pane.source, pane.cursor
        else:
            source, number = self._session.build.sources.of_call(site)
        edit(self._app, source.file.path, number, (number == site.line and site.column) or 1)
        self._host.say("r reloads the input, with any edits.")

    def _why(self, site_id: str) -> list[str]:
        deciding = self._session.build.queries.story(site_id).deciding
        wanted = {
            "--cost": deciding.cost_parts or deciding.cost_note,
            "--fix": deciding.fixes or deciding.failed_fixes or deciding.fix_note,
            "--size": deciding.footprint,
            "--full-names": self._session.full_names,
        }
        return ["why", "--at", site_id, *(option for option, is_on in wanted.items() if is_on)]
