"""`tune`: searches for the edits that make a program smaller or faster, and writes one patch."""

import signal
from pathlib import Path
from typing import Any

import click

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.output import note, progress_shown, show, write, write_records
from explorer.cli.subcommand import subcommand
from explorer.model.settings import Settings
from explorer.model.tuning import Aim

_EDITS_SHOWN = 15
_COUNT: dict[str, Any] = {"type": options.Count(1), "metavar": "N"}


@subcommand(
    "tune build.json --for size -o small.patch",
    'tune build.json --for speed --run "{} in.txt" -o fast.patch',
    "tune blur.cu --cpu sm_80 --for occupancy -o blur.patch",
)
@options.inputs
@click.option(
    "--for", "goal", type=click.Choice([aim.value for aim in Aim]), required=True, help="The goal."
)
@options.output_file(help="Write the patch, if it gains anything.")
@options.workload
@click.option("--budget", help="The most compiles of changed units.", **_COUNT)
@click.option("--max-edits", help="The most edits in the patch.", **_COUNT)
@click.option("--portable", is_flag=True, help="Only edits that GCC takes too.")
@click.option(
    "--plot", type=Path, metavar="FILE", help="Plot gain against edits: .svg, .png, .pdf."
)
@options.output(library=False)
@options.settings
def command(
    inputs: Inputs,
    path: Path | None,
    plot: Path | None,
    output: Output,
    settings: Settings,
    **asked: Any,
) -> int | None:
    """Search for a patch that makes the program smaller or faster."""
    from explorer.cli.loading import load, request_for
    from explorer.cli.patch_file import tell_how_to_apply
    from explorer.experiments.patches.saving import refuse_sources, save_patch
    from explorer.experiments.tuning.goals import tune_options, tune_until_interrupted
    from explorer.model.tuning import TunedEdit
    from explorer.render.json_csv import as_mapping, to_json
    from explorer.render.plot import plot_format
    from explorer.render.tuned import Tuned
    from explorer.toolchain.outputs import require_writable
    from explorer.views.overview import heading
    from explorer.views.tuning.report import tuning_blocks

    wanted, request = tune_options(**asked), request_for(inputs, settings)
    if plot:
        plot_format(plot, request.files)
    findings = load(request)
    for file in filter(None, (path, plot)):
        refuse_sources(file, findings)
        require_writable(file)
    with progress_shown() as progress:
        found = tune_until_interrupted(findings, wanted, progress)
    # The files come first: a reader of the table, such as `head`, may end this process.
    if path and found.patch:
        save_patch(path, found.patch, findings)
    if plot and found.curve:
        Tuned.of(found, findings).save(plot)
    if output.is_table:
        show([heading(findings.units), (), *tuning_blocks(found, output.most(_EDITS_SHOWN))])
    elif output.format == "json":
        write(to_json(as_mapping(found)))
    else:
        write_records(output, TunedEdit, found.edits[: output.most(0)])
    if not found.finished:
        note("Interrupted. The same command again goes on from the cache.")
    if plot:
        note(f"Wrote {plot}." if found.curve else f"{plot} was not written: nothing to plot.")
    if path and found.patch:
        note(f"Wrote {path}.")
        tell_how_to_apply(path, found.patch, ())
    elif path or found.patch:
        note(f"{path} was not written." if path else "-o FILE writes the patch.")
    return None if found.finished else 128 + signal.SIGINT
