"""`decisions`: lists the inliners' decisions, and saves baselines and replay files."""

from pathlib import Path

import click

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.output import note, show, write_rows
from explorer.cli.subcommand import subcommand
from explorer.model.settings import Settings
from explorer.model.text import counted


@subcommand("decisions main.c --callee parse", "decisions build/ -o base.parquet")
@options.inputs
@click.option("--replay", type=Path, metavar="FILE", help="Write an LLVM inline replay file.")
@options.output_file(help="Save all of them as a .parquet baseline.")
@options.selection
@options.output()
@options.settings
def command(
    inputs: Inputs,
    replay: Path | None,
    path: Path | None,
    calls: dict[str, str],
    output: Output,
    settings: Settings,
) -> None:
    """List every decision, in the compiler's order."""
    from explorer.cli.loading import request_for
    from explorer.cli.selecting import load_selected, showing_for, warn_if_none
    from explorer.model.schemas import DECISION_KEYS
    from explorer.render.baseline import check_name, save_baseline
    from explorer.render.replay import replay_text
    from explorer.toolchain.outputs import save
    from explorer.views.sites.selection_report import decisions_answer

    files = request_for(inputs, settings).files
    if path:
        check_name(path, files)
    findings, selected = load_selected(inputs, settings, calls)
    if path:
        save_baseline(findings, path)
        saved = counted(len(findings.decisions), "decision")
        note(f"Wrote {path}: all {saved} and the build's settings.")
    if replay:
        save(replay, replay_text(selected.decisions), files)
        note(f"Wrote {replay}.")
    warn_if_none(len(selected.decisions), findings, calls)
    showing = showing_for(output, narrows=bool(calls))
    if not output.is_table:
        rows = selected.decisions.select(DECISION_KEYS).slice(0, showing.limit)
        write_rows(output, DECISION_KEYS, rows.iter_rows(named=True))
    elif not path:
        show(decisions_answer(findings, selected, showing))
