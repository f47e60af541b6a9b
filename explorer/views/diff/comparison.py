"""Builds of one input side by side: targets, processors, policies or loader modes."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.experiments.comparison import (
    ComparedSite,
    Comparison,
    effective_threshold,
    loader_inlines,
)
from explorer.model.errors import Notice
from explorer.model.records import Verdict
from explorer.views import wording
from explorer.views.document import Block, Column, Line, Span, Table, Tone, line
from explorer.views.kernels.figures import in_brief
from explorer.views.kernels.report import side_by_side, unmeasured_notices
from explorer.views.overview import heading
from explorer.views.profile.loader_settings import LOADER_SETTINGS, reports
from explorer.views.sites.selection_report import Showing, left_out

_IMPORTS_SHOWN = 12
_SETTINGS_SHOWN = (0, 20, 500)


def comparison_blocks(comparison: Comparison, showing: Showing) -> list[Block]:
    builds = comparison.builds
    blocks: list[Block] = [heading(next(iter(builds.values())).units), ()]
    blocks += whole_build_blocks(comparison, _IMPORTS_SHOWN if showing.limit else None)
    sites = [site for site in comparison.sites if showing.library or not site.library]
    differing = sum(site.differs for site in sites)
    blocks += [(), line(f"Sites that differ: {differing:,} of {len(sites):,}", Tone.STRONG)]
    listed = telling_sites(sites)
    if listed:
        blocks.append(_site_table(list(builds), listed[: showing.limit]))
    hidden = sum(site.differs for site in comparison.sites) - differing
    return [*blocks, *left_out(len(listed), hidden, showing)]


def whole_build_blocks(comparison: Comparison, imports_shown: int | None) -> list[Block]:
    """Returns each build's settings and totals side by side, and what ThinLTO imports."""
    rows = tuple(
        (line(name, Tone.MUTED), *map(line, cells)) for name, cells in build_figures(comparison)
    )
    table = Table((Column(""), *(Column(name, least=10) for name in comparison.builds)), rows)
    return [table, *import_lines(comparison.imports, imports_shown)]


def comparison_notices(comparison: Comparison) -> list[Notice]:
    """Returns the warnings that the changes brought about."""
    plain, *changed = comparison.builds.values()
    notices = [notice for build in changed for notice in build.notices]
    notices += (n for found in comparison.kernels.values() for n in unmeasured_notices(found))
    return list(dict.fromkeys(notice for notice in notices if notice not in plain.notices))


def telling_sites(sites: Sequence[ComparedSite]) -> list[ComparedSite]:
    """Returns the sites whose verdicts differ or, if there are none, those whose figures do."""
    return [site for site in sites if site.differs or site.guard] or [
        site
        for site in sites
        if len({*zip(site.costs.values(), site.thresholds.values(), strict=True)}) > 1
    ]


def build_figures(comparison: Comparison) -> Iterator[tuple[str, list[str]]]:
    def each(figure: Callable[[Findings], int]) -> list[str]:
        return [f"{figure(build):,}" for build in comparison.builds.values()]

    firsts = [next(iter(reports(build)), None) for build in comparison.builds.values()]
    if any(firsts):
        for name, value in LOADER_SETTINGS.items():
            yield name, [value(report) if report else "" for report in firsts]
        yield "Functions imported", [f"{len(comparison.imports[n]):,}" for n in comparison.builds]
        yield "Inlines by the loader", each(lambda build: sum(loader_inlines(build).values()))
    if all(build.regimes for build in comparison.builds.values()):
        if len(set(now := each(lambda build: effective_threshold(build, None)))) > 1:
            yield "Plain threshold", now
        if any(unit.policy for b in comparison.builds.values() for unit in b.units.values()):
            for setting in _SETTINGS_SHOWN:
                cells = [f"{effective_threshold(b, setting):,}" for b in comparison.builds.values()]
                yield f"  if the user sets {setting}", cells
    yield "Inlines in all", each(lambda b: b.inlines)
    for name, own in side_by_side([found.kernels for found in comparison.kernels.values()]):
        yield f"Kernel {name}", list(map(in_brief, own))


def import_lines(imports: Mapping[str, Sequence[str]], limit: int | None) -> Iterator[Block]:
    common = set.intersection(*map(set, imports.values())) if imports else set()
    only = {f"Imported by {name} too": set(own) - common for name, own in imports.items()}
    for label, names in {"Imported by all": common, **only}.items():
        if names:
            shown = sorted(map(short, names))[:limit]
            more = f", and {len(names) - len(shown):,} more" if len(names) > len(shown) else ""
            yield from ((), (Span(f"{label}: ", Tone.MUTED), Span(", ".join(shown) + more)))


def _site_table(names: Sequence[str], sites: Sequence[ComparedSite]) -> Table:
    has_counts = any(site.hotness is not None for site in sites)
    has_guards = any(site.guard for site in sites)
    columns = (
        Column("Call", least=24, keep_end=True),
        *(Column(name, least=10) for name in names),
        *([Column("Count", right=True)] if has_counts else []),
        *([Column("Runs only if", least=16)] if has_guards else []),
        Column("Place", least=14, keep_end=True, optional=True),
    )
    rows = (
        (
            (
                Span(f"  {short(site.function)}"),
                Span(" → ", Tone.MUTED),
                Span(short(site.callee), Tone.STRONG),
            ),
            *(outcome_in(site, name) for name in names),
            *([line(f"{site.hotness or 0:,}")] if has_counts else []),
            *([line(site.guard or "", Tone.CODE)] if has_guards else []),
            line(f"{wording.file_name(site.file)}:{site.line}:{site.column}" if site.file else ""),
        )
        for site in sites
    )
    return Table(columns, tuple(rows))


def outcome_in(site: ComparedSite, name: str) -> Line:
    verdict, by_loader = site.verdicts[name], site.loader_inlines[name]
    if verdict is None:
        return line("no such site", Tone.MUTED)
    outcome = wording.outcome_text(
        site.costs[name], site.thresholds[name], True, site.reasons[name]
    )
    return (
        wording.MARKS[Verdict(verdict)],
        Span(f" loader ×{by_loader}" if by_loader else f" {outcome}"),
    )
