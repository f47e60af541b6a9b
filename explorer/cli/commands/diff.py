"""`diff`: compares the decisions of two builds."""

from pathlib import Path

import click

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.subcommand import subcommand
from explorer.model.errors import InputError
from explorer.model.settings import Settings
from explorer.model.text import counted


@subcommand("diff old.c new.c --size", "diff base.parquet build/ --fail-on-regression")
@click.argument(
    "inputs",
    nargs=-1,
    type=Path,
    metavar="A B",
    help="Two inputs or saved baselines. --with changes only B.",
)
@click.option(
    "--fail-on-regression",
    "gate",
    is_flag=True,
    help="Exit with 1 if a call is inlined less in B, and with 2 if a unit could not be checked.",
)
@click.option(
    "--fail-on",
    "kernel_gates",
    type=click.Choice(["occupancy", "spills"]),
    multiple=True,
    help="Repeatable. Exit with 1 if a GPU kernel has lower occupancy, or more spills, in B.",
)
@click.option(
    "--lines/--no-lines",
    default=True,
    help="Compile again to find the lines by which a cost changed. It is on by default.",
)
@options.size(default=False)
@options.selection_by_name
@options.output(sarif=True)
@options.settings
def command(
    inputs: Inputs,
    gate: bool,
    kernel_gates: tuple[str, ...],
    lines: bool,
    size: bool,
    calls: dict[str, str],
    output: Output,
    settings: Settings,
) -> int:
    """Show what two builds decided differently."""
    from explorer.analysis.sites.selection import Selection
    from explorer.cli.diff_report import print_difference
    from explorer.cli.kernel_gate import fails
    from explorer.cli.loading import load_pair, request_for
    from explorer.cli.selecting import warn_if_none

    if len(inputs) != 2:
        raise click.UsageError(f"diff takes two inputs, A and B, and got {len(inputs)}.")
    before, after = load_pair(request_for(inputs, settings))
    difference = print_difference(
        before, after, output, size=size, selection=Selection(**calls), lines=lines, kernels=True
    )
    warn_if_none(not difference.is_empty, after, calls)
    if (gate or kernel_gates) and (unchecked := difference.unchecked):
        step = "Open one alone with --unit to see its error, or check only the others."
        if any(name in own.units for own in (before, after) for name in own.left_out):
            step = "Its remarks are cut or damaged. Compile it again."
        elif set(unchecked) - {*before.results.left_out, *after.results.left_out}:
            step = (
                "The baseline was saved without it. Save a new one, or check the rest with --unit."
            )
        raise InputError(
            f"{counted(len(unchecked), 'unit')} could not be checked: {', '.join(unchecked)}",
            next_step=step,
        )
    if gate and (empty := [b for b in (before, after) if b.sites.is_empty()]) and len(empty) == 1:
        raise InputError(
            "it has no calls at all, so those of the other build could not be checked",
            place=next(iter(empty[0].units)),
            next_step="Check that this is the whole build.",
        )
    if gate and calls and difference.is_empty:
        raise InputError(
            f"no call of either build matches {' and '.join(f'--{name}' for name in calls)}",
            next_step="Nothing was checked. `sites` lists the calls.",
        )
    is_harmed = bool(kernel_gates) and fails(before, after, kernel_gates)
    if not gate or not difference.regressions:
        return int(is_harmed)
    # It is the reason for the exit status, so --quiet does not hide it.
    count = counted(len(difference.regressions), "call is", "calls are")
    click.echo(f"{count} inlined less than before.", err=True)
    return 1
