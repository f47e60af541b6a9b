"""The explanation of the selection, with the buttons that ask the compiler for more."""

import shlex
from collections.abc import Iterator

from explorer.analysis.explain.explanations import SiteStory
from explorer.notebook.clickable_html import ClickableHtml, button, clickable, note_html, scrolling
from explorer.notebook.pane import Pane
from explorer.notebook.widget_session import WidgetSession
from explorer.render.html import line_html, to_html
from explorer.session.jobs import JobKind
from explorer.session.measurements import count_cost, find_fixes, measure_sizes
from explorer.views import wording
from explorer.views.document import Entry, Span, Tone
from explorer.views.outline import Subject
from explorer.views.sites.tables import brief_row
from explorer.views.thresholds.what_if_suggestions import changes_in

_ALIKE_SHOWN = 20


class ExplanationPane(Pane):
    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        self.body = ClickableHtml(
            session,
            cost=lambda _: count_cost(session),
            fixes=lambda _: find_fixes(session),
            size=lambda _: measure_sizes(session),
            names=self._toggle_names,
            apply=lambda text: session.add_changes(changes_in(text)),
            site=lambda site: session.select(Subject(site, alike=session.subject.alike)),
        )
        self._follows = 0
        self._without_fixes: int | None = None
        """The count of the selection that was last shown without a fix."""
        self.children = [self.body]
        self.add_class("ie-explanation")

    def refresh(self) -> None:
        session, subject = self.session, self.session.subject
        is_of_site = not subject.box and (subject.adds_to_story or not subject.detail)
        story = session.build.story(subject) if is_of_site and session.site else None
        blocks = session.explanation()
        has_fixes = bool(story and story.deciding.fixes)
        self._follows += has_fixes and self._without_fixes == session.selections
        self._without_fixes = None if has_fixes else session.selections
        body = to_html(blocks, self._offer) if blocks else note_html("No call is selected.")
        self.body.html = (
            f'<div class="ie-buttons">{"".join(self._buttons(story))}</div>'
            + scrolling(body + self._alike(), of=session.selections, follow=self._follows)
        )

    def _buttons(self, story: SiteStory | None) -> Iterator[str]:
        build, running = self.session.build, self.session.jobs.running
        if story and build.queries.may_go_deeper:
            known = story.deciding
            has_cost = known.cost is not None and not (known.cost_parts or known.cost_note)
            yield button(
                "Break down the cost", "cost", enabled=has_cost and JobKind.COST not in running
            )
            yield button("Find fixes", "fixes", enabled=JobKind.FIXES not in running)
        if story and build.queries.can_rerun:
            yield button("Size", "size", enabled=not (build.footprint or JobKind.SIZE in running))
        yield button("Less" if self.session.full_names else "In full", "names")

    def _offer(self, entry: Entry) -> str:
        """Returns the button that applies the entry's fix, if it has one."""
        if not (entry.changes and self.session.build.queries.can_rerun):
            return ""
        return button("Try it", "apply", shlex.join(entry.changes))

    def _alike(self) -> str:
        ids = self.session.subject.alike
        if len(ids) < 2:
            return ""
        rows = []
        for site in filter(None, map(self.session.build.browser.find, ids[:_ALIKE_SHOWN])):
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
