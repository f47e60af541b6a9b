"""Derives a threshold step by step, in the order of LLVM's `updateThreshold`.

The IR settles some rules. Block frequencies and the callee's shape at the moment of the decision
are not in it, so every way through the rules is tried, and those that end at LLVM's number kept.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from explorer.model.records import Basis, Rule, ThresholdStep
from explorer.model.settings import TargetScale
from explorer.model.thresholds.inline_params import SINGLE_BLOCK_PERCENT, Parameters
from explorer.model.thresholds.policies import Policy

# How unlikely each rule is to have applied unseen. It orders derivations that fit equally well.
_DOUBT = {
    Rule.SINGLE_BLOCK: 1,
    Rule.HINT: 2,
    Rule.COLD_SITE: 2,
    Rule.UNREACHABLE: 3,
    Rule.HOT_BEFORE_LINK: 4,
    Rule.VECTOR: 3,
    Rule.HOT_SITE: 3,
    Rule.LOCALLY_HOT_SITE: 3,
    Rule.HOT_CALLEE: 3,
    Rule.COLD_CALLEE: 4,
    Rule.OPTSIZE: 5,
    Rule.MINSIZE: 5,
    Rule.TARGET_ADJUSTMENT: 8,
}
_MOST_SHOWN = 4


@dataclass(frozen=True)
class Regime:
    """The InlineParams, target scaling and profile use from which a threshold may have come."""

    parameters: Parameters
    scale: TargetScale
    base_basis: Basis = Basis.OBSERVED
    scale_basis: Basis = Basis.OBSERVED
    adjustments: tuple[tuple[int, str], ...] = ()
    has_profile: bool = False
    is_fallback: bool = False
    """Whether this regime is tried only on a threshold that the others do not explain."""
    policy: Policy | None = None
    """The what-if's scaling policy, whose multiplier is also that of `scale`."""
    leaves_hot_calls: bool = False
    """Whether this may be an LTO compile with a sample profile, where hot calls get 0."""


@dataclass(frozen=True)
class Evidence:
    """What the IR showed of one call. None is unknown, as everything is for a remarks file."""

    caller_minsize: bool | None = None
    caller_optsize: bool | None = None
    callee_hint: bool | None = None
    callee_cold: bool | None = None
    callee_single_block: bool = False
    ends_unreachable: bool = False
    may_end_unreachable: bool = True
    """False if nothing in the caller, or in what it calls, fails to return."""
    threshold_attribute: int | None = None
    is_hot: bool | None = None
    """What the profile's count for this copy's block suggests. LLVM goes by the call's own count,
    so this only orders the rules that fit."""


@dataclass(frozen=True)
class Derivation:
    """One sequence of `updateThreshold` rules, from the base threshold to a final value."""

    steps: tuple[ThresholdStep, ...]
    bonuses_on: bool = True
    withdrawn_single_block: int = 0
    withdrawn_vector: int = 0
    whole_vector_bonus: bool = False
    expected: Rule | None = None
    """A rule that the level or the profile's count leads one to expect, and that adds no doubt."""

    @property
    def value(self) -> int:
        return self.steps[-1].value

    @property
    def rules(self) -> frozenset[Rule]:
        return frozenset(step.rule for step in self.steps)

    @property
    def doubt(self) -> int:
        """How unlikely the inferred steps are, as a score: the lowest is the likeliest."""
        inferred = {step.rule for step in self.steps if step.basis is Basis.INFERRED}
        return sum(_DOUBT.get(rule, 0) for rule in inferred if rule is not self.expected)

    def then(self, rule: Rule, value: int, observed: bool | None, text: str) -> "Derivation":
        """This derivation with one more step."""
        step = ThresholdStep(rule, value, Basis.OBSERVED if observed else Basis.INFERRED, text)
        return replace(self, steps=(*self.steps, step))

    def moved(self, rule: Rule, value: int, observed: bool | None, text: str) -> "Derivation":
        """This derivation with one more step, unless the rule leaves the threshold as it was."""
        return self if value == self.value else self.then(rule, value, observed, text)

    def capped(self, rule: Rule, cap: int | None, observed: bool | None, text: str) -> "Derivation":
        """This derivation with a cap and no bonuses. The cap is a step even if the value stays."""
        value = self.value if cap is None else min(self.value, cap)
        return replace(self.then(rule, value, observed, f"{text}, no bonuses"), bonuses_on=False)


