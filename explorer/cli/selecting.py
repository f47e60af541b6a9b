"""Loads the calls that `--caller`, `--callee` and `--at` name, and says how many to show."""

from explorer.analysis.findings import Findings
from explorer.analysis.sites.selection import Selected, Selection, select
from explorer.cli.loading import load, request_for
from explorer.cli.options import ROWS_SHOWN, SHOW_LIBRARY, Inputs, Output
from explorer.cli.output import note
from explorer.model.settings import Settings
from explorer.views.document import Tone
from explorer.views.sites.selection_report import Showing, nothing_matches


def load_selected(
    inputs: Inputs, settings: Settings, calls: dict[str, str]
) -> tuple[Findings, Selected]:
    selection = Selection(**calls)
    findings = load(request_for(inputs, settings))
    return findings, select(findings, selection)


def warn_if_none(count: int, findings: Findings, calls: dict[str, str]) -> None:
    if calls and not count:
        note(nothing_matches(findings, Selection(**calls)), Tone.PLAIN)


def showing_for(output: Output, in_a_table: int = ROWS_SHOWN, *, narrows: bool = False) -> Showing:
    return Showing(
        limit=output.most(in_a_table),
        library=output.library or narrows,
        how_to_show_library=SHOW_LIBRARY,
        how_to_show_more="--limit 0 shows all",
    )
