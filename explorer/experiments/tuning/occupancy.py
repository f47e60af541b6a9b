"""`tune --for occupancy`: keeps the edits that raise a kernel's occupancy and harm no other's."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from explorer.analysis.names.symbols import short
from explorer.analysis.size.kernel_changes import kernel_changes
from explorer.experiments.kernels import measure_kernels, required_kernels
from explorer.experiments.loading import what_if
from explorer.experiments.patches.checks import broken_symbol, new_warning, why_broken
from explorer.experiments.patches.rewrite import NoPatch
from explorer.experiments.tuning.candidates import Candidate
from explorer.experiments.tuning.occupancy_candidates import advice, occupancy_candidates
from explorer.experiments.tuning.tuner import Tuner, best_first, rewrites_of
from explorer.model.errors import ExplorerError, InputError
from explorer.model.observed.kernels import NOT_SPEED, KernelChange, Metric
from explorer.model.settings import silently
from explorer.model.text import counted
from explorer.model.tuning import Aim, Measure, Rejected, Step, Tuning
from explorer.toolchain.processes.threads import as_they_finish

USUAL_BUDGET = 60
_SINGLES_SHARE = 0.6
"""Of the budget. The rest is for putting edits together, and for dropping them."""

_Edits = frozenset[Candidate]
_Outcome = tuple[KernelChange, ...] | str
"""Every kernel against the plain build, or why the edits cannot be had."""


def search_occupancy(tuner: Tuner) -> Iterator[Tuning]:
    tuner.progress("measuring the kernels")
    return _Search(tuner).run()


class _Search:
    def __init__(self, tuner: Tuner) -> None:
        self._tuner, self._budget = tuner, tuner.options.budget or USUAL_BUDGET
        self._plain = required_kernels(tuner.findings, tuner.progress, tuner.executor)
        kernels = self._plain.kernels
        if all(kernel.occupancy is None for kernel in kernels):
            raise InputError(
                "no kernel's occupancy is known" if kernels else "this build has no kernels",
                next_step="Name another GPU with --cpu."
                if kernels
                else "A template makes a kernel only where it is launched.",
            )
        self._limited = [kernel for kernel in kernels if kernel.next_step and not kernel.bound]
        self._reaches = occupancy_candidates(tuner.findings, self._limited)
        self._outcomes: dict[_Edits, _Outcome] = {frozenset(): kernel_changes(kernels, kernels)}
        self._chosen: _Edits = frozenset()
        self._gains: dict[Candidate, float] = {}
        """The sum of occupancies that the patch would lose without each edit."""
        self._compiles = self._untried = 0

    def run(self) -> Iterator[Tuning]:
        yield self._result()
        singles = self._singles()
        harmless = [own for own in singles if self._gain([own]) is not None]
        for own in sorted(harmless, key=lambda own: -(self._gain([own]) or 0)):
            if self._gain([own]) and self._take([own]):
                yield self._result()
        # A kernel's registers are those of its worst path, so two callees may gain only together.
        for kernel in self._limited:
            group = [c for c in harmless if kernel in self._reaches[c] and c not in self._chosen]
            is_open = any(c.before == kernel and c.after and c.after.next_step for c in self._now)
            if group and is_open and self._take(group):
                yield self._result()
        order = best_first(self._gains)
        firsts = [frozenset(order[:count]) for count in range(len(order) + 1)]
        self._measure(firsts)
        yield replace(self._result([own for own in firsts if own in self._outcomes]), finished=True)

    def _singles(self) -> list[Candidate]:
        """Tries each edit alone, as far as the budget goes."""
        tried: list[Candidate] = []
        waiting, most = list(self._reaches), max(int(self._budget * _SINGLES_SHARE), 1)
        while waiting and (room := most - self._compiles) > 0:
            self._tuner.progress("writing the edits")
            batch, waiting = self._tuner.written(waiting[:room]), waiting[room:]
            self._measure([frozenset([own]) for own in batch], most)
            tried += (own for own in batch if frozenset([own]) in self._outcomes)
            self._untried += sum(frozenset([own]) not in self._outcomes for own in batch)
        self._untried += len(waiting)
        return tried

    def _take(self, added: Sequence[Candidate]) -> bool:
        """Adds those of these edits that are needed for their gain, if they have one."""
        edits, now = self._chosen | {*added}, self._gain(self._chosen) or 0
        self._measure([edits])
        if (best := self._gain(edits) or 0) <= now:
            return False
        for own in reversed(added[: len(added) * (len(added) > 1)]):
            self._measure([edits - {own}])
            if (without := self._gain(edits - {own}) or 0) >= best:
                edits, best = edits - {own}, without
        if len(edits) > (self._tuner.options.max_edits or len(edits)):
            return False
        new = edits - self._chosen
        self._gains |= {own: (best - now) / len(new) for own in added if own in new}
        self._chosen = edits
        return True

    def _measure(self, wanted: Sequence[_Edits], most: int | None = None) -> None:
        """Compiles the source with each set of edits that the budget allows."""
        tasks = []
        for edits in (own for own in wanted if own not in self._outcomes):
            cost = len(self._tuner.variants.reached_by(rewrites_of(edits)))
            if self._compiles + cost <= (most or self._budget):
                self._compiles += cost
                tasks.append(partial(self._compiled, edits))
        for done, (edits, outcome) in enumerate(as_they_finish(tasks), 1):
            self._outcomes[edits] = outcome
            self._tuner.progress(f"trying edits ({done}/{len(tasks)} done)")

    def _compiled(self, edits: _Edits) -> tuple[_Edits, _Outcome]:
        findings, executor = self._tuner.findings, self._tuner.executor
        try:
            patch = self._tuner.patcher.joined(rewrites_of(edits))
            changed = what_if(findings, [patch.change], silently, executor)
            after = measure_kernels(changed, silently, executor)
            if warning := new_warning(findings, changed):
                return edits, f"it gives a new warning: {warning}"
        except NoPatch as refusal:
            return edits, str(refusal)
        except ExplorerError as error:
            return edits, why_broken(error)
        for fault in set(after.unmeasured) - set(self._plain.unmeasured):
            return edits, fault.why
        broken = broken_symbol(findings, changed, may_drop=False)
        changes = kernel_changes(self._plain.kernels, after.kernels)
        return edits, broken or next(filter(None, map(_harm, changes)), changes)

    def _gain(self, edits: Collection[Candidate]) -> float | None:
        """The sum over all kernels. None if the edits harm one, or were not measured."""
        outcome = self._outcomes.get(frozenset(edits))
        if not isinstance(outcome, tuple):
            return None
        return round(sum(change.delta(Metric.OCCUPANCY) or 0 for change in outcome), 9)

    @property
    def _now(self) -> tuple[KernelChange, ...]:
        outcome = self._outcomes[self._chosen]
        assert isinstance(outcome, tuple)
        return outcome

    def _result(self, firsts: Sequence[_Edits] = ()) -> Tuning:
        tuner = self._tuner
        raised = [change.before for change in self._now if change.delta(Metric.OCCUPANCY)]
        kernels = [k for k in raised or self._plain.kernels if k and k.occupancy is not None]
        before, count = fmean(kernel.occupancy or 0 for kernel in kernels), len(kernels)
        edits = tuner.edits({own: gain / count for own, gain in self._gains.items()})
        worded = zip(edits, map(advice, best_first(self._gains)), strict=True)
        gains = ((len(own), self._gain(own)) for own in firsts if self._chosen)
        return Tuning(
            Aim.OCCUPANCY,
            Measure.OCCUPANCY,
            before,
            before + (self._gain(self._chosen) or 0) / count,
            edits=tuple(replace(edit, advice=words) for edit, words in worded),
            patch=tuner.patch(self._chosen),
            compiles=self._compiles,
            curve=tuple(Step(n, before + gain / count) for n, gain in gains if gain is not None),
            rejected=tuple(
                Rejected(advice(own), why)
                for own in self._reaches
                if isinstance(why := self._outcomes.get(frozenset([own])), str)
            ),
            notes=tuple(self._notes()),
            kernels=tuple(change for change in self._now if change.differs),
        )

    def _notes(self) -> Iterator[str]:
        kernels, units = self._plain.kernels, self._tuner.findings.units.values()
        if not self._limited:
            yield "No kernel would have a higher occupancy with fewer registers."
        elif not self._reaches:
            yield "The kernels that registers limit call no function of yours."
        if bounded := sum(bool(kernel.bound) for kernel in kernels):
            yield f"Left out: {counted(bounded, 'kernel')} whose figures are only bounds."
        if lacking := len(self._plain.unmeasured):
            yield f"Left out: {counted(lacking, 'unit')} whose kernels could not be measured."
        if self._untried or self._compiles >= self._budget:
            untried = f", with {counted(self._untried, 'edit')} not tried" * bool(self._untried)
            yield f"The budget of {self._budget} compiles is spent{untried}. --budget sets it."
        if self._chosen:
            yield from self._tuner.caveats(self._chosen)
            for name in {unit.built_by for unit in units if unit.built_by}:
                yield f"These are the figures of clang's code. Check {name}'s with -res-usage."
            yield NOT_SPEED


def _harm(change: KernelChange) -> str | None:
    name, before, after = short(change.kernel), change.before, change.after
    if before is None or after is None:
        return f"the kernel {name} would {'go' if before else 'be new'}"
    if change.worsens(Metric.OCCUPANCY):
        return f"{name} would fall from {before.occupancy:.0%} to {after.occupancy:.0%}"
    if change.worsens(Metric.SPILLS):
        return f"{name} would spill {after.spill_bytes:,} bytes, not {before.spill_bytes:,}"
    return None
