"""`Tuner`: what every goal's search starts from, and how it reports its edits."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import cache

from explorer.analysis.explain.source_spelling import flag_spelling
from explorer.analysis.findings import Findings
from explorer.experiments.patches.patcher import Patcher
from explorer.experiments.patches.rewrite import Rewrite
from explorer.experiments.patches.saving import has_patches, stacked_patch
from explorer.experiments.tuning.candidates import Candidate, Kind, advice_for, write
from explorer.experiments.tuning.variants import Forced, Variant, variants_of
from explorer.model.settings import Progress
from explorer.model.text import counted
from explorer.model.tuning import TunedEdit, TuneOptions

_IN_IR = {Kind.KEEP_OUT: "noinline", Kind.INLINE: "alwaysinline"}


class Tuner:
    def __init__(
        self,
        findings: Findings,
        options: TuneOptions,
        progress: Progress,
        executor: Executor | None,
    ) -> None:
        self.findings, self.options, self.progress = findings, options, progress
        self.executor, self.patcher = executor, Patcher(findings)
        self.variants = variants_of(findings, self.patcher, executor)
        self.is_rust = any(contents.edits_source for contents in findings.contents)
        self._alone = cache(lambda own: self.patcher.joined(rewrites_of([own])).diff)
        self.asked: set[Candidate] = set()
        """Those that `written` has been given. For C and C++, each took a parse of its unit."""
        self._splices: set[object] = set()

    def written(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Those that the source can have. Of several that come to one text, the first."""
        write(self.patcher, new := [own for own in candidates if own not in self.asked])
        self.asked.update(new)
        for candidate in new:
            if rewrite := candidate.rewrite:
                is_unwanted = rewrite.is_for_clang and self.options.portable
                if is_unwanted or rewrite.splices in self._splices:
                    candidate.rewrite = None
                self._splices.add(rewrite.splices)
        return [candidate for candidate in candidates if candidate.rewrite]

    def can_afford(self, variants: Sequence[Variant], share: float = 1.0) -> bool:
        """Whether building them stays within this share of `--budget`."""
        budget, own = self.options.budget, self.variants
        return budget is None or own.compiles + own.cost_of(variants) <= max(share * budget, 1)

    def patch(self, candidates: Iterable[Candidate]) -> str | None:
        rewrites = rewrites_of(candidates)
        if not rewrites:
            return None
        patch = self.patcher.joined(rewrites)
        return (
            stacked_patch(self.findings, [patch.change])
            if has_patches(self.findings)
            else patch.diff
        )

    def flags_for(self, llvm_option: str) -> tuple[str, ...]:
        words = flag_spelling(is_rust=self.is_rust)
        has_link = any(unit.lto for unit in self.findings.units.values())
        return tuple(words.option_flags(llvm_option, has_link=has_link))

    def advice(self, candidate: Candidate) -> str:
        return advice_for(candidate, is_rust=self.is_rust)

    def edits(self, gains: Mapping[Candidate, float]) -> tuple[TunedEdit, ...]:
        return tuple(
            TunedEdit(
                own.callee,
                self.advice(own),
                gains[own],
                own.file,
                own.line,
                next(iter(own.sites), None),
                self._alone(own),
            )
            for own in best_first(gains)
        )

    def caveats(self, candidates: Iterable[Candidate]) -> list[str]:
        rewrites, notes = rewrites_of(candidates), []
        if count := sum(rewrite.is_for_clang for rewrite in rewrites):
            notes += [f"GCC would warn of {counted(count, 'edit')}. --portable leaves such out."]
        if any(rewrite.drops_symbol for rewrite in rewrites):
            notes += ["No other file of this build names what is made `static`. Check any others."]
        if rewrites and has_patches(self.findings):
            notes += ["The patch also holds the one that this build has. The gain is on top of it."]
        return notes


def best_first(gains: Mapping[Candidate, float]) -> list[Candidate]:
    return sorted(gains, key=lambda candidate: -gains[candidate])


def rewrites_of(candidates: Iterable[Candidate]) -> list[Rewrite]:
    """In one order, whatever theirs, so that equal edits give equal text."""
    return sorted((own.rewrite for own in candidates if own.rewrite), key=lambda own: own.splices)


def variant_of(candidates: Collection[Candidate]) -> Variant:
    """An edit that has not been written is there as an attribute that LLVM is told to add."""
    unwritten = (own for own in candidates if not own.rewrite)
    forced = sorted((*body, _IN_IR[own.kind]) for own in unwritten for body in own.bodies)
    return Variant(rewrites_of(candidates), forced=[Forced.of(*own) for own in forced])
