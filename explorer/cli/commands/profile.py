"""`profile`: prints a sample profile's kind, summary and hottest contexts."""

import gc
from pathlib import Path

import click

from explorer.cli import options
from explorer.cli.options import Output
from explorer.cli.output import hint, progress_shown, show, write, write_records
from explorer.cli.subcommand import subcommand
from explorer.model.gc_pause import without_cycle_collection
from explorer.model.text import printable
from explorer.render.json_csv import to_json

_CONTEXTS_SHOWN = 20
_TREE_NODES_SHOWN = 50


@subcommand("profile app.prof --tree", "profile app.prof --function parse")
@options.profile_file
@click.option("--tree", is_flag=True, help="Show the context tree.")
@options.contexts_of
@options.text_profile
@options.output(library=False)
@without_cycle_collection()
def command(
    file: Path, tree: bool, function: str | None, path: Path | None, output: Output
) -> None:
    """Show a sample profile's kind, summary and hottest contexts."""
    from explorer.analysis.profiles.contexts import ContextRow, Weights, contexts_of
    from explorer.cli.text_profile import save_text_profile
    from explorer.readers.profiles.formats import read_profile
    from explorer.views.profile import report as views

    name = printable(str(file))
    with progress_shown() as progress:
        progress(f"{name}: reading the profile")
        weights = Weights(read_profile(file, name))
    nodes = weights.hottest(contexts_of(weights.profile, function))
    if path:
        save_text_profile(weights.profile, name, path, [file])
    limit = output.most(_TREE_NODES_SHOWN if tree else _CONTEXTS_SHOWN)
    if output.format == "json":
        write(to_json(views.profile_summary(weights, nodes[:limit])))
    elif output.format == "csv":
        write_records(output, ContextRow, map(weights.row, nodes[:limit]))
    else:
        if tree and function is None:
            table, total = views.tree_table(weights, limit), len(weights.own) - 1
        else:
            table, total = views.context_table(nodes[:limit], weights), len(nodes)
        hints = [views.LEGEND]
        if total > len(table.rows):
            hints.append(f"{total - len(table.rows):,} more; --limit 0 shows all.")
        hints.append("To see what the compiler makes of it: inline-explorer SOURCE -p PROFILE")
        show([*views.profile_heading(name, weights), (), table, (), *map(hint, hints)])
    gc.freeze()  # The process ends soon, and collecting the profile would only delay that.
