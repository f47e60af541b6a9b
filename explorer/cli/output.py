"""Writes results to stdout and warnings to stderr."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import typer
from rich.console import Console

from explorer.cli.options import Format
from explorer.model.errors import InputError, Notice
from explorer.render.json_csv import to_csv, to_json
from explorer.render.terminal import renderable, text_of
from explorer.views.document import Block, Line
from explorer.views.notices import notice_lines

# Piped output is for grep and for logs, so its tables are never squeezed.
_PIPED_WIDTH = 10_000


def show(blocks: Iterable[Block]) -> None:
    console = Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    with console.capture() as captured:
        console.print(renderable(blocks))
    write(captured.get())


def warn(lines: Iterable[Line]) -> None:
    console = Console(stderr=True)
    for spans in lines:
        console.print(text_of(spans), soft_wrap=True)


def warn_of(notices: Iterable[Notice]) -> None:
    warn(notice_lines(notices))


def write_records(
    output_format: Format, keys: Sequence[str], rows: Iterable[Mapping[str, object]]
) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # Whatever the locale.
    write(to_json(list(rows)) if output_format is Format.JSON else to_csv(keys, rows))


def write(text: str) -> None:
    with _failed_writes_handled():
        sys.stdout.write(text)
        sys.stdout.flush()


@contextmanager
def _failed_writes_handled() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit from None  # The reader, such as `head`, has all that it wanted.
        raise InputError(
            f"the output cannot be written: {error.strerror}", next_step="Send it somewhere else."
        ) from None
