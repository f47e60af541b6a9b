"""`kernels`: prints each GPU kernel's registers, spills, stack, shared memory and occupancy."""

from pathlib import Path

import click

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.output import hint, note, progress_shown, show, warn_of, write_rows
from explorer.cli.subcommand import subcommand
from explorer.model.settings import Settings

_HOW = "--kernel NAME finds the inlined callees that cost one its occupancy."


@subcommand("kernels saxpy.cu --cpu sm_80", "kernels blur.hip --cpu gfx90a --kernel blur -o k.svg")
@options.inputs
@click.option(
    "--kernel",
    "name",
    metavar="NAME",
    help="Show this kernel in full, and compile it again with each inlined callee kept out.",
)
@options.output_file(help="Plot occupancy against registers: .svg, .png or .pdf.")
@options.output(library=False)
@options.settings
def command(
    inputs: Inputs, name: str | None, path: Path | None, output: Output, settings: Settings
) -> None:
    """Measure GPU kernels' registers, spills and occupancy."""
    from explorer.cli.loading import load, load_what_if, request_for
    from explorer.experiments.kernels import CALLEES_TRIED
    from explorer.model.observed.kernels import Kernel
    from explorer.render.json_csv import as_mapping, keys_of
    from explorer.render.kernel_results import Kernels
    from explorer.render.plot import plot_format
    from explorer.views.kernels.report import KERNELS_SHOWN, how_to_try

    request = request_for(inputs, settings)
    if path:
        plot_format(path, request.files)
    plain, findings = load_what_if(request) if settings.changes else (None, load(request))
    with progress_shown() as progress:
        tried = CALLEES_TRIED if output.limit is None else output.limit or None
        found = Kernels(findings, progress, name=name, before=plain, callees_tried=tried)
    warn_of(found.notices)
    if path:
        found.save(path)
        note(f"Wrote {path}.")
    if output.is_table:
        steps = [step for own in found.callees for step in how_to_try(own)[:1]]
        is_limited = not name and any(kernel.next_step for kernel in found)
        show([*found.blocks(output.most(KERNELS_SHOWN)), *steps, *[hint(_HOW)] * is_limited])
    elif name:
        rows = ({**as_mapping(own.kernel), "kept_out": own.kept_out} for own in found.callees)
        write_rows(output, [*keys_of(Kernel), "kept_out"], rows)
    else:
        write_rows(output, keys_of(Kernel), map(as_mapping, found[: output.limit or None]))
