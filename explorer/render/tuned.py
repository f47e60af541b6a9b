"""`Tuned`, the result of `Build.tune`, with its patch and its plot."""

import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Self

from explorer.analysis.findings import Findings
from explorer.experiments.patches.saving import refuse_sources, save_patch
from explorer.model.errors import InputError
from explorer.model.tuning import Tuning
from explorer.render.html import image_html, to_html
from explorer.render.plot import Chart, plot, plot_format
from explorer.toolchain.outputs import save
from explorer.views.document import plain_text
from explorer.views.tuning.report import answer_lines, gain_curve, tuning_blocks

_EDITS_SHOWN = 10


def gain_plot(found: Tuning, image_format: str) -> bytes:
    if not found.curve:
        raise InputError("there is no gain to plot", next_step="Let a search finish with a patch.")
    points = [(edits, 100 * gain) for edits, gain in gain_curve(found)]
    chart = Chart(f"Gain in {found.unit.value}, %", {"": points}, decimals=1)
    title = plain_text(next(answer_lines(found)))
    return plot(title, "Edits, best first", [chart], None, image_format)


@dataclass(frozen=True, repr=False)
class Tuned(Tuning):
    """The best patch that a search measured. A notebook shows its edits and their gain."""

    _findings: Findings = field(kw_only=True, compare=False)

    @classmethod
    def of(cls, found: Tuning, findings: Findings) -> Self:
        return cls(*(getattr(found, own.name) for own in fields(Tuning)), _findings=findings)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Writes the patch. With the suffix .svg, .png or .pdf, it plots gain against edits."""
        path = Path(path)
        refuse_sources(path, self._findings)
        if path.suffix.lower() in (".svg", ".png", ".pdf"):
            save(path, gain_plot(self, plot_format(path, ())), ())
        elif self.patch:
            save_patch(path, self.patch, self._findings)
        else:
            step = "Check `patch` first: it is None where nothing was gained."
            raise InputError("there is no patch to write", place=str(path), next_step=step)
        return path

    def __repr__(self) -> str:
        return f"<Tuned {plain_text(next(answer_lines(self)))}>"

    def _repr_html_(self) -> str:
        is_plotted = len(self.curve) > 2
        image = image_html(gain_plot(self, "svg"), "Gain against edits") if is_plotted else ""
        return to_html(tuning_blocks(self, _EDITS_SHOWN, with_curve=False)) + image
