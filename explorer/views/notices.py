"""Notices as lines of text."""

from collections.abc import Iterable, Iterator

from explorer.model.errors import Notice
from explorer.views.document import Line, Span, Tone, line


def notice_lines(notices: Iterable[Notice]) -> Iterator[Line]:
    for notice in notices:
        yield (Span("warning: ", Tone.WARNING), Span(f"{notice.place}: {notice.message}"))
        yield from (line(f"  {step}", Tone.MUTED) for step in (notice.next_step or "").splitlines())
