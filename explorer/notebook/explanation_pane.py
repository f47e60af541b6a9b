"""The explanation of the selection, with the buttons that ask the compiler for more."""

from collections.abc import Iterator

from explorer.analysis.explain.explanations import SiteStory
from explorer.notebook.clickable_html import ClickableHtml, button, clickable, note_html
from explorer.notebook.pane import Pane
from explorer.notebook.widget_session import WidgetSession
from explorer.render.html import line_html, to_html
from explorer.views import wording
from explorer.views.document import Block, Entry, Span, Tone
from explorer.views.explanation.explanation_panel import story_panel
from explorer.views.outline import Subject
from explorer.views.sites.tables import brief_row
from explorer.views.thresholds.what_if_controls import with_changes

_ALIKE_SHOWN = 20


class ExplanationPane(Pane):
    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        self.body = ClickableHtml(
            session,
            cost=lambda _: session.count_cost(),
            fixes=lambda _: session.find_fixes(),
            size=lambda _: session.measure(),
            names=self._toggle_names,
            apply=self._apply,
            site=lambda site: session.select(Subject(site), None, session.alike),
        )
        self._fixes: list[tuple[str, ...]] = []
        self.children = [self.body]
        self.add_class("ie-explanation")

    def refresh(self) -> None:
        session, subject = self.session, self.session.subject
        is_of_site = session.site is not None and (subject.adds_to_story or not subject.detail)
        story = self._story() if is_of_site else None
        blocks = self._blocks(story)
        self._fixes = []
        body = to_html(blocks, self._offer) if blocks else note_html("No call is selected.")
        self.body.html = (
            f'<div class="ie-buttons">{"".join(self._buttons(story))}</div>'
            f'<div class="ie-scroll" data-key="{subject.site}">'
            f"{body}{self._alike()}</div>"
        )

    def _story(self) -> SiteStory:
        queries, row = self.session.stage.queries, self.session.decision
        among = None if row is None else queries.findings.decisions[row]
        return queries.explainer.story(self.session.subject.site or "", among)

    def _blocks(self, story: SiteStory | None) -> list[Block]:
        session = self.session
        if story and session.decision is not None:
            return [story_panel(story, full_names=session.full_names, all_ir=session.full_names)]
        return session.stage.explanation(session.subject, full_names=session.full_names)

    def _buttons(self, story: SiteStory | None) -> Iterator[str]:
        stage, running = self.session.stage, self.session.jobs.running
        if story and stage.queries.may_go_deeper:
            known = story.deciding
            has_cost = known.cost is not None and not (known.cost_parts or known.cost_note)
            yield button("Break down the cost", "cost", enabled=has_cost and "cost" not in running)
            yield button("Find fixes", "fixes", enabled="fixes" not in running)
        if story and stage.queries.can_rerun:
            yield button("Size", "size", enabled=not (stage.footprint or "size" in running))
        yield button("Less" if self.session.full_names else "In full", "names")

    def _offer(self, entry: Entry) -> str:
        """Returns the button that applies the entry's fix, if it has one."""
        if not (entry.changes and self.session.stage.queries.can_rerun):
            return ""
        self._fixes.append(entry.changes)
        return button("Try it", "apply", len(self._fixes) - 1)

    def _alike(self) -> str:
        ids = self.session.alike
        if len(ids) < 2:
            return ""
        rows = []
        for site in filter(None, map(self.session.stage.browser.find, ids[:_ALIKE_SHOWN])):
            call, outcome, _ = brief_row(site)
            text = (call[0], Span(f" {wording.place(site)}  ", Tone.CODE), *outcome)
            state = "ie-current" * (site.id == self.session.subject.site)
            rows.append(
                f'<div class="{state}" {clickable("site", site.id)}>{line_html(text)}</div>'
            )
        shown = f"; the first {len(rows)} are" if len(rows) < len(ids) else ""
        title = note_html(f"This arrow stands for {len(ids):,} calls{shown}:")
        return f'{title}<div class="ie-alike">{"".join(rows)}</div>'

    def _toggle_names(self, _: str) -> None:
        self.session.full_names = not self.session.full_names

    def _apply(self, number: str) -> None:
        for changes in self._fixes[int(number) :][:1]:
            self.session.what_if(with_changes(self.session.stage.changes, changes))
