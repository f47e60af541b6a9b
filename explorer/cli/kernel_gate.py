"""The part of `diff`'s gate that fails on lower occupancy or on more spills."""

from collections.abc import Collection

import click

from explorer.analysis.findings import Findings
from explorer.analysis.size.kernel_changes import kernel_changes
from explorer.cli.output import note, progress_shown
from explorer.experiments.kernels import gpu_units, measure_kernels, unmeasured_error
from explorer.model.errors import InputError
from explorer.model.observed.kernels import KernelChange, Metric
from explorer.model.text import counted

_GATES = {
    "occupancy": (Metric.OCCUPANCY, "lower occupancy"),
    "spills": (Metric.SPILLS, "more spills"),
}


def fails(before: Findings, after: Findings, gates: Collection[str]) -> bool:
    """Whether a kernel got worse. Raises InputError if they could not all be checked."""
    pairs = [change for change in _changes(before, after) if change.before and change.after]
    if not pairs:
        raise InputError(
            "the builds have no GPU kernel in common, so none was checked",
            next_step="Name the GPU with --cpu. A baseline must be saved from GPU code, with "
            "ptxas at hand for NVIDIA's.",
        )
    if "occupancy" in gates:
        _require_occupancies(pairs)
    if bounded := sum(bool(change.after and change.after.bound) for change in pairs):
        note(f"{counted(bounded, 'kernel')} could be checked only as before the device link.")
    failed = False
    for metric, words in (_GATES[gate] for gate in dict.fromkeys(gates)):
        if count := sum(change.worsens(metric) for change in pairs):
            # It is the reason for the exit status, so --quiet does not hide it.
            click.echo(f"{counted(count, 'kernel has', 'kernels have')} {words}.", err=True)
            failed = True
    return failed


def _changes(before: Findings, after: Findings) -> tuple[KernelChange, ...]:
    with progress_shown() as progress:
        old, new = (measure_kernels(own, progress) for own in (before, after))
    for fault in (*old.unmeasured, *new.unmeasured):
        raise unmeasured_error(fault)
    for build in (before, after):
        measured = gpu_units(build)
        for name in (n for n, u in build.units.items() if u.has_gpu_code and n not in measured):
            step = "Save the baseline again, with ptxas at hand for NVIDIA's code."
            raise InputError("its kernels were not measured", place=name, next_step=step)
    return kernel_changes(old.kernels, new.kernels)


def _require_occupancies(pairs: Collection[KernelChange]) -> None:
    for kernel in (own for pair in pairs for own in (pair.before, pair.after) if own):
        if kernel.occupancy is None:
            raise InputError(
                f"the occupancy on {kernel.processor} is not known, so it cannot be checked",
                place=kernel.unit,
                next_step="Check only the spills, or name another GPU with --cpu.",
            )
