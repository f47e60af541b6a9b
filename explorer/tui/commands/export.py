"""The commands that export a view, show its command line or the tools, and open the editor."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from textual.app import App

from explorer.engine.tool_checks import Check, checkup
from explorer.render.exports import Export, OverwriteGuard
from explorer.render.text_exports import screen_form, text_form
from explorer.session.events import Box
from explorer.session.exporting import export_of, whole_text, write_export
from explorer.session.jobs import JobKind
from explorer.tui.commands.editor import edit
from explorer.tui.dialogs.help_screen import TextDialog
from explorer.tui.dialogs.prompt import Question
from explorer.tui.host import Host
from explorer.tui.panes.pane import Pane
from explorer.tui.panes.source import SourcePane
from explorer.views.command_line import command_line
from explorer.views.document import Block, Tone, line
from explorer.views.sites.browser import Query
from explorer.views.thresholds.what_if_suggestions import Suggestion
from explorer.views.tool_tables import checkup_table
from explorer.views.typed_options import typed_path


class ExportCommands:
    def __init__(self, host: Host, app: App[Any], pane: Callable[[], Pane]) -> None:
        self._host, self._session, self._app, self._pane = host, host.session, app, pane

    def export(self) -> Export:
        pane, library = self._pane(), self._host.site_query.library
        text = text_form(whole_text(self._session, pane.blocks))
        forms = [*pane.forms(), text, screen_form(self._app.export_screenshot())]
        return export_of(self._session, forms, library=library)

    async def do_export(self) -> None:
        export, guard = self.export(), OverwriteGuard()
        question = Question(
            Box.EXPORT,
            "Export",
            [line("The end of the name picks the format.")],
            "a file's name",
            [
                Suggestion(name, line(what))
                for name, what in export.names(self._pane().NAME).items()
            ],
            check=lambda answer: export.suffix_of(typed_path(answer)),
            warning=lambda answer: guard.warning(typed_path(answer)),
        )

        def write(answer: str) -> None:
            write_export(self._session, export, answer, lambda p: self._host.say(f"Wrote {p}."))

        await self._host.ask(question, write)

    def do_tools(self) -> None:
        def show(checks: Sequence[Check]) -> None:
            words = self._session.words
            table = checkup_table([replace(c, enables=words.text(c.enables)) for c in checks])
            self._app.push_screen(TextDialog("Tools", table, self._host.painter))

        llvm = self._session.request.settings.llvm
        self._session.jobs.start(
            JobKind.TOOLS, "Trying the tools", lambda job: checkup(llvm, job.progress), show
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
