"""Shows a whole build: in the terminal UI, or as a printed summary."""

import sys

from explorer.cli.diagnostics import log_held_back
from explorer.cli.loading import load, request_for
from explorer.cli.options import SHOW_LIBRARY, Inputs, Output
from explorer.cli.output import hint, show, write, write_rows
from explorer.model.request import Request
from explorer.model.settings import Settings
from explorer.render.json_csv import as_mapping, to_json
from explorer.views import overview
from explorer.views.command_line import command_line


def explore(inputs: Inputs, settings: Settings, output: Output) -> None:
    """Runs the terminal UI, or prints the summary where there is no terminal."""
    if not (output.is_table and sys.stdout.isatty() and sys.stdin.isatty()):
        print_summary(inputs, settings, output)
        return
    from explorer.tui.app import run_app

    with log_held_back():
        run_app(request_for(inputs, settings), library=output.library)


def print_summary(inputs: Inputs, settings: Settings, output: Output) -> None:
    findings = load(request_for(inputs, settings))
    limit = overview.MISSES_SHOWN if output.limit is None else output.limit or None
    if output.is_table:
        library = output.library
        show(overview.overview(findings, library=library, how_to_show=SHOW_LIBRARY, limit=limit))
        ranked = findings.sites["id"].filter(~findings.sites["library"] | library)
        if len(ranked):
            as_typed = Request(tuple(inputs), settings)
            command = command_line(as_typed, ["why", "--at", ranked[0]])
            show([(), hint(f"To explain one: {command}")], wrap=False)
        return
    record = overview.summary(findings, limit)
    if output.format == "json":
        write(to_json(record))
    else:
        counts = {key: value for key, value in as_mapping(record).items() if isinstance(value, int)}
        counts |= {f"sites_{name.replace('-', '_')}": n for name, n in record.verdicts.items()}
        write_rows(output, list(counts), [counts])
