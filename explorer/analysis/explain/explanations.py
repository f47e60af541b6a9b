"""Explains decisions, and the sites that have none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import polars as pl

from explorer.analysis.explain.advice import Circumstances, words_for
from explorer.analysis.explain.causes import particular_reason
from explorer.analysis.explain.ir_facts import FunctionFacts, IrFacts
from explorer.analysis.explain.refused_call import RefusedCall, Withheld
from explorer.analysis.explain.source_files import locate, read_source
from explorer.analysis.findings import Findings
from explorer.analysis.row_index import RowIndex
from explorer.analysis.sites.selection import Selected
from explorer.engine.backends.interface import Reruns
from explorer.inliners.cost_model.derivation import derive, threshold_with_hint
from explorer.inliners.cost_model.imports import import_reason
from explorer.inliners.cost_model.reasons import Reason
from explorer.inliners.cost_model.regimes import least_hot_count
from explorer.inliners.sample_loader.thresholds import loader_steps
from explorer.model.changes import Lift
from explorer.model.errors import InputError
from explorer.model.json_cells import from_cell
from explorer.model.observed.attribute_conflicts import Conflict
from explorer.model.records import (
    Basis,
    Decision,
    Explanation,
    Frame,
    ImportReason,
    ImportRefusal,
    Inliner,
    Origin,
    Rule,
    Site,
    ThresholdStep,
)
from explorer.model.schemas import DECISION_KEYS, SITE_KEYS
from explorer.readers.input_kinds import source_line

_Steps = tuple[ThresholdStep, ...]
_Row = dict[str, Any]
_Refusal = tuple[str | None, str, str | None]
"""A site, a unit and a reason."""

_Worded = tuple[Explanation, str]
"""An explanation, and its cause."""
AddResults = Callable[[Explanation, _Row, _Row | None], Explanation]
"""Adds what re-runs have found, given the rows of the site and of the decision."""


@dataclass(frozen=True)
class SiteStory:
    """A site's final verdict, with its history underneath."""

    site: Site
    deciding: Explanation
    history: tuple[Explanation, ...]
    lifts: Mapping[str, Sequence[Lift]]
    """By caller, the changes that end a conflict of attributes."""
    standing: tuple[bool, ...]
    """For each decision of the history, whether it is a refusal that nothing undid."""
    binding: tuple[bool, ...]
    """For each, whether it counts for the verdict."""
    callee: FunctionFacts | None
    loops: int | None
    cold: bool
    on_cold_path: bool
    """Within its own function, it is reached only by an exception or cannot lead to a return."""
    source: str | None
    cost_sources: tuple[str | None, ...]
    """The line of each part of the leading decision's cost."""
    siblings: pl.DataFrame
    """The sites of the same call with another callee, as when only some copies became direct."""
    causes: tuple[tuple[Explanation, str], ...]

    def cause_of(self, decision: Explanation) -> str:
        """The summary of one of its decisions without the verdict, for use in another sentence."""
        return next(cause for own, cause in self.causes if own is decision)


