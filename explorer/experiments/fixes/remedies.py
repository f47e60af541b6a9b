"""Proposes the smallest changes that might flip a call, given its reason. It compiles nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from explorer.analysis.explain.explanations import Explainer
from explorer.analysis.findings import Findings
from explorer.analysis.names.shortening import LAMBDA
from explorer.analysis.names.symbols import name_of, short
from explorer.experiments.fixes.cause_remedies import CauseRemedies, in_turn
from explorer.experiments.fixes.cost_remedies import for_cost, made_private
from explorer.experiments.fixes.link_remedies import across_units
from explorer.experiments.fixes.remedy import Remedy
from explorer.experiments.fixes.site_edits import SiteEdits
from explorer.experiments.fixes.verdicts import has_rule, reason_of, standing_refusals, verdicts
from explorer.inliners.cost_model.reasons import (
    DEFERRED,
    NO_DEFINITION,
    NOT_IMPORTED,
    TOO_COSTLY,
)
from explorer.model.changes import (
    BLOCK_LIMIT_LIFT,
    AddFeature,
    Lift,
    SetFlag,
    parse_changes,
)
from explorer.model.observed.attribute_conflicts import is_conflict
from explorer.model.records import Explanation, ImportReason, Rule, Unjudged
from explorer.model.source_edits import AddTargetFeatures, PreventInterposition
from explorer.model.thresholds.inline_params import (
    COLD_THRESHOLD,
    SURELY_LAST_CALL,
)

_OPTIONS = {
    DEFERRED: "-inline-deferral=false",
    "cost over benefit": "-inline-enable-cost-benefit-analysis=false",
}
_LIKE_IMPORT = {
    ImportReason.NOINLINE: "noinline function attribute",
    ImportReason.INTERPOSABLE: "interposable",
}
_ONLY_BY_FORCE = (
    *("high cost", "dynamic alloca", "stacksize", "recursive and allocates too much stack space"),
    *("noinline call site attribute", "noinline function attribute", "interposable"),
    *("optnone attribute", TOO_COSTLY, *_OPTIONS),
)


class Remedies:
    """The remedies for one site, as one build decided it."""

    def __init__(self, findings: Findings, explainer: Explainer, site_id: str) -> None:
        self.edits = SiteEdits(findings, explainer, site_id)
        self.story, self.words = self.edits.story, self.edits.words

    def to_inline(self) -> list[Remedy]:
        refusals = standing_refusals(self.story)
        reasons = {reason_of(decision) for decision in refusals}
        found = [*self._for_reasons(refusals), *for_cost(self.edits, refusals)]
        found += self._causes().remedies()
        if self.edits.site.reason == Unjudged.NOT_OPTIMISED:
            advice = self.words.level_2.replace(" this file", "")
            found.append(Remedy(("level=2",), advice, is_predicted=True, is_option=True))
        if self.edits.unit.program and reasons & {NO_DEFINITION, NOT_IMPORTED}:
            found += self._for_missing_body(refusals)
        if reasons == {"recursive"} and self.edits.site.function != self.edits.callee:
            found += self.edits.last_resorts()[:1]  # Forced, it may go in before the cycle closes.
        elif (judged := reasons - {NOT_IMPORTED}) and judged <= set(_ONLY_BY_FORCE):
            # Forced in its own unit, a call leaves no copy for another to import.
            found += self.edits.last_resorts()
        return list(filter(self._can_be_tried, dict.fromkeys(found)))

    def to_keep_out(self) -> list[Remedy]:
        inlines, name = verdicts(self.story, inlined=True), short(self.edits.callee)
        costs = [decision.cost for decision in inlines if decision.cost is not None]
        advice = f"Mark {name} {self.words.never}."
        found = [self.edits.edit("add", self.edits.callee, ["noinline"], advice, is_predicted=True)]
        if on_call := self.edits.on_statement("noinline"):
            found.append(self.edits.at_call("forbid", on_call))
        if "alwaysinline" in self.edits.attributes:
            advice = f"Remove {self.words.always} from {name}."
            found.append(self.edits.edit("drop", self.edits.callee, ["alwaysinline"], advice))
        is_hinted = (
            all(has_rule(d, Rule.HINT) for d in inlines)
            and LAMBDA not in name_of(self.edits.callee).path
        )
        if costs and is_hinted and min(costs) > COLD_THRESHOLD:
            advice = f"Remove {self.words.inline} from {name}."
            found.append(self.edits.edit("drop", self.edits.callee, ["inlinehint"], advice))
        if costs and max(costs) < SURELY_LAST_CALL:
            advice = f"Take the credit for the last call away from {name}: {self.words.public}."
            found.append(self.edits.edit("linkage", self.edits.callee, ["external"], advice))
        elif costs and min(costs) >= COLD_THRESHOLD:
            advice = f"Mark {name} {self.words.cold}."
            added = ["cold", "optsize"] if self.words.marks_calls else ["cold"]
            found.append(self.edits.edit("add", self.edits.callee, added, advice))
        return list(filter(self._can_be_tried, found))

    def _can_be_tried(self, remedy: Remedy) -> bool:
        """Where a change is made in the source, an edit of IR cannot stand in for it."""
        backend = self.edits.findings.backend(self.edits.unit.name)
        refusals = map(backend.refusal, parse_changes(remedy.changes))
        return not (self.edits.edits_source and (remedy.edits_library or any(refusals)))

    def _causes(self, caller: str | None = None) -> CauseRemedies:
        return CauseRemedies(
            self.edits.explainer.refused_call(self.edits.site.id, caller), self.edits.edit
        )

    def _for_missing_body(self, refusals: Sequence[Explanation]) -> Iterator[Remedy]:
        is_defined = self.story.callee and self.story.callee.defined
        # LTO has the bitcode of Rust's standard library too.
        if not (is_defined or (self.edits.edits_source and name_of(self.edits.callee).is_rust)):
            return
        if self.edits.edits_source and is_defined and "noinline" not in self.edits.attributes:
            advice = f"Mark {short(self.edits.callee)} {self.words.inline}."
            yield replace(self.edits.marking("inlinehint", advice, is_hint=True), brings_body=True)
            yield self.edits.last_resorts()[-1]
        yield from across_units(refusals, self.edits.unit, self.words)
        reasons = {own.import_refusal and own.import_refusal.reason for own in refusals}
        if reasons == {ImportReason.TOO_LARGE}:
            yield self.edits.last_resorts()[-1]

    def _without_noinline(self) -> Remedy:
        name, dropped = short(self.edits.callee), ["noinline"]
        flags = self.edits.findings.request.settings.flags
        advice = f"Remove {self.words.never} from {name}."
        if "optnone" in self.edits.attributes:
            advice, dropped = f"Remove `optnone` from {name}.", ["optnone", "noinline"]
        elif flag := next(
            (f for f in flags if f in ("-fno-inline", "-fno-inline-functions")), None
        ):
            advice = f"Build without `{flag}`. Only what that does to {name} was tested."
        return self.edits.edit("drop", self.edits.callee, dropped, advice, is_predicted=True)

    def _breaking_cycle(self) -> Iterator[Remedy]:
        """Keeps out of the callee the functions whose inlining made it call itself."""
        own = self.edits.findings.decisions.filter(unit=self.edits.unit.name)
        calling = own.filter(callee=self.edits.callee)["function"]
        inlined = own.filter(
            "inlined", pl.col("callee").is_in(calling.implode()), caller=self.edits.callee
        )
        for inner in inlined["callee"].unique(maintain_order=True).head(2):
            why = f"inlined, it makes {short(self.edits.callee)} call itself"
            advice = f"Mark {short(inner)} {self.words.never}: {why}."
            yield self.edits.edit("add", inner, ["noinline"], advice)

    def _for_reasons(self, refusals: Sequence[Explanation]) -> Iterator[Remedy]:
        callee, name = self.edits.callee, short(self.edits.callee)
        for refusal in refusals:
            reason, caller = reason_of(refusal), refusal.caller
            if refusal.import_refusal:
                reason = _LIKE_IMPORT.get(refusal.import_refusal.reason, reason)
            if reason == "noinline function attribute":
                yield self._without_noinline()
            elif reason == "recursive":
                yield from self._breaking_cycle()
            elif reason == "optnone attribute":
                advice = f"Remove `optnone` from {short(caller)}."
                yield self.edits.edit(
                    "drop", caller, ["optnone", "noinline"], advice, is_predicted=True
                )
            elif reason == "interposable":
                advice = f"Give {name} hidden visibility."
                if self.edits.linkage != "external":
                    advice = f"Remove `weak` from {name}."
                remedy = self.edits.edit("linkage", callee, ["external"], advice, is_predicted=True)
                yield replace(remedy, edits=(PreventInterposition(callee),))
            elif reason == "noduplicate":
                yield from made_private(self.edits)
            elif reason in _OPTIONS:
                advice = f"{self.edits.with_options([_OPTIONS[reason]])}."
                yield Remedy(
                    (f"flag={_OPTIONS[reason]}",), advice, is_predicted=True, is_option=True
                )
            elif is_conflict(reason):
                yield from self._ending_conflict(caller)

    def _ending_conflict(self, caller: str) -> Iterator[Remedy]:
        name, callee, steps = short(caller), short(self.edits.callee), []
        for kind, detail in self.story.lifts.get(caller, ()):
            if Lift(kind, detail) == BLOCK_LIMIT_LIFT:
                advice = f"{self.edits.with_options([detail])}."
                steps.append([Remedy((str(kind(detail)),), advice, is_option=True)])
                advice = f"Mark {callee} {self.words.inline}, which exempts it from the limit."
                yield self.edits.edit("add", self.edits.callee, ["inlinehint"], advice)
            elif kind is AddFeature:
                features = self.words.features(detail, self.edits.unit.target or "")
                spelled = self.words.target % features
                advice = f"Give {name} {spelled}, if it runs only where that exists."
                remedy = self.edits.edit(kind.KEY, caller, [detail], advice)
                steps.append([replace(remedy, edits=(AddTargetFeatures(caller, features),))])
            elif kind is not SetFlag:
                steps.append(list(self._causes(caller).matching(kind.KEY, detail)))
        yield from in_turn(steps)
