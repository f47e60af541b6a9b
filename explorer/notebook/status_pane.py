"""The status line with undo, redo, progress and errors; and the box that saves a view."""

from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path

from explorer.model.text import printable
from explorer.notebook.clickable_html import ClickableHtml, button, error_html
from explorer.notebook.pane import Pane
from explorer.notebook.text_box import TextBox
from explorer.notebook.widget_session import WidgetSession
from explorer.render.exports import Export, OverwriteGuard
from explorer.render.html import line_html, to_html
from explorer.render.text_exports import text_form
from explorer.session.exporting import export_of, whole_text, write_export
from explorer.views.banners import change_banner
from explorer.views.document import Line, line
from explorer.views.notices import notice_lines
from explorer.views.thresholds.what_if_suggestions import Suggestion
from explorer.views.typed_options import typed_path


class StatusPane(Pane):
    """The status line. When idle it shows `resting`, so that the panes below never jump."""

    def __init__(self, session: WidgetSession, resting: Line = ()) -> None:
        super().__init__(session)
        self._resting = f"<span>{line_html(resting)}</span>" if resting else ""
        self.body = ClickableHtml(
            session,
            cancel=lambda _: session.cancel(),
            undo=lambda _: session.undo(),
            redo=lambda _: session.redo(),
            reset=lambda _: session.set_changes(()),
            dismiss=lambda _: session.refusals.clear(),
        )
        self.children = [self.body]
        self.add_class("ie-status")

    def refresh(self) -> None:
        session = self.session
        errors = dict.fromkeys(filter(None, (*session.refusals, session.error)))
        parts = "".join(self._parts() if session.is_loaded else self._progress())
        html = f'<div class="ie-buttons" role="status">{parts}</div>'
        if session.is_loaded:
            known = session.plain.findings.notices
            notices = [
                session.words.notice(n) for n in session.build.findings.notices if n not in known
            ]
            html += to_html(notice_lines(notices)) if notices else ""
        if errors:
            shown = f"<div>{''.join(map(error_html, errors))}</div>{button('Dismiss', 'dismiss')}"
            html += f'<div class="ie-errors" role="alert">{shown}</div>'
        self.body.html = html

    def _parts(self) -> Iterator[str]:
        session, build, history = self.session, self.session.build, self.session.history
        is_against = session.plain.before is not None
        banner = change_banner(build.changes, build.difference, is_against_another=is_against)
        progress = list(self._progress())
        # The buttons come first, so that they stay under the pointer as the banner changes.
        if history.can_undo or history.can_redo:
            yield button("Undo", "undo", enabled=history.can_undo)
            yield button("Redo", "redo", enabled=history.can_redo)
            yield button("Reset", "reset", enabled=bool(session.changes))
        yield from (f"<span>{line_html(part)}</span>" for part in banner[:2])
        if not (banner or progress):
            yield self._resting
        if session.message:
            yield f"<b>{escape(printable(session.message))}</b>"
        yield from (*progress, button("Cancel", "cancel")) if progress else ()

    def _progress(self) -> Iterator[str]:
        if jobs := [job for job in self.session.jobs.running.values() if job.title]:
            text = "; ".join(job.title + (job.stage and f" ({job.stage})") for job in jobs)
            yield f'<span class="ie-busy">{escape(printable(text))}</span>'


class SavePane(Pane):
    """Saves the view in front, or the build, on the kernel's machine."""

    def __init__(self, session: WidgetSession, in_front: Callable[[], Pane]) -> None:
        super().__init__(session)
        self._in_front = in_front
        self._guard = OverwriteGuard()
        self._box = TextBox(
            session, self._save, label="Save as", placeholder="Save as: report.html"
        )
        self.children = [self._box]
        self.add_class("ie-save")

    def refresh(self) -> None:
        names = self._export().names("view")
        self._box.suggest(Suggestion(name, line(what)) for name, what in names.items())

    def _export(self) -> Export:
        pane = self._in_front()
        forms = [*pane.forms(), text_form(whole_text(self.session, pane.blocks))]
        return export_of(self.session, forms, library=False)

    def _save(self, text: str) -> None:
        if not text:
            return
        export = self._export()
        export.suffix_of(typed_path(text))
        if warning := self._guard.warning(typed_path(text)):
            self.session.message = warning
        else:
            write_export(self.session, export, text, self._tell)

    def _tell(self, path: Path) -> None:
        self.session.message = f"Wrote {path.absolute()}."
