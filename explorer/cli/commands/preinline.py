"""`preinline`: runs the model of llvm-profgen's preinliner on a sample profile."""

import gc
from functools import partial
from pathlib import Path
from typing import Any

import click

from explorer.cli import options
from explorer.cli.options import Output
from explorer.cli.output import progress_shown, show, warn_of, write_records
from explorer.cli.subcommand import subcommand
from explorer.model.gc_pause import without_cycle_collection
from explorer.model.text import printable

_CONTEXTS_SHOWN = 20
_REFUSALS_SHOWN = 5
_knob = partial(options.in_section, "llvm-profgen's limits", type=options.Count(0, 2**31 - 1))


@subcommand("preinline raw.prof -o preinlined.prof", "preinline raw.prof --binary app")
@options.profile_file
@options.contexts_of
@options.text_profile
@click.option("--flat", is_flag=True, help="Write flat contexts, not nested ones.")
@click.option("--sizes", type=Path, metavar="TSV", help="Sizes, as rows of BYTES, tab, CONTEXT.")
@click.option("--binary", type=Path, metavar="PROGRAM", help="Take sizes from it, by llvm-profgen.")
@click.option("--llvm", metavar="WHICH", help="Whose llvm-profgen.")
@click.option("--replay", is_flag=True, help="Repeat the profiled program's inlining.")
@click.option("--mark-all", is_flag=True, help="Mark every context, and judge none.")
@click.option("--merge-cold", is_flag=True, help="Only merge cold contexts, and judge none.")
@options.group(
    "knobs",
    options.given,
    _knob("--hot-threshold", "N", "A hundredth of the hottest call's size limit: 1500."),
    _knob("--cold-threshold", "N", "A cold call's limit: 0."),
    _knob("--previous-multiplier", "N", "For calls that were inlined before: 100."),
    _knob("--growth-limit", "N", "A function's budget, in its own sizes: 12."),
    _knob("--limit-min", "N", "The least budget: 100."),
    _knob("--limit-max", "N", "The largest budget: 50000."),
)
@options.output(library=False)
@without_cycle_collection()
def command(
    file: Path, function: str | None, path: Path | None, output: Output, **how: Any
) -> None:
    """Run a model of llvm-profgen's preinliner on a sample profile."""
    from explorer.analysis.profiles import preinlining
    from explorer.analysis.profiles.contexts import contexts_of
    from explorer.cli.text_profile import save_text_profile
    from explorer.inliners.preinliner.decisions import Knobs
    from explorer.readers.profiles.formats import read_profile
    from explorer.toolchain.outputs import refuse_inputs
    from explorer.views.profile.report import preinline_answer

    knobs = Knobs(**how.pop("knobs"), replay=how.pop("replay"))
    request = preinlining.PreinlineRequest(knobs, **how)
    name, inputs = printable(str(file)), [file, request.sizes, request.binary]
    if path:
        refuse_inputs(path, inputs)
    with progress_shown() as progress:
        progress(f"{name}: reading the profile")
        given = read_profile(file, name)
        wanted = function and {node.name for node in contexts_of(given, function)}
        progress(f"{name}: running the preinliner")
        run = preinlining.run_preinliner(given, name, request)
    warn_of(run.notices)
    if path:
        save_text_profile(run.result, name, path, inputs)
    decisions = [d for d in run.decisions if not wanted or d.context.name in wanted]
    limit = output.most(_CONTEXTS_SHOWN if wanted else _REFUSALS_SHOWN)
    if output.is_table:
        ranked = sorted(decisions, key=lambda decision: (decision.inlined, -decision.count))[:limit]
        show(preinline_answer(run, ranked, len(decisions) - len(ranked)))
    else:
        records = (preinlining.as_record(decision, run) for decision in decisions[:limit])
        write_records(output, preinlining.PreinlinerDecision, records)
    gc.freeze()  # The process ends soon, and collecting the profile would only delay that.
