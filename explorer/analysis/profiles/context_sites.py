"""Joins a sample profile's contexts to their call sites, and to LLVM's verdicts on them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.profiles.contexts import Weights
from explorer.analysis.row_index import RowIndex
from explorer.model.heat import Heat
from explorer.model.profiles.trie import Context, position_text
from explorer.model.records import Inliner, Verdict
from explorer.model.text import printable

_JOINT = " @ "


@dataclass(frozen=True)
class Fate:
    """A context's site and verdict: its own verdict if LLVM decided it, else that of its site."""

    site: str
    verdict: Verdict
    inliner: Inliner | None
    """The inliner that decided this very context; None if the verdict is the site's."""


class ContextSites:
    heat: Heat | None = None
    """The measured run whose contexts these are, if they are not a sample profile's."""

    def __init__(self, findings: Findings, weights: Weights) -> None:
        self.weights = weights
        self._children: dict[Context, list[Context]] = {}
        self._fates: dict[Context, Fate | None] = {}
        decisions = (
            findings.decisions.select("context", "site", "inlined", "inliner", "binding", "stands")
            .drop_nulls(["context", "site"])
            .with_columns(call=pl.col("context").str.split(_JOINT).list.tail(2).list.join(_JOINT))
            .join(findings.sites.select("verdict", site="id"), on="site", maintain_order="left")
        )
        self._by_context, self._by_call = (
            RowIndex(decisions, "context"),
            RowIndex(decisions, "call"),
        )
        self._by_site = RowIndex(decisions, "site")

    @cached_property
    def by_function(self) -> dict[str, list[Context]]:
        """Each function's contexts, the hottest first."""
        found: dict[str, list[Context]] = defaultdict(list)
        for node in self.weights.hottest(self.weights.profile.root.descendants()):
            found[printable(node.name)].append(node)
        return dict(found)

    def contexts_of(self, function: str | None) -> list[Context]:
        return self.by_function.get(printable(function or ""), [])

    def children(self, node: Context) -> list[Context]:
        if node not in self._children:
            self._children[node] = self.weights.children(node)
        return self._children[node]

    def fate(self, node: Context) -> Fate | None:
        if node not in self._fates:
            self._fates[node] = self._fate(node)
        return self._fates[node]

    def hottest_through(self, site_id: str | None) -> Context | None:
        for call in self._by_site.rows(site_id)["call"].unique(maintain_order=True):
            for node in self.contexts_of(call.rpartition(_JOINT)[2]):
                if _call(node) == call:
                    return node
        return None

    def _fate(self, node: Context) -> Fate | None:
        same_call = self._by_call.rows(_call(node))
        if same_call.is_empty():
            return None
        own = self._by_context.rows(printable(str(node))).rows(named=True)
        for row in reversed(own):
            if row["stands"] or (row["inlined"] and row["binding"]):
                verdict = Verdict.INLINED if row["inlined"] else Verdict.NOT_INLINED
                return Fate(row["site"], verdict, Inliner(row["inliner"]))
        row = own[0] if own else same_call.row(0, named=True)
        return Fate(row["site"], Verdict(row["verdict"]), None)


def _call(node: Context) -> str | None:
    """A context's last two frames, which name one call whatever led to it."""
    if node.parent is None or node.is_base:
        return None
    return printable(f"{node.parent.name}:{position_text(node.position)}{_JOINT}{node.name}")
