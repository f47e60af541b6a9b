"""A profile as an object for Python and the notebook."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path

import polars as pl

from explorer.analysis.profiles.contexts import Weights, contexts_of
from explorer.analysis.profiles.preinlining import PreinlineRequest, as_record, run_preinliner
from explorer.inliners.preinliner.decisions import Knobs
from explorer.model.errors import ExplorerWarning
from explorer.model.schemas import CONTEXTS, LARGEST_COUNT, PREINLINER_DECISIONS, named_table
from explorer.render.html import folding_tree, to_html
from explorer.render.json_csv import as_mapping
from explorer.views.document import Tone, line
from explorer.views.profile.report import LEGEND, heaviest, profile_heading, tree_label

_NODES_SHOWN = 300
_Path = str | os.PathLike[str]


def _table(schema: pl.Schema, rows: Iterable[Mapping[str, object]]) -> pl.DataFrame:
    """A profile's counts have 64 bits without a sign, so the largest are capped."""
    return named_table(
        schema,
        ({k: min(v, LARGEST_COUNT) if type(v) is int else v for k, v in r.items()} for r in rows),
    )


class SampleProfile:
    """A build's sample profile. A notebook shows its context tree."""

    def __init__(self, name: str, weights: Weights) -> None:
        self._name = name
        self._weights = weights

    @property
    def kind(self) -> str:
        return self._weights.profile.kind.value

    @property
    def hot_count(self) -> int:
        return self._weights.summary.hot

    @property
    def cold_count(self) -> int:
        return self._weights.summary.cold

    def contexts(self, function: str | None = None) -> pl.DataFrame:
        """Every context, or those of one function, the hottest first."""
        nodes = self._weights.hottest(contexts_of(self._weights.profile, function))
        rows = (as_mapping(self._weights.row(node)) for node in nodes)
        return _table(CONTEXTS, rows)

    def preinline(
        self, *, sizes: _Path | None = None, binary: _Path | None = None, replay: bool = False
    ) -> pl.DataFrame:
        """The preinliner's decisions. Without `sizes` or `binary`, sizes are probe counts."""
        request = PreinlineRequest(
            Knobs(replay=replay),
            sizes=None if sizes is None else Path(sizes),
            binary=None if binary is None else Path(binary),
        )
        run = run_preinliner(self._weights.profile, self._name, request)
        for notice in run.notices:
            warnings.warn(str(notice), ExplorerWarning, stacklevel=2)
        rows = [asdict(as_record(decision, run)) for decision in run.decisions]
        return _table(PREINLINER_DECISIONS, rows)

    def __repr__(self) -> str:
        return f"<SampleProfile {self._name!r}: {self.kind}>"

    def _repr_html_(self) -> str:
        weights = self._weights
        nodes = list(heaviest(weights, _NODES_SHOWN))
        notes = [line(LEGEND, Tone.MUTED)]
        if more := len(weights.own) - 1 - len(nodes):
            notes.append(line(f"{more:,} lighter contexts are in contexts().", Tone.MUTED))
        tree = folding_tree([(tree_label(node, weights), depth) for node, depth in nodes])
        return to_html(profile_heading(self._name, weights)) + tree + to_html(notes)
