"""The distribution of cost against threshold, the sweep, and the settings in force."""

import base64
from collections.abc import Sequence
from functools import partial

from explorer.experiments.sweep import SweepPoint
from explorer.notebook.clickable_html import ClickableHtml, scrolling
from explorer.notebook.pane import Pane, toolbar
from explorer.notebook.text_box import TextBox
from explorer.notebook.widget_session import WidgetSession
from explorer.render.export_forms import sweep_forms
from explorer.render.exports import Form
from explorer.render.html import to_html
from explorer.render.plot import sweep_plot
from explorer.session.jobs import JobKind
from explorer.session.measurements import sweep_threshold
from explorer.session.open_build import OpenBuild
from explorer.views.document import Block, Tone, line
from explorer.views.thresholds.distribution import (
    distribution,
    distribution_blocks,
    settings_blocks,
)
from explorer.views.thresholds.sweep import sweep_table


class ThresholdsPane(Pane):
    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        self.body = ClickableHtml(session)
        box = TextBox(
            session,
            partial(sweep_threshold, session),
            label="Thresholds to sweep",
            placeholder="The usual thresholds, or your own: 100,225,500",
            button="Sweep the threshold",
        ).add_class("ie-grow")
        self.children = [toolbar(box), self.body][not session.plain.queries.can_rerun :]
        self._build: OpenBuild | None = None
        self._fixed = self._plot = ""
        self._plotted: list[SweepPoint] = []

    def refresh(self) -> None:
        build = self.session.build
        if build is not self._build:
            self._build = build
            self._fixed = to_html(self._settings(build))
        self.body.html = scrolling(self._sweep(build) + self._fixed)

    def blocks(self) -> Sequence[Block]:
        build = self.session.build
        swept: list[Block] = [sweep_table(build.sweep), ()] if build.sweep else []
        return swept + self._settings(build)

    def forms(self) -> list[Form]:
        return sweep_forms(self.session.build.findings, self.session.build.sweep)

    def _settings(self, build: OpenBuild) -> list[Block]:
        bands = distribution_blocks(distribution(build.findings, library=False))
        return [
            *bands,
            (),
            line("Settings in force", Tone.STRONG),
            *settings_blocks(build.findings),
        ]

    def _sweep(self, build: OpenBuild) -> str:
        points, is_running = build.sweep, JobKind.SWEEP in self.session.jobs.running
        if points is not self._plotted and not is_running:
            self._plotted, self._plot = points, ""
            if points:
                self.session.jobs.start(JobKind.PLOT, "", lambda _: _image(points), self._keep)
        plot = self._plot if points is self._plotted else ""
        table = to_html([sweep_table(points), ()]) if points else ""
        return plot + table

    def _keep(self, image: str) -> None:
        self._plot = image


def _image(points: list[SweepPoint]) -> str:
    data = base64.b64encode(sweep_plot(points, "", "svg")).decode()
    text = "Inlines and code bytes against the threshold"
    return f'<img class="ie-plot" alt="{text}" src="data:image/svg+xml;base64,{data}">'