@lru_cache(maxsize=4096)
def derive(threshold: int, evidence: Evidence, regimes: tuple[Regime, ...]) -> list[Derivation]:
    """The derivations of `threshold`, likeliest first; or one that ends in an unexplained step."""
    if evidence.threshold_attribute == threshold:
        text = '"function-inline-threshold" sets it'
        return [_base(regimes[0]).then(Rule.ATTRIBUTE, threshold, True, text)]
    if evidence.ends_unreachable and threshold == 0:  # LLVM tests no other rule then.
        return [next(_all_derivations(evidence, regimes[0], None))]
    # Passes can add attributes before the inliner runs, so the IR's word is not the last.
    for known in (evidence, Evidence()):
        for is_fallback in (False, True):
            tried = (regime for regime in regimes if regime.is_fallback == is_fallback)
            if fits := [fit for regime in tried for fit in fitting(threshold, known, regime)]:
                fits.sort(key=lambda fit: fit.doubt)
                # That rule ignores the base, so it is the same cause in every regime.
                repeats = [fit for fit in fits if Rule.UNREACHABLE in fit.rules][1:]
                return [fit for fit in fits if fit not in repeats][:_MOST_SHOWN]
    seen = min(
        _all_derivations(evidence, regimes[0], None), key=lambda derivation: derivation.doubt
    )
    return [
        Derivation(seen.steps).then(Rule.UNEXPLAINED, threshold, False, "no known rule gives this")
    ]


@lru_cache(maxsize=4096)
def threshold_with_hint(fit: Derivation, evidence: Evidence, regime: Regime) -> int | None:
    """What the threshold would be if the callee had an inline hint, and all else stayed."""
    hinted = (
        other.value
        for other in _all_derivations(replace(evidence, callee_hint=True), regime, None)
        if other.rules == fit.rules | {Rule.HINT}
        and other.whole_vector_bonus == fit.whole_vector_bonus
    )
    return next(hinted, None)


def fitting(threshold: int, evidence: Evidence, regime: Regime) -> list[Derivation]:
    """The derivations of `threshold` in one regime, less those that only add idle rules to another.
    Any number has many of those."""
    kept: list[Derivation] = []
    for fit in _by_value(evidence, regime).get(threshold, ()):
        if not any(
            other.rules <= fit.rules and other.bonuses_on == fit.bonuses_on for other in kept
        ):
            kept.append(fit)
    # Vector code is never seen, only inferred, so an adjustment that fits as well is named too.
    if regime.adjustments and all(Rule.VECTOR in fit.rules for fit in kept):
        adjusted = (
            derivation
            for adjustment in _possible_adjustments(threshold, evidence, regime)
            for derivation in _all_derivations(evidence, regime, adjustment)
            if derivation.value == threshold
        )
        kept += sorted(adjusted, key=lambda derivation: derivation.doubt)[:_MOST_SHOWN]
    return kept


@lru_cache(maxsize=1024)
def _by_value(evidence: Evidence, regime: Regime) -> dict[int, list[Derivation]]:
    found: dict[int, list[Derivation]] = {}
    outcomes = _all_derivations(evidence, regime, None)
    for derivation in sorted(outcomes, key=lambda item: (item.doubt, -len(item.steps))):
        found.setdefault(derivation.value, []).append(derivation)
    return found


def _possible_adjustments(
    threshold: int, evidence: Evidence, regime: Regime
) -> list[tuple[int, str]]:
    """The target's adjustments that, with some bonus, could come close to the threshold."""
    vector = regime.scale.vector_bonus_percent
    percents = {100 + a + b for a in (0, SINGLE_BLOCK_PERCENT) for b in (0, vector / 2, vector)}
    before = {derivation.value for derivation in _before_target(evidence, regime)}
    added = regime.policy.added if regime.policy else 0
    wanted = {
        round(threshold * 100 / percent / regime.scale.multiplier) - added - value + error
        for percent in percents
        for value in before
        for error in (-1, 0, 1)
    }
    return [adjustment for adjustment in regime.adjustments if adjustment[0] in wanted]


def _base(regime: Regime) -> Derivation:
    base = regime.parameters
    return Derivation((ThresholdStep(Rule.BASE, base.base, regime.base_basis, base.base_text),))


def _all_derivations(
    evidence: Evidence, regime: Regime, adjustment: tuple[int, str] | None
) -> Iterator[Derivation]:
    text = "the code after the call is unreachable"
    if evidence.ends_unreachable or evidence.may_end_unreachable:
        yield _base(regime).then(Rule.UNREACHABLE, 0, evidence.ends_unreachable, text)
    multiplier = regime.scale.multiplier
    for start in _before_target(evidence, regime):
        if adjustment:
            amount, cause = adjustment
            text = f"{cause}, +{amount}"
            start = start.then(Rule.TARGET_ADJUSTMENT, start.value + amount, False, text)
        observed = regime.scale_basis is Basis.OBSERVED
        text = f"the {'policy' if regime.policy else 'target'} multiplies by {multiplier}"
        scaled = start.moved(Rule.TARGET_MULTIPLIER, start.value * multiplier, observed, text)
        is_fixed = Rule.HOT_BEFORE_LINK in start.rules  # No option sets it, so no policy does.
        if regime.policy and (added := regime.policy.added) and not is_fixed:
            text = f"the policy adds {added}"
            scaled = scaled.then(Rule.TARGET_ADJUSTMENT, scaled.value + added, True, text)
        yield from _bonuses(scaled, evidence, regime.scale) if scaled.bonuses_on else (scaled,)


