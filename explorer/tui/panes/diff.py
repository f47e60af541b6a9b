"""The Diff pane: the calls that a what-if or another build flipped."""

from collections.abc import Sequence
from typing import ClassVar

import polars as pl

from explorer.model.graph_kinds import GraphKind
from explorer.render.exports import Picture, graph_picture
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
    KEYS: ClassVar = {"what_if": "", "undo": "", "diff": "other build", "right": ""}

    def present(self) -> None:
        build = self.build
        self.entitle(line("Diff", Tone.STRONG))
        if not (build.difference and build.before):
            self.stand_in("Diff", _NOTHING)
            return
        self.message = ()
        made = DiffOutline(build.difference, build.before, build.browser)
        kept = self.address if self.holds_selection else None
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

    def sites(self) -> pl.DataFrame | None:
        browser = self.build.browser
        return browser.sites.filter(browser.flipped) if self.build.difference else None

    def picture(self) -> Picture | None:
        after, before = self.build.findings, self.build.before
        return graph_picture(after, GraphKind.DIFF, before=before.findings) if before else None
