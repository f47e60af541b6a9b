"""The state that the terminal UI and the notebook share: a filtered site list, and its panels."""

from dataclasses import dataclass

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.selection import containing
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.listing import without_library


@dataclass(frozen=True)
class Listed:
    sites: pl.DataFrame
    collapsed: int

    @property
    def note(self) -> str:
        return wording.collapsed(self.collapsed) if self.collapsed else ""

    def why_empty(self, text: str) -> str:
        if self.collapsed:
            return f"Only {counted(self.collapsed, 'call')} inside the standard library to show."
        return "No call matches the filter." if text.strip() else "This input has no calls."


def listed(findings: Findings, text: str, *, library: bool) -> Listed:
    sites = containing(findings.sites, text)
    return Listed(sites, 0) if library else Listed(*without_library(sites))
