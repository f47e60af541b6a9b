"""Starts the terminal UI, or prints the summary where there is no terminal."""

import sys

from explorer.cli import commands
from explorer.cli.options import Format, OutputOptions
from explorer.engine.request import Request


def explore(request: Request, output: OutputOptions) -> None:
    if output.format is not Format.TABLE or not (sys.stdout.isatty() and sys.stdin.isatty()):
        commands.summary(request, output)
        return
    findings = commands.load(request)
    from explorer.tui.app import run_app

    run_app(findings, library=output.library)
