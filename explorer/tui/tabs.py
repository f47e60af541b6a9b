"""The tabs and their panes. Each tab remembers which of its panes it showed last."""

from explorer.tui.commands.keys import Tab
from explorer.tui.host import Host
from explorer.tui.panes.diff import DiffPane
from explorer.tui.panes.experiments import ComparePane, PreinlinerPane
from explorer.tui.panes.graph import CallGraphPane, InlineTreePane
from explorer.tui.panes.kernels import KernelsPane
from explorer.tui.panes.loading import LoadingPane
from explorer.tui.panes.pane import Pane
from explorer.tui.panes.profile import ContextTreePane, IciclePane
from explorer.tui.panes.sites import DecisionsPane, SitesPane
from explorer.tui.panes.size import SizePane
from explorer.tui.panes.source import CalleePane, IrPane, SourcePane
from explorer.tui.panes.thresholds import ThresholdsPane
from explorer.tui.panes.tuning import TunePane


class Tabs:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.loading, self.thresholds = LoadingPane(host), ThresholdsPane(host)
        self._ir, self._preinliner = IrPane(host), PreinlinerPane(host)
        self._kernels = KernelsPane(host)
        self._sides: dict[Tab, list[Pane]] = {
            Tab.SITES: [SitesPane(host), DecisionsPane(host)],
            Tab.GRAPH: [CallGraphPane(host), InlineTreePane(host)],
            Tab.SOURCE: [SourcePane(host), CalleePane(host)],
            Tab.PROFILE: [ContextTreePane(host), IciclePane(host), self._preinliner],
            Tab.THRESHOLDS: [self.thresholds],
            Tab.SIZE: [SizePane(host), self._kernels],
            Tab.DIFF: [DiffPane(host)],
            Tab.COMPARE: [ComparePane(host)],
            Tab.TUNE: [TunePane(host)],
        }
        self.panes = [self.loading, self._ir, *(p for panes in self._sides.values() for p in panes)]
        self._chosen = {tab: panes[0] for tab, panes in self._sides.items()}
        self.tab = self._former = Tab.SITES
        self.pane: Pane = self.loading

    def open(self, tab: Tab | None) -> None:
        if tab and tab is not self.tab:
            self._former, self.tab = self.tab, tab
        self.pane = self._chosen[self.tab] if self._host.session.is_loaded else self.loading
        for pane in self.panes:
            if pane is not self.pane:
                pane.display = False

    def do_toggle(self) -> None:
        session = self._host.session
        is_there: dict[Pane, object] = {
            self._preinliner: session.preinlined,
            self._kernels: session.build.has_kernels,
        }
        sides = [pane for pane in self._sides[self.tab] if is_there.get(pane, True)]
        following = sides.index(self.pane) + 1 if self.pane in sides else 0
        self._chosen[self.tab] = sides[following % len(sides)]
        self._host.present()

    def do_profile(self) -> None:
        if self.tab is Tab.PROFILE:
            self._host.present(self._former)
        elif self._host.session.build.contexts:
            self._host.present(Tab.PROFILE)
        else:
            self._host.say("This build has no sample profile or heat. O names profile= or heat=.")

    def do_kernels(self) -> None:
        if self._host.session.build.has_kernels:
            self._chosen[Tab.SIZE] = self._kernels
            self._host.present(Tab.SIZE)
        else:
            self._host.say("This build has no GPU code to measure. O names a GPU, as cpu=sm_80.")

    def do_ir(self) -> None:
        self._ir.optimised = self.pane is self._ir and not self._ir.optimised
        self._chosen[Tab.SOURCE] = self._ir
        self._host.present(Tab.SOURCE)

    def show_preinliner(self) -> None:
        self._chosen[Tab.PROFILE] = self._preinliner
        self._host.present(Tab.PROFILE)

    def show_sites(self) -> None:
        """Has the Sites tab show the sites, and not the decisions, which have only one order."""
        self._chosen[Tab.SITES] = self._sides[Tab.SITES][0]

    def show_callee(self) -> None:
        """In the Source tab, switches to the callee's pane, which shows the cost by line."""
        if self.tab is Tab.SOURCE:
            self._chosen[Tab.SOURCE] = self._sides[Tab.SOURCE][1]
            self._host.present()
