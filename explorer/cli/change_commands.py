"""The commands that compile more than once: what-if, compare, diff, sweep and stack."""

from dataclasses import replace
from pathlib import Path

from explorer.analysis.diff.difference import Difference
from explorer.analysis.size.footprint import FunctionStack
from explorer.cli.commands import ROWS_SHOWN, keys_of, showing_for
from explorer.cli.loading import load
from explorer.cli.options import Format, ListingOptions, NarrowingOptions, OutputOptions
from explorer.cli.output import show, warn, warn_of, write, write_records
from explorer.experiments.build_queries import BuildQueries
from explorer.experiments.comparison import ComparedSite, side_by_side
from explorer.experiments.loading import what_if
from explorer.experiments.sweep import SweepPoint
from explorer.model.errors import InputError
from explorer.model.request import Request
from explorer.model.schemas import SITE_KEYS
from explorer.model.settings import silently
from explorer.model.text import counted
from explorer.render.json_csv import as_mapping, to_json
from explorer.render.plot import plot_format
from explorer.render.progress import shown_progress
from explorer.render.results import Compared, Sweep
from explorer.views import overview
from explorer.views.diff.comparison import comparison_blocks
from explorer.views.diff.report import diff_record, difference_blocks, growth_blocks
from explorer.views.document import Block, Tone, line, plain_text
from explorer.views.size import stack as stack_views
from explorer.views.thresholds.sweep import sweep_table

_FUNCTIONS_IN_FULL = 5


def what_if_command(request: Request, output: OutputOptions, *, size: bool) -> None:
    if not request.settings.changes:
        raise InputError("there is no change to try", next_step="Name one: --with threshold=500")
    before = BuildQueries(load(request.changed(changes=())))
    with shown_progress(in_logs=True) as progress:
        after = BuildQueries(what_if(before.findings, request.settings.changes, progress))
    warn_of(n for n in after.findings.notices if n not in before.findings.notices)
    _report(before, after, output, size=size)


def diff(request: Request, output: OutputOptions, *, size: bool, gate: bool) -> int:
    """The changes apply to the second input only. Returns the exit status."""
    first, second = request.inputs
    before = BuildQueries(load(replace(request.changed(changes=()), inputs=(first,))))
    after = BuildQueries(load(replace(request, inputs=(second,))))
    regressions = _report(before, after, output, size=size).regressions
    if gate and regressions:
        warn(
            [line(f"{counted(len(regressions), 'call is', 'calls are')} inlined less than before.")]
        )
    return int(gate and bool(regressions))


def _report(
    before: BuildQueries, after: BuildQueries, output: OutputOptions, *, size: bool
) -> Difference:
    """A table shows the flips first, since the sizes take longer."""
    showing = showing_for(NarrowingOptions(), output, ROWS_SHOWN)
    difference = after.against(before, silently, size=False)
    if output.format is Format.TABLE:
        show(difference_blocks(difference, showing))
    if size and not (before.can_rerun and after.can_rerun):
        warn([line("No sizes: they need source or LLVM IR on both sides.", Tone.MUTED)])
    elif size and output.format is not Format.CSV:
        with shown_progress(in_logs=True) as progress:
            difference = replace(difference, growth=after.growth_since(before, progress))
    if output.format is Format.JSON:
        write(to_json(diff_record(difference, showing.limit)))
    elif output.format is Format.CSV:
        kinds = {
            "flipped": difference.flipped,
            "shifted": difference.shifted,
            "added": difference.added,
            "removed": difference.removed,
        }
        rows = (
            {"change": kind, "before": None, "regression": None, **as_mapping(site)}
            for kind, sites in kinds.items()
            for site in sites[: showing.limit]
        )
        write_records(output.format, ["change", *SITE_KEYS, "before", "regression"], rows)
    elif difference.growth:
        show(growth_blocks(difference.growth))
    return difference


def compare(request: Request, path: Path | None, output: OutputOptions) -> None:
    if path:
        plot_format(path, request.files)
    plain, is_table = load(request.changed(changes=())), output.format is Format.TABLE
    with shown_progress(in_logs=True) as progress:
        found = side_by_side(plain, request.settings.changes, progress, imports=is_table)
    notices = (notice for build in found.builds.values() for notice in build.notices)
    warn_of(dict.fromkeys(notice for notice in notices if notice not in plain.notices))
    if path:
        Compared(found).save(path)
        warn([line(f"Wrote {path}.", Tone.MUTED)])
    showing = showing_for(NarrowingOptions(), output, ROWS_SHOWN)
    if is_table:
        show(comparison_blocks(found, showing))
    else:
        rows = map(as_mapping, found.sites[: showing.limit])
        write_records(output.format, keys_of(ComparedSite), rows)


def sweep(request: Request, listed: str | None, path: Path | None, output_format: Format) -> None:
    try:
        thresholds = None if listed is None else [int(word) for word in listed.split(",")]
    except ValueError:
        raise InputError(
            f"{listed!r} is not a list of thresholds", next_step="Write it as 100,225,500."
        ) from None
    if path:
        plot_format(path, request.files)
    findings = load(request)
    title = overview.heading(findings.units)
    with shown_progress(in_logs=True) as progress:
        points = Sweep(
            BuildQueries(findings).sweep(thresholds, progress), plain_text(title), request.files
        )
    warn_of(dict.fromkeys(notice for point in points for notice in point.warnings))
    if path:
        points.save(path)
        warn([line(f"Wrote {path}.", Tone.MUTED)])
    if output_format is Format.TABLE:
        show([title, (), sweep_table(points)])
    else:
        write_records(output_format, keys_of(SweepPoint), map(as_mapping, points))


def stack(request: Request, function: str | None, output: ListingOptions) -> None:
    findings = load(request)
    with shown_progress(in_logs=True) as progress:
        footprint = BuildQueries(findings).footprint(progress)
    rows, limit = stack_views.named(footprint, function), output.most(stack_views.ROWS_SHOWN)
    if function is not None and not rows:
        warn([line(f"No emitted function is called {function!r}. It may have been inlined.")])
    if output.format is not Format.TABLE:
        write_records(output.format, keys_of(FunctionStack), map(as_mapping, rows[:limit]))
    elif function is None:
        hint = line("--function NAME shows one in full, and --limit 0 shows all.", Tone.MUTED)
        show([*stack_views.stack_blocks(findings, footprint, limit), hint])
    else:
        blocks: list[Block] = [overview.heading(findings.units)]
        for row in rows[: output.most(_FUNCTIONS_IN_FULL)]:
            blocks += [(), *stack_views.function_blocks(row, limit)]
        if (more := len(rows) - len(rows[: output.most(_FUNCTIONS_IN_FULL)])) > 0:
            blocks += [(), line(f"{more:,} more; --limit 0 shows all.", Tone.MUTED)]
        show(blocks)
