"""Gathers what can be saved of a session, and writes it off the front end's thread."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from explorer.render.export_forms import build_forms
from explorer.render.exports import Export, Form
from explorer.session.events import Box
from explorer.session.jobs import JobKind
from explorer.session.session import Session
from explorer.views.document import Block
from explorer.views.overview import heading
from explorer.views.typed_options import typed_path


def export_of(session: Session, own: Sequence[Form], *, library: bool) -> Export:
    """Returns a view's own forms, and then those of the build."""
    before = session.build.before.findings if session.build.before else None
    inputs = (*session.request.files, *(before.request.files if before else ()))
    return Export(inputs, (*own, *build_forms(session.build.findings, before, library=library)))


def whole_text(session: Session, view: Callable[[], Sequence[Block]]) -> Callable[[], list[Block]]:
    """Returns what makes the heading, the view and the explanation of the present selection."""
    build, subject, full_names = session.build, session.subject, session.full_names
    explain = partial(build.explanation, subject, session.words, full_names=full_names)
    return lambda: [heading(build.findings.units), (), *view(), (), *explain()]


def write_export(session: Session, export: Export, text: str, done: Callable[[Path], None]) -> None:
    """Writes the export to the typed path, in the format of its suffix."""
    export.suffix_of(path := typed_path(text))
    session.jobs.start(
        JobKind.EXPORT,
        f"Writing {path}",
        lambda job: export.write(path),
        lambda _: done(path),
        session.refusing(Box.EXPORT, text),
    )
