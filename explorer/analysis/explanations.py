"""Explains decisions, and the sites that have none."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from explorer.analysis.advice import Circumstances, words_for
from explorer.analysis.evidence import FunctionFacts, IrFacts
from explorer.analysis.findings import Findings
from explorer.analysis.lookup import Lookup
from explorer.analysis.selection import Selected
from explorer.inliners.cost_model.derivation import derive, threshold_with_hint
from explorer.inliners.sample_loader.thresholds import loader_steps
from explorer.model.records import (
    Decision,
    Explanation,
    Frame,
    Inliner,
    Origin,
    Rule,
    Site,
    ThresholdStep,
)
from explorer.model.schemas import DECISION_KEYS, SITE_KEYS
from explorer.model.settings import InputKind
from explorer.readers.inputs import source_line

_Steps = tuple[ThresholdStep, ...]


@dataclass(frozen=True)
class SiteStory:
    """A site's final verdict, with its history underneath."""

    site: Site
    deciding: Explanation
    history: tuple[Explanation, ...]
    standing: tuple[bool, ...]
    """For each decision of the history, whether it is a refusal that nothing undid."""
    callee: FunctionFacts | None
    loops: int | None
    cold: bool
    source: str | None
    siblings: pl.DataFrame
    """The sites of the same call with another callee, as when only some copies became direct."""


class Explainer:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._sites, self._by_call = Lookup(findings.sites, "id"), Lookup(findings.sites, "call")
        self._decisions = Lookup(findings.decisions, "site")

    @cached_property
    def _facts(self) -> IrFacts:
        return IrFacts(self._findings.functions, self._findings.calls)

    def explanations(self, selected: Selected) -> Iterator[Explanation]:
        """Site by site in rank order, and within a site in the compiler's order."""
        by_site = selected.decisions.rows_by_key("site", named=True, include_key=True)
        for site in selected.explained.iter_rows(named=True):
            if site["id"] in by_site:
                yield from map(self._explain, by_site[site["id"]])
            else:
                yield self._explain_unjudged(site)

    def story(self, site_id: str, among: pl.DataFrame | None = None) -> SiteStory:
        """`among` are the decisions that were asked about, one of which then leads the story."""
        site = self._sites.rows(site_id).row(0, named=True)
        rows = self._decisions.rows(site_id).rows(named=True)
        history = {row["row"]: self._explain(row) for row in rows}
        asked = [] if among is None else among.filter(pl.col("site") == site_id)["row"].to_list()
        leading = asked[-1] if asked and site["deciding"] not in asked else site["deciding"]
        return SiteStory(
            site=Site(**{key: site[key] for key in SITE_KEYS}),
            deciding=history[leading] if history else self._explain_unjudged(site),
            history=tuple(history.values()),
            standing=tuple(row["stands"] for row in rows),
            callee=self._facts.function(site["unit"], site["callee"]),
            loops=site["loops"],
            cold=site["cold"],
            source=self._source(site),
            siblings=self._by_call.rows(site["call"]).filter(
                pl.col("unit") == site["unit"], pl.col("id") != site_id
            ),
        )

    def _source(self, site: dict[str, Any]) -> str | None:
        """Only for what was just compiled: the source of older IR or remarks may have changed."""
        unit = self._findings.units[site["unit"]]
        is_fresh = unit.kind is InputKind.SOURCE or site["file"] == site["unit"]
        if site["line"] and is_fresh and unit.baseline is None:
            return source_line(Path(site["file"]), site["line"])
        return None

    def _explain(self, row: dict[str, Any]) -> Explanation:
        values = {key: row[key] for key in DECISION_KEYS}
        values["chain"] = tuple(Frame(**frame) for frame in row["chain"])
        decision = Decision(**values)
        known = Circumstances(
            is_copy=row["function"] != decision.caller, context=row["context"], note=row["note"]
        )
        if decision.threshold is None:
            return _explanation(decision, [()], known)
        if decision.inliner == Inliner.SAMPLE_LOADER:
            options = self._findings.units[decision.unit].llvm_options
            return _explanation(decision, [loader_steps(decision.threshold, options)], known)
        unit, callee = decision.unit, decision.callee or ""
        evidence = self._facts.evidence(unit, decision.caller, callee, row["call"])
        regimes = self._findings.regimes[unit]
        fits = derive(decision.threshold, evidence, regimes)
        derivations = [fit.steps for fit in fits]
        if fits[0].whole_vector_bonus and not decision.cost_exact:
            derivations.insert(0, tuple(map(_as_leftover, fits[0].steps)))
        known = replace(
            known,
            threshold_with_hint=threshold_with_hint(fits[0], evidence, regimes[0]),
            callee=self._facts.function(unit, callee),
            call=self._facts.call(unit, row["call"]),
        )
        return _explanation(decision, derivations, known)

    def _explain_unjudged(self, site: dict[str, Any]) -> Explanation:
        shared = ("callee", "reason", "cost", "threshold", "cost_exact", "hotness", "unit")
        decision = Decision(
            site=site["id"],
            caller=site["function"],
            inlined=False,
            inliner=Inliner.COST_MODEL.value,
            origin=Origin.DERIVED.value,
            remark=None,
            chain=(),
            **{key: site[key] for key in (*shared, "file", "line", "column")},
        )
        return _explanation(decision, [()], Circumstances())


def _explanation(
    decision: Decision, derivations: list[_Steps], known: Circumstances
) -> Explanation:
    words = words_for(decision, derivations[0], known)
    return Explanation(
        **vars(decision),
        summary=words.summary,
        advice=words.advice,
        context=known.context,
        threshold_steps=derivations[0],
        threshold_alternatives=tuple(derivations[1:]),
    )


def _as_leftover(step: ThresholdStep) -> ThresholdStep:
    if step.rule is Rule.VECTOR:
        return replace(step, text="vector bonus, still standing when the count stopped")
    return step
