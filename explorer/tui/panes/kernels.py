"""The Kernels pane: each GPU kernel's registers and occupancy, measured when it is first opened."""

from collections.abc import Sequence
from typing import ClassVar

from explorer.model.errors import Notice
from explorer.model.observed.kernels import Kernel
from explorer.render.export_forms import kernel_forms
from explorer.render.exports import Form
from explorer.session.jobs import JobKind
from explorer.session.kernel_jobs import keep_callees_out, list_kernels
from explorer.tui.host import Host
from explorer.tui.panes.outline import OutlinePane
from explorer.tui.panes.pane import WAITING
from explorer.views.document import Span, Tone, line
from explorer.views.kernels.outline import KnownKernels, kernel_outline
from explorer.views.kernels.report import NO_KERNELS, unmeasured_notices


class KernelsPane(OutlinePane):
    NAME = "kernels"
    HEADING = "Kernel"
    KEYS: ClassVar = {"choose": "keep out", "toggle": "sizes", "undo": ""}

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._shown: KnownKernels | None = None

    def present(self) -> None:
        known, former = self.build.kernels, self._shown
        if known is None:
            self.stand_in("Kernels", WAITING)
            if JobKind.KERNELS not in self.session.jobs.running:
                list_kernels(self.session, lambda e: self.stand_in("Kernels", self.problem(e)))
            return
        kernels = known.found.kernels
        tools = ", ".join(dict.fromkeys(kernel.measured_by for kernel in kernels))
        title = (Span("Kernels", Tone.STRONG), Span(tools and f"  by {tools}", Tone.MUTED))
        self.entitle(title, line("occupancy is not speed", Tone.MUTED))
        self.message = () if kernels else [line(NO_KERNELS)]
        is_same = known is former and len(self.outline)
        outline, self._shown = self.outline if is_same else kernel_outline(known), known
        address = self.kept_in(outline) or known.address(self.function)
        self.show(outline, address, point=True)
        is_new = not is_same and former is not None and former.found is known.found
        if is_new and self._kernel in known.callees:
            super().do_right()
            super().do_right()  # On to the best callee, which a second Enter tries.

    @property
    def _kernel(self) -> Kernel | None:
        known, address = self.build.kernels, self.address
        return known.found.kernels[address[0]] if known and address else None

    def do_right(self) -> None:
        if not self._starts_callees():
            super().do_right()

    def do_choose(self) -> None:
        if not self._starts_callees():
            super().do_choose()

    def _starts_callees(self) -> bool:
        known, kernel = self.build.kernels, self._kernel
        if known is None or kernel is None or kernel in known.callees:
            return False
        keep_callees_out(self.session, kernel)
        return True

    def notices(self) -> Sequence[Notice]:
        return unmeasured_notices(known.found) if (known := self.build.kernels) else ()

    def forms(self) -> list[Form]:
        return kernel_forms(self.build.findings, self.build.kernels)

    def commands(self) -> list[list[str]]:
        known, kernel = self.build.kernels, self._kernel
        if known and kernel and kernel in known.callees:
            return [["kernels", "--kernel", kernel.kernel]]
        return [["kernels"]]
