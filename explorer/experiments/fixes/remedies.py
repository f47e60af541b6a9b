"""Proposes the smallest changes that might flip a call, given its reason. It compiles nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from explorer.analysis.explain.explanations import Explainer, SiteStory
from explorer.analysis.explain.source_spelling import spelling_for
from explorer.analysis.findings import Findings
from explorer.analysis.names.shortening import LAMBDA
from explorer.analysis.names.symbols import exactly_named, name_of, short
from explorer.analysis.sites.standard_library import in_library
from explorer.experiments.fixes.cause_remedies import CauseRemedies, in_turn
from explorer.experiments.fixes.link_remedies import across_units
from explorer.experiments.fixes.remedy import Remedy
from explorer.experiments.fixes.source_forms import call_edit, function_edits
from explorer.experiments.patches.c_calls import FIRST_WITH_STATEMENT_ATTRIBUTES
from explorer.inliners.cost_model.reasons import (
    BY_REMARK,
    DEFERRED,
    NO_DEFINITION,
    NOT_IMPORTED,
    TOO_COSTLY,
)
from explorer.ir.records import LOCAL_LINKAGES
from explorer.model.attributes import value_of
from explorer.model.changes import (
    BLOCK_LIMIT_LIFT,
    AddFeature,
    Lift,
    SetFlag,
    parse_changes,
)
from explorer.model.levels import Level
from explorer.model.observed.attribute_conflicts import is_conflict
from explorer.model.records import Explanation, ImportReason, Origin, Rule, Unjudged
from explorer.model.source_edits import AddTargetFeatures, PreventInterposition
from explorer.model.thresholds.inline_params import (
    COLD_THRESHOLD,
    LAST_CALL_CREDITS,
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


def verdicts(story: SiteStory, *, inlined: bool) -> list[Explanation]:
    """The site's decisions with this verdict that the compiler itself reported."""
    pairs = zip(story.history, story.standing, strict=True)
    # In a linked program, what the compile refused is no verdict until the link agrees.
    final = (d for d, stands in pairs if d.inlined or stands or story.site.live is None)
    return [d for d in final if d.origin == Origin.COMPILER and d.inlined == inlined]


def standing_refusals(story: SiteStory) -> list[Explanation]:
    """The refusals of the copies that are left: a deleted copy's reason no longer matters."""
    pairs = zip(story.history, story.standing, strict=True)
    standing = [d for d, stands in pairs if stands and d.origin == Origin.COMPILER]
    return standing or verdicts(story, inlined=False)


def reason_of(decision: Explanation) -> str:
    return decision.reason or BY_REMARK.get(decision.remark or "", "")


