"""The two thresholds of the sample profile loader."""

from explorer.inliners.sample_loader.settings import COLD_THRESHOLD, HOT_THRESHOLD
from explorer.model.profiles.trie import ProfileKind
from explorer.model.records import Basis, Rule, ThresholdStep
from explorer.model.settings import Unit
from explorer.model.thresholds.inline_params import option_values


def loader_steps(threshold: int, unit: Unit) -> list[tuple[ThresholdStep, ...]]:
    """Each rule of the loader that gives this threshold, as a derivation of one step."""
    options, report = option_values(unit.llvm_options), unit.report
    # With a line-based profile the loader goes by block, and all that it tries gets the hot number.
    by_block = report is None or report.kind == ProfileKind.LINES
    hot = "it, or another call in its block, is hot" if by_block else "hot"
    rules = (
        (Rule.SAMPLE_HOT, HOT_THRESHOLD, f"{hot} in the sample profile"),
        (Rule.SAMPLE_COLD, COLD_THRESHOLD, "not hot in the sample profile"),
    )
    fits = [(rule, text) for rule, option, text in rules if options.get(*option) == threshold]
    return [
        (ThresholdStep(rule, threshold, Basis.INFERRED, text),)
        for rule, text in fits or [(Rule.UNEXPLAINED, "no known rule gives this")]
    ]