def _possible_values(known: bool | None) -> tuple[bool, ...]:
    return (False, True) if known is None else (known,)


def _before_target(evidence: Evidence, regime: Regime) -> Iterator[Derivation]:
    base, numbers = _base(regime), regime.parameters
    if True in _possible_values(evidence.caller_minsize):
        text = "caller is `minsize`"
        least = base.capped(Rule.MINSIZE, numbers.minsize, evidence.caller_minsize, text)
        yield replace(least, expected=Rule.MINSIZE) if numbers.base == numbers.minsize else least
    if evidence.caller_minsize:
        return
    for optsize in _possible_values(evidence.caller_optsize):
        sized = base
        if optsize and numbers.optsize is not None:
            value = min(base.value, numbers.optsize)
            sized = base.moved(Rule.OPTSIZE, value, evidence.caller_optsize, "caller is `optsize`")
        for hint in _possible_values(evidence.callee_hint):
            value = max(sized.value, numbers.hint) if hint else sized.value
            hinted = sized.moved(
                Rule.HINT, value, evidence.callee_hint, "callee has an inline hint"
            )
            yield from _by_hotness(hinted, optsize, evidence, regime)


def _by_hotness(
    start: Derivation, optsize: bool, evidence: Evidence, regime: Regime
) -> Iterator[Derivation]:
    numbers = regime.parameters
    if not evidence.callee_cold:
        yield start
    # A remarks file need not show that it was made with a profile.
    may_have_profile = regime.has_profile or evidence.callee_hint is None
    if not optsize and numbers.hot_site is not None and may_have_profile:
        hot = start.then(Rule.HOT_SITE, numbers.hot_site, False, "the profile says it is hot")
        yield _expecting(hot, evidence.is_hot)
    # A fat LTO object is optimised for the link and then for itself, so both rules can apply.
    if not optsize and regime.leaves_hot_calls:
        text = "hot, so left for the LTO link"
        yield _expecting(start.then(Rule.HOT_BEFORE_LINK, 0, False, text), evidence.is_hot)
    if not optsize and numbers.locally_hot_site is not None:
        text = "the call is in a hot loop"
        yield start.then(Rule.LOCALLY_HOT_SITE, numbers.locally_hot_site, False, text)
    text = "the profile says it is cold" if regime.has_profile else "the call is on a cold path"
    yield start.capped(Rule.COLD_SITE, numbers.cold_site, False, text)
    if regime.has_profile:
        value = max(start.value, numbers.hint)
        yield start.moved(Rule.HOT_CALLEE, value, False, "the profile says the callee is hot")
    if regime.has_profile or True in _possible_values(evidence.callee_cold):
        yield start.capped(
            Rule.COLD_CALLEE, numbers.cold_callee, evidence.callee_cold, "callee is cold"
        )


def _expecting(derivation: Derivation, is_expected: bool | None) -> Derivation:
    return replace(derivation, expected=derivation.steps[-1].rule) if is_expected else derivation


def _bonuses(start: Derivation, evidence: Evidence, scale: TargetScale) -> Iterator[Derivation]:
    single = _truncated(start.value * SINGLE_BLOCK_PERCENT, 100)
    vector = _truncated(start.value * scale.vector_bonus_percent, 100)
    text = f"callee is one block, +{SINGLE_BLOCK_PERCENT}%"
    one_block = start.moved(
        Rule.SINGLE_BLOCK, start.value + single, evidence.callee_single_block, text
    )
    for shaped in (replace(start, withdrawn_single_block=single), one_block):
        yield replace(shaped, withdrawn_vector=vector)
        if vector:
            half = _truncated(vector, 2)
            text = f"callee has some vector code, +{scale.vector_bonus_percent // 2}%"
            some = shaped.then(Rule.VECTOR, shaped.value + vector - half, False, text)
            yield replace(some, withdrawn_vector=half)
            text = f"callee is mostly vector code, +{scale.vector_bonus_percent}%"
            mostly = shaped.then(Rule.VECTOR, shaped.value + vector, False, text)
            yield replace(mostly, whole_vector_bonus=True)


def _truncated(dividend: int, divisor: int) -> int:
    """Integer division as in C++, where a negative threshold rounds towards zero."""
    return -(-dividend // divisor) if dividend < 0 else dividend // divisor
