"""A dialog of scrolling text, and the help page that it shows for the keys and marks."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from explorer.analysis.findings import Findings
from explorer.model.records import Verdict
from explorer.render.terminal import PanelBody, renderable
from explorer.tui.commands.keys import SECTIONS
from explorer.tui.themes import Painter
from explorer.views.document import Block, Entry, Line, Panel, Section, Span, Tone, line
from explorer.views.notices import notice_lines
from explorer.views.overview import ranking
from explorer.views.profile.loader_settings import health_lines
from explorer.views.vocabulary import IN_TERMINAL
from explorer.views.wording import MARKS

_MEANINGS = {
    Verdict.INLINED: "inlined: no copy of the call is left",
    Verdict.PARTLY: "partly inlined: in some callers, and not in others",
    Verdict.NOT_INLINED: "not inlined: LLVM refused it",
    Verdict.NOT_CONSIDERED: "not considered: LLVM never judged it",
}
_FIGURES = (
    "365/337 is cost/threshold. A call is inlined if its cost is lower.",
    "The bar is the cost, and its tick the threshold.",
    "▁▃▅▇ is heat, on a log scale. It is faint where it is an estimate.",
    "✗→✓ marks a call that a what-if or another build flipped.",
    "≥ marks a cost that may be cut off, in a remarks file.",
    "(inferred) marks a step that the number shows, and the IR does not.",
)
_MOVES = "↑ ↓ j k", "Move; also page up, page down, home and end"
_FOLDS = "← →", "Fold and unfold; in a graph or the source, go sideways"


class TextDialog(ModalScreen[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,question_mark,enter", "dismiss", priority=True)
    ]

    def __init__(self, title: str, blocks: Sequence[Block], painter: Painter) -> None:
        super().__init__()
        self._title, self._blocks, self._painter = title, blocks, painter

    def compose(self) -> ComposeResult:
        tones = self._painter.tones
        with VerticalScroll(classes="dialog") as box:
            box.border_title = self._title
            box.border_subtitle = "esc closes"
            for block in self._blocks:
                if isinstance(block, tuple):
                    yield Static(self._painter.content([block or line(" ")]))
                elif isinstance(block, Panel):
                    yield Static(PanelBody(block, tones))
                else:
                    yield Static(renderable([block], tones))


def help_panel(findings: Findings | None) -> Panel:
    sections: dict[str, Sequence[Line]] = {
        "Marks": [(MARKS[verdict], Span(f" {text}")) for verdict, text in _MEANINGS.items()]
    }
    for label, actions in SECTIONS.items():
        keys = [_MOVES, _FOLDS] if label == "Move" else []
        keys += [(action.shown, action.text) for action in actions]
        sections[label] = [(Span(f"{key:<8}", Tone.CODE), Span(text)) for key, text in keys]
    sections["Figures"] = [line(text) for text in _FIGURES]
    if findings:
        sections["Order"] = [line(ranking(findings))]
        sections["Input"] = [
            *health_lines(findings),
            *notice_lines(map(IN_TERMINAL.notice, findings.notices)),
        ]
    return Panel(
        title=(),
        place=(),
        answer=(
            line(
                "Pick a call on the left. The right says why LLVM decided as it did.", Tone.STRONG
            ),
        ),
        sections=tuple(Section(k, tuple(map(Entry, v))) for k, v in sections.items() if v),
    )
