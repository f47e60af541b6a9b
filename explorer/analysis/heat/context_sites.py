"""Joins the calling contexts of a measured run to their sites' verdicts."""

from explorer.analysis.findings import Findings
from explorer.analysis.heat.ranking import measured_rows
from explorer.analysis.profiles.context_sites import ContextSites, Fate
from explorer.analysis.profiles.contexts import Weights
from explorer.model.heat import Heat
from explorer.model.profiles.trie import Context
from explorer.model.records import Verdict


class HeatContexts(ContextSites):
    """A run's contexts. No inliner saw them, so each has the verdict of its site."""

    def __init__(self, findings: Findings, heat: Heat) -> None:
        super().__init__(findings, Weights(heat.contexts))
        self.heat = heat
        sites = findings.sites.select("id", "verdict").with_columns(
            measured_rows(findings.sites, heat)
        )
        now = {at: Fate(site, Verdict(verdict), None) for site, verdict, at in sites.iter_rows()}
        self._known = {node: now[at] for node, at in heat.context_sites.items() if at in now}
        by_weight = sorted(self._known, key=self.weights.subtree.__getitem__)
        self._hottest = {self._known[node].site: node for node in by_weight}

    def fate(self, node: Context) -> Fate | None:
        return self._known.get(node)

    def hottest_through(self, site_id: str | None) -> Context | None:
        return self._hottest.get(site_id or "")


def calling_contexts(findings: Findings) -> ContextSites | None:
    """The contexts to show: the sample profile's, which LLVM decided by, else the run's."""
    if findings.weights:
        return ContextSites(findings, findings.weights)
    return HeatContexts(findings, findings.heat) if findings.heat else None
