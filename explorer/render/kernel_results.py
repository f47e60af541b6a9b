"""`Kernels`: what `Build.kernels` returns and `kernels` prints."""

import os
from concurrent.futures import Executor
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.analysis.size.kernel_changes import kernel_changes
from explorer.experiments import kernels as measuring
from explorer.model.errors import InputError
from explorer.model.observed.kernels import Kernel
from explorer.model.settings import Progress
from explorer.render.html import image_html, to_html
from explorer.render.occupancy_plot import occupancy_plot
from explorer.render.plot import plot_format
from explorer.toolchain.outputs import save
from explorer.views.document import Block, plain_text
from explorer.views.kernels import report
from explorer.views.overview import heading

_MOST_IN_FULL = 8


class Kernels(list[Kernel]):
    """GPU kernels, those with the lowest occupancy first. A notebook shows their plot too.

    If they were asked for by name, `callees` tells what keeping each inlined callee out does.
    """

    def __init__(
        self,
        findings: Findings,
        progress: Progress,
        executor: Executor | None = None,
        *,
        name: str | None = None,
        before: Findings | None = None,
        callees_tried: int | None = measuring.CALLEES_TRIED,
    ) -> None:
        found = measuring.required_kernels(findings, progress, executor)
        super().__init__(measuring.kernels_named(found.kernels, name) if name else found.kernels)
        if name and len(self) > _MOST_IN_FULL:
            raise InputError(
                f"{len(self):,} kernels match {name!r}, and each would be compiled many times",
                next_step=f"Name one by its symbol, such as {self[0].kernel}.",
            )
        self.notices = report.unmeasured_notices(found)
        self.callees = [
            measuring.keep_each_out(findings, kernel, progress, executor, callees_tried)
            for kernel in (self if name else ())
        ]
        old = measuring.measure_kernels(before, progress, executor).kernels if before else ()
        self._changes = kernel_changes(old, found.kernels) if old else ()
        self._before = {change.after: change.before for change in self._changes}
        self._findings = findings

    def blocks(self, limit: int | None = report.KERNELS_SHOWN) -> list[Block]:
        blocks: list[Block] = [heading(self._findings.units)]
        for own in self.callees:
            blocks += [(), *report.one_kernel_blocks(own.kernel, own, self._before.get(own.kernel))]
        if not self.callees:
            blocks += [*report.kernel_blocks(self, limit), *report.change_blocks(self._changes)]
        return blocks

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Plots occupancy against registers as SVG, PNG or PDF, by the suffix."""
        path, inputs = Path(path), self._findings.request.files
        save(path, self._plot(plot_format(path, inputs)), inputs)
        return path

    def _plot(self, image_format: str) -> bytes:
        callees = {own.kernel: own for own in self.callees}
        marked = [(k, report.marks_of(k, callees.get(k), self._before.get(k))) for k in self]
        return occupancy_plot(marked, plain_text(heading(self._findings.units)), image_format)

    def _repr_html_(self) -> str:
        is_plotted = any(kernel.steps for kernel in self)
        image = image_html(self._plot("svg"), "Occupancy against registers") if is_plotted else ""
        return to_html(self.blocks()) + image
