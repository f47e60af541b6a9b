"""Lays out and fills the bars around the panes: heading, tabs, banner, messages and footer."""

from collections.abc import Iterator, Sequence

from textual.widget import Widget
from textual.widgets import Static

from explorer.tui.commands.keys import ACTIONS, Tab
from explorer.tui.host import Host
from explorer.tui.panes.pane import Pane
from explorer.tui.widgets.bars import Heading, KeyBar, Progress
from explorer.views.banners import change_banner, heading_as_given, input_lines
from explorer.views.document import Line, Tone, line
from explorer.views.heat import ranked_by
from explorer.views.notices import notice_lines

_EVERYWHERE = ("cost", "fixes", "what_if", "calls", "export", "command", "zoom", "reload", "quit")
_WHILE_TYPING = {"choose": "keep", "escape": "clear", "down": "move"}
_WHILE_LOADING = {"escape": "", "reload": "", "options": "", "quit": ""}
_LAST = ("palette", "help")


class BarLayout:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.progress = Progress(host)
        self._heading, self._banner = Heading(host, "heading"), Heading(host, "banner")
        self._tabs, self._keys = KeyBar(host, "tabs"), KeyBar(host, "keys")
        self._notices, self._message = Static(id="notices"), Static(id="message")
        self._message.display = False
        self._noticed: object = None

    def above(self) -> Iterator[Widget]:
        yield from (self._heading, self.progress, self._tabs, self._banner, self._notices)

    def below(self) -> Iterator[Widget]:
        yield from (self._message, self._keys)

    def show(self, tab: Tab, pane: Pane, *, is_typing: bool) -> None:
        session, painter = self._host.session, self._host.painter
        self._tabs.show_tabs(tab)
        banner: list[Line] = []
        notices: list[Line] = []
        if session.is_loaded:
            build, is_against_another = session.build, session.against is not None
            tallies = build.browser.listed(self._host.site_query).tallies
            title = heading_as_given(build.findings, session.request)
            self._heading.show((*title, *ranked_by(build.findings.heat)), *tallies)
            banner = change_banner(
                build.changes, build.difference, is_against_another=is_against_another
            )
            notices = list(notice_lines(map(session.words.notice, pane.notices())))
            notices += input_lines(build.findings, session.words, with_profile=tab is Tab.PROFILE)
            keys = {**pane.KEYS, **{name: pane.KEYS.get(name, "") for name in _EVERYWHERE}}
            keys = {"kernels": "", **keys} if build.has_kernels and tab is Tab.SITES else keys
        else:
            self._heading.show(line(", ".join(p.name for p in session.request.inputs), Tone.STRONG))
            keys = dict(_WHILE_LOADING)
        keys = _WHILE_TYPING if is_typing else keys | dict.fromkeys(_LAST, "")
        labelled = [(ACTIONS[name], label or ACTIONS[name].label) for name, label in keys.items()]
        self._keys.show_keys(labelled, kept=0 if is_typing else len(_LAST))
        self._banner.display, self._notices.display = bool(banner), bool(notices)
        if banner:
            self._banner.show(*banner)
        if self._noticed != (notices, painter):
            self._noticed = notices, painter
            self._notices.update(painter.content(notices))

    def tell(self, lines: Sequence[Line], *, is_error: bool) -> None:
        self._message.update(self._host.painter.content(lines))
        self._message.set_class(is_error, "-error")
        self._message.display = True

    def dismiss(self, *, errors_too: bool) -> bool:
        """Hides the message, and returns whether there was one to hide."""
        is_shown = self._message.display and (errors_too or not self._message.has_class("-error"))
        if is_shown:
            self._message.display = False
        return is_shown
