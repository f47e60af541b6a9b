"""Works out how much of a sample profile applies to a unit, which LLVM does not report."""

import re
from collections import Counter, defaultdict

from explorer.inliners.sample_loader.settings import Mode
from explorer.model.observed.sample_loader import LoaderRun
from explorer.model.profiles.counts import own_samples
from explorer.model.profiles.edits import profile_name
from explorer.model.profiles.trie import CountSummary, guid
from explorer.model.settings import Fit, FitShare, ProfileReport

_GENERATED = re.compile(r"(?:\.(?:llvm|__uniq|part)\.\d+|\.cfi)+$")
_EXAMPLES = 3
# Offsets wrap at 16 bits. Calls that were merged in the profiled program are at line 0.
_FIRST_NEGATIVE_OFFSET = 1 << 15


def stale_functions(run: LoaderRun) -> set[str]:
    """The functions that changed since the profile was made, by their checksums.
    A line-based profile has none: there a function is stale if the profile has it call some callee,
    and on none of the lines on which the code does."""
    profile = run.profile
    defined = {profile_name(s, profile): f for s, f in run.functions.items() if f.defined}
    known = [(node, counts) for node, counts in profile.root.sampled() if node.name in defined]
    if profile.probe_based:
        return {
            n.name for n, counts in known if counts.checksum not in (0, defined[n.name].checksum)
        }
    profiled: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for node, counts in known:
        targets = ((at, name) for at, names in counts.targets.items() for name in names)
        for (offset, _), callee in (*node.children, *targets):
            if offset < _FIRST_NEGATIVE_OFFSET:
                profiled[node.name][callee].add(offset)
    return {
        name
        for name, calls in profiled.items()
        for callee, lines in defined[name].call_lines.items()
        if (offsets := calls.get(profile_name(callee, profile))) and not offsets & lines
    }


def report_on(run: LoaderRun, mode: Mode, summary: CountSummary) -> ProfileReport:
    profile = run.profile
    defined = {profile_name(s, profile): f for s, f in run.functions.items() if f.defined}
    stems = {_stem(name) for name in defined}
    samples: dict[Fit, Counter[str]] = {fit: Counter() for fit in Fit}
    stale = stale_functions(run)
    for node, _ in profile.root.sampled():
        if node.name not in defined:
            fit = Fit.RENAMED if _stem(node.name) in stems else Fit.MISSING
        elif node.name in stale:
            fit = Fit.STALE
        else:
            fit = Fit.MATCHED
        samples[fit][node.name] += own_samples(node, is_cs=profile.is_cs)
    names = {guid(node.name): node.name for node in profile.root.descendants()}
    for _, counts in profile.root.sampled():
        names |= {guid(name): name for targets in counts.targets.values() for name in targets}
    return ProfileReport(
        name=run.name,
        kind=profile.kind.value,
        hot_count=mode.hot_count,
        cold_count=summary.cold,
        obeys_marks=mode.obeys_marks and profile.preinlined,
        hot_threshold=mode.hot_threshold,
        cold_threshold=mode.cold_threshold if mode.inlines_cold_calls else None,
        size_budget=mode.growth,
        import_bound=0 if mode.obeys_marks and not profile.is_cs else mode.hot_count,
        imports=tuple(sorted(names.get(number, f"md5.{number}") for number in set(run.imports))),
        health=tuple(
            FitShare(
                fit, len(found), found.total(), tuple(n for n, _ in found.most_common(_EXAMPLES))
            )
            for fit, found in samples.items()
        ),
    )


def _stem(name: str) -> str:
    """A name without generated suffixes, and without the mangling that unique names give statics.
    The static C function `rotate` becomes `_ZL6rotateji.__uniq.N`."""
    stem = _GENERATED.sub("", name)
    static = re.match(r"_ZL(\d{1,4})", stem)
    return stem[static.end() :][: int(static[1])] if static else stem
