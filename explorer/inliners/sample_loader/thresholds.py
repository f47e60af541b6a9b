"""The two thresholds of the sample profile loader."""

from collections.abc import Sequence

from explorer.inliners.sample_loader.settings import COLD_THRESHOLD, HOT_THRESHOLD
from explorer.model.records import Basis, Rule, ThresholdStep
from explorer.model.thresholds.inline_params import option_values

_THRESHOLDS = (
    (Rule.SAMPLE_HOT, *HOT_THRESHOLD, "hot in the sample profile"),
    (Rule.SAMPLE_COLD, *COLD_THRESHOLD, "not hot in the sample profile"),
)


def loader_steps(threshold: int, llvm_options: Sequence[str]) -> tuple[ThresholdStep, ...]:
    options = option_values(llvm_options)
    for rule, option, default, text in _THRESHOLDS:
        if threshold == options.get(option, default):
            return (ThresholdStep(rule, threshold, Basis.INFERRED, text),)
    return (ThresholdStep(Rule.UNEXPLAINED, threshold, Basis.INFERRED, "no known rule gives this"),)
