"""The terminal UI: one of several views, and beside it the explanation of what is selected."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.theme import Theme
from textual.widget import Widget

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.model.records import Site
from explorer.model.request import Request
from explorer.session import events
from explorer.session.session import Session
from explorer.tui.commands.compiler import CompilerCommands
from explorer.tui.commands.export import ExportCommands
from explorer.tui.commands.keys import ACTIONS, KEYS_WHILE_TYPING, MOVES, TABS, Tab
from explorer.tui.commands.site_list import SiteListCommands
from explorer.tui.dialogs.help_screen import TextDialog, help_panel
from explorer.tui.dialogs.palette import Commands, Functions, Palette
from explorer.tui.dialogs.prompt import Question
from explorer.tui.dialogs.questions import Questions
from explorer.tui.tabs import Tabs
from explorer.tui.themes import DARK, LIGHT, Painter, first_theme, wants_no_colour
from explorer.tui.widgets.bar_layout import BarLayout
from explorer.tui.widgets.explanation import Explanation
from explorer.tui.widgets.filter_bar import FilterBar
from explorer.views.diff.report import diff_tally
from explorer.views.document import Line, line, plain_text
from explorer.views.notices import error_lines
from explorer.views.outline import Subject
from explorer.views.sites.browser import Query
from explorer.views.vocabulary import IN_TERMINAL

_BEFORE_LOADING = {"quit", "help", "reload", "escape", "theme", "palette", "options", "tools"}
_MOVES = {action.name for action in MOVES}


class ExplorerApp(App[None]):
    """The Textual app. It loads `source` after the first frame, unless that is a build already."""

    TITLE = "Inline Explorer"
    CSS_PATH = "app.tcss"
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (72, "-wide"), (120, "-roomy")]  # noqa: RUF012
    # All keys have priority, so that they act in the order typed, however fast they come.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        *(
            Binding(key, f"do({action.name!r}, {key!r})", priority=True)
            for action in ACTIONS.values()
            for key in action.keys.split(",")
        ),
    ]

    def __init__(
        self, source: Request | Findings, *, library: bool = False, against: Request | None = None
    ) -> None:
        super().__init__(ansi_color=wants_no_colour() or None)
        self.failure: Exception | None = None
        self._loaded = source if isinstance(source, Findings) else None
        request = source.request if isinstance(source, Findings) else source
        self.session = Session(request, self.call_later, IN_TERMINAL, against)
        self.session.subscribe(self._handle_event)
        self.site_query = Query(library=library)
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        self.theme = first_theme() if first_theme() in self.available_themes else DARK.name
        self.painter = self._new_painter()
        self.tabs, self.explanation, self._bars = Tabs(self), Explanation(self), BarLayout(self)
        self._filter = FilterBar(lambda text: self.site_list.change(text=text))
        self._compiler = CompilerCommands(self, self.tabs)
        self.site_list = SiteListCommands(self, self.tabs.show_sites)
        self._questions = Questions(self, self, self.fail)
        self.exports = ExportCommands(self, self, lambda: self.tabs.pane)
        self._is_zoomed = False
        self._explained: Subject | None = None

    def compose(self) -> ComposeResult:
        yield from self._bars.above()
        yield Container(*self.tabs.panes, self.explanation, id="panes")
        yield self._filter
        yield from self._bars.below()

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, self._restyle)
        self.session.load(self._loaded)
        self.present()

    def on_unmount(self) -> None:
        self.session.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "do":
            return True
        is_typed = self._is_typing and any(key not in KEYS_WHILE_TYPING for key in parameters[1:])
        return len(self.screen_stack) == 1 and not is_typed

    async def action_do(self, name: str, key: str = "") -> None:
        if name == "choose" and self._questions.has_just_closed:
            return
        # An error can come while a key is held, and must not be gone before it was seen.
        self._bars.dismiss(errors_too=name != "escape" and name not in _MOVES)
        if not self.session.is_loaded and name not in _BEFORE_LOADING:
            return
        try:
            if self._is_typing:
                await self._filter.catch_up()
            if tab := next((tab for tab, action in TABS.items() if action.name == name), None):
                self.present(tab)
            elif (handler := self._handler(f"do_{name}")) and inspect.isawaitable(
                done := handler()
            ):
                await done
        except Exception as error:
            self.fail(error)

    def point(self, subject: Subject) -> None:
        self.session.select(self.session.build.completed(subject, self.session.subject))
        self.tabs.pane.pointed = self.session.subject

    def present(self, tab: Tab | None = None, *, sections: Sequence[str] = ()) -> None:
        former = self.tabs.pane
        self.tabs.open(tab)
        pane, session = self.tabs.pane, self.session
        if pane is not former:
            session.select(replace(session.subject, detail=None))
        self._filter.show(self.site_query.text)
        if pane is not former or self._focused is None:
            self._focus(pane)
        is_typing, is_reading = self._is_typing, self._focused is self.explanation
        pane.display = not (self._is_zoomed and is_reading)
        self.explanation.display = not self._is_zoomed or is_reading
        is_filtered = bool(self.site_query.text) and self.tabs.tab is Tab.SITES
        self._filter.display = is_typing or is_filtered
        self._explained = None
        pane.present()
        if sections:
            session.select(replace(session.subject, detail=None))
        self._explain(sections)
        self._bars.show(self.tabs.tab, pane, is_typing=is_typing)

    def arrange(self, **query: Any) -> None:
        self.site_list.change(**query)

    def say(self, text: str) -> None:
        self._bars.tell([line(text)], is_error=False)

    def fail(self, error: Exception, *more: Line) -> None:
        if self.session.is_loaded:
            self._bars.tell([*error_lines(IN_TERMINAL.error(error)), *more], is_error=True)
        else:
            self.tabs.loading.error = error
            self.present()

    async def ask(self, question: Question, answered: Callable[[str], None]) -> None:
        await self._questions.ask(question, answered)

    def do_filter(self) -> None:
        self.present(Tab.SITES)
        self._focus(self._filter.input)
        self.present()

    def do_escape(self) -> None:
        if self._is_typing:
            self._focus(self.tabs.pane)
            self.site_list.change(text="")
        elif self._bars.dismiss(errors_too=True):
            return
        elif self.session.jobs.running:
            self.session.cancel()
            self.tabs.pane.cancelled()
            self.say("Cancelled.")
        elif self.tabs.tab is not Tab.SITES:
            self.present(Tab.SITES)
        elif self.session.is_loaded:
            self.site_list.widen()

    def do_other_pane(self) -> None:
        self._focus(self.explanation if self.focused is self.tabs.pane else self.tabs.pane)
        self.present()

    def do_zoom(self) -> None:
        self._is_zoomed = not self._is_zoomed
        self.present()

    def do_theme(self) -> None:
        if wants_no_colour():
            self.say("NO_COLOR is set, so the terminal's own colours are used.")
        else:
            self.theme = (LIGHT if self.current_theme.dark else DARK).name

    def do_help(self) -> None:
        findings = self.session.build.findings if self.session.is_loaded else None
        self.push_screen(TextDialog("Help", [help_panel(findings)], self.painter))

    def do_palette(self) -> None:
        self.push_screen(Palette([Commands, Functions]))

    def do_quit(self) -> None:
        self.exit()

    def _handler(self, name: str) -> Callable[[], object] | None:
        typing = {"do_choose": self.do_other_pane, "do_back": self._filter.input.action_delete_left}
        if self._is_typing and name in typing:
            return typing[name]
        first = [self.explanation] if self.focused is self.explanation else []
        owners = (
            *first,
            self.tabs.pane,
            self.tabs,
            self._compiler,
            self.site_list,
            self.exports,
            self,
        )
        return next((getattr(owner, name) for owner in owners if hasattr(owner, name)), None)

    def _handle_event(self, event: events.Event) -> None:
        match event:
            case events.JobsChanged():
                self._bars.progress.follow()
            case events.SelectionChanged():
                # Behind any waiting keys, so that a held key does not explain every row it passes.
                self.call_later(self._explain)
            case events.Opened() if self.session.against:
                self.present(Tab.DIFF)
            case events.Opened() if not self.session.build.has_code:
                self.present(Tab.PROFILE)
            case events.Compared():
                self.present(Tab.DIFF)
            case events.Reloaded(difference):
                self.present()
                self.say(f"Reloaded. {plain_text(diff_tally(difference))}")
            case events.BuildShown() | events.Measured():
                self.present()
            case events.CostCounted(site):
                self._show_result(site, "Why", "Parts")
            case events.FixesTested(site):
                self._show_result(site, "Fix", "Keep out")
            case events.Refused(error, box, text):
                self.fail(error, *self._questions.hand_back(box, text))
            case events.Failed(error):
                self.fail(error)

    def _show_result(self, site: Site, *sections: str) -> None:
        if self.session.subject.site == site.id:
            self.present(sections=sections)
        else:
            self.say(f"The result for {short(site.callee)} is in that call's explanation.")

    def _explain(self, sections: Sequence[str] = ()) -> None:
        session = self.session
        if not session.is_loaded or (session.subject is self._explained and not sections):
            return
        self._explained = session.subject
        try:
            blocks = session.explanation()
        except Exception as error:
            blocks = list(error_lines(IN_TERMINAL.error(error)))
        self.explanation.show(blocks, sections)

    @property
    def _focused(self) -> Widget | None:
        """The focused widget of the main screen, even while a dialog is open."""
        return self.screen_stack[0].focused

    @property
    def _is_typing(self) -> bool:
        return self._focused is self._filter.input

    def _focus(self, widget: Widget) -> None:
        self.screen_stack[0].set_focus(widget)

    def _new_painter(self) -> Painter:
        theme = self.current_theme
        variables = theme.to_color_system().generate() | theme.variables
        return Painter(variables, self.console, is_ansi=theme.ansi)

    def _restyle(self, theme: Theme) -> None:
        self.painter = self._new_painter()
        self.present()

    def _handle_exception(self, error: Exception) -> None:
        """Exits and keeps the error for the command line, in place of Textual's traceback."""
        self.failure = self.failure or error
        self.exit()


def run_app(request: Request, *, library: bool, against: Request | None = None) -> None:
    """Runs the terminal UI. If the input never loaded, raises that error for the exit status."""
    app = ExplorerApp(request, library=library, against=against)
    try:
        app.run()
    finally:
        app.session.close()
        app.session.jobs.join()
    if failure := app.failure or (None if app.session.is_loaded else app.tabs.loading.error):
        raise failure
