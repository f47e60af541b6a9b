"""Prints the difference of two builds, for `what-if` and `diff`."""

from dataclasses import replace

from explorer.analysis.diff.difference import Difference, diff
from explorer.analysis.findings import Findings
from explorer.analysis.sites.selection import Selection
from explorer.analysis.size.kernel_changes import kernel_changes
from explorer.cli.options import Output
from explorer.cli.output import note, progress_shown, show, warn_of, write, write_rows
from explorer.cli.selecting import showing_for
from explorer.experiments.build_queries import BuildQueries
from explorer.experiments.flip_causes import explained
from explorer.experiments.kernels import gpu_units, measure_kernels
from explorer.model.schemas import SITE_KEYS
from explorer.render.json_csv import as_mapping, to_json
from explorer.views.diff.report import diff_record, difference_blocks, growth_blocks, shown_flips
from explorer.views.kernels.report import change_blocks, unmeasured_notices
from explorer.views.sites.selection_report import Showing


def print_difference(
    old: Findings,
    new: Findings,
    output: Output,
    *,
    size: bool,
    selection: Selection | None = None,
    lines: bool = False,
    kernels: bool = False,
) -> Difference:
    """Prints the difference and returns it. A table shows the flips first: sizes take longer.

    With `kernels`, those of a GPU are measured even if the sizes are not.
    """
    before, after = BuildQueries(old), BuildQueries(new)
    showing = showing_for(output, narrows=bool(selection and selection.narrows))
    difference = _with_causes(diff(old, new, selection), output, showing, lines=lines)
    if output.is_table:
        show(difference_blocks(difference, showing))
    if size and not (before.can_rerun and after.can_rerun):
        note("No sizes: they need source or LLVM IR on both sides.")
    elif size and output.format in ("table", "json"):
        with progress_shown() as progress:
            difference = replace(difference, growth=after.growth_since(before, progress))
    changes = None
    has_kernels = kernels and gpu_units(old) and gpu_units(new)
    if has_kernels and not difference.growth and output.format in ("table", "json"):
        with progress_shown() as progress:
            measured = [measure_kernels(own, progress) for own in (old, new)]
        warn_of(dict.fromkeys(notice for own in measured for notice in unmeasured_notices(own)))
        changes = kernel_changes(measured[0].kernels, measured[1].kernels)
    if output.format == "json":
        write(to_json(diff_record(difference, showing.limit, changes)))
    elif output.format == "sarif":
        from explorer.render.sarif import diff_log

        write(diff_log(difference, showing.limit))
    elif output.format == "csv":
        of_flips = dict.fromkeys(("before", "regression", "why"))
        rows = (
            {"change": kind, **of_flips, **as_mapping(site)}
            for kind in ("flipped", "shifted", "added", "removed")
            for site in getattr(difference, kind)[: showing.limit]
        )
        write_rows(output, ["change", *SITE_KEYS, *of_flips], rows)
    elif difference.growth:
        show(growth_blocks(difference.growth))
    elif changes:
        show(change_blocks(changes))
    return difference


def _with_causes(
    difference: Difference, output: Output, showing: Showing, *, lines: bool
) -> Difference:
    """Adds the causes that will be printed. The table of a what-if has none: the change is it."""
    if output.is_table:
        shown = [] if difference.is_what_if else shown_flips(difference, showing)
    elif output.format == "sarif":
        shown = difference.regressions_first[: showing.limit]
    else:
        shown = [*difference.flipped[: showing.limit], *difference.shifted[: showing.limit]]
    only = {flip.id for flip in shown}
    if not (only and lines) or output.format == "csv":
        return explained(difference, only)
    with progress_shown() as progress:
        return explained(difference, only, lines=progress)
