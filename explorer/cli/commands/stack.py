"""`stack`: prints each function's code and frame bytes, and the deepest stack paths."""

import click

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.output import hint, note, progress_shown, show, write_records
from explorer.cli.subcommand import subcommand
from explorer.model.settings import Settings
from explorer.views.document import Block, Tone

_FUNCTIONS_IN_FULL = 5


@subcommand("stack main.c", "stack main.c --function parse")
@options.inputs
@click.option("--function", metavar="NAME", help="Show this function's path and shares in full.")
@options.output(library=False)
@options.settings
def command(inputs: Inputs, function: str | None, output: Output, settings: Settings) -> None:
    """Measure code and frame bytes, and the deepest stack paths."""
    from explorer.analysis.size.footprint import FunctionStack
    from explorer.cli.loading import load, request_for
    from explorer.experiments.build_queries import BuildQueries
    from explorer.views.overview import heading
    from explorer.views.size import stack as views

    findings = load(request_for(inputs, settings))
    with progress_shown() as progress:
        footprint = BuildQueries(findings).footprint(progress)
    rows, limit = views.named(footprint, function), output.most(views.ROWS_SHOWN)
    if function is not None and not rows:
        note(f"No emitted function is called {function!r}. It may have been inlined.", Tone.PLAIN)
    if not output.is_table:
        write_records(output, FunctionStack, rows[:limit])
    elif function is None:
        how = hint("--function NAME shows one in full, and --limit 0 shows all.")
        show([*views.stack_blocks(findings, footprint, limit), how])
    else:
        blocks: list[Block] = [heading(findings.units)]
        for row in (in_full := rows[: output.most(_FUNCTIONS_IN_FULL)]):
            blocks += [(), *views.function_blocks(row, limit)]
        if more := len(rows) - len(in_full):
            blocks += [(), hint(f"{more:,} more; --limit 0 shows all.")]
        show(blocks)
