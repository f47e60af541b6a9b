"""Explains decisions, and the sites that have none."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from explorer.analysis.advice import words_for
from explorer.analysis.evidence import FunctionFacts, IrFacts
from explorer.analysis.findings import Findings
from explorer.analysis.selection import Selected
from explorer.inliners.cost_model.derivation import derive
from explorer.inliners.sample_loader import loader_steps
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


class Explainer:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings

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
        site = self._findings.sites.row(by_predicate=pl.col("id") == site_id, named=True)
        rows = self._findings.decisions.filter(pl.col("site") == site_id).rows(named=True)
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
        )

    def _source(self, site: dict[str, Any]) -> str | None:
        """Only for what was just compiled: the source of older IR or remarks may have changed."""
        is_fresh = self._findings.units[site["unit"]].kind is InputKind.SOURCE
        if site["line"] and (is_fresh or site["file"] == site["unit"]):
            return source_line(Path(site["file"]), site["line"])
        return None

    def _explain(self, row: dict[str, Any]) -> Explanation:
        values = {key: row[key] for key in DECISION_KEYS}
        values["chain"] = tuple(Frame(**frame) for frame in row["chain"])
        decision = Decision(**values)
        return self._explanation(
            decision, self._derivations(decision, row["call"]), row["function"]
        )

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
        return self._explanation(decision, [()], decision.caller)

    def _explanation(
        self, decision: Decision, derivations: list[_Steps], function: str
    ) -> Explanation:
        callee = self._facts.function(decision.unit, decision.callee)
        words = words_for(decision, derivations[0], callee, is_copy=function != decision.caller)
        return Explanation(
            **vars(decision),
            summary=words.summary,
            advice=words.advice,
            threshold_steps=derivations[0],
            threshold_alternatives=tuple(derivations[1:]),
        )

    def _derivations(self, decision: Decision, call: int | None) -> list[_Steps]:
        if decision.threshold is None:
            return [()]
        if decision.inliner == Inliner.SAMPLE_LOADER:
            options = self._findings.units[decision.unit].llvm_options
            return [loader_steps(decision.threshold, options)]
        evidence = self._facts.evidence(decision.unit, decision.caller, decision.callee or "", call)
        fits = derive(decision.threshold, evidence, self._findings.regimes[decision.unit])
        derivations = [fit.steps for fit in fits]
        if fits[0].whole_vector_bonus and not decision.cost_exact:
            derivations.insert(0, tuple(map(_as_leftover, fits[0].steps)))
        return derivations


def _as_leftover(step: ThresholdStep) -> ThresholdStep:
    if step.rule is Rule.VECTOR:
        return replace(step, text="vector bonus, still standing when the count stopped")
    return step
