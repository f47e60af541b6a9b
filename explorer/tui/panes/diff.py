"""The Diff pane: the calls that a what-if or another build flipped."""

from collections.abc import Sequence
from typing import ClassVar

from explorer.model.graph_kinds import GraphKind
from explorer.render.export_forms import diff_forms, graph_form
from explorer.render.exports import Form
from explorer.tui.panes.outline import OutlinePane
from explorer.views.diff.outline import DiffOutline, diff_panel
from explorer.views.document import Block, Span, Tone, line

_NOTHING = (
    line("There is nothing to compare with yet.", Tone.STRONG),
    (),
    (Span("w", Tone.CODE), Span("  tries a change on this build")),
    (Span("d", Tone.CODE), Span("  opens another input, or a baseline")),
    (Span("e", Tone.CODE), Span("  saves this build as a baseline")),
)


class DiffPane(OutlinePane):
    NAME = "diff"
    HEADING = "Call"
    KEYS: ClassVar = {"what_if": "", "undo": "", "diff": "other build", "right": ""}

    def present(self) -> None:
        build = self.build
        self.entitle(line("Diff", Tone.STRONG))
        if not (build.difference and build.before):
            self.stand_in("Diff", _NOTHING)
            return
        self.message = ()
        made = DiffOutline(build.difference, build.before)
        kept = self.kept_in(made.outline)
        self.show(made.outline, kept or made.address(self.session.subject.site), point=True)

    def blocks(self) -> Sequence[Block]:
        difference = self.build.difference
        return [diff_panel(difference), (), *super().blocks()] if difference else _NOTHING

    def commands(self) -> list[list[str]]:
        if self.session.against:
            return [["diff"]]
        # `what-if` compares with a build that has no changes at all.
        is_plain = not self.session.request.settings.changes
        return [["what-if"]] if self.build.difference and is_plain else []

    def forms(self) -> list[Form]:
        if (found := self.build.difference) is None:
            return []
        return [graph_form(found.after, GraphKind.DIFF, before=found.before), *diff_forms(found)]
