"""`Verifier`: compiles with a remedy's changes, and reports what became of the call."""

import threading
from collections.abc import Collection, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace

import polars as pl

from explorer.analysis.diff.difference import diff
from explorer.analysis.explain.explanations import Explainer
from explorer.analysis.findings import Findings
from explorer.analysis.size.growth import growth
from explorer.engine.backends.interface import Reruns, ShowsIr, TakesPatches
from explorer.experiments.fixes.remedies import Remedies
from explorer.experiments.fixes.remedy import Remedy
from explorer.experiments.fixes.source_forms import build_flags
from explorer.experiments.fixes.verdicts import reason_of, verdicts
from explorer.experiments.loading import what_if
from explorer.experiments.measuring import measure
from explorer.experiments.patches.checks import broken_symbol, new_warning, site_after, why_broken
from explorer.experiments.patches.patcher import Patch, Patcher
from explorer.experiments.patches.rewrite import NoPatch, OnlyByHand
from explorer.model.changes import parse_changes
from explorer.model.errors import ExplorerError
from explorer.model.observed.kernels import KernelChange, Metric, worst_delta
from explorer.model.records import Explanation, Fix, Goal, Stage, VerifiedIn
from explorer.model.settings import Progress, silently

_MOST_EDITS = 3
_ALONE = "Only this file was looked at."


@dataclass(frozen=True)
class FixSearch:
    """The fixes that a search has tried so far."""

    verified: tuple[Fix, ...] = ()
    failed: tuple[Fix, ...] = ()
    note: str | None = None
    """Why there is no fix."""
    done: bool = True


@dataclass(frozen=True)
class Attempt:
    """A remedy that was compiled, and the build that it gave."""

    remedy: Remedy
    fix: Fix
    findings: Findings | None = None
    after: Remedies | None = None
    """None if the site is gone, or the run failed."""
    is_for_clang: bool = False
    drops_symbol: bool = False
    may_break_others: bool = False
    """It drops a symbol that a header offers, and no link showed that nothing misses it."""
    code_bytes_before: int = 0

    def verdicts(self, *, inlined: bool) -> list[Explanation]:
        return verdicts(self.after.story, inlined=inlined) if self.after else []


def units_of_site(findings: Findings, site_id: str) -> set[str]:
    """The units that have a copy of the call."""
    judged = findings.decisions.select("site", "unit").filter(site=site_id)["unit"]
    return {*judged, *findings.sites.filter(pl.col("id") == site_id)["unit"]}


