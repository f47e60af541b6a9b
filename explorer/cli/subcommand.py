"""Declares a command, with examples and sections in its help, and the diagnostic options."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from typing import Any

import click

from explorer.cli import diagnostics, options
from explorer.engine.recorded.scan_workers import read_ahead


class _SectionedCommand(click.Command):
    """A command whose help lists its own options first, and then each group of shared ones."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (row := option.get_help_record(ctx)):
                sections.setdefault(getattr(option, "section", "Options"), []).append(row)
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows, col_max=24)


def subcommand(*examples: str) -> Callable[[Callable[..., int | None]], click.Command]:
    """Makes a command of a function, which may return an exit status."""
    # Click does not rewrap a paragraph that starts with \b.
    epilog = "\b\nExamples:" + "".join(f"\n  inline-explorer {example}" for example in examples)

    def declare(body: Callable[..., int | None]) -> click.Command:
        @wraps(body)
        def run(verbose: bool, quiet: bool, keep_temps: str | None, **values: Any) -> int | None:
            with ExitStack() as stack:
                if keep_temps is not None:
                    stack.enter_context(diagnostics.temps_kept(keep_temps))
                if verbose:
                    cached = values.get("no_cache") is False and keep_temps is None
                    stack.enter_context(diagnostics.tool_runs_printed(cached=cached))
                # Workers scan large remark files while the command imports Polars.
                read_ahead(map(str, values.get("inputs", ())))
                return body(**values)

        command = click.command(cls=_SectionedCommand, epilog=epilog)(run)
        for option in options.DIAGNOSTICS:
            option(command)
        return command

    return declare
