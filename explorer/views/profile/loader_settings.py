"""The sample loader's settings in a build, and how much of the profile matched the code."""

from collections.abc import Callable, Iterator
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.model.profiles.trie import ProfileKind
from explorer.model.settings import Fit, ProfileReport
from explorer.model.text import counted, short_unit
from explorer.views.document import Line, Span, Tone
from explorer.views.profile.kind_names import KIND_WORDS

_FIT_WORDS: dict[str, str] = {
    Fit.MATCHED: "matched",
    Fit.STALE: "stale",
    Fit.RENAMED: "lost to a name suffix",
    Fit.MISSING: "not in this code",
}


def reports(findings: Findings) -> list[ProfileReport]:
    return [unit.report for unit in findings.units.values() if unit.report]


def health_lines(findings: Findings) -> Iterator[Line]:
    """Yields, for each unit, the share of the profile's samples that matched, and the rest."""
    for unit in findings.units.values():
        if report := unit.report:
            total = max(sum(share.samples for share in report.health), 1)
            shares = "; ".join(
                f"{share.samples / total:.1%} {_FIT_WORDS[share.fit]} "
                f"({counted(share.functions, 'function')})"
                for share in report.health
                if share.functions
            )
            where = f" in {short_unit(unit.name)}" if len(findings.units) > 1 else ""
            kind = KIND_WORDS[ProfileKind(report.kind)]
            facts = f" ({kind}; hot from {report.hot_count:,}). Samples{where}: {shares}."
            yield (Span(Path(report.name).name), Span(facts, Tone.MUTED))


def _threshold(report: ProfileReport, threshold: int | None) -> str:
    own = "never" if threshold is None else str(threshold)
    return f"always if marked, else {own}" if report.obeys_marks else own


def _budget(report: ProfileReport) -> str:
    return "{}× own size, {} to {}".format(*report.size_budget) if report.size_budget else "none"


LOADER_SETTINGS: dict[str, Callable[[ProfileReport], str]] = {
    "Threshold of a hot call": lambda report: _threshold(report, report.hot_threshold),
    "Threshold of any other": lambda report: _threshold(report, report.cold_threshold),
    "Size budget": _budget,
    "ThinLTO imports above count": lambda report: f"{report.import_bound:,}",
}
