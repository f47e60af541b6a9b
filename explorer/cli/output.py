"""Writes results to stdout, and progress, warnings and notes to stderr.

Rich is imported on first use, which keeps it out of `--help`.
"""

import io
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext

import click

from explorer.cli.options import Output
from explorer.model.errors import InputError, Notice
from explorer.model.settings import Progress, silently
from explorer.render.json_csv import as_mapping, keys_of, to_csv, to_json
from explorer.views.document import Block, Line, Tone, line
from explorer.views.notices import notice_lines

# Piped output is for grep and for logs, so its tables are never squeezed.
_PIPED_WIDTH = 10_000


def show(blocks: Iterable[Block], *, wrap: bool = True) -> None:
    from rich.console import Console

    from explorer.render.terminal import renderable

    console = Console(width=None if wrap and sys.stdout.isatty() else _PIPED_WIDTH)
    with console.capture() as captured:
        console.print(renderable(blocks))
    write(captured.get())


def hint(text: str) -> Line:
    return line(text, Tone.MUTED)


def write_records(output: Output, kind: type, records: Iterable[object]) -> None:
    """Writes dataclasses of one kind as JSON or CSV."""
    write_rows(output, keys_of(kind), map(as_mapping, records))


def write_rows(output: Output, keys: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # Whatever the locale.
    write(to_json(list(rows)) if output.format == "json" else to_csv(keys, rows))


def write(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            click.get_current_context().exit()  # The reader, such as `head`, has all it wanted.
        raise InputError(
            f"the output cannot be written: {error.strerror}", next_step="Send it somewhere else."
        ) from None


def progress_shown(*, in_logs: bool = True) -> AbstractContextManager[Progress]:
    """Shows progress unless `--quiet`. A spinner would wrap the commands of `--verbose`."""
    from explorer.render.progress import shown_progress

    if _is_set("quiet"):
        return nullcontext(silently)
    return shown_progress(in_logs=in_logs, spinner=not _is_set("verbose"))


def note(text: str, tone: Tone = Tone.MUTED) -> None:
    _warn([line(text, tone)])


def warn_of(notices: Iterable[Notice]) -> None:
    _warn(notice_lines(notices))


def _warn(lines: Iterable[Line]) -> None:
    from rich.console import Console
    from rich.text import Text

    from explorer.render.terminal import text_of

    console = Console(stderr=True, quiet=_is_set("quiet"))
    if texts := list(map(text_of, lines)):  # One print each would take seconds for a large build.
        console.print(Text("\n").join(texts), soft_wrap=True)


def _is_set(flag: str) -> bool:
    return bool(click.get_current_context().params[flag])
