"""`sweep`: compiles at several thresholds, and counts the inlines and bytes at each."""

from pathlib import Path

import click

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.output import note, progress_shown, show, warn_of, write_records
from explorer.cli.subcommand import subcommand
from explorer.model.errors import InputError
from explorer.model.settings import Settings
from explorer.views.document import plain_text


@subcommand("sweep main.c", "sweep main.c --thresholds 100,225,500 -o sweep.svg")
@options.inputs
@click.option("--thresholds", metavar="N,N,...", help="Default: nine from 0 to 1000.")
@options.output_file(help="Plot it: .svg, .png or .pdf.")
@options.output(limit=False, library=False)
@options.settings
def command(
    inputs: Inputs,
    thresholds: str | None,
    path: Path | None,
    output: Output,
    settings: Settings,
) -> None:
    """Count inlined calls and code bytes at several thresholds."""
    from explorer.cli.loading import load, request_for
    from explorer.experiments.build_queries import BuildQueries
    from explorer.experiments.sweep import SweepPoint
    from explorer.render.plot import plot_format
    from explorer.render.results import Sweep
    from explorer.views.overview import heading
    from explorer.views.thresholds.sweep import sweep_table

    try:
        values = None if thresholds is None else [int(word) for word in thresholds.split(",")]
    except ValueError:
        step = "Write it as 100,225,500."
        raise InputError(f"{thresholds!r} is not a list of thresholds", next_step=step) from None
    request = request_for(inputs, settings)
    if path:
        plot_format(path, request.files)
    findings = load(request)
    title = heading(findings.units)
    with progress_shown() as progress:
        found = BuildQueries(findings).sweep(values, progress)
        points = Sweep(found, plain_text(title), request.files)
    warn_of(dict.fromkeys(notice for point in points for notice in point.warnings))
    if path:
        points.save(path)
        note(f"Wrote {path}.")
    if output.is_table:
        show([title, (), sweep_table(points)])
    else:
        write_records(output, SweepPoint, points)
