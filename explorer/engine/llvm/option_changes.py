"""The LLVM options that `threshold=` and `flag=` stand for, in a compile or in a link."""

from collections.abc import Sequence

from explorer.model.changes import Change, SetFlag, SetThreshold, last_of
from explorer.model.levels import Level
from explorer.model.thresholds.inline_params import COLD_THRESHOLD


def llvm_options_for(
    changes: Sequence[Change], level: Level | None, given: Sequence[str]
) -> list[str]:
    """The options to add to those `given`."""
    options = [change.value for change in changes if isinstance(change, SetFlag)]
    if threshold := last_of(SetThreshold, changes):
        names = {option.lstrip("-").partition("=")[0] for option in (*given, *options)}
        value = int(threshold.value)
        if "inline-threshold" in names:
            options.append(f"-inline-threshold={value}")
        elif level in (None, Level.O0, Level.O1, Level.O2):
            options.append(f"-inlinedefault-threshold={value}")
        else:
            options.append(f"-inline-threshold={value}")
            if "inlinecold-threshold" not in names:
                options.append(f"-inlinecold-threshold={COLD_THRESHOLD}")
    return options
