"""`why`: explains calls, with their costs, fixes and sizes on request."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.output import hint, note, progress_shown, show, write_records
from explorer.cli.subcommand import subcommand
from explorer.model.settings import Settings

_PANELS_SHOWN = 5
_GO_DEEPER = "--cost shows where a cost comes from, --fix what would flip it, and --size its bytes."
_GO_BEHIND = "--cost and --fix compile the call's unit, if its source or IR is at hand."


@subcommand("why main.c --callee parse", "why main.c --at main.c:42 --cost --fix -- -Iinclude")
@options.inputs
@click.option("--cost", is_flag=True, help="Break the cost down by line.")
@click.option("--ir", is_flag=True, help="The same, with every line and instruction.")
@click.option("--fix", is_flag=True, help="Find changes that flip it, and test them.")
@click.option(
    "--patch",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write the best fix as a unified diff. Implies --fix.",
)
@options.workload
@click.option("--size", is_flag=True, help="Add its code and stack bytes.")
@click.option("--full-names", is_flag=True, help="Add whole names, symbols, paths and history.")
@options.selection
@options.output()
@options.settings
def command(
    inputs: Inputs,
    calls: dict[str, str],
    output: Output,
    settings: Settings,
    patch: Path | None,
    run: str | None,
    metric: str | None,
    **asked: bool,
) -> None:
    """Explain why the matching calls were or were not inlined."""
    from explorer.cli.selecting import load_selected, showing_for, warn_if_none
    from explorer.experiments.build_queries import BuildQueries, first_of
    from explorer.model.records import Explanation
    from explorer.views.sites.selection_report import told, why_answer

    workload = None
    if run is not None or metric:
        from explorer.experiments.tuning.goals import tune_options

        workload, asked["fix"] = tune_options("speed", run, metric), True
    findings, selected = load_selected(inputs, settings, calls)
    warn_if_none(len(selected.explained), findings, calls)
    if patch:
        from explorer.experiments.patches.saving import refuse_sources

        refuse_sources(patch, findings)
        asked["fix"] = True
    cost, fix, size = asked["cost"] or asked["ir"], asked["fix"], asked["size"]
    in_a_table = options.ROWS_SHOWN if calls and not (cost or fix) else _PANELS_SHOWN
    showing = showing_for(output, in_a_table, narrows=bool(calls))
    showing = replace(showing, full_names=asked["full_names"], all_ir=asked["ir"])
    queries = BuildQueries(findings)
    if size and not queries.can_measure:
        note("No sizes: they need source or LLVM IR.")
    shown = told(selected, showing) if output.is_table else first_of(selected, showing.limit)
    with progress_shown() as progress:
        queries.deepen(shown, progress, cost=cost, fix=fix, size=size, workload=workload)
    if output.is_table:
        show(why_answer(findings, queries.explainer, selected, showing))
        if queries.may_go_deeper and len(selected.explained) and not any(asked.values()):
            show([(), hint(_GO_DEEPER if queries.can_rerun else _GO_BEHIND)])
    else:
        explanations = islice(queries.explainer.explanations(selected), showing.limit)
        write_records(output, Explanation, explanations)
    if patch:
        from explorer.cli.patch_file import write_best_patch

        write_best_patch(patch, queries.explainer.explanations(shown), findings)
    elif fix and output.is_table:
        explained = queries.explainer.explanations(shown)
        if any(own.patch for explanation in explained for own in explanation.fixes):
            show([(), hint("--patch FILE writes the first of these patches.")])
