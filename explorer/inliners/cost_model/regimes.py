"""Finds the level, options and target behind a unit's thresholds: known, or inferred from them."""

import math
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from functools import cache, lru_cache, partial

from explorer.inliners.cost_model.derivation import Evidence, Regime, fitting
from explorer.model.records import Basis, Rule
from explorer.model.settings import Level, ProfileUse, TargetScale, Unit
from explorer.model.thresholds.inline_params import (
    SINGLE_BLOCK_PERCENT,
    early_parameters,
    leaves_hot_calls,
    option_values,
    parameters,
    target_adjustments,
    under_policy,
)
from explorer.model.thresholds.policies import Policy

# What a remarks file may have been made with, the commonest first. -O1 has the numbers of -O2.
_LEVELS = (Level.O2, Level.O3, Level.OS, Level.OZ)
_TARGETS = (
    ("", TargetScale()),
    ("nvptx", TargetScale(11)),
    ("amdgcn", TargetScale(11, 0)),
    ("nvptx", TargetScale(5)),
)
_DOUBT_IF_UNEXPLAINED = 20
# A file is put down to a GPU only if that explains every one of its thresholds.
_DOUBT_IF_UNEXPLAINED_ON_GPU = 1 << 40


class RegimeSearch:
    """Finds the settings behind the thresholds of any unit that states the same ones as `unit`.

    For a `recorded` compile, those that the unit does not state are inferred from the thresholds.
    """

    def __init__(self, unit: Unit, *, recorded: bool) -> None:
        self._unit, self._recorded = unit, recorded
        self._options = option_values(unit.llvm_options)
        self._known = [self._candidate(regime) for regime in _stated(unit, recorded)]
        self._with_base = cache(self._inferred_candidate)
        self._completed = cache(self._complete)

    def regimes(self, threshold_counts: Mapping[int, int]) -> tuple[Regime, ...]:
        """The main inliner's settings, then others that may apply."""
        candidates = list(self._known)
        if self._recorded and not self._options:
            # An -inline-threshold counts only if it occurs with the single-block bonus too.
            bases = (
                base
                for base in sorted(threshold_counts)
                if base > 1 and base + base * SINGLE_BLOCK_PERCENT // 100 in threshold_counts
            )
            candidates += filter(None, map(self._with_base, bases))
        best = _least_doubtful(candidates, threshold_counts)
        return self._completed(best, tuple(candidates), frozenset(threshold_counts))

    def _candidate(self, main: Regime) -> "_Candidate":
        has_early = self._unit.profile in (ProfileUse.GENERATE, ProfileUse.INSTRUMENTATION)
        early = Regime(
            early_parameters(self._unit.level, self._options),
            main.scale,
            Basis.INFERRED,
            main.scale_basis,
            is_fallback=not has_early,
        )
        return _Candidate((main, early) if has_early or self._recorded else (main,))

    def _inferred_candidate(self, base: int) -> "_Candidate | None":
        """The candidate with this -inline-threshold, unless a level gives that number."""
        if any(fitting(base, Evidence(), known.regimes[0]) for known in self._known):
            return None
        own = parameters(None, None, {"inline-threshold": base})
        plain = self._known[0].regimes[0]
        return self._candidate(replace(plain, parameters=own, base_basis=Basis.INFERRED))

    def _complete(
        self, best: "_Candidate", candidates: Sequence["_Candidate"], thresholds: Set[int]
    ) -> tuple[Regime, ...]:
        main, *early = best.regimes
        # Files that were joined can hold several levels, but hardly several targets.
        alike = (own.regimes[0] for own in candidates if own.regimes[0].scale == main.scale)
        others = (replace(r, is_fallback=True) for r in dict.fromkeys(alike) if r != main)
        ruled = _with_profile_rules(self._unit, best.regimes, thresholds, self._recorded)
        return ruled, *early, *others


class _Candidate:
    """The regimes of one pipeline, the main inliner's first."""

    def __init__(self, regimes: tuple[Regime, ...]) -> None:
        self.regimes = regimes
        self.doubt = cache(partial(_doubt, regimes=regimes))


