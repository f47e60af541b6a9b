"""Proposes the edits that lower a callee's cost or raise its threshold."""

from collections.abc import Iterator, Sequence

import polars as pl

from explorer.analysis.names.symbols import short
from explorer.experiments.fixes.remedy import Remedy
from explorer.experiments.fixes.site_edits import SiteEdits
from explorer.experiments.fixes.verdicts import has_rule
from explorer.ir.records import LOCAL_LINKAGES
from explorer.model.attributes import value_of
from explorer.model.levels import Level
from explorer.model.records import Explanation, Rule
from explorer.model.thresholds.inline_params import (
    LAST_CALL_CREDITS,
    SURELY_LAST_CALL,
)


def for_cost(own: SiteEdits, refusals: Sequence[Explanation]) -> Iterator[Remedy]:
    costly = [d for d in refusals if d.cost is not None and d.threshold is not None]
    if not costly or len(costly) < len(refusals):
        return
    callee, name, words = own.callee, short(own.callee), own.words
    hinted = [own.explainer.threshold_with_hint(decision) for decision in costly]
    # In C++ an inline function must be defined in each unit that calls it: no edit of IR.
    must_move = own.words.inline_linkage and own.is_shared
    if (own.edits_source or not must_move) and all(
        h is not None and (d.cost or 0) < h for d, h in zip(costly, hinted, strict=True)
    ):
        shared = words.if_shared if own.linkage == "external" else ""
        advice = f"Mark {name} {words.inline}{shared}."
        yield own.marking("inlinehint", advice, is_hint=True)
    if "cold" in own.attributes:
        # clang gives a cold function `optsize` too, at every level.
        sized = [] if own.unit.level in (Level.OS, Level.OZ) else ["optsize"]
        dropped = ["cold", *(a for a in sized if a in own.attributes)]
        yield own.edit("drop", callee, dropped, f"Remove {words.cold} from {name}.")
    if any(has_rule(d, Rule.COLD_SITE) for d in costly) and not own.story.on_cold_path:
        advice = f"Mark the branches that lead to this call as likely, with {words.likely}."
        yield own.at_call("likely", advice)
    if value_of(own.attributes, "function-inline-threshold") is not None:
        advice = f'Remove "function-inline-threshold" from {name}.'
        yield own.edit("drop", callee, ["function-inline-threshold"], advice)
    if not any(has_rule(d, Rule.UNREACHABLE, Rule.COLD_SITE, Rule.COLD_CALLEE) for d in costly):
        yield from made_private(own)
        yield from _outlining(own, max((d.cost or 0) - (d.threshold or 0) for d in costly))
    for caller in dict.fromkeys(
        d.caller for d in costly if has_rule(d, Rule.MINSIZE, Rule.OPTSIZE)
    ):
        facts = own.facts.function(own.unit.name, caller)
        had = [a for a in ("minsize", "optsize") if facts and a in (facts.attributes or ())]
        if own.unit.level in (Level.OS, Level.OZ):
            yield Remedy(("level=2",), words.level_2, is_option=True)
        elif had:
            advice = f"Remove `{had[0]}` from {short(caller)}."
            yield own.edit("drop", caller, had, advice)


def made_private(own: SiteEdits) -> Iterator[Remedy]:
    callee = own.story.callee
    is_visible = own.linkage not in (*LOCAL_LINKAGES, "available_externally")
    is_editable = own.words.private and not own.is_in_library(own.callee)
    if callee and callee.uses == 1 and is_visible and is_editable and not own.is_shared:
        advice = f"If no other file uses {short(own.callee)}, {own.words.private}."
        yield own.edit("linkage", own.callee, ["internal"], advice, is_predicted=True)


def _outlining(own: SiteEdits, excess: int) -> Iterator[Remedy]:
    """Keeps the costliest inline out of the callee, if that alone makes it too costly."""
    whole = pl.when(pl.col("cost") < SURELY_LAST_CALL).then(LAST_CALL_CREDITS[0]).otherwise(0)
    inlines = own.findings.decisions.filter("inlined", caller=own.callee).filter(
        (pl.col("unit") == own.unit.name) | bool(own.unit.lto), pl.col("cost").is_not_null()
    )
    totals = inlines.group_by("callee").agg(total=(pl.col("cost") + whole).sum())
    for inner, total in totals.sort("total", "callee", descending=True).head(1).iter_rows():
        if total > excess and inner != own.callee:
            advice = (
                f"Mark {short(inner)} {own.words.never}: "
                f"inlined, it is what makes {short(own.callee)} large."
            )
            yield own.edit("add", inner, ["noinline"], advice)
