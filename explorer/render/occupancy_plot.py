"""Plots occupancy against registers, with each kernel's place on its steps."""

from collections.abc import Mapping, Sequence

from explorer.model.errors import InputError
from explorer.model.observed.kernels import Kernel
from explorer.render.plot import Chart, plot
from explorer.views.kernels.report import kernel_names

_CHARTS = 3

Marked = tuple[Kernel, Mapping[str, Kernel]]
"""A kernel, and the points to show on its steps."""


def occupancy_plot(marked: Sequence[Marked], title: str, image_format: str) -> bytes:
    """A chart for each of the first few kernels. Those that moved come first."""
    known = sorted((own for own in marked if own[0].steps), key=lambda own: len(own[1]) < 2)
    if not known:
        raise InputError("no kernel's occupancy is known", next_step="Leave the plot out.")
    names = kernel_names([kernel for kernel, _ in known])
    charts = [_chart(names[kernel], kernel, marks) for kernel, marks in known[:_CHARTS]]
    title += f"  ({_CHARTS} of {len(known):,} kernels)" * (len(known) > _CHARTS)
    return plot(title, "Registers for each thread", charts, None, image_format)


def _chart(name: str, kernel: Kernel, marks: Mapping[str, Kernel]) -> Chart:
    starts = (0, *(step.registers for step in kernel.steps))
    outline = [
        (registers, 100 * step.occupancy)
        for start, step in zip(starts, kernel.steps, strict=False)
        for registers in (start, step.registers)
    ]
    points = {
        f"{label}: {own.registers}, {own.occupancy:.0%}": [(own.registers, 100 * own.occupancy)]
        for label, own in marks.items()
        if own.occupancy is not None
    }
    return Chart(f"{name}: occupancy, %", points, outline)
