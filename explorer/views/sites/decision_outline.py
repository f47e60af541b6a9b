"""The decisions on the listed sites as rows, in the compiler's order."""

import polars as pl

from explorer.model.records import Decision, Inliner
from explorer.model.schemas import DECISION_KEYS
from explorer.views import wording
from explorer.views.document import Tone, line
from explorer.views.outline import Address, Lane, Lazy, Node, Outline, Subject
from explorer.views.sites.browser import SiteList
from explorer.views.sites.tables import decision_outcome

_PLACE_FROM = 104
_LANES = (
    Lane("Cost/limit", 7, grows=True),
    Lane("", wording.BAR_WIDTH, right=False, shown_from=64),
    Lane("Inliner", 13, right=False, shown_from=80),
    Lane("Line", 4, shown_below=_PLACE_FROM),
    Lane("Place", 22, right=False, shown_from=_PLACE_FROM),
)


class DecisionOutline:
    """One row for each time that an inliner judged a copy of a call."""

    def __init__(self, decisions: pl.DataFrame, listed: SiteList) -> None:
        ids = listed.every["id"][listed.rows]
        self._decisions = decisions.select(DECISION_KEYS)
        self._rows = decisions["site"].is_in(ids.implode()).arg_true()
        self.outline = Outline(Lazy(len(self._rows), self._node), _LANES, folds=False)

    def address(self, subject: Subject) -> Address | None:
        """Returns the address of the selected copy, or else of the site's last decision."""
        if (
            subject.decision is not None
            and (at := self._rows.index_of(subject.decision)) is not None
        ):
            return (at,)
        own = self._decisions["site"][self._rows].eq_missing(subject.site).arg_true()
        return (own[-1],) if len(own) else None

    def _node(self, index: int) -> Node:
        decision = Decision(**self._decisions.row(row := self._rows[index], named=True))
        inliner = "" if decision.inliner == Inliner.COST_MODEL else decision.inliner
        notes = inliner, str(decision.line or ""), wording.place(decision)
        return Node(
            wording.call_line(wording.verdict_of(decision), decision.caller, decision),
            (
                decision_outcome(decision),
                wording.bar(decision),
                *(line(n, Tone.MUTED) for n in notes),
            ),
            Subject(decision.site, decision=row),
        )
