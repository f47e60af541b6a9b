"""The Thresholds pane: what-ifs, cost against threshold, the sweep and the settings."""

from typing import ClassVar

from explorer.render.export_forms import sweep_forms
from explorer.render.exports import Form
from explorer.tui.panes.outline import OutlinePane
from explorer.views.document import Tone, line
from explorer.views.thresholds.outline import Part, ThresholdOutline

_NO_CODE = (line("A profile alone has no thresholds. Give the source or the IR."),)


class ThresholdsPane(OutlinePane):
    NAME = "thresholds"
    KEYS: ClassVar = {"what_if": "", "undo": "", "sweep": "", "right": "list its calls"}

    def present(self) -> None:
        self.entitle(line("Thresholds", Tone.STRONG))
        if not self.build.has_code:
            self.stand_in("Thresholds", _NO_CODE)
            return
        build, site, what_ifs = self.build, self.session.subject.site, self.session.what_ifs()
        library = self.host.site_query.library
        made = ThresholdOutline(build.findings, build.browser, what_ifs, build.sweep, site, library)
        kept = self.kept_in(made.outline)
        self.show(made.outline, kept or made.selected, point=kept is not None)
        if kept == (Part.SWEEP,):
            self.call_after_refresh(self._show_all_points)

    def go_to_sweep(self) -> None:
        if not self.message:
            self.move_to(self.outline.reveal((Part.SWEEP,)))

    def commands(self) -> list[list[str]]:
        return [["sweep"]] if self.build.queries.can_rerun else []

    def _show_all_points(self) -> None:
        last = self.cursor + len(self.build.sweep)
        self.scroll_rows_to(min(max(self.scroll_offset.y, last + 1 - self.page), self.cursor))

    def forms(self) -> list[Form]:
        return sweep_forms(self.build.findings, self.build.sweep)