class Remedies:
    """The remedies for one site, as one build decided it."""

    def __init__(self, findings: Findings, explainer: Explainer, site_id: str) -> None:
        self.story = explainer.story(site_id)
        self._findings, self._facts, self._explainer = findings, explainer.facts, explainer
        self._site, self._unit = self.story.site, findings.units[self.story.deciding.unit]
        self.words = spelling_for(self.story.deciding)
        self._backend = findings.backend(self._unit.name)
        self._edits_source = self._backend.contents.edits_source
        self._callee = self._site.callee or ""
        self._attributes = (self.story.callee and self.story.callee.attributes) or []

    def to_inline(self) -> list[Remedy]:
        refusals = standing_refusals(self.story)
        reasons = {reason_of(decision) for decision in refusals}
        found = [*self._for_reasons(refusals), *self._for_cost(refusals)]
        found += self._causes().remedies()
        if self._site.reason == Unjudged.NOT_OPTIMISED:
            advice = self.words.level_2.replace(" this file", "")
            found.append(Remedy(("level=2",), advice, is_predicted=True, is_option=True))
        if self._unit.program and reasons & {NO_DEFINITION, NOT_IMPORTED}:
            found += self._for_missing_body(refusals)
        if reasons == {"recursive"} and self._site.function != self._callee:
            found += self._last_resorts()[:1]  # Forced, it may go in before the cycle closes.
        elif reasons and reasons <= set(_ONLY_BY_FORCE):
            found += self._last_resorts()
        return list(filter(self._can_be_tried, dict.fromkeys(found)))

    def to_keep_out(self) -> list[Remedy]:
        inlines, name = verdicts(self.story, inlined=True), short(self._callee)
        costs = [decision.cost for decision in inlines if decision.cost is not None]
        advice = f"Mark {name} {self.words.never}."
        found = [self._edit("add", self._callee, ["noinline"], advice, is_predicted=True)]
        if on_call := self._on_statement("noinline"):
            found.append(self._at_call("forbid", on_call))
        if "alwaysinline" in self._attributes:
            advice = f"Remove {self.words.always} from {name}."
            found.append(self._edit("drop", self._callee, ["alwaysinline"], advice))
        is_hinted = (
            all(_has(d, Rule.HINT) for d in inlines) and LAMBDA not in name_of(self._callee).path
        )
        if costs and is_hinted and min(costs) > COLD_THRESHOLD:
            advice = f"Remove {self.words.inline} from {name}."
            found.append(self._edit("drop", self._callee, ["inlinehint"], advice))
        if costs and max(costs) < SURELY_LAST_CALL:
            advice = f"Take the credit for the last call away from {name}: {self.words.public}."
            found.append(self._edit("linkage", self._callee, ["external"], advice))
        elif costs and min(costs) >= COLD_THRESHOLD:
            advice = f"Mark {name} {self.words.cold}."
            added = ["cold", "optsize"] if self.words.marks_calls else ["cold"]
            found.append(self._edit("add", self._callee, added, advice))
        return list(filter(self._can_be_tried, found))

    def _can_be_tried(self, remedy: Remedy) -> bool:
        """Where a change is made in the source, an edit of IR cannot stand in for it."""
        refusals = map(self._backend.refusal, parse_changes(remedy.changes))
        return not (self._edits_source and (remedy.edits_library or any(refusals)))

    def with_options(self, options: Sequence[str]) -> str:
        """The advice to build with these options of LLVM's."""
        words = self.words
        compiling, linking = (
            " ".join(flag + option for option in options)
            for flag in (words.llvm_option, words.link_option)
        )
        has_both = compiling != linking and any(u.lto for u in self._findings.units.values())
        if has_both:
            return f"Compile with `{compiling}`, and link with `{linking}`"
        if self._edits_source:
            return (words.to_link % compiling).removesuffix(".")
        return f"Build with `{compiling}`"

    def _causes(self, caller: str | None = None) -> CauseRemedies:
        return CauseRemedies(self._explainer.refused_call(self._site.id, caller), self._edit)

    def _for_missing_body(self, refusals: Sequence[Explanation]) -> Iterator[Remedy]:
        is_defined = self.story.callee and self.story.callee.defined
        # LTO has the bitcode of Rust's standard library too.
        if not (is_defined or (self._edits_source and name_of(self._callee).is_rust)):
            return
        if self._edits_source and is_defined and "noinline" not in self._attributes:
            advice = f"Mark {short(self._callee)} {self.words.inline}."
            yield replace(self._marking("inlinehint", advice, is_hint=True), brings_body=True)
            yield self._last_resorts()[-1]
        yield from across_units(refusals, self._unit, self.words)
        reasons = {own.import_refusal and own.import_refusal.reason for own in refusals}
        if reasons == {ImportReason.TOO_LARGE}:
            yield self._last_resorts()[-1]

    def _last_resorts(self) -> list[Remedy]:
        advice = self._on_statement("always_inline") or (
            "Force just this call. Only IR can say so: `alwaysinline` on the call."
        )
        found = [self._at_call("force", advice)] if self.words.marks_calls else []
        if "optnone" not in self._attributes:  # clang ignores the attribute beside that one.
            advice = f"Mark {short(self._callee)} {self.words.always}."
            found.append(self._marking("alwaysinline", advice, is_hint=not self.words.marks_calls))
        return [replace(remedy, last_resort=True, is_predicted=False) for remedy in found]

    def _on_statement(self, attribute: str) -> str | None:
        """The advice to put a statement attribute on the call, or None if it cannot have one.

        The attribute reaches every call of a statement, and none of a declaration. So there is no
        way to put it on a constructor's or a destructor's call.
        """
        *_, owner, own = ("", *name_of(self._callee).path)
        is_implicit = own == owner or own.startswith(("~", "__clang_", "__cxx_", "_GLOBAL_"))
        is_known = (self._unit.llvm_major or 0) >= FIRST_WITH_STATEMENT_ATTRIBUTES
        if is_implicit or not is_known or not self.words.marks_calls:
            return None
        spelled = f"`[[clang::{attribute}]]`"
        return f"Give this call a statement of its own, not a declaration, after {spelled}."

    def _at_call(self, key: str, advice: str) -> Remedy:
        library = self._in_library(self._site.function)
        edits = (call_edit(key, self._site.id),)
        return Remedy((f"{key}={self._site.id}",), advice, edits_library=library, edits=edits)

    def _marking(self, attribute: str, advice: str, *, is_hint: bool) -> Remedy:
        """Adds an attribute to the callee. In C++ and Rust a hint changes its linkage too."""
        remedy = self._edit("add", self._callee, [attribute], advice, is_predicted=True)
        is_hint &= not self._edits_source
        if is_hint and self._linkage == "external" and (linkage := self.words.inline_linkage):
            extra = self._edit("linkage", self._callee, [linkage], "")
            return replace(remedy, changes=(*remedy.changes, *extra.changes))
        return remedy

    def _without_noinline(self) -> Remedy:
        name, dropped = short(self._callee), ["noinline"]
        flags = self._findings.request.settings.flags
        advice = f"Remove {self.words.never} from {name}."
        if "optnone" in self._attributes:
            advice, dropped = f"Remove `optnone` from {name}.", ["optnone", "noinline"]
        elif flag := next(
            (f for f in flags if f in ("-fno-inline", "-fno-inline-functions")), None
        ):
            advice = f"Build without `{flag}`. Only what that does to {name} was tested."
        return self._edit("drop", self._callee, dropped, advice, is_predicted=True)

    def _breaking_cycle(self) -> Iterator[Remedy]:
        """Keeps out of the callee the functions whose inlining made it call itself."""
        own = self._findings.decisions.filter(unit=self._unit.name)
        calling = own.filter(callee=self._callee)["function"]
        inlined = own.filter(
            "inlined", pl.col("callee").is_in(calling.implode()), caller=self._callee
        )
        for inner in inlined["callee"].unique(maintain_order=True).head(2):
            why = f"inlined, it makes {short(self._callee)} call itself"
            advice = f"Mark {short(inner)} {self.words.never}: {why}."
            yield self._edit("add", inner, ["noinline"], advice)

    def _for_reasons(self, refusals: Sequence[Explanation]) -> Iterator[Remedy]:
        callee, name = self._callee, short(self._callee)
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
                yield self._edit("drop", caller, ["optnone", "noinline"], advice, is_predicted=True)
            elif reason == "interposable":
                advice = f"Give {name} hidden visibility."
                if self._linkage != "external":
                    advice = f"Remove `weak` from {name}."
                remedy = self._edit("linkage", callee, ["external"], advice, is_predicted=True)
                yield replace(remedy, edits=(PreventInterposition(callee),))
            elif reason == "noduplicate":
                yield from self._private()
            elif reason in _OPTIONS:
                advice = f"{self.with_options([_OPTIONS[reason]])}."
                yield Remedy(
                    (f"flag={_OPTIONS[reason]}",), advice, is_predicted=True, is_option=True
                )
            elif is_conflict(reason):
                yield from self._ending_conflict(caller)

    def _for_cost(self, refusals: Sequence[Explanation]) -> Iterator[Remedy]:
        costly = [d for d in refusals if d.cost is not None and d.threshold is not None]
        if not costly or len(costly) < len(refusals):
            return
        callee, name, words = self._callee, short(self._callee), self.words
        hinted = [self._explainer.threshold_with_hint(decision) for decision in costly]
        # In C++ an inline function must be defined in each unit that calls it: no edit of IR.
        must_move = self.words.inline_linkage and self._is_shared
        if (self._edits_source or not must_move) and all(
            h is not None and (d.cost or 0) < h for d, h in zip(costly, hinted, strict=True)
        ):
            shared = words.if_shared if self._linkage == "external" else ""
            advice = f"Mark {name} {words.inline}{shared}."
            yield self._marking("inlinehint", advice, is_hint=True)
        if "cold" in self._attributes:
            # clang gives a cold function `optsize` too, at every level.
            sized = [] if self._unit.level in (Level.OS, Level.OZ) else ["optsize"]
            dropped = ["cold", *(a for a in sized if a in self._attributes)]
            yield self._edit("drop", callee, dropped, f"Remove {words.cold} from {name}.")
        if any(_has(d, Rule.COLD_SITE) for d in costly) and not self.story.on_cold_path:
            advice = f"Mark the branches that lead to this call as likely, with {words.likely}."
            yield self._at_call("likely", advice)
        if value_of(self._attributes, "function-inline-threshold") is not None:
            advice = f'Remove "function-inline-threshold" from {name}.'
            yield self._edit("drop", callee, ["function-inline-threshold"], advice)
        if not any(_has(d, Rule.UNREACHABLE, Rule.COLD_SITE, Rule.COLD_CALLEE) for d in costly):
            yield from self._private()
            yield from self._outlining(max((d.cost or 0) - (d.threshold or 0) for d in costly))
        for caller in dict.fromkeys(
            d.caller for d in costly if _has(d, Rule.MINSIZE, Rule.OPTSIZE)
        ):
            facts = self._facts.function(self._unit.name, caller)
            had = [a for a in ("minsize", "optsize") if facts and a in (facts.attributes or ())]
            if self._unit.level in (Level.OS, Level.OZ):
                yield Remedy(("level=2",), words.level_2, is_option=True)
            elif had:
                advice = f"Remove `{had[0]}` from {short(caller)}."
                yield self._edit("drop", caller, had, advice)

    def _private(self) -> Iterator[Remedy]:
        callee = self.story.callee
        is_visible = self._linkage not in (*LOCAL_LINKAGES, "available_externally")
        is_editable = self.words.private and not self._in_library(self._callee)
        if callee and callee.uses == 1 and is_visible and is_editable and not self._is_shared:
            advice = f"If no other file uses {short(self._callee)}, {self.words.private}."
            yield self._edit("linkage", self._callee, ["internal"], advice, is_predicted=True)

    def _outlining(self, excess: int) -> Iterator[Remedy]:
        """Keeps the costliest inline out of the callee, if that alone makes it too costly."""
        whole = pl.when(pl.col("cost") < SURELY_LAST_CALL).then(LAST_CALL_CREDITS[0]).otherwise(0)
        inlines = self._findings.decisions.filter("inlined", caller=self._callee).filter(
            (pl.col("unit") == self._unit.name) | bool(self._unit.lto), pl.col("cost").is_not_null()
        )
        totals = inlines.group_by("callee").agg(total=(pl.col("cost") + whole).sum())
        for inner, total in totals.sort("total", "callee", descending=True).head(1).iter_rows():
            if total > excess and inner != self._callee:
                advice = (
                    f"Mark {short(inner)} {self.words.never}: "
                    f"inlined, it is what makes {short(self._callee)} large."
                )
                yield self._edit("add", inner, ["noinline"], advice)

    def _ending_conflict(self, caller: str) -> Iterator[Remedy]:
        name, callee, steps = short(caller), short(self._callee), []
        for kind, detail in self.story.lifts.get(caller, ()):
            if Lift(kind, detail) == BLOCK_LIMIT_LIFT:
                advice = f"{self.with_options([detail])}."
                steps.append([Remedy((str(kind(detail)),), advice, is_option=True)])
                advice = f"Mark {callee} {self.words.inline}, which exempts it from the limit."
                yield self._edit("add", self._callee, ["inlinehint"], advice)
            elif kind is AddFeature:
                features = self.words.features(detail, self._unit.target or "")
                spelled = self.words.target % features
                advice = f"Give {name} {spelled}, if it runs only where that exists."
                remedy = self._edit(kind.KEY, caller, [detail], advice)
                steps.append([replace(remedy, edits=(AddTargetFeatures(caller, features),))])
            elif kind is not SetFlag:
                steps.append(list(self._causes(caller).matching(kind.KEY, detail)))
        yield from in_turn(steps)

    @property
    def _linkage(self) -> str | None:
        return self.story.callee.linkage if self.story.callee else None

    @property
    def _is_shared(self) -> bool:
        return self._linkage == "external" and self._facts.is_used_elsewhere(self._callee)

    def _in_library(self, symbol: str) -> bool:
        facts = self._facts.body(self._unit.name, symbol)
        return in_library(symbol, facts.file if facts else None)

    def _edit(
        self, key: str, symbol: str, details: Sequence[str], advice: str, is_predicted: bool = False
    ) -> Remedy:
        changes = tuple(f"{key}={n}:{detail}" for n in self._names(symbol) for detail in details)
        edits, library = function_edits(key, symbol, details[0]), self._in_library(symbol)
        return Remedy(changes, advice, is_predicted, edits_library=library, edits=edits)

    def _names(self, symbol: str) -> list[str]:
        """The names for a change that reaches what a source edit would: all of a template."""
        plain, functions = self._findings.functions, self._findings.told_apart.functions
        is_own = (plain["unit"] == self._unit.name) & (plain["symbol"] == symbol)
        node = next(iter(functions["symbol"].filter(is_own)), symbol)
        facts = self._facts.body(self._unit.name, symbol)
        name, instances = name_of(node), [node]
        if facts and facts.line:
            there = functions.filter(file=facts.file, line=facts.line)["symbol"]
            instances = [s for s in dict.fromkeys(there) if name_of(s).path == name.path]
        for spelled in (name.short, name.qualified):
            if set(exactly_named(spelled, functions["symbol"])) == set(instances):
                return [spelled]
        return instances or [node]


def _has(decision: Explanation, *rules: Rule) -> bool:
    return any(step.rule in rules for step in decision.threshold_steps)