class Verifier:
    """Tries changes for one site: on its own units first, and on the others once one works."""

    def __init__(
        self,
        findings: Findings,
        site_id: str,
        goal: Goal,
        progress: Progress,
        executor: Executor | None = None,
        explainer: Explainer | None = None,
    ) -> None:
        self.findings, self.site_id, self.goal = findings, site_id, goal
        self.progress, self.executor = progress, executor
        self.own_units = units_of_site(findings, site_id)
        if findings.results.program:  # The callee's own unit decides what the link gets of it.
            callee = findings.sites.filter(id=site_id)["callee"].replace(findings.aliases)
            bodies = findings.functions.filter("defined", pl.col("symbol").is_in(callee.implode()))
            homes = bodies.filter(pl.col("linkage") == "external")["unit"]
            self.own_units |= {
                name for name in homes if findings.units[name].stage is Stage.COMPILE
            }
        self.inliner = inliner = findings.backend(min(self.own_units)).contents.inliner
        peers = {
            name
            for name in findings.units
            if findings.can(Reruns, name) and findings.backend(name).contents.inliner is inliner
        }
        self.peers = None if findings.results.program else peers
        """The units with the site's inliner, which a fix can reach. None stands for all."""
        self.start = Remedies(findings, explainer or Explainer(findings), site_id)
        self._patcher = Patcher(findings, self.own_units)
        self._has_source = any(findings.can(TakesPatches, unit) for unit in self.own_units)
        self._measuring_start = threading.Lock()

    def compiled(self, changes: Sequence[str], within: Collection[str] | None) -> Findings:
        """The build with these changes in the units `within`. Raises if one fails to compile."""
        parsed = parse_changes(changes)
        self.progress(f"trying {' '.join(map(str, parsed))}")
        changed = what_if(self.findings, parsed, silently, self.executor, within=within)
        for name, result in changed.results.units.items():
            if result.error and name in (within or self.findings.units):
                raise result.error
        return changed

    def other_flips(self, changed: Findings) -> int:
        return sum(flip.before.id != self.site_id for flip in diff(self.findings, changed).flipped)

    def run(self, remedy: Remedy, *, everywhere: bool = False) -> Attempt:
        """Compiles the site's own units with the remedy, or `everywhere` all that it reaches.

        Its edits are compiled as a patch. Only if none can be written is its IR form tried.
        """
        unmeasured = (None, None, None)
        fix = Fix(
            remedy.changes, remedy.advice, False, *unmeasured, self.goal, remedy.last_resort, ""
        )
        if not remedy.edits:
            is_flags = self._has_source and not remedy.needs_ir
            fix = replace(fix, verified_in=VerifiedIn.FLAGS if is_flags else VerifiedIn.IR)
            return self._tried(Attempt(remedy, fix), everywhere)
        try:
            return self._in_source(remedy, fix, everywhere)
        except NoPatch as refusal:
            if isinstance(refusal, OnlyByHand) and not remedy.needs_source:
                return self._tried(Attempt(remedy, fix), everywhere)
            outcome = str(refusal)
            return Attempt(
                remedy, replace(fix, changes=(), outcome=outcome, verified_in=VerifiedIn.SOURCE)
            )

    def _in_source(self, remedy: Remedy, fix: Fix, everywhere: bool) -> Attempt:
        """The attempt with the first of the remedy's patches that builds cleanly."""
        attempts = []
        for patch in self._patcher.patches(remedy.edits):
            advice = _advice(remedy, patch, self.findings)
            own = replace(fix, advice=advice, patch=patch.diff, verified_in=VerifiedIn.SOURCE)
            is_unlinked = self.findings.results.link.binary is None
            attempt = Attempt(
                remedy,
                own,
                is_for_clang=any(rewrite.is_for_clang for rewrite in patch.rewrites),
                drops_symbol=any(rewrite.drops_symbol for rewrite in patch.rewrites),
                may_break_others=is_unlinked and any(r.may_break_others for r in patch.rewrites),
            )
            attempts.append(self._tried(attempt, everywhere))
            if attempts[-1].findings:
                break
        return attempts[-1]

    def _tried(self, attempt: Attempt, everywhere: bool) -> Attempt:
        remedy, fix, before = attempt.remedy, attempt.fix, self.findings
        try:
            changed = self.compiled(fix.to_try, self.peers if everywhere else self.own_units)
            warning = new_warning(before, changed) if fix.patch else None
        except ExplorerError as error:
            outcome = why_broken(error) if fix.patch else error.message
            return replace(attempt, fix=replace(fix, outcome=outcome))
        if warning:
            return replace(attempt, fix=replace(fix, outcome=f"it gives a new warning: {warning}"))
        if fix.patch and (fault := broken_symbol(before, changed, may_drop=attempt.drops_symbol)):
            return replace(attempt, fix=replace(fix, outcome=fault))
        site_id = site_after(before, changed, self.site_id) if fix.patch else self.site_id
        if site_id is None or site_id not in changed.sites["id"]:
            return replace(attempt, fix=replace(fix, outcome="the call is gone"))
        after = Remedies(changed, Explainer(changed), site_id)
        wanted = verdicts(after.story, inlined=self.goal is Goal.INLINE)
        unwanted = verdicts(after.story, inlined=self.goal is not Goal.INLINE)
        is_whole = changed.results.is_whole(changed.request, self.peers)
        unit = self.start.story.deciding.unit
        fix = replace(
            fix,
            verified=bool(wanted) and not unwanted,
            other_flips=self.other_flips(changed) if is_whole else None,
            outcome=_outcome(unwanted or wanted),
            flags=build_flags(remedy.settings, before, changed, unit, self.start.words),
        )
        return replace(attempt, fix=fix, findings=changed, after=after)

    def completed(self, attempt: Attempt) -> Attempt:
        """An attempt that works, run on the other units that it reaches, for its other flips."""
        if attempt.fix.verified and attempt.fix.other_flips is None:
            return self.run(attempt.remedy, everywhere=True)
        return attempt

    def pursue(self, remedy: Remedy) -> Attempt:
        """Runs a remedy, and adds more while the call is then refused for another reason."""
        attempt = first = self.run(remedy)
        for _ in range(_MOST_EDITS - 1):
            if attempt.fix.verified or self.goal is not Goal.INLINE or remedy.last_resort:
                break
            offered = attempt.after.to_inline() if attempt.after else []
            # A remedy that should work alone is not added, since it would make the first needless.
            alone = (c for r in self.start.to_inline() if r.is_predicted for c in r.steps)
            tried = {*attempt.remedy.steps, *alone}
            new = [r for r in offered if not r.last_resort and not tried & r.steps]
            if not new:
                break
            attempt = self.run(attempt.remedy.then(max(new, key=lambda r: r.is_predicted)))
        return self.completed(attempt) if attempt.fix.verified else first

    def priced(self, attempt: Attempt) -> Attempt:
        """The attempt with its fix's code and stack bytes, and without its build."""
        fix, bare = attempt.fix, replace(attempt, findings=None, after=None)
        if attempt.findings is None or not fix.verified:
            return bare
        self.progress(f"measuring {' '.join(fix.to_try)}")
        try:
            with self._measuring_start:
                before = measure(self.findings, silently, self.executor, within=self.peers)
        except ExplorerError:  # The build itself cannot be measured, which is no fault of the fix.
            return bare
        try:
            after = measure(attempt.findings, silently, self.executor, within=self.peers)
        except ExplorerError as error:
            outcome = f"no code could be made of it: {error.message}"
            return replace(bare, fix=replace(fix, verified=False, outcome=outcome))
        grown = growth(before, after)
        if refused := set(after.kernels.unmeasured) - set(before.kernels.unmeasured):
            fault = min(refused, key=lambda own: own.unit)
            outcome = ": ".join(filter(None, (fault.why, (fault.detail or "").partition("\n")[0])))
            return replace(bare, fix=replace(fix, verified=False, outcome=outcome))
        fix = _with_kernels(fix, grown.kernels)
        code, stack = grown.code_bytes_delta, grown.stack_bytes_delta
        fix = replace(fix, code_bytes_delta=code, stack_bytes_delta=stack)
        return replace(bare, fix=fix, code_bytes_before=grown.code_before or 0)


