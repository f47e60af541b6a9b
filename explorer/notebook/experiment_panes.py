"""The panes that run what is typed in their box: builds side by side, and the preinliner."""

from functools import partial

from explorer.notebook.outline_pane import OutlinePane
from explorer.notebook.pane import tick_box, toolbar
from explorer.notebook.text_box import TextBox
from explorer.notebook.widget_session import WidgetSession
from explorer.render.export_forms import comparison_forms, preinliner_forms
from explorer.render.exports import Form
from explorer.render.html import to_html
from explorer.session.measurements import compare_changes, preinline
from explorer.views.diff.comparison import comparison_notices
from explorer.views.diff.comparison_outline import ComparisonOutline
from explorer.views.notices import notice_lines
from explorer.views.outline import Address, Outline
from explorer.views.profile.preinliner_outline import preinliner_outline, preinliner_tally
from explorer.views.thresholds.what_if_suggestions import (
    comparison_suggestions,
    preinliner_suggestions,
)


class ComparePane(OutlinePane):
    _rows: ComparisonOutline | None = None

    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        box = TextBox(
            session,
            partial(compare_changes, session),
            label="Changes to compare",
            placeholder="A column for each: level=3 level=s",
            button="Compare",
        ).add_class("ie-grow")
        self._library = self.watch(tick_box("Library"))
        if session.plain.queries.can_rerun:
            box.suggest(comparison_suggestions(session.plain.findings))
            self.children = [toolbar(box, self._library), self.body]

    def question(self) -> object:
        return self.session.comparison, self._library.value

    def source(self) -> object:
        return None

    def outline(self) -> Outline:
        found = self.session.comparison
        self._rows = ComparisonOutline(found, library=self._library.value) if found else None
        return self._rows.outline if self._rows else Outline(())

    def address(self) -> Address | None:
        return self._rows.address(self.session.subject.site) if self._rows else None

    def above(self) -> str:
        notices = comparison_notices(found) if (found := self.session.comparison) else []
        return to_html(notice_lines(map(self.session.words.notice, notices)))

    def forms(self) -> list[Form]:
        return comparison_forms(self.session.comparison) if self.session.comparison else []

    def why_empty(self) -> str:
        if not self.session.plain.queries.can_rerun:
            return "A comparison needs the source or the IR, which this input is not."
        return "Set targets, levels, policies or loader modes side by side, each as a column."


class PreinlinerPane(OutlinePane):
    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        box = TextBox(
            session,
            partial(preinline, session),
            label="The preinliner's options",
            placeholder="Options, if any: binary=app hot-threshold=3000",
            button="Run",
        ).add_class("ie-grow")
        box.suggest(preinliner_suggestions())
        self.children = [toolbar(box), self.body]

    def question(self) -> object:
        return self.session.preinlined

    def source(self) -> object:
        return None

    def outline(self) -> Outline:
        run = self.session.preinlined
        return preinliner_outline(run) if run else Outline(())

    def above(self) -> str:
        if (run := self.session.preinlined) is None:
            return ""
        notices = notice_lines(map(self.session.words.notice, run.notices))
        return to_html([preinliner_tally(run), *notices])

    def forms(self) -> list[Form]:
        return preinliner_forms(self.session.preinlined) if self.session.preinlined else []

    def why_empty(self) -> str:
        if self.session.preinlined:
            return ""
        return "Run a model of llvm-profgen's preinliner on the profile, to see what it would mark."
