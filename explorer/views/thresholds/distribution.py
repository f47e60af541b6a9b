"""The threshold settings in force, and a histogram of the calls' costs against thresholds."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from explorer.analysis.findings import Findings
from explorer.inliners.cost_model.derivation import Regime
from explorer.inliners.mlir.reasons import Cause
from explorer.model.records import Basis, Inliner
from explorer.model.settings import Unit
from explorer.model.text import counted
from explorer.model.thresholds.inline_params import SINGLE_BLOCK_PERCENT
from explorer.views.document import Block, Column, Entry, Line, Span, Table, Tone, line
from explorer.views.overview import heading
from explorer.views.thresholds.mlir_ratio import limit_text

# Each band of cost over threshold, by where it starts. They are finest around the threshold.
_BANDS = (
    (float("-inf"), "below 0"),
    (0.0, "0–25%"),
    (0.25, "25–50%"),
    (0.5, "50–75%"),
    (0.75, "75–100%"),
    (1.0, "1–1.25×"),
    (1.25, "1.25–1.5×"),
    (1.5, "1.5–2×"),
    (2.0, "2–4×"),
    (4.0, "4–8×"),
    (8.0, "8× and up"),
)
_EIGHTHS = " ▏▎▍▌▋▊▉"
_BAR_WIDTH = 30


@dataclass(frozen=True)
class Band:
    label: str
    fits: bool
    """Its costs are below their thresholds."""
    rows: pl.Series
    """The positions of its sites in the build's table, in rank order."""

    @property
    def tone(self) -> Tone:
        return Tone.INLINED if self.fits else Tone.REFUSED


@dataclass(frozen=True)
class Distribution:
    bands: tuple[Band, ...]
    without_cost: int
    cut_off: int

    @property
    def largest(self) -> int:
        return max(len(band.rows) for band in self.bands)

    @property
    def note(self) -> str:
        left_out = {"without a cost": self.without_cost, "with a cut-off cost": self.cut_off}
        parts = [f"{counted(count, 'call')} {why}" for why, count in left_out.items() if count]
        return f"Not counted: {' and '.join(parts)}." if parts else ""


def distribution(findings: Findings, *, library: bool) -> Distribution:
    """Sorts sites into bands, each by the cost and threshold that settled its verdict."""
    # MLIR inlines at equality too, as if its threshold were one higher.
    is_mlir = pl.col("reason").is_in([Cause.WITHIN.value, Cause.TOO_LARGE.value]).fill_null(False)
    sites = findings.sites.select("cost", pl.col("threshold") + is_mlir, "cost_exact", "library")
    sites = sites.with_row_index("at")
    sites = sites if library else sites.filter(~pl.col("library"))
    costed = sites.drop_nulls(["cost", "threshold"])
    # LLVM compares with a threshold of at least 1.
    exact = costed.filter("cost_exact").select(
        "at", ratio=pl.col("cost") / pl.col("threshold").clip(1)
    )
    ends = [start for start, _ in _BANDS[1:]] + [float("inf")]
    bands = (
        Band(label, start < 1, exact.filter(pl.col("ratio").is_between(start, end, "left"))["at"])
        for (start, label), end in zip(_BANDS, ends, strict=True)
    )
    return Distribution(tuple(bands), len(sites) - len(costed), len(costed) - len(exact))


def share_bar(value: float, largest: float, width: int, tone: Tone = Tone.CODE) -> Line:
    """Returns a bar in eighths of a cell. Any value above 0 is visible."""
    eighths = max(1, round(8 * width * min(value / largest, 1))) if value > 0 < largest else 0
    return line(("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip(), tone)


def distribution_blocks(found: Distribution) -> list[Block]:
    rows = tuple(
        (
            (Span("✓ " if band.fits else "✗ ", band.tone), Span(band.label)),
            line(f"{len(band.rows):,}"),
            share_bar(len(band.rows), found.largest, _BAR_WIDTH, band.tone),
        )
        for band in found.bands
    )
    columns = Column("Cost against threshold"), Column("Calls", right=True), Column("")
    return [Table(columns, rows), *([line(found.note, Tone.MUTED)] if found.note else [])]


def settings_in_force(findings: Findings) -> list[tuple[Line, tuple[Entry, ...]]]:
    """Gives a heading and the threshold settings for each set of units that share them."""
    sharing: dict[tuple[Entry, ...], dict[str, Unit]] = {}
    for name, unit in findings.units.items():
        if findings.backend(name).contents.inliner not in (None, Inliner.NVCC):
            entries = tuple(_settings(unit, findings.regimes[name][0]))
            sharing.setdefault(entries, {})[name] = unit
    return [(heading(units), entries) for entries, units in sharing.items()]


def settings_blocks(findings: Findings) -> list[Block]:
    columns = Column("Setting", least=20), Column("", right=True)
    return [
        block
        for title, entries in settings_in_force(findings)
        for block in (title, Table(columns, tuple((e.text, e.figure) for e in entries)))
    ]


def _settings(unit: Unit, regime: Regime) -> Iterator[Entry]:
    if unit.ratio_limit is not None:
        yield _entry("the size ratio's threshold", limit_text(unit.ratio_limit))
        return
    numbers, scale = regime.parameters, regime.scale
    yield _entry(f"base, from {numbers.base_text}", numbers.base, regime.base_basis)
    rules = {
        "callee has an inline hint": numbers.hint,
        "hot call site": numbers.hot_site if regime.has_profile else None,
        "locally hot call site": numbers.locally_hot_site,
        "cold call site": numbers.cold_site,
        "cold callee": numbers.cold_callee,
        "caller is optsize": numbers.optsize,
        "caller is minsize": numbers.minsize,
    }
    yield from (_entry(text, value) for text, value in rules.items() if value is not None)
    yield _entry("callee is one block", f"+{SINGLE_BLOCK_PERCENT}%")
    yield _entry("vector bonus, at most", f"+{scale.vector_bonus_percent}%", regime.scale_basis)
    yield _entry("the target's multiplier", f"×{scale.multiplier}", regime.scale_basis)
    if report := unit.report:
        yield _entry("profile: hot from count", f"{report.hot_count:,}")
        yield _entry("profile: cold up to count", f"{report.cold_count:,}")
        if report.obeys_marks:
            yield _entry("loader: marked call", "always")
        yield _entry("loader: hot call", report.hot_threshold)
        cold = report.cold_threshold
        yield _entry("loader: any other call", "never" if cold is None else cold)
        if report.size_budget:
            yield _entry("loader: size budget", "{}×, {}–{}".format(*report.size_budget))


def _entry(text: str, value: int | str, basis: Basis = Basis.OBSERVED) -> Entry:
    mark = line(" (inferred)", Tone.MUTED) if basis is Basis.INFERRED else ()
    return Entry((Span(text), *mark), line(str(value)))
