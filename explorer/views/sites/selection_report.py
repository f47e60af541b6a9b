"""The reports of the `sites`, `decisions` and `why` commands, with notes on omitted rows."""

from dataclasses import dataclass

import polars as pl

from explorer.analysis.explain.explanations import Explainer
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import matching_symbols, similar_names
from explorer.analysis.sites.selection import Selected, Selection
from explorer.views import wording
from explorer.views.document import Block, Tone, line
from explorer.views.explanation.explanation_panel import story_panel
from explorer.views.overview import heading, ranking, tally
from explorer.views.sites.tables import decision_table, site_table, without_library


@dataclass(frozen=True)
class Showing:
    """A report's limits, and the hints that tell a reader how to see the rest."""

    limit: int | None
    library: bool
    how_to_show_library: str
    how_to_show_more: str
    full_names: bool = False
    all_ir: bool = False


def sites_answer(findings: Findings, selected: Selected, showing: Showing) -> list[Block]:
    sites, hidden = _visible(selected.sites, showing)
    blocks: list[Block] = [heading(findings.units), tally(sites)]
    if not sites.is_empty():
        blocks += [(), site_table(sites.slice(0, showing.limit)), ()]
        blocks.append(line(ranking(findings), Tone.MUTED))
    return blocks + left_out(len(sites), hidden, showing)


def decisions_answer(findings: Findings, selected: Selected, showing: Showing) -> list[Block]:
    sites, hidden = _visible(selected.explained, showing)
    decisions = selected.decisions.filter(pl.col("site").is_in(sites["id"].implode()))
    blocks: list[Block] = [heading(findings.units)]
    if not decisions.is_empty():
        blocks += [(), decision_table(decisions.slice(0, showing.limit))]
    return blocks + left_out(len(decisions), hidden, showing)


def why_answer(
    findings: Findings, explainer: Explainer, selected: Selected, showing: Showing
) -> list[Block]:
    sites, hidden = _visible(selected.explained, showing)
    blocks: list[Block] = [heading(findings.units)]
    for site_id in sites["id"].slice(0, showing.limit):
        story = explainer.story(site_id, selected.decisions)
        blocks += [(), story_panel(story, full_names=showing.full_names, all_ir=showing.all_ir)]
    notes = left_out(len(sites), hidden, showing)
    return [*blocks, (), *notes] if notes else blocks


def told(selected: Selected, showing: Showing) -> Selected:
    """Lists the sites that get a panel, each with the decision that leads it."""
    sites = _visible(selected.explained, showing)[0].slice(0, showing.limit)
    judged = sites.select("deciding", site="id").drop_nulls()
    own = selected.decisions.join(judged, on="site").sort("row")
    is_deciding = pl.col("row") == pl.col("deciding")
    leading = own.sort(is_deciding, maintain_order=True).unique("site", keep="last")
    return Selected(leading, sites, sites)


def nothing_matches(findings: Findings, selection: Selection) -> str:
    symbols = pl.concat([findings.sites["function"], findings.sites["callee"]])
    for query in (selection.caller, selection.callee):
        if query and not matching_symbols(query, symbols):
            similar = " or ".join(similar_names(query, symbols))
            return f"No function is called {query!r}." + (similar and f" Did you mean {similar}?")
    return (
        "Nothing matches. `sites` lists every call, and `why` also explains those not considered."
    )


def _visible(sites: pl.DataFrame, showing: Showing) -> tuple[pl.DataFrame, int]:
    return (sites, 0) if showing.library else without_library(sites)


def left_out(count: int, hidden: int, showing: Showing) -> list[Block]:
    notes = []
    if showing.limit is not None and count > showing.limit:
        notes.append(f"{count - showing.limit:,} more; {showing.how_to_show_more}.")
    if hidden:
        notes.append(f"{wording.collapsed(hidden)}; {showing.how_to_show_library}.")
    return [line(note, Tone.MUTED) for note in notes]
