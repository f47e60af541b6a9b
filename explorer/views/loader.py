"""The profile in a build: the loader's settings, how much of it applies, and modes side by side."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from explorer.analysis.comparison import ComparedSite, loader_inlines
from explorer.analysis.findings import Findings
from explorer.analysis.names import short
from explorer.model.profile import ProfileKind
from explorer.model.records import Verdict
from explorer.model.settings import Fit, ProfileReport
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import Block, Column, Line, Span, Table, Tone, line
from explorer.views.profile import KIND_WORDS

_FIT_WORDS: dict[str, str] = {
    Fit.MATCHED: "matched",
    Fit.STALE: "stale",
    Fit.RENAMED: "lost to a name suffix",
    Fit.MISSING: "not in this code",
}
_IMPORTS_SHOWN = 12


def reports(findings: Findings) -> list[ProfileReport]:
    return [unit.report for unit in findings.units.values() if unit.report]


def health_lines(findings: Findings) -> Iterator[Line]:
    """For each unit, the share of the profile's samples that applies to it, and the rest."""
    for unit in findings.units.values():
        if report := unit.report:
            total = max(sum(share.samples for share in report.health), 1)
            shares = "; ".join(
                f"{share.samples / total:.1%} {_FIT_WORDS[share.fit]} "
                f"({counted(share.functions, 'function')})"
                for share in report.health
                if share.functions
            )
            where = f" in {Path(unit.name).name}" if len(findings.units) > 1 else ""
            kind = KIND_WORDS[ProfileKind(report.kind)]
            facts = f" ({kind}; hot from {report.hot_count:,}). Samples{where}: {shares}."
            yield (Span(Path(report.name).name), Span(facts, Tone.MUTED))


def _threshold(report: ProfileReport, threshold: int | None) -> str:
    own = "never" if threshold is None else str(threshold)
    return f"always if marked, else {own}" if report.obeys_marks else own


def _budget(report: ProfileReport) -> str:
    return "{}× own size, {} to {}".format(*report.size_budget) if report.size_budget else "none"


_SETTINGS: dict[str, Callable[[ProfileReport], str]] = {
    "Threshold of a hot call": lambda report: _threshold(report, report.hot_threshold),
    "Threshold of any other": lambda report: _threshold(report, report.cold_threshold),
    "Size budget": _budget,
    "ThinLTO imports above count": lambda report: f"{report.import_bound:,}",
}


def comparison(
    builds: Mapping[str, Findings],
    imports: Mapping[str, Sequence[str]],
    sites: Sequence[ComparedSite],
    limit: int | None,
) -> list[Block]:
    firsts = [next(iter(reports(build)), None) for build in builds.values()]
    figures = {
        **{name: [value(r) if r else "" for r in firsts] for name, value in _SETTINGS.items()},
        "Functions imported": [f"{len(imports.get(name, ())):,}" for name in builds],
        "Inlines by the loader": [f"{sum(loader_inlines(b).values()):,}" for b in builds.values()],
    }
    inlines = [build.inlines for build in builds.values()]
    figures = (figures if any(firsts) else {}) | {"Inlines in all": [f"{n:,}" for n in inlines]}
    rows = tuple((line(name, Tone.MUTED), *map(line, cells)) for name, cells in figures.items())
    blocks: list[Block] = [Table((Column(""), *(Column(name, least=10) for name in builds)), rows)]
    common = set.intersection(*map(set, imports.values())) if imports else set()
    only = {name: set(own) - common for name, own in imports.items()}
    for label, names in {
        "Imported by all": common,
        **{f"Imported by {n} too": o for n, o in only.items()},
    }.items():
        if names:
            shown = sorted(map(short, names))[: _IMPORTS_SHOWN if limit else None]
            more = f", and {len(names) - len(shown):,} more" if len(names) > len(shown) else ""
            blocks += [(), (Span(f"{label}: ", Tone.MUTED), Span(", ".join(shown) + more))]
    differing = [site for site in sites if site.differs]
    title = f"{len(differing):,} of {counted(len(sites), 'site')} differ"
    blocks += [(), line(title, Tone.STRONG)]
    if differing:
        columns = (
            Column("Call", least=24, keep_end=True),
            *(Column(name, least=10) for name in builds),
            Column("Count", right=True),
            Column("Place", least=14, keep_end=True, optional=True),
        )
        blocks.append(Table(columns, tuple(map(_site_row, differing[:limit]))))
    return blocks


def _site_row(site: ComparedSite) -> tuple[Line, ...]:
    call = (
        Span(short(site.function)),
        Span(" → ", Tone.MUTED),
        Span(short(site.callee), Tone.STRONG),
    )
    cells = (
        _verdict(verdict, site.loader_inlines[name]) for name, verdict in site.verdicts.items()
    )
    place = f"{wording.file_name(site.file)}:{site.line}:{site.column}" if site.file else ""
    return (
        (Span("  "), *call),
        *cells,
        line("" if site.hotness is None else f"{site.hotness:,}"),
        line(place),
    )


def _verdict(verdict: str | None, by_loader: int) -> Line:
    if verdict is None:
        return line("no such site", Tone.MUTED)
    words = f"loader ×{by_loader}" if by_loader else wording.VERDICT_WORDS[Verdict(verdict)]
    return (wording.MARKS[Verdict(verdict)], Span(f" {words}"))
