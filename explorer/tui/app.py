"""The terminal UI: the site list, and the explanation beside it."""

from typing import ClassVar

from textual import on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Footer, Input, Static

from explorer.analysis.explanations import Explainer
from explorer.analysis.findings import Findings
from explorer.model.settings import InputKind
from explorer.model.text import counted
from explorer.render.terminal import PanelBody, Styles, text_of
from explorer.tui.help_screen import HelpScreen
from explorer.tui.profile_screen import ProfileScreen
from explorer.tui.site_list import SiteList
from explorer.views.browser import listed
from explorer.views.document import Line, Tone
from explorer.views.loader import health_lines
from explorer.views.notices import notice_lines
from explorer.views.overview import heading, ranking, tally
from explorer.views.profile import profile_heading
from explorer.views.story import story_panel

# The keys that enter and leave the filter have priority, or fast typing would go astray.
_ACTIONS = (
    Binding(
        "slash",
        "filter",
        "filter",
        key_display="/",
        priority=True,
        tooltip="filter by name, file, verdict or reason",
    ),
    Binding(
        "enter",
        "keep_filter",
        "keep",
        priority=True,
        tooltip="keep the filter, and go back to the list",
    ),
    Binding("escape", "clear_filter", "clear", key_display="esc", tooltip="clear the filter"),
    Binding("p", "profile", "profile", tooltip="the profile's context tree, if there is one"),
    Binding("l", "library", "library", tooltip="show or collapse the standard library's own calls"),
    Binding("n", "names", "full names", tooltip="show full names, symbols and paths"),
    Binding("question_mark", "help", "help", key_display="?", tooltip="this help"),
    Binding("q,ctrl+c", "quit", "quit", key_display="q", tooltip="quit"),
)
_OF_THE_SITE_LIST = {binding.action for binding in _ACTIONS} - {"quit"} | {"move"}
_MOVES = (("↑ ↓ j k", "move; also page up, page down, home and end"), ("tab", "the other pane"))
_THEME_COLOURS = {
    Tone.CODE: "text-primary",
    Tone.INLINED: "text-success",
    Tone.PARTLY: "text-warning",
    Tone.REFUSED: "text-error",
    Tone.WARNING: "text-warning",
}


class ExplorerApp(App[None]):
    TITLE = "Inline Explorer"
    CSS_PATH = "app.tcss"
    AUTO_FOCUS = "SiteList, HelpScreen VerticalScroll"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *_ACTIONS,
        # The list goes on moving while the filter has the keys.
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
    ]

    def __init__(self, findings: Findings, *, library: bool = False) -> None:
        super().__init__()
        self.failure: Exception | None = None
        self._findings = findings
        self._explainer = Explainer(findings)
        self._library = library
        self._full_names = False
        self._why_empty = ""
        self._notices = list(notice_lines(findings.notices))
        self._sites = SiteList(self._tones)
        self._pane = VerticalScroll(Static(id="story"), id="explanation")
        self._filter = Input(placeholder="name, file, verdict or reason", id="filter", compact=True)

    def compose(self) -> ComposeResult:
        yield Static(self._content(heading(self._findings.units)), id="heading")
        yield Static(id="tally")
        if self._notices:
            yield Static(Content("\n").join(map(self._content, self._notices)), id="notices")
        yield Container(self._sites, self._pane, id="panes")
        yield self._filter
        yield Footer()

    def on_mount(self) -> None:
        self._sites.border_title = "Sites, ranked"
        self._list_sites()
        if all(unit.kind is InputKind.PROFILE for unit in self._findings.units.values()):
            self.action_profile()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        typing = self.focused is self._filter
        if len(self.screen_stack) > 1:
            return action not in _OF_THE_SITE_LIST
        available = {
            "profile": self._findings.profile is not None,
            "filter": not typing,
            "keep_filter": typing,
            "clear_filter": self._filter.display,
            "move": typing,
        }
        return available.get(action, True)

    def action_filter(self) -> None:
        self._filter.display = True
        self.set_focus(self._filter)

    def action_keep_filter(self) -> None:
        self.set_focus(self._sites)
        self._filter.display = bool(self._filter.value)

    def action_clear_filter(self) -> None:
        self._filter.value = ""
        self.action_keep_filter()

    def action_library(self) -> None:
        self._library = not self._library
        self._list_sites()

    def action_profile(self) -> None:
        def filter_by(function: str | None) -> None:
            self._filter.value = function or self._filter.value

        if weights := self._findings.weights:
            lines = [
                *profile_heading(self._findings.profile_name, weights),
                *health_lines(self._findings),
            ]
            self.push_screen(ProfileScreen(weights, lines, self._tones()), filter_by)

    def action_names(self) -> None:
        self._full_names = not self._full_names
        self._explain()

    def action_move(self, rows: int) -> None:
        self._sites.action_move(rows)

    def action_help(self) -> None:
        keys = [*_MOVES, *((key.key_display or key.key, key.tooltip) for key in _ACTIONS)]
        self.push_screen(HelpScreen(keys, ranking(self._findings), self._notices, self._tones()))

    @on(Input.Changed)
    def _list_sites(self) -> None:
        self._filter.display |= bool(self._filter.value)
        found = listed(self._findings, self._filter.value, library=self._library)
        self._why_empty = found.why_empty(self._filter.value)
        self.query_one("#tally", Static).update(self._content(tally(found.sites)))
        collapsed = f"{counted(found.collapsed, 'library call')} collapsed (l)"
        self._sites.border_subtitle = collapsed if found.collapsed else ""
        self._sites.show(found.sites)

    @on(SiteList.Moved)
    def _explain(self) -> None:
        body, site = self._pane.query_one(Static), self._sites.site
        if site is None:
            self._pane.border_title = self._pane.border_subtitle = ""
            body.update(Content(self._why_empty))
            return
        panel = story_panel(self._explainer.story(site.id), full_names=self._full_names)
        self._pane.border_title = self._content(panel.title)
        self._pane.border_subtitle = self._content(panel.place)
        body.update(PanelBody(panel, self._tones()))
        self._pane.scroll_home(animate=False)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback, locals and all. The command line words the error."""
        self.failure = self.failure or error
        self.exit()

    def _tones(self) -> Styles:
        colours = {tone: self.theme_variables[name] for tone, name in _THEME_COLOURS.items()}
        return {Tone.PLAIN: "", Tone.STRONG: "bold", Tone.MUTED: "dim", **colours}

    def _content(self, spans: Line) -> Content:
        return Content.from_rich_text(text_of(spans, self._tones()))


def run_app(findings: Findings, *, library: bool) -> None:
    app = ExplorerApp(findings, library=library)
    app.run()
    if app.failure:
        raise app.failure
