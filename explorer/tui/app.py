"""The terminal UI: one of several views, and beside it the explanation of what is selected."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.theme import Theme
from textual.widget import Widget

from explorer.analysis.findings import Findings
from explorer.engine.run import Request
from explorer.tui.commands.compiler import CompilerCommands
from explorer.tui.commands.export import ExportCommands
from explorer.tui.commands.keys import ACTIONS, KEYS_WHILE_TYPING, TABS, Tab
from explorer.tui.commands.site_list import SiteListCommands
from explorer.tui.dialogs.help_screen import TextDialog, help_panel
from explorer.tui.dialogs.palette import Commands, Functions
from explorer.tui.dialogs.prompt import Prompt, Question
from explorer.tui.host import State
from explorer.tui.jobs import Jobs
from explorer.tui.tabs import Tabs
from explorer.tui.themes import DARK, LIGHT, Painter, first_theme, wants_no_colour
from explorer.tui.widgets.bar_layout import BarLayout
from explorer.tui.widgets.explanation import Explanation
from explorer.tui.widgets.filter_bar import FilterBar
from explorer.views.document import line
from explorer.views.notices import error_lines
from explorer.views.outline import Subject
from explorer.views.sites.browser import Query

_BEFORE_LOADING = {"quit", "help", "reload", "escape", "theme", "palette"}


class ExplorerApp(App[None]):
    """`source` is loaded once the first frame is up, unless it is a build already."""

    TITLE = "Inline Explorer"
    CSS_PATH = "app.tcss"
    AUTO_FOCUS = None
    COMMANDS: ClassVar = {Commands, Functions}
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
        self.state = State(request, against, Query(library=library))
        self.jobs = Jobs(self, self._jobs_changed, self.fail)
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        self.theme = first_theme() if first_theme() in self.available_themes else DARK.name
        self.painter = self._new_painter()
        self.tabs, self.explanation, self._bars = Tabs(self), Explanation(self), BarLayout(self)
        self._filter = FilterBar(lambda text: self.site_list.change(text=text))
        self._compiler, self.site_list = CompilerCommands(self), SiteListCommands(self)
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
        self._compiler.load(self._loaded)

    def on_unmount(self) -> None:
        self.jobs.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "do":
            return len(self.screen_stack) == 1 or action != "command_palette"
        is_typed = self._is_typing and any(key not in KEYS_WHILE_TYPING for key in parameters[1:])
        return len(self.screen_stack) == 1 and not is_typed

    async def action_do(self, name: str, key: str = "") -> None:
        self._bars.dismiss(errors_too=name != "escape")
        if not self.state.stages and name not in _BEFORE_LOADING:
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
        self.state.subject = self.state.stage.completed(subject, self.state.subject)
        self.tabs.pane.pointed = self.state.subject
        # Behind any keys that are waiting, so that a held key does not explain every row it passes.
        self.call_later(self._explain)

    def present(self, tab: Tab | None = None, *, sections: Sequence[str] = ()) -> None:
        former = self.tabs.pane
        self.tabs.open(tab)
        pane, state = self.tabs.pane, self.state
        if pane is not former:
            state.subject = replace(state.subject, detail=None)
        self._filter.show(state.query.text)
        if pane is not former or self._focused is None:
            self._focus(pane)
        is_typing, is_reading = self._is_typing, self._focused is self.explanation
        pane.display = not (self._is_zoomed and is_reading)
        self.explanation.display = not self._is_zoomed or is_reading
        self._filter.display = is_typing or (bool(state.query.text) and self.tabs.tab is Tab.SITES)
        self._explained = None
        pane.present()
        if sections:
            state.subject = replace(state.subject, detail=None)
        self._explain(sections)
        self._bars.show(self.tabs.tab, pane, is_typing=is_typing)

    def what_if(self, changes: Sequence[str]) -> None:
        self._compiler.what_if(changes)

    def say(self, text: str) -> None:
        self._bars.tell([line(text)], is_error=False)

    def fail(self, error: Exception) -> None:
        if self.state.stages:
            self._bars.tell(list(error_lines(error)), is_error=True)
        else:
            self.tabs.loading.error = error
            self.present()

    async def ask(self, question: Question, answered: Callable[[str], None]) -> None:
        def take(answer: str | None) -> None:
            try:
                if answer:
                    answered(answer)
            except Exception as error:
                self.fail(error)

        await self.push_screen(Prompt(question, self.painter), take)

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
        elif self.jobs.running:
            self.jobs.cancel()
            self.tabs.pane.cancelled()
            self.say("Cancelled.")
        elif self.tabs.tab is not Tab.SITES:
            self.present(Tab.SITES)
        elif self.state.stages:
            self.site_list.widen()

    def do_other_pane(self) -> None:
        self._focus(self.explanation if self.focused is self.tabs.pane else self.tabs.pane)
        self.present()

    def do_zoom(self) -> None:
        self._is_zoomed = not self._is_zoomed
        self.present()

    def do_cost(self) -> None:
        self._compiler.cost()
        self.tabs.show_callee()

    def do_sweep(self) -> None:
        self._compiler.sweep()
        self.present(Tab.THRESHOLDS)
        self.tabs.thresholds.go_to_sweep()

    def do_theme(self) -> None:
        if wants_no_colour():
            self.say("NO_COLOR is set, so the terminal's own colours are used.")
        else:
            self.theme = (LIGHT if self.current_theme.dark else DARK).name

    def do_help(self) -> None:
        findings = self.state.stage.findings if self.state.stages else None
        self.push_screen(TextDialog("Help", [help_panel(findings)], self.painter))

    def do_palette(self) -> None:
        self.action_command_palette()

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

    def _explain(self, sections: Sequence[str] = ()) -> None:
        state = self.state
        if not state.stages or (state.subject is self._explained and not sections):
            return
        self._explained = state.subject
        try:
            blocks = state.stage.explanation(state.subject, full_names=state.full_names)
        except Exception as error:
            blocks = list(error_lines(error))
        self.explanation.show(blocks, sections)

    @property
    def _focused(self) -> Widget | None:
        """Under any dialog."""
        return self.screen_stack[0].focused

    @property
    def _is_typing(self) -> bool:
        return self._focused is self._filter.input

    def _focus(self, widget: Widget) -> None:
        self.screen_stack[0].set_focus(widget)

    def _jobs_changed(self) -> None:
        self._bars.progress.follow()

    def _new_painter(self) -> Painter:
        theme = self.current_theme
        variables = theme.to_color_system().generate() | theme.variables
        return Painter(variables, self.console, is_ansi=theme.ansi)

    def _restyle(self, theme: Theme) -> None:
        self.painter = self._new_painter()
        self.present()

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback, locals and all. The command line words the error."""
        self.failure = self.failure or error
        self.exit()


def run_app(request: Request, *, library: bool, against: Request | None = None) -> None:
    """An input that never loaded is an error here too, for the sake of the exit status."""
    app = ExplorerApp(request, library=library, against=against)
    try:
        app.run()
    finally:
        app.jobs.close()
    if failure := app.failure or (None if app.state.stages else app.tabs.loading.error):
        raise failure
