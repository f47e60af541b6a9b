"""The pane that runs a search for a smaller or faster program, and shows its edits."""

from collections.abc import Sequence
from functools import partial

from explorer.notebook.outline_pane import OutlinePane
from explorer.notebook.pane import toolbar
from explorer.notebook.text_box import TextBox
from explorer.notebook.widget_session import WidgetSession
from explorer.render.export_forms import tuning_forms
from explorer.render.exports import Form
from explorer.render.html import to_html
from explorer.session.measurements import find_fixes, start_tuning
from explorer.views.document import Block
from explorer.views.outline import Outline
from explorer.views.tuning.outline import tuning_outline
from explorer.views.tuning.report import answer_lines, tuning_blocks
from explorer.views.tuning.typed import tune_suggestions


class TunePane(OutlinePane):
    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        box = TextBox(
            session,
            partial(start_tuning, session),
            label="The goal, and its options",
            placeholder='size, or: speed run="{} input.txt"',
            button="Tune",
        ).add_class("ie-grow")
        box.suggest(tune_suggestions())
        workload = TextBox(
            session,
            partial(find_fixes, session),
            label="A workload to run with each fix of the selected call",
            placeholder="or race the selected call's fixes on: {} input.txt",
            button="Run fixes",
        ).add_class("ie-grow")
        self.children = [toolbar(box), toolbar(workload), self.body]

    def question(self) -> object:
        return self.session.tune_options

    def source(self) -> object:
        return self.session.tuning

    def outline(self) -> Outline:
        found = self.session.tuning
        return tuning_outline(found, self.session.words) if found and found.patch else Outline(())

    def above(self) -> str:
        if (found := self.session.tuning) is None:
            return ""
        return to_html(answer_lines(found) if found.patch else tuning_blocks(found, None))

    def blocks(self) -> Sequence[Block]:
        return list(tuning_blocks(found, None)) if (found := self.session.tuning) else ()

    def forms(self) -> list[Form]:
        found = self.session.tuning
        return tuning_forms(found, self.session.plain.findings) if found else []

    def why_empty(self) -> str:
        if self.session.tuning:
            return ""
        return "Search for a patch that makes the program smaller or faster."
