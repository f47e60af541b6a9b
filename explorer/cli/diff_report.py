"""Prints the difference of two builds, for `what-if` and `diff`."""

from dataclasses import replace

from explorer.analysis.diff.difference import Difference
from explorer.analysis.findings import Findings
from explorer.cli.options import Output
from explorer.cli.output import note, progress_shown, show, write, write_rows
from explorer.cli.selecting import showing_for
from explorer.experiments.build_queries import BuildQueries
from explorer.model.schemas import SITE_KEYS
from explorer.model.settings import silently
from explorer.render.json_csv import as_mapping, to_json
from explorer.views.diff.report import diff_record, difference_blocks, growth_blocks


def print_difference(old: Findings, new: Findings, output: Output, *, size: bool) -> Difference:
    """Prints the difference and returns it. A table shows the flips first: sizes take longer."""
    before, after, showing = BuildQueries(old), BuildQueries(new), showing_for(output)
    difference = after.against(before, silently, size=False)
    if output.is_table:
        show(difference_blocks(difference, showing))
    if size and not (before.can_rerun and after.can_rerun):
        note("No sizes: they need source or LLVM IR on both sides.")
    elif size and output.format != "csv":
        with progress_shown() as progress:
            difference = replace(difference, growth=after.growth_since(before, progress))
    if output.format == "json":
        write(to_json(diff_record(difference, showing.limit)))
    elif output.format == "csv":
        rows = (
            {"change": kind, "before": None, "regression": None, **as_mapping(site)}
            for kind in ("flipped", "shifted", "added", "removed")
            for site in getattr(difference, kind)[: showing.limit]
        )
        write_rows(output, ["change", *SITE_KEYS, "before", "regression"], rows)
    elif difference.growth:
        show(growth_blocks(difference.growth))
    return difference
