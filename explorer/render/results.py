"""What `Build` and `diff` return: records for a program, which a notebook also shows."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import polars as pl

from explorer.analysis.diff.difference import Difference, Flip
from explorer.analysis.size.growth import Growth
from explorer.experiments.comparison import PLAIN, ComparedSite, Comparison
from explorer.experiments.flip_causes import explained
from explorer.experiments.kernels import changes_between
from explorer.experiments.sweep import SweepPoint
from explorer.model.errors import InputError
from explorer.model.observed.kernels import KernelChange
from explorer.model.records import Site
from explorer.model.schemas import SITE_KEYS, SITES
from explorer.render.html import image_html, to_html
from explorer.render.plot import plot_format, policy_plot, sweep_plot
from explorer.render.progress import shown_progress
from explorer.toolchain.outputs import save
from explorer.views.diff.comparison import comparison_blocks
from explorer.views.diff.report import diff_tally, difference_blocks, growth_blocks
from explorer.views.document import plain_text
from explorer.views.kernels.report import change_blocks
from explorer.views.overview import heading
from explorer.views.sites.selection_report import Showing
from explorer.views.thresholds.sweep import in_order, sweep_table

Record = TypeVar("Record")

_SHOWING = Showing(20, False, "they are in the data", "they are in the data")


class Records(list[Record]):
    """A list that a notebook shows as the command line would."""

    def __init__(self, records: Iterable[Record], html: Callable[[], str]) -> None:
        super().__init__(records)
        self._html = html

    def _repr_html_(self) -> str:
        return self._html()


class Sweep(list[SweepPoint]):
    """The points of a sweep of the threshold, in order. A notebook shows their plot."""

    def __init__(
        self, points: Iterable[SweepPoint], title: str, inputs: Sequence[Path | None]
    ) -> None:
        super().__init__(in_order(points))
        self._title = title
        self._inputs = inputs

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Plots it as SVG, PNG or PDF, by the suffix."""
        path = Path(path)
        save(path, sweep_plot(self, self._title, plot_format(path, self._inputs)), self._inputs)
        return path

    def _repr_html_(self) -> str:
        image = image_html(
            sweep_plot(self, self._title, "svg"), "Inlines and code against threshold"
        )
        return image + to_html([sweep_table(self)])


class Compared(list[ComparedSite]):
    """The sites of several builds side by side, those that differ first."""

    def __init__(self, comparison: Comparison) -> None:
        super().__init__(comparison.sites)
        self._comparison = comparison
        self._plain = comparison.builds[PLAIN]
        self.kernels = {name: list(found.kernels) for name, found in comparison.kernels.items()}
        """Each column's GPU kernels."""

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Plots each column's threshold against the user's setting, as SVG, PNG or PDF."""
        path, inputs = Path(path), self._plain.request.files
        save(path, self._plot(plot_format(path, inputs)), inputs)
        return path

    def _plot(self, image_format: str) -> bytes:
        if not self._plain.regimes:
            raise InputError("only LLVM's thresholds are scaled", next_step="Leave the plot out.")
        return policy_plot(self._comparison, plain_text(heading(self._plain.units)), image_format)

    def _repr_html_(self) -> str:
        units = (unit for b in self._comparison.builds.values() for unit in b.units.values())
        table = to_html(comparison_blocks(self._comparison, _SHOWING))
        if any(unit.policy for unit in units):
            return table + image_html(self._plot("svg"), "The threshold against the user's setting")
        return table


class Diff:
    """Two builds, site by site. The sizes are measured when they are first asked for."""

    def __init__(self, difference: Difference, measure: Callable[[], Growth]) -> None:
        self._difference = difference
        self._measure = measure

    @cached_property
    def flipped(self) -> pl.DataFrame:
        """Sites of the second build, with `before` (the site in the first), `regression`, `why`."""
        flips = self._explained.flipped
        return self._frame(flips).with_columns(
            before=self._frame([flip.before for flip in flips]).to_struct(),
            regression=pl.Series([flip.regression for flip in flips], dtype=pl.Boolean),
            why=pl.Series([flip.why for flip in flips], dtype=pl.String),
        )

    def why(self) -> Records[Flip]:
        """Each flip with its `causes`, also those that are only inlined in fewer or more callers.

        Where a cost changed and both builds have code, it compiles them to find the lines.
        """
        with shown_progress(in_logs=False) as progress:
            found = explained(self._difference, lines=progress)
        return Records(found.flips, lambda: to_html(difference_blocks(found, _SHOWING)))

    @property
    def unchecked(self) -> list[str]:
        """The units of either build that failed to load, now or when a baseline was saved."""
        return self._difference.unchecked

    @property
    def added(self) -> pl.DataFrame:
        return self._frame(self._difference.added)

    @property
    def removed(self) -> pl.DataFrame:
        return self._frame(self._difference.removed)

    @property
    def code_bytes_delta(self) -> int | None:
        return self._growth.code_bytes_delta

    @property
    def stack_bytes_delta(self) -> int | None:
        return self._growth.stack_bytes_delta

    @cached_property
    def kernels(self) -> Records[KernelChange]:
        """Each GPU kernel before and after, those that got worse first."""
        with shown_progress(in_logs=False) as progress:
            found = changes_between(self._difference.before, self._difference.after, progress)
        return Records(found, lambda: to_html(change_blocks(found)))

    @cached_property
    def _explained(self) -> Difference:
        return explained(self._difference)

    @cached_property
    def _growth(self) -> Growth:
        return self._difference.growth or self._measure()

    def _frame(self, sites: Sequence[Site]) -> pl.DataFrame:
        schema = {key: SITES[key] for key in SITE_KEYS}
        rows = [[getattr(site, key) for key in SITE_KEYS] for site in sites]
        return pl.DataFrame(rows, schema, orient="row")

    def __repr__(self) -> str:
        return f"<Diff {plain_text(diff_tally(self._difference))}>"

    def _repr_html_(self) -> str:
        grown = self._difference.growth
        shown = self._difference if self._difference.is_what_if else self._explained
        blocks = difference_blocks(shown, _SHOWING)
        return to_html([*blocks, *(growth_blocks(grown) if grown else ())])
