"""What all the views share: the builds, the selection, and how to reach the app."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from explorer.engine.run import Request
from explorer.experiments.build_queries import BuildQueries
from explorer.model.records import Site
from explorer.session.open_build import OpenBuild
from explorer.tui.commands.keys import Tab
from explorer.tui.dialogs.prompt import Question
from explorer.tui.jobs import Jobs
from explorer.tui.themes import Painter
from explorer.views.outline import Subject
from explorer.views.sites.browser import Query, SiteList


@dataclass
class State:
    request: Request
    against: Request | None
    query: Query
    stages: list[OpenBuild] = field(default_factory=list)
    """The input as it is, and then one build for each what-if. Empty until it has loaded."""
    baseline: BuildQueries | None = None
    """The build of `against`."""
    undone: list[OpenBuild] = field(default_factory=list)
    subject: Subject = field(default_factory=Subject)
    full_names: bool = False
    _listed: SiteList | None = None

    @property
    def stage(self) -> OpenBuild:
        return self.stages[-1]

    @property
    def listed(self) -> SiteList:
        browser, last = self.stage.browser, self._listed
        if last is None or last.every is not browser.sites or last.query != self.query:
            last = self._listed = browser.listed(self.query)
        return last

    @property
    def site(self) -> Site | None:
        return self.stage.browser.find(self.subject.site) if self.stages else None


class Host(Protocol):
    state: State
    jobs: Jobs
    painter: Painter

    def point(self, subject: Subject) -> None:
        """Selects it, and explains it."""

    def present(self, tab: Tab | None = None, *, sections: Sequence[str] = ()) -> None:
        """Shows the state anew, perhaps in another tab, or at one section of the explanation."""

    def what_if(self, changes: Sequence[str]) -> None: ...

    def say(self, text: str) -> None: ...

    def fail(self, error: Exception) -> None: ...

    async def ask(self, question: Question, answered: Callable[[str], None]) -> None: ...
