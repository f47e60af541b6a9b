"""Starts the terminal UI, or prints the summary where there is no terminal."""

import sys

from explorer.cli.options import Format, OutputOptions
from explorer.cli.summary import summary
from explorer.model.request import Request


def is_interactive(output: OutputOptions) -> bool:
    return output.format is Format.TABLE and sys.stdout.isatty() and sys.stdin.isatty()


def explore(request: Request, output: OutputOptions, against: Request | None = None) -> None:
    """`against` is the build before, on whose difference from `request` the terminal UI opens."""
    if not is_interactive(output):
        summary(request, output)
        return
    from explorer.tui.app import run_app

    run_app(request, library=output.library, against=against)
