"""Each GPU kernel's registers and occupancy, with the selected one's plot."""

from functools import partial

from explorer.analysis.names.symbols import short
from explorer.model.observed.kernels import Kernel
from explorer.notebook.clickable_html import ClickableHtml, button
from explorer.notebook.outline_pane import OutlinePane
from explorer.notebook.pane import toolbar
from explorer.notebook.widget_session import WidgetSession
from explorer.render.export_forms import kernel_forms
from explorer.render.exports import Form
from explorer.render.html import image_html, to_html
from explorer.render.occupancy_plot import occupancy_plot
from explorer.session.jobs import JobKind
from explorer.session.kernel_jobs import keep_callees_out, list_kernels
from explorer.session.open_build import OpenBuild
from explorer.views.kernels.outline import KnownKernels, kernel_outline
from explorer.views.kernels.report import NO_KERNELS, unmeasured_notices
from explorer.views.notices import notice_lines
from explorer.views.outline import Address, Outline


class KernelsPane(OutlinePane):
    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        self._start = ClickableHtml(
            session, measure=lambda _: list_kernels(session), keep_out=self._keep_out
        )
        self._plot = ClickableHtml(session)
        self.children = [toolbar(self._start), self.body, self._plot]
        self._asked: OpenBuild | None = None
        self._plotted: tuple[KnownKernels, Kernel] | None = None
        self._to_unfold: Kernel | None = None

    def refresh(self) -> None:
        build, jobs = self.session.build, self.session.jobs
        if self._asked is not build and not build.kernels and build.has_kernels:
            self._asked = build
            list_kernels(self.session)
        super().refresh()
        known, kernel = build.kernels, self._kernel
        if known and self._to_unfold and self._to_unfold in known.callees:
            at = known.found.kernels.index(self._to_unfold)
            self._outline.unfold(self._outline.reveal((at,)))
            self._to_unfold = None
            super().refresh()
        is_idle = JobKind.KERNELS not in jobs.running
        if known and kernel:
            text = f"Keep each callee of {short(kernel.kernel)} out"
            is_open = build.queries.can_rerun and kernel not in known.callees
            self._start.html = button(text, "keep_out", enabled=is_idle and is_open)
        else:
            self._start.html = "" if known else button("Measure", "measure", enabled=is_idle)
        self._draw(known, kernel)

    @property
    def _kernel(self) -> Kernel | None:
        """The selected one, or else the first."""
        kernels = known.found.kernels if (known := self.session.build.kernels) else ()
        return kernels[(self._cursor or (0,))[0]] if kernels else None

    def _keep_out(self, _value: str) -> None:
        if kernel := self._kernel:
            self._to_unfold = kernel
            keep_callees_out(self.session, kernel)

    def _draw(self, known: KnownKernels | None, kernel: Kernel | None) -> None:
        wanted = (known, kernel) if known and kernel and kernel.steps else None
        if wanted != self._plotted:
            self._plotted, self._plot.html = wanted, ""
            self.session.jobs.cancel(JobKind.OCCUPANCY_PLOT)
            if wanted:
                work = partial(_image, *wanted)
                self.session.jobs.start(JobKind.OCCUPANCY_PLOT, "", work, self._show_plot)

    def _show_plot(self, image: str) -> None:
        self._plot.html = image

    def source(self) -> object:
        return self.session.build.kernels

    def outline(self) -> Outline:
        return kernel_outline(known) if (known := self.session.build.kernels) else Outline(())

    def address(self) -> Address | None:
        known = self.session.build.kernels
        return known.address(self.session.subject.function) if known else None

    def above(self) -> str:
        notices = unmeasured_notices(known.found) if (known := self.session.build.kernels) else []
        return to_html(notice_lines(map(self.session.words.notice, notices)))

    def forms(self) -> list[Form]:
        return kernel_forms(self.session.build.findings, self.session.build.kernels)

    def why_empty(self) -> str:
        if self.session.build.kernels:
            return NO_KERNELS
        return "Each GPU kernel's registers, spills and occupancy, with its callees'."


def _image(known: KnownKernels, kernel: Kernel, _job: object) -> str:
    svg = occupancy_plot([(kernel, known.marks(kernel))], "", "svg")
    return image_html(svg, "Occupancy against registers")
