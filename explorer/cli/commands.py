"""What each command does: load, ask for a view, and write it in the chosen format."""

from dataclasses import fields, replace
from itertools import islice
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.analysis.sites.selection import Selected, Selection, select
from explorer.cli.loading import load
from explorer.cli.options import (
    ExplainingOptions,
    Format,
    NarrowingOptions,
    OutputOptions,
)
from explorer.cli.output import show, warn, warn_of, write_records
from explorer.cli.summary import SHOW_LIBRARY
from explorer.engine.demos import SAMPLES, Sample
from explorer.engine.tool_checks import Check, checkup
from explorer.experiments.build_queries import BuildQueries, first_of
from explorer.experiments.loading import what_if
from explorer.model.errors import InputError
from explorer.model.graph_kinds import GraphKind
from explorer.model.records import Explanation
from explorer.model.request import Request
from explorer.model.schemas import DECISION_KEYS, SITE_KEYS
from explorer.model.text import counted
from explorer.render.baseline import check_name, save_baseline
from explorer.render.graph import checked_format, drawn
from explorer.render.json_csv import as_mapping
from explorer.render.progress import shown_progress
from explorer.render.replay import replay_text
from explorer.toolchain.outputs import save
from explorer.views.document import Tone, line
from explorer.views.sites import selection_report
from explorer.views.tool_tables import checkup_table, sample_table

ROWS_SHOWN = 50
_PANELS_SHOWN = 5
_GO_DEEPER = "--cost shows where a cost comes from, --fix what would flip it, and --size its bytes."
_GO_BEHIND = "--cost and --fix compile the call's unit, if its source or IR is at hand."


def sites(request: Request, narrowing: NarrowingOptions, output: OutputOptions) -> None:
    findings, selected = _load_and_select(request, narrowing)
    _say_if_none(len(selected.sites), findings, narrowing)
    showing = showing_for(narrowing, output, ROWS_SHOWN)
    if output.format is Format.TABLE:
        show(selection_report.sites_answer(findings, selected, showing))
    else:
        rows = selected.sites.select(SITE_KEYS).slice(0, showing.limit)
        write_records(output.format, SITE_KEYS, rows.iter_rows(named=True))


def decisions(
    request: Request,
    narrowing: NarrowingOptions,
    output: OutputOptions,
    replay: Path | None,
    baseline: Path | None,
) -> None:
    if baseline:
        check_name(baseline, request.files)
    findings, selected = _load_and_select(request, narrowing)
    if baseline:
        save_baseline(findings, baseline)
        saved = f"all {counted(len(findings.decisions), 'decision')} and the build's settings"
        warn([line(f"Wrote {baseline}: {saved}.", Tone.MUTED)])
    if replay:
        save(replay, replay_text(selected.decisions), request.files)
        warn([line(f"Wrote {replay}.", Tone.MUTED)])
    _say_if_none(len(selected.decisions), findings, narrowing)
    showing = showing_for(narrowing, output, ROWS_SHOWN)
    if output.format is Format.TABLE:
        if not baseline:
            show(selection_report.decisions_answer(findings, selected, showing))
    else:
        rows = selected.decisions.select(DECISION_KEYS).slice(0, showing.limit)
        write_records(output.format, DECISION_KEYS, rows.iter_rows(named=True))


def why(
    request: Request, narrowing: NarrowingOptions, output: OutputOptions, depth: ExplainingOptions
) -> None:
    findings, selected = _load_and_select(request, narrowing)
    _say_if_none(len(selected.explained), findings, narrowing)
    reruns = depth.cost or depth.ir or depth.fix
    in_a_table = ROWS_SHOWN if narrowing != NarrowingOptions() and not reruns else _PANELS_SHOWN
    showing = replace(
        showing_for(narrowing, output, in_a_table), full_names=depth.full_names, all_ir=depth.ir
    )
    queries, is_table = BuildQueries(findings), output.format is Format.TABLE
    if depth.size and not queries.can_measure:
        warn([line("No sizes: they need source or LLVM IR.", Tone.MUTED)])
    shown = (
        selection_report.told(selected, showing) if is_table else first_of(selected, showing.limit)
    )
    with shown_progress(in_logs=True) as progress:
        queries.deepen(shown, progress, cost=depth.cost or depth.ir, fix=depth.fix, size=depth.size)
    if is_table:
        show(selection_report.why_answer(findings, queries.explainer, selected, showing))
        if queries.may_go_deeper and len(selected.explained) and depth == ExplainingOptions():
            show([(), line(_GO_DEEPER if queries.can_rerun else _GO_BEHIND, Tone.MUTED)])
    else:
        explanations = islice(queries.explainer.explanations(selected), showing.limit)
        write_records(output.format, keys_of(Explanation), map(as_mapping, explanations))


def graph(
    request: Request,
    path: Path,
    kind: GraphKind,
    focus: str | None,
    depth: int | None,
    max_nodes: int,
    output: OutputOptions,
) -> None:
    checked_format(path, request.files)
    before, findings = _both_sides(request) if kind is GraphKind.DIFF else (None, load(request))
    with shown_progress(in_logs=False) as progress:
        progress("drawing the graph")
        image, notes = drawn(
            findings, focus, depth, max_nodes, library=output.library, kind=kind, before=before
        )
        image.save(path)
    if output.format is Format.TABLE:
        show([line(f"Wrote {path}: {'; '.join(notes)}.")])
    else:
        write_records(output.format, ["path"], [{"path": str(path)}])


def _both_sides(request: Request) -> tuple[Findings, Findings]:
    """Two inputs as `diff` takes them, and any other number as `what-if` does."""
    plain = request.changed(changes=())
    if len(request.inputs) == 2:
        first, second = request.inputs
        return load(replace(plain, inputs=(first,))), load(replace(request, inputs=(second,)))
    if not request.settings.changes:
        raise InputError(
            "a diff needs two builds",
            next_step="Give two inputs, or a change such as --with threshold=500.",
        )
    before = load(plain)
    with shown_progress(in_logs=True) as progress:
        after = what_if(before, request.settings.changes, progress)
    warn_of(notice for notice in after.notices if notice not in before.notices)
    return before, after


def doctor(llvm: str | None, output_format: Format) -> None:
    with shown_progress(in_logs=False) as progress:
        checks = checkup(llvm, progress)
    if output_format is Format.TABLE:
        show(checkup_table(checks))
    else:
        write_records(output_format, keys_of(Check), map(as_mapping, checks))


def list_samples(output_format: Format) -> None:
    if output_format is Format.TABLE:
        show(sample_table(SAMPLES))
    else:
        write_records(output_format, keys_of(Sample), map(as_mapping, SAMPLES))


def _load_and_select(request: Request, narrowing: NarrowingOptions) -> tuple[Findings, Selected]:
    selection = Selection(**vars(narrowing))
    findings = load(request)
    return findings, select(findings, selection)


def _say_if_none(count: int, findings: Findings, narrowing: NarrowingOptions) -> None:
    if not count and narrowing != NarrowingOptions():
        warn([line(selection_report.nothing_matches(findings, Selection(**vars(narrowing))))])


def showing_for(
    narrowing: NarrowingOptions, output: OutputOptions, in_a_table: int
) -> selection_report.Showing:
    return selection_report.Showing(
        limit=output.most(in_a_table),
        library=output.library or narrowing != NarrowingOptions(),
        how_to_show_library=SHOW_LIBRARY,
        how_to_show_more="--limit 0 shows all",
    )


def keys_of(record: type) -> list[str]:
    return [field.name for field in fields(record)]
