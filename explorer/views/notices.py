"""Warnings and errors as lines of text."""

from collections.abc import Iterable, Iterator

from explorer.model.errors import ExplorerError, Notice
from explorer.views.document import Line, Span, Tone, line

_MOST_REPEATS = 3


def notice_lines(notices: Iterable[Notice]) -> Iterator[Line]:
    """A warning that many places share, as a build's units do, is given once."""
    places: dict[tuple[str, str | None], list[str]] = {}
    for notice in notices:
        places.setdefault((notice.message, notice.next_step), []).append(notice.place)
    for (message, next_step), own in places.items():
        for place in own if len(own) <= _MOST_REPEATS else [f"{own[0]} and {len(own) - 1:,} more"]:
            yield (Span("warning: ", Tone.WARNING), Span(f"{place}: {message}"))
            yield from (line(f"  {step}", Tone.MUTED) for step in (next_step or "").splitlines())


def error_lines(error: Exception) -> Iterator[Line]:
    """Yields an error as a message, for a front end that keeps running after it."""
    bug = f"this is a bug in Inline Explorer: {type(error).__name__}: {error}"
    first, *rest = str(error).split("\n") if isinstance(error, ExplorerError) else [bug]
    yield (Span("error: ", Tone.REFUSED), Span(first))
    yield from (line(text, Tone.MUTED) for text in rest)


def problem_lines(error: Exception) -> Iterator[Line]:
    """Yields an error as a paragraph, to fill a pane whose content could not be made."""
    if not isinstance(error, ExplorerError):
        yield from error_lines(error)
        return
    yield line(error.message[:1].upper() + error.message[1:].rstrip(".") + ".", Tone.STRONG)
    details = [error.place, *(error.detail or "").expandtabs().splitlines()]
    yield from (line(text, Tone.MUTED) for text in details if text)
    yield ()
    yield from map(line, (error.next_step or "").splitlines())
