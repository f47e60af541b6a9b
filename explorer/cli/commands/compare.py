"""`compare`: shows each `--with` change as a column beside the plain build."""

from pathlib import Path

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.output import note, progress_shown, show, warn_of, write_records
from explorer.cli.subcommand import subcommand
from explorer.model.settings import Settings


@subcommand("compare main.c --with level=3 --with level=s")
@options.inputs
@options.output_file(help="Plot thresholds against the user's setting.")
@options.output()
@options.settings
def command(inputs: Inputs, path: Path | None, output: Output, settings: Settings) -> None:
    """Show each --with change as a column beside the plain build."""
    from explorer.cli.loading import load, request_for
    from explorer.cli.selecting import showing_for
    from explorer.experiments.comparison import ComparedSite, side_by_side
    from explorer.render.plot import plot_format
    from explorer.render.results import Compared
    from explorer.views.diff.comparison import comparison_blocks, comparison_notices

    request, showing = request_for(inputs, settings), showing_for(output)
    if path:
        plot_format(path, request.files)
    plain = load(request.changed(changes=()))
    with progress_shown() as progress:
        found = side_by_side(plain, settings.changes, progress, imports=output.is_table)
    warn_of(comparison_notices(found))
    if path:
        Compared(found).save(path)
        note(f"Wrote {path}.")
    if output.is_table:
        show(comparison_blocks(found, showing))
    else:
        write_records(output, ComparedSite, found.sites[: showing.limit])
