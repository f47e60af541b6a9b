"""Sites and decisions as tables."""

from collections.abc import Iterable

import polars as pl

from explorer.inliners.cost_model.reasons import BY_REMARK
from explorer.model.records import Decision, Inliner, Site, Verdict
from explorer.model.schemas import DECISION_KEYS, SITE_KEYS
from explorer.views import wording
from explorer.views.document import Column, Line, Table, Tone, line

_CALL = Column("Call", least=28, keep_end=True)
_OUTCOME = Column("Cost/limit", right=True, least=14)
_BAR = Column("", optional=True)
_PLACE = Column("Place", least=16, keep_end=True)

SITE_COLUMNS = (_CALL, _OUTCOME, _BAR, Column("Heat", right=True), _PLACE, Column("Site"))
DECISION_COLUMNS = (_CALL, _OUTCOME, _BAR, _PLACE, Column("Site"), Column("", optional=True))


def site_records(sites: pl.DataFrame) -> Iterable[Site]:
    return (Site(*row) for row in sites.select(SITE_KEYS).iter_rows())


def brief_row(site: Site) -> tuple[Line, ...]:
    call = wording.call_line(Verdict(site.verdict), site.function, site)
    return call, wording.outcome(site, site.reason), wording.bar(site)


def site_table(sites: pl.DataFrame) -> Table:
    rows = (
        (*brief_row(site), wording.heat(site), line(wording.place(site)), line(site.id, Tone.MUTED))
        for site in site_records(sites)
    )
    return Table(SITE_COLUMNS, tuple(rows))


def decision_table(decisions: pl.DataFrame) -> Table:
    rows = (
        (
            wording.call_line(wording.verdict_of(decision), decision.caller, decision),
            decision_outcome(decision),
            wording.bar(decision),
            line(wording.place(decision)),
            line(decision.site or "", Tone.MUTED),
            line("" if decision.inliner == Inliner.COST_MODEL else decision.inliner, Tone.MUTED),
        )
        for decision in (Decision(**row) for row in decisions[DECISION_KEYS].iter_rows(named=True))
    )
    return Table(DECISION_COLUMNS, tuple(rows))


def decision_outcome(decision: Decision) -> Line:
    name = decision.remark or ""
    return wording.outcome(decision, decision.reason or BY_REMARK.get(name, name))


def without_library(sites: pl.DataFrame) -> tuple[pl.DataFrame, int]:
    """Returns the sites outside the standard library, and how many were left out."""
    own = sites.filter(~pl.col("library"))
    return own, len(sites) - len(own)
