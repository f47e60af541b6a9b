"""The pane that shows what a search for a smaller or faster program has found."""

from collections.abc import Sequence
from typing import ClassVar

from explorer.model.tuning import Tuning
from explorer.render.export_forms import tuning_forms
from explorer.render.exports import Form
from explorer.session.jobs import JobKind
from explorer.tui.panes.outline import OutlinePane
from explorer.tui.panes.pane import WAITING
from explorer.views.document import Block, Span, Tone, line
from explorer.views.tuning.outline import tuning_outline
from explorer.views.tuning.report import tuning_blocks

_NOT_RUN = (
    line("Nothing has been tuned yet.", Tone.STRONG),
    (),
    (Span("m", Tone.CODE), Span("  searches for a patch that makes the program smaller or faster")),
)


class TunePane(OutlinePane):
    NAME = "tune"
    HEADING = "Edit"
    KEYS: ClassVar = {"tune": "", "choose": "try it", "export": "save the patch"}
    _shown: Tuning | None = None

    def present(self) -> None:
        found, is_running = self.session.tuning, JobKind.TUNE in self.session.jobs.running
        if found is None:
            self._shown = None
            self.stand_in("Tune", WAITING if is_running else _NOT_RUN)
            return
        self.message = ()
        self.entitle(line(f"Tune for {found.goal}", Tone.STRONG))
        outline = (
            self.outline if found is self._shown else tuning_outline(found, self.session.words)
        )
        is_anew, self._shown = self._shown is None, found
        self.show(outline, None if is_anew else self.kept_in(outline), point=True, anew=is_anew)

    def blocks(self) -> Sequence[Block]:
        return list(tuning_blocks(found, None)) if (found := self.session.tuning) else _NOT_RUN

    def commands(self) -> list[list[str]]:
        options = self.session.tune_options
        return [["tune", *options.words]] if options and not self.session.changes else []

    def forms(self) -> list[Form]:
        found = self.session.tuning
        return tuning_forms(found, self.session.plain.findings) if found else []
