"""The numbers from which LLVM builds a threshold, by version, level, options and target."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from explorer.model.settings import Level, PreLink, Unit
from explorer.model.thresholds.policies import Policy

DEFAULT_THRESHOLD = 225
SINGLE_BLOCK_PERCENT = 50
COLD_THRESHOLD = 45
# The second is AMDGPU's in recent versions.
LAST_CALL_CREDITS = (15_000, 165_000)
# No body costs this little unless it got that credit.
SURELY_LAST_CALL = -5000

_OPTSIZE, _MINSIZE = 50, 5
_HINT = 325
# The levels that have a base of their own, by the first LLVM major version that has them. From 23
# on, -Os and -Oz work through the caller's attributes alone.
_LEVEL_BASES = {
    0: {Level.O3: 250, Level.OS: _OPTSIZE, Level.OZ: _MINSIZE},
    23: {Level.O3: 250},
}
# The first LLVM major version in which each pre-link pipeline may leave hot calls for the link.
# For full LTO, 19 does not and 22 does.
_LEAVES_HOT_CALLS = {PreLink.THIN: 0, PreLink.FULL: 20}


@dataclass(frozen=True)
class Parameters:
    """Mirrors LLVM's InlineParams. A rule whose number is None leaves the threshold alone."""

    base: int
    base_text: str
    hint: int
    optsize: int | None = None
    minsize: int | None = None
    hot_site: int | None = None
    locally_hot_site: int | None = None
    cold_site: int | None = None
    cold_callee: int | None = None


def option_values(llvm_options: Sequence[str]) -> dict[str, int]:
    """The integer options among `-name=N`, `--name=N` and `-name N`. The last one counts."""
    pattern = r"(?:^| )--?([\w-]+)[= ](-?)(0[xX][0-9a-fA-F]{1,8}|0[0-7]{1,11}|\d{1,10})(?= |$)"
    return {
        name: int(sign + digits, 8 if re.fullmatch(r"0[0-7]+", digits) else 0)
        for name, sign, digits in re.findall(pattern, " ".join(llvm_options))
        if not re.fullmatch(r"0\d*[89]\d*", digits)
    }


def parameters(level: Level | None, major: int | None, options: dict[str, int]) -> Parameters:
    """The main inliner's InlineParams. A pipeline without a level has the default threshold."""
    bases = _LEVEL_BASES[max(first for first in _LEVEL_BASES if first <= (major or 0))]
    text = level.flag if level else "the default"
    # -inline-threshold also lifts the size caps, and the cold cap unless that is given too.
    overridden = "inline-threshold" in options
    if overridden:
        base, text = options["inline-threshold"], "-inline-threshold"
    elif level in bases:
        base = bases[level]
    elif "inlinedefault-threshold" in options:
        base, text = options["inlinedefault-threshold"], "-inlinedefault-threshold"
    else:
        base = DEFAULT_THRESHOLD
    return Parameters(
        base=base,
        base_text=text,
        hint=options.get("inlinehint-threshold", _HINT),
        optsize=None if overridden else _OPTSIZE,
        minsize=None if overridden else _MINSIZE,
        hot_site=options.get("hot-callsite-threshold", 3000),
        locally_hot_site=options.get(
            "locally-hot-callsite-threshold", 525 if level is Level.O3 else None
        ),
        cold_site=options.get("inline-cold-callsite-threshold", COLD_THRESHOLD),
        cold_callee=options.get("inlinecold-threshold", None if overridden else COLD_THRESHOLD),
    )


def under_policy(unit: Unit, policy: Policy) -> Parameters:
    """The unit's InlineParams with the policy's default base, before the policy scales them."""
    options = option_values(unit.llvm_options)
    numbers = parameters(unit.level, unit.llvm_major, options)
    if policy.default is None or numbers.base_text.startswith("-inline"):
        return numbers
    return replace(numbers, base=policy.default, base_text="the policy's own default")


def leaves_hot_calls(pre_link: PreLink, major: int | None) -> bool:
    """Whether, with a sample profile, this pipeline gives hot calls a threshold of 0."""
    return pre_link in _LEAVES_HOT_CALLS and (major is None or major >= _LEAVES_HOT_CALLS[pre_link])


def early_parameters(level: Level | None, options: dict[str, int]) -> Parameters:
    """The InlineParams of the early inliner, which runs before PGO counters are placed or read."""
    base = options.get("preinline-threshold", 75)
    hint = base if level in (Level.OS, Level.OZ) else _HINT
    return Parameters(base, "the early inliner of a PGO build", hint)


def target_adjustments(
    target: str, major: int | None, options: dict[str, int], *, rare_too: bool
) -> dict[int, str]:
    """The amounts that the target may add to a threshold, with their causes.

    The rare ones fit too many numbers to be tried on a mere guess at the target.
    """
    amounts = {}
    if target.startswith("amdgcn"):
        array = options.get("amdgpu-inline-arg-alloca-cost", 4000)
        for spill in range(15, 15 * 257, 15) if rare_too else ():
            amounts[array + spill] = "a private array, and arguments overflow the registers"
            amounts[spill] = "arguments overflow the registers"
        amounts[array] = "an argument points into a private array"
    elif target.startswith(("s390x", "systemz")):
        least = 550 if (major or 0) >= 22 else 50  # 50 for each access, once there are over ten.
        for amount in range(least, 1001, 50) if rare_too else (150,):
            amounts[amount] = "SystemZ favours copied or much-used data"
    return amounts