def _with_kernels(fix: Fix, changes: Sequence[KernelChange]) -> Fix:
    registers, spills = (worst_delta(changes, m) for m in (Metric.REGISTERS, Metric.SPILLS))
    return replace(
        fix,
        registers_delta=None if registers is None else int(registers),
        spill_bytes_delta=None if spills is None else int(spills),
        occupancy_delta=worst_delta(changes, Metric.OCCUPANCY),
        kernels=tuple(change for change in changes if change.differs),
    )


def _outcome(decisions: Sequence[Explanation]) -> str:
    if not decisions:
        return "the call is no longer judged"
    last = decisions[-1]
    figures = reason_of(last) if last.cost is None else f"{last.cost}/{last.threshold}"
    return f"{'inlined' if last.inlined else 'not inlined'}, {figures}"


def _advice(remedy: Remedy, patch: Patch, findings: Findings) -> str:
    """The remedy's advice, in the words that fit what the patch really does."""
    first, *rest = patch.rewrites
    advice = first.advice if first.advice and not (rest or remedy.settings) else remedy.advice
    caveats = [rewrite.caveat for rewrite in patch.rewrites if rewrite.caveat]
    if any(rewrite.drops_symbol for rewrite in patch.rewrites):
        compiled = [name for name, unit in findings.units.items() if unit.stage is Stage.COMPILE]
        count = sum(findings.can(ShowsIr, name) for name in compiled)
        caveats += [f"Of the {count} units here, no other does." if count > 1 else _ALONE]
    return " ".join((advice, *caveats))
