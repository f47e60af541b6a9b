"""The distribution of cost against threshold, the sweep, and the settings in force."""

import base64

from explorer.experiments.sweep import SweepPoint
from explorer.notebook.clickable_html import ClickableHtml, button
from explorer.notebook.pane import Pane
from explorer.notebook.widget_session import WidgetSession
from explorer.render.html import to_html
from explorer.render.plot import sweep_plot
from explorer.session.jobs import JobKind
from explorer.session.measurements import sweep_threshold
from explorer.session.open_build import OpenBuild
from explorer.views.document import Tone, line
from explorer.views.thresholds.distribution import (
    distribution,
    distribution_blocks,
    settings_blocks,
)
from explorer.views.thresholds.sweep import sweep_table


class ThresholdsPane(Pane):
    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        self.body = ClickableHtml(session, sweep=lambda _: sweep_threshold(session))
        self.children = [self.body]
        self._build: OpenBuild | None = None
        self._fixed = self._plot = ""
        self._plotted: list[SweepPoint] = []

    def refresh(self) -> None:
        build = self.session.build
        if build is not self._build:
            self._build = build
            bands = distribution_blocks(distribution(build.findings, library=False))
            title = line("Settings in force", Tone.STRONG)
            self._fixed = to_html([*bands, (), title, *settings_blocks(build.findings)])
        self.body.html = f'<div class="ie-scroll">{self._sweep(build)}{self._fixed}</div>'

    def _sweep(self, build: OpenBuild) -> str:
        if not build.queries.can_rerun:
            return ""
        points, is_running = build.sweep, JobKind.SWEEP in self.session.jobs.running
        start = button("Sweep the threshold", "sweep", enabled=not is_running)
        if points is not self._plotted and not is_running:
            self._plotted, self._plot = points, ""
            if points:
                self.session.jobs.start(JobKind.PLOT, "", lambda _: _image(points), self._keep)
        plot = self._plot if points is self._plotted else ""
        table = to_html([sweep_table(points), ()]) if points else ""
        return f'<div class="ie-buttons">{start}</div>{plot}{table}'

    def _keep(self, image: str) -> None:
        self._plot = image


def _image(points: list[SweepPoint]) -> str:
    data = base64.b64encode(sweep_plot(points, "", "svg")).decode()
    text = "Inlines and code bytes against the threshold"
    return f'<img class="ie-plot" alt="{text}" src="data:image/svg+xml;base64,{data}">'
