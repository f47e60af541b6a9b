"""The screen that explains the keys and the marks."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from explorer.model.records import Verdict
from explorer.render.terminal import PanelBody, Styles
from explorer.views.document import Entry, Line, Panel, Section, Span, Tone, line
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
    "≥ marks a cost that may be cut off, in a remarks file.",
    "(inferred) marks a step that the number shows, and the IR does not.",
)


class HelpScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,question_mark", "dismiss")]

    def __init__(
        self, keys: Sequence[tuple[str, str]], ranking: str, notices: Sequence[Line], tones: Styles
    ) -> None:
        super().__init__()
        sections: dict[str, Sequence[Line]] = {
            "Keys": [(Span(f"{key:<9}", Tone.CODE), Span(text)) for key, text in keys],
            "Marks": [(MARKS[verdict], Span(f" {text}")) for verdict, text in _MEANINGS.items()],
            "Figures": [line(text) for text in _FIGURES],
            "Order": [line(ranking)],
            "Input": notices,
        }
        panel = Panel(
            title=(),
            place=(),
            answer=(line("Each row is one call in the source, with its verdict.", Tone.STRONG),),
            sections=tuple(Section(k, tuple(map(Entry, v))) for k, v in sections.items() if v),
        )
        self._body = PanelBody(panel, tones)

    def compose(self) -> ComposeResult:
        with VerticalScroll() as box:
            box.border_title = "Help"
            box.border_subtitle = "esc closes"
            yield Static(self._body)
