"""Sets builds of one input side by side, site by site."""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from explorer.analysis.findings import Findings
from explorer.model.records import Inliner, Origin

PLAIN = "plain"
_PLACE = ("id", "function", "callee", "file", "line", "column", "ordinal", "library")


@dataclass(frozen=True)
class ComparedSite:
    """What `compare --format json` prints. A verdict is None where a build has no such site."""

    id: str
    function: str
    callee: str | None
    file: str | None
    line: int | None
    column: int | None
    ordinal: int
    library: bool
    hotness: int | None
    verdicts: dict[str, str | None]
    loader_inlines: dict[str, int]
    differs: bool


def compare(builds: Mapping[str, Findings]) -> list[ComparedSite]:
    """Those that differ come first, and the hottest of them on top."""
    verdicts = {
        name: dict(b.sites.select("id", "verdict").iter_rows()) for name, b in builds.items()
    }
    inlines = {name: loader_inlines(build) for name, build in builds.items()}
    every = pl.concat(build.sites.select(*_PLACE, "hotness") for build in builds.values())
    sites = []
    for row in every.group_by(_PLACE, maintain_order=True).max().iter_rows(named=True):
        own = {name: verdicts[name].get(row["id"]) for name in builds}
        by_loader = {name: inlines[name].get(row["id"], 0) for name in builds}
        differs = len(set(own.values())) > 1 or len(set(by_loader.values())) > 1
        sites.append(ComparedSite(**row, verdicts=own, loader_inlines=by_loader, differs=differs))
    return sorted(sites, key=lambda site: (not site.differs, -(site.hotness or 0)))


def loader_inlines(findings: Findings) -> dict[str, int]:
    own = findings.decisions.filter(
        "inlined", inliner=Inliner.SAMPLE_LOADER.value, origin=Origin.COMPILER.value
    )
    return dict(own["site"].value_counts().iter_rows())
