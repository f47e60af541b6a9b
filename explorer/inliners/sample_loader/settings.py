"""The sample loader's settings, which follow from the kind of profile unless options set them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from explorer.model.profiles.trie import Profile
from explorer.model.thresholds.inline_params import option_values

HOT_THRESHOLD = ("sample-profile-hot-inline-threshold", 3000)
COLD_THRESHOLD = ("sample-profile-cold-inline-threshold", 45)
_OVERRULED = re.compile(r"--?(?:disable-sample-loader-inlining(?!=0|=false)|[\w-]+-inline-replay=)")


@dataclass(frozen=True)
class Mode:
    judges: bool
    """False if the loader's inlining is turned off, or follows a replay file."""
    by_priority: bool
    """False if the loader goes block by block, and tries a block's calls if any of them is hot."""
    inlines_cold_calls: bool
    inlines_recursive_callees: bool
    obeys_marks: bool
    hot_threshold: int
    cold_threshold: int
    hot_count: int
    growth: tuple[int, int, int] | None
    """The size budget's factor, its least and its most; None where there is no budget."""
    promotion_percent: int
    most_promotions: int

    def budget(self, size: int) -> int | None:
        if self.growth is None:
            return None
        factor, least, most = self.growth
        return max(min(size * factor, most), least)


def mode_of(profile: Profile, hot_count: int, llvm_options: Sequence[str]) -> Mode:
    numbers = option_values(llvm_options)
    modern = profile.is_cs or profile.preinlined or profile.probe_based

    def switch(name: str, default: bool) -> bool:
        given = re.findall(
            rf"(?:^| )--?sample-profile-{name}(?:=(\w+))?(?= |$)", " ".join(llvm_options)
        )
        return given[-1].lower() not in ("0", "false") if given else default

    by_priority = switch("prioritized-inline", modern)
    limits = ("sample-profile-inline-limit-min", "sample-profile-inline-limit-max")
    is_bounded = profile.is_cs or not modern
    unlimited = 2**31 - 1
    growth = (
        numbers.get("sample-profile-inline-growth-limit", 12),
        numbers.get(limits[0], 100 if is_bounded else unlimited),
        numbers.get(limits[1], 10_000 if is_bounded else unlimited),
    )
    return Mode(
        judges=not any(_OVERRULED.match(option) for option in llvm_options),
        by_priority=by_priority,
        inlines_cold_calls=switch("inline-size", modern),
        inlines_recursive_callees=switch("recursive-inline", modern),
        obeys_marks=switch("use-preinliner", profile.preinlined),
        hot_threshold=numbers.get(*HOT_THRESHOLD),
        cold_threshold=numbers.get(*COLD_THRESHOLD),
        hot_count=numbers.get("profile-summary-hot-count", hot_count),
        growth=growth if by_priority and growth[1] < unlimited else None,
        promotion_percent=numbers.get("sample-profile-icp-relative-hotness", 25),
        most_promotions=numbers.get("sample-profile-icp-max-prom", 3),
    )
