"""Plots threshold sweeps, policy comparisons and other charts as SVG, PNG or PDF."""

import io
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from explorer.experiments.comparison import Comparison, effective_threshold
from explorer.experiments.sweep import SweepPoint
from explorer.model.errors import InputError
from explorer.toolchain.outputs import refuse_inputs
from explorer.views.kernels.report import side_by_side
from explorer.views.thresholds.sweep import in_order, is_always

_FORMATS = ("svg", "png", "pdf")
_SETTINGS = range(0, 501, 50)
_INK, _FAINT, _GRID = "#1f2328", "#6e7781", "#e6eaef"
_LOOKS = (("#0969da", "o"), ("#1a7f37", "s"), ("#bc4c00", "^"), ("#8250df", "D"), ("#6e7781", "v"))


@dataclass(frozen=True)
class Chart:
    title: str
    lines: Mapping[str, Sequence[tuple[int, float]]]
    outline: Sequence[tuple[int, float]] = ()
    """A plain line behind the others, which are then single points."""
    decimals: int = 0


def plot_format(path: Path, inputs: Sequence[Path | None]) -> str:
    if (suffix := path.suffix.lower().removeprefix(".")) not in _FORMATS:
        raise InputError(
            "the suffix names no image format",
            place=str(path),
            next_step="End the name with .svg, .png or .pdf.",
        )
    refuse_inputs(path, inputs)
    return suffix


def sweep_plot(found: Iterable[SweepPoint], title: str, image_format: str) -> bytes:
    points = in_order(found)
    if any(point.ops is not None for point in points):
        return _ratio_plot(points, title, image_format)
    code = [(p.threshold, p.code_bytes) for p in points if p.code_bytes is not None]
    charts = [Chart("Inlines", {"": [(point.threshold, point.inlined) for point in points]})]
    charts += [Chart("Code bytes", {"": code})] if code else []
    thresholds = [point.threshold for point in points]
    occupancies = {
        name: [(at, 100 * (k.occupancy or 0)) for at, k in zip(thresholds, own, strict=True) if k]
        for name, own in side_by_side([point.kernels for point in points])[: len(_LOOKS)]
        if any(kernel and kernel.steps for kernel in own)
    }
    charts += [Chart("Occupancy, %", occupancies)] if occupancies else []
    now = next((point.threshold for point in points if point.current), None)
    return plot(title, "Threshold", charts, now, image_format)


def _ratio_plot(points: Sequence[SweepPoint], title: str, image_format: str) -> bytes:
    """The plot of an MLIR sweep. The threshold -1, always inline, is a horizontal line."""
    counted = [point for point in points if not is_always(point)]
    ends = (counted[0].threshold, counted[-1].threshold) if counted else (0, 100)
    charts = []
    for name, figure in (("Inlines", "inlined"), ("Ops", "ops")):
        lines = {
            "at this threshold": [(p.threshold, getattr(p, figure)) for p in counted],
            "at -1 (always)": [
                (x, getattr(p, figure)) for p in points[len(counted) :] for x in ends
            ],
        }
        charts.append(Chart(name, {label: own for label, own in lines.items() if own}))
    now = next((point.threshold for point in counted if point.current), None)
    return plot(title, "Threshold: callee ops × 100 / caller ops", charts, now, image_format)


def policy_plot(comparison: Comparison, title: str, image_format: str) -> bytes:
    """The plot of the effective threshold against the user's setting."""
    lines = {
        name: [(setting, effective_threshold(build, setting)) for setting in _SETTINGS]
        for name, build in comparison.builds.items()
    }
    defaults = {name: effective_threshold(b, None) for name, b in comparison.builds.items()}
    labelled = {f"{name} (now: {defaults[name]:,})": points for name, points in lines.items()}
    chart = Chart("Threshold of an ordinary call", labelled)
    return plot(title, "The user's setting", [chart], None, image_format)


def plot(
    title: str, x_label: str, charts: Sequence[Chart], now: int | None, image_format: str
) -> bytes:
    """An image of the charts side by side, with `now` marked on each x axis."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, StrMethodFormatter

    figure = Figure(figsize=(9, 3.6), dpi=150, layout="constrained")
    figure.suptitle(title, x=0.01, ha="left", fontsize=10, color=_INK, parse_math=False)
    for at, (chart, axes) in enumerate(
        zip(charts, figure.subplots(1, len(charts), squeeze=False)[0], strict=True)
    ):
        if chart.outline:
            axes.plot(*zip(*chart.outline, strict=True), color=_FAINT, linewidth=1)
            axes.set_ylim(0, 105)
        for number, (label, points) in enumerate(chart.lines.items()):
            colour, marker = _LOOKS[(number if chart.outline else at + number) % len(_LOOKS)]
            xs, ys = zip(*points, strict=True)
            look: dict[str, Any] = (
                {"markersize": 8, "linestyle": ""} if chart.outline else {"markersize": 4}
            )
            # matplotlib leaves a label that starts with an underscore out of the legend.
            text = label.replace("$", r"\$").replace("_", " _", label.startswith("_"))
            axes.plot(xs, ys, color=colour, marker=marker, label=text, **look)
        if now is not None:
            axes.axvline(now, color=_FAINT, linestyle=":", linewidth=1)
            place = axes.get_xaxis_transform()
            axes.text(now, 0.02, f" now: {now}", transform=place, color=_FAINT, fontsize=8)
        if any(chart.lines):
            axes.legend(frameon=False, fontsize=8)
        name = chart.title.replace("$", r"\$")
        axes.set_title(name, loc="left", fontsize=10, fontweight="bold", color=_INK)
        axes.set_xlabel(x_label, color=_FAINT)
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=not chart.decimals))
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
        axes.yaxis.set_major_formatter(StrMethodFormatter(f"{{x:,.{chart.decimals}f}}"))
        axes.grid(color=_GRID)
        axes.tick_params(colors=_FAINT, length=0, labelsize=9)
        axes.spines[:].set_visible(False)
    image = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # A file's name may have any letter.
        figure.savefig(image, format=image_format)
    return image.getvalue()
