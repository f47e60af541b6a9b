"""`graph`: draws a call graph, an inline tree, contexts or a diff to a file."""

from pathlib import Path
from typing import Any

import click

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.output import progress_shown, show, write_rows
from explorer.cli.subcommand import subcommand
from explorer.model.errors import InputError
from explorer.model.graph_kinds import GraphKind
from explorer.model.settings import DEFAULT_MAX_NODES, Settings
from explorer.views.document import line


@subcommand("graph main.c -o calls.svg --focus parse", "graph old.c new.c --kind diff -o diff.html")
@options.inputs
@options.output_file(required=True, help=".svg, .png, .pdf, .dot or .html.")
@click.option(
    "--kind",
    type=click.Choice([kind.value for kind in GraphKind]),
    default="calls",
    show_default=True,
    help="A diff is of two inputs, or of --with against the plain build.",
)
@click.option("--focus", metavar="NAME", help="Draw what is around this function.")
@options.number("--depth", help="At most N calls from the focus, or the roots.")
@options.number(
    "--max-nodes",
    type=options.Count(1),
    default=DEFAULT_MAX_NODES,
    help="Keep the N most important boxes.",
)
@options.output(limit=False)
@options.settings
def command(
    inputs: Inputs,
    path: Path,
    kind: str,
    output: Output,
    settings: Settings,
    **extent: Any,
) -> None:
    """Draw the calls, an inline tree, the contexts or a diff."""
    from explorer.cli.loading import load, load_pair, load_what_if, request_for
    from explorer.render.graph import checked_format, drawn

    request = request_for(inputs, settings)
    checked_format(path, request.files)
    if kind != GraphKind.DIFF:
        before, findings = None, load(request)
    elif len(inputs) == 2 or settings.changes:
        before, findings = load_pair(request) if len(inputs) == 2 else load_what_if(request)
    else:
        step = "Give two inputs, or a change such as --with threshold=500."
        raise InputError("a diff needs two builds", next_step=step)
    with progress_shown(in_logs=False) as progress:
        progress("drawing the graph")
        image, notes = drawn(
            findings, **extent, library=output.library, kind=GraphKind(kind), before=before
        )
        image.save(path)
    if output.is_table:
        show([line(f"Wrote {path}: {'; '.join(notes)}.")])
    else:
        write_rows(output, ["path"], [{"path": str(path)}])