def _stated(unit: Unit, recorded: bool) -> list[Regime]:
    """The main inliner's regime for each level and target that the unit leaves open."""
    options = option_values(unit.llvm_options)
    level_known = not recorded or unit.level is not None
    has_profile = unit.profile in (ProfileUse.INSTRUMENTATION, ProfileUse.SAMPLE)
    candidates = [
        Regime(
            parameters(level, unit.llvm_major, options),
            scale,
            Basis.OBSERVED if level_known or "inline-threshold" in options else Basis.INFERRED,
            Basis.OBSERVED if unit.scale else Basis.INFERRED,
            tuple(
                target_adjustments(
                    target, unit.llvm_major, options, rare_too=bool(unit.scale)
                ).items()
            ),
            has_profile,
        )
        for target, scale in (((unit.target or "", unit.scale),) if unit.scale else _TARGETS)
        for level in ((unit.level,) if level_known else _LEVELS)
    ]
    if unit.policy:
        policy, own = Policy.parse(unit.policy), candidates[0]
        scale = replace(own.scale, multiplier=policy.multiplier)
        candidates = [
            replace(own, parameters=under_policy(unit, policy), scale=scale, policy=policy)
        ]
    return candidates


def _with_profile_rules(
    unit: Unit, regimes: Sequence[Regime], thresholds: Set[int], recorded: bool
) -> Regime:
    """The main regime, with the rules of a profile that the settings or the thresholds allow."""
    main, *early = regimes
    if not recorded:
        is_sampled = unit.profile is ProfileUse.SAMPLE
        leaves = unit.pre_link is not None and leaves_hot_calls(unit.pre_link, unit.llvm_major)
        return replace(main, leaves_hot_calls=is_sampled and leaves)
    # Remarks need not show their profile, but some thresholds give it away.
    fits = {threshold: fitting(threshold, Evidence(), main) for threshold in thresholds}
    has_hot_sites = any(own and Rule.HOT_SITE in own[0].rules for own in fits.values())
    is_instrumented = any(
        fitting(threshold, Evidence(), regime) and not own
        for threshold, own in fits.items()
        for regime in early
    )
    may_leave = not has_hot_sites and not is_instrumented
    if unit.pre_link is not None:
        may_leave = leaves_hot_calls(unit.pre_link, None)
    return replace(main, has_profile=main.has_profile or has_hot_sites, leaves_hot_calls=may_leave)


def least_hot_count(unit: Unit) -> int:
    """The count from which a call looks hot. Where the profile's own is not known, that is any
    count above 1, since a path that ends in an abort or an exit runs once."""
    return max(unit.report.hot_count, 1) if unit.report else 2


def level_of(regime: Regime) -> Level | None:
    """The optimisation level that has this regime's base threshold, if any."""
    base = regime.parameters.base
    return next((level for level in _LEVELS if parameters(level, None, {}).base == base), None)


def _least_doubtful(
    candidates: Sequence[_Candidate], threshold_counts: Mapping[int, int]
) -> _Candidate:
    """The first candidate that best explains the thresholds. Most fail on the commonest ones."""
    commonest_first = sorted(threshold_counts.items(), key=lambda item: -item[1])
    best, least = candidates[0], math.inf
    for candidate in candidates:
        total = 0
        for threshold, count in commonest_first:
            if (total := total + count * candidate.doubt(threshold)) >= least:
                break
        if total < least:
            best, least = candidate, total
    return best


@lru_cache(maxsize=1 << 14)
def _doubt(threshold: int, regimes: tuple[Regime, ...]) -> int:
    is_gpu = regimes[0].scale.multiplier > 1
    unexplained = _DOUBT_IF_UNEXPLAINED_ON_GPU if is_gpu else _DOUBT_IF_UNEXPLAINED
    fits = (fitting(threshold, Evidence(), r) for r in regimes if not r.is_fallback)
    return min((own[0].doubt for own in fits if own), default=unexplained)