class Explainer:
    def __init__(self, findings: Findings, add_results: AddResults | None = None) -> None:
        self._findings = findings
        self._add_results: AddResults = add_results or (lambda explanation, site, row: explanation)
        self._sites, self._by_call = (
            RowIndex(findings.sites, "id"),
            RowIndex(findings.sites, "call"),
        )
        self._decisions = RowIndex(findings.decisions, "site")
        self._learnt: dict[_Refusal, tuple[Reason, Withheld | None]] = {}

    @cached_property
    def facts(self) -> IrFacts:
        return IrFacts(self._findings.functions, self._findings.calls, self._findings.aliases)

    def explanations(self, selected: Selected) -> Iterator[Explanation]:
        """The selection explained: sites in rank order, and their decisions in the compiler's."""
        by_site = selected.decisions.rows_by_key("site", named=True, include_key=True)
        for site in selected.explained.iter_rows(named=True):
            if site["id"] in by_site:
                yield from (self._explained(site, row) for row in by_site[site["id"]])
            else:
                yield self._explained(site, None)

    def of_decision(self, row: int) -> Explanation:
        decision = self._findings.decisions.row(row, named=True)
        return self._explained(self._sites.rows(decision["site"]).row(0, named=True), decision)

    def story(self, site_id: str, among: pl.DataFrame | None = None) -> SiteStory:
        """All about one site. If decisions were asked about, one `among` them leads."""
        site = self._sites.rows(site_id).row(0, named=True)
        rows = self._decisions.rows(site_id).rows(named=True)
        worded = {row["row"]: self._worded(site, row) for row in rows}
        if site["deciding"] is None:
            worded[None] = self._worded(site, None)
        asked = [] if among is None else among.filter(pl.col("site") == site_id)["row"].to_list()
        is_other = asked and site["deciding"] not in (None, *asked)
        leading = asked[-1] if is_other else site["deciding"]
        deciding = worded[leading][0]
        call = self.facts.call(site["unit"], site["call"])
        return SiteStory(
            site=Site(**{key: site[key] for key in SITE_KEYS}),
            deciding=deciding,
            history=tuple(worded[row["row"]][0] for row in rows),
            causes=tuple(worded.values()),
            lifts={
                row["caller"]: list(map(Lift.parse, row["lifts"])) for row in rows if row["lifts"]
            },
            standing=tuple(row["stands"] for row in rows),
            binding=tuple(row["binding"] for row in rows),
            callee=self.facts.body(site["unit"], site["callee"]),
            loops=site["loops"],
            cold=site["cold"],
            on_cold_path=call is not None and call.cold,
            source=self._source(site["unit"], site["file"], site["line"]),
            cost_sources=tuple(self._cost_sources(deciding)),
            siblings=self._by_call.rows(site["call"]).filter(
                pl.col("unit") == site["unit"], pl.col("id") != site_id
            ),
        )

    def refused_call(self, site_id: str, caller: str | None = None) -> RefusedCall:
        """The call as the decision that settles its verdict saw it, or the last in `caller`."""
        site = self._sites.rows(site_id).row(0, named=True)
        if caller is not None:
            rows = self._decisions.rows(site_id).filter(caller=caller).sort("stands", "row")
            site["deciding"] = rows["row"][-1]
        if site["deciding"] is None:
            return self._refused(self._explain_unjudged(site)[0], site)
        row = self._findings.decisions.row(site["deciding"], named=True)
        return self._refused(_decision(row), row)

    def learn(self, decision: Decision, reason: Reason, withheld: Withheld | None = None) -> None:
        """From now on, words this refusal by a cause that a closer look has found."""
        self._learnt[_refusal(decision)] = reason, withheld

    def threshold_with_hint(self, decision: Explanation) -> int | None:
        if decision.threshold is None:
            return None
        evidence = self.facts.evidence(decision.unit, decision.caller, decision.callee or "", None)
        regimes = self._findings.regimes[decision.unit]
        fit = derive(decision.threshold, evidence, regimes)[0]
        return threshold_with_hint(fit, evidence, regimes[0])

    def _source(self, unit_name: str, file: str | None, line: int | None) -> str | None:
        """A call's source line, if it was just compiled: that of older IR or remarks may differ."""
        backend = self._findings.backend(unit_name)
        is_fresh = isinstance(backend, Reruns) and (backend.contents.is_source or file == unit_name)
        if not (file and line and is_fresh):
            return None
        try:
            return source_line(locate(self._findings, unit_name, file), line)
        except InputError:
            return None

    def _cost_sources(self, decision: Explanation) -> Iterator[str | None]:
        parts, files = decision.cost_parts or (), {}
        for file in {part.file for part in parts if part.file}:
            with suppress(InputError):
                source = read_source(self._findings, decision.unit, file)
                files[file] = () if source.is_newer else source.lines
        for part in parts:
            lines = files.get(part.file or "", ())
            yield lines[part.line - 1] if part.line and part.line <= len(lines) else None

    def _explained(self, site: _Row, row: _Row | None) -> Explanation:
        return self._worded(site, row)[0]

    def _worded(self, site: _Row, row: _Row | None) -> _Worded:
        plain, cause = self._explain_unjudged(site) if row is None else self._explain(row)
        missing = tuple(row["missing_features"]) if row and row["missing_features"] else None
        if missing or site["guard"]:
            plain = replace(plain, missing_features=missing, guard=site["guard"])
        if row and (refusal := _import_refusal(row)):
            plain = replace(plain, import_refusal=refusal)
        return self._add_results(plain, site, row), cause

    def _refused(self, decision: Decision, row: _Row) -> RefusedCall:
        """`row` is the decision's, or that of a site without one."""
        call = self.facts.call(decision.unit, row["call"])
        conflict = None if decision.inlined else from_cell(row.get("conflict"), Conflict)
        withheld = self._learnt.get(_refusal(decision), (None, None))[1]
        return RefusedCall(
            decision, row["function"], call, self._findings, self.facts, conflict, withheld
        )

    def _particular(self, decision: Decision, row: _Row) -> Reason | None:
        if decision.inliner in (Inliner.MLIR, Inliner.NVCC) or decision.cost is not None:
            return None
        if learnt := self._learnt.get(_refusal(decision)):
            return learnt[0]
        refused = self._refused(decision, row)
        if refusal := _import_refusal(row):
            return import_reason(refusal, refused.unit.import_limit)
        return particular_reason(refused)

    def _explain(self, row: dict[str, Any]) -> _Worded:
        decision = _decision(row)
        unit, callee = decision.unit, decision.callee or ""
        known = Circumstances(
            is_copy=row["function"] != decision.caller,
            call=self.facts.call(unit, row["call"]),
            context=row["context"],
            note=row["note"],
            particular=self._particular(decision, row),
        )
        if decision.threshold is None or decision.inliner == Inliner.NVCC:
            return _explanation(decision, [()], known)
        if decision.inliner == Inliner.MLIR:
            step = ThresholdStep(
                Rule.BASE, decision.threshold, Basis.OBSERVED, "inlining-threshold"
            )
            return _explanation(decision, [(step,)], known)
        if decision.inliner == Inliner.SAMPLE_LOADER:
            ways = loader_steps(decision.threshold, self._findings.units[unit])
            return _explanation(decision, ways, known)
        evidence = self.facts.evidence(unit, decision.caller, callee, row["call"])
        if decision.hotness is not None:
            is_hot = decision.hotness >= least_hot_count(self._findings.units[unit])
            evidence = replace(evidence, is_hot=is_hot)
        regimes = self._findings.regimes[unit]
        fits = derive(decision.threshold, evidence, regimes)
        derivations = [fit.steps for fit in fits]
        if fits[0].whole_vector_bonus and not decision.cost_exact:
            derivations.insert(0, tuple(map(_as_leftover, fits[0].steps)))
        known = replace(
            known,
            threshold_with_hint=threshold_with_hint(fits[0], evidence, regimes[0]),
            callee=self.facts.function(unit, callee),
            flattening=self._refused(decision, row).flattening,
            other_rules=frozenset(rule for fit in fits[1:] for rule in fit.rules),
        )
        return _explanation(decision, derivations, known)

    def _explain_unjudged(self, site: dict[str, Any]) -> _Worded:
        shared = ("callee", "reason", "cost", "threshold", "cost_exact", "hotness", "unit")
        inliner = self._findings.backend(site["unit"]).contents.inliner or Inliner.COST_MODEL
        decision = Decision(
            site=site["id"],
            caller=site["function"],
            inlined=False,
            inliner=inliner.value,
            origin=Origin.DERIVED.value,
            remark=None,
            chain=(),
            ratio=None,
            limit=None,
            round=None,
            **{key: site[key] for key in (*shared, "file", "line", "column")},
        )
        known = Circumstances(
            particular=self._particular(decision, site) if inliner is Inliner.COST_MODEL else None
        )
        return _explanation(decision, [()], known)


def _refusal(decision: Decision) -> _Refusal:
    return decision.site, decision.unit, decision.reason or decision.remark


def _decision(row: _Row) -> Decision:
    values = {key: row[key] for key in DECISION_KEYS}
    values["chain"] = tuple(Frame(**frame) for frame in row["chain"])
    return Decision(**values)


def _explanation(decision: Decision, derivations: list[_Steps], known: Circumstances) -> _Worded:
    words = words_for(decision, derivations[0], known)
    explanation = Explanation(
        **vars(decision),
        summary=f"{words.verdict}: {words.cause}",
        advice=words.advice,
        context=known.context,
        threshold_steps=derivations[0],
        threshold_alternatives=tuple(derivations[1:]),
    )
    return explanation, words.cause


def _import_refusal(row: _Row) -> ImportRefusal | None:
    if row.get("import_reason") is None:
        return None
    return ImportRefusal(
        ImportReason(row["import_reason"]), row["import_size"], row["import_limit"]
    )


def _as_leftover(step: ThresholdStep) -> ThresholdStep:
    if step.rule is Rule.VECTOR:
        return replace(step, text="vector bonus, still standing when the count stopped")
    return step
