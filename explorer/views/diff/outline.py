"""A difference as rows: the flips by callee, the calls added and removed, and the bytes."""

from collections.abc import Sequence

from explorer.analysis.diff.difference import Difference
from explorer.analysis.names.symbols import short
from explorer.analysis.size.growth import FunctionGrowth
from explorer.experiments.build_queries import BuildQueries
from explorer.model.records import Site
from explorer.views import wording
from explorer.views.diff.report import by_callee, diff_tally, growth_lines
from explorer.views.document import Block, Entry, Line, Panel, Section, Span, Tone, line
from explorer.views.explanation.explanation_panel import story_panel
from explorer.views.outline import Address, Lazy, Node, Outline, Subject
from explorer.views.overview import heading
from explorer.views.sites.browser import SiteBrowser
from explorer.views.sites.outline import SITE_LANES, site_figures, site_name

_ROWS_UNFOLDED = 200


def diff_panel(difference: Difference) -> Panel:
    grown = growth_lines(difference.growth) if difference.growth else ()
    builds = {"Before": difference.before, "After": difference.after}
    sections = (Section(label, (Entry(heading(b.units)),)) for label, b in builds.items())
    return Panel(line("Diff", Tone.STRONG), (), (diff_tally(difference), *grown), tuple(sections))


class DiffOutline:
    """The rows of a diff. Standard-library calls are listed too: they may be all that changed."""

    def __init__(self, difference: Difference, before: BuildQueries, browser: SiteBrowser) -> None:
        self._before, self._browser = before, browser
        self._whole = Subject(detail=lambda: [diff_panel(difference)])
        groups = by_callee(difference.flipped)
        groups.sort(key=lambda group: all(flip.library for flip in group[1]))
        self._addresses: dict[str | None, Address] = {
            flip.id: (0, at, index)
            for at, (_, flips) in enumerate(groups)
            for index, flip in enumerate(flips)
        }
        self._addresses |= {site.id: (1, at) for at, site in enumerate(difference.added)}
        functions = difference.growth.functions if difference.growth else ()
        removed = difference.removed
        parts = [
            self._part(
                "Flipped",
                len(difference.flipped),
                Lazy(len(groups), lambda at: self._group(*groups[at])),
            ),
            self._part("Added", len(difference.added), self._sites(difference.added)),
            self._part(
                "Removed", len(removed), Lazy(len(removed), lambda at: self._gone(removed[at]))
            ),
        ]
        if difference.growth:
            resized = Lazy(len(functions), lambda at: _resized(functions[at]))
            parts.append(self._part("Functions that changed size", len(functions), resized))
        self.outline = Outline(parts, SITE_LANES[:2])
        for number in reversed(range(len(parts))):
            self.outline.unfold(number)
        if len(difference.flipped) <= _ROWS_UNFOLDED:
            for number in reversed(range(len(groups))):
                self.outline.unfold(1 + number)

    def address(self, site_id: str | None) -> Address | None:
        return self._addresses.get(site_id)

    def _part(self, title: str, count: int, children: Lazy) -> Node:
        name = (Span(title, Tone.STRONG if count else Tone.MUTED), Span(f"  {count:,}", Tone.MUTED))
        return Node(name, (), self._whole, children)

    def _group(self, callee: str, flips: Sequence[Site]) -> Node:
        name = (Span(callee, Tone.CODE), Span(f"  {len(flips):,}", Tone.MUTED))
        return Node(name, (), Subject(flips[0].id), self._sites(flips, within=True))

    def _sites(self, sites: Sequence[Site], *, within: bool = False) -> Lazy:
        def make(index: int) -> Node:
            site, name = sites[index], site_name(sites[index])
            if within:
                place = Span(f":{site.line}" if site.line else "", Tone.MUTED)
                name = (name[0], Span(f" in {short(site.function)}"), place)
            return Node(name, site_figures(site, self._browser)[:2], Subject(site.id))

        return Lazy(len(sites), make)

    def _gone(self, site: Site) -> Node:
        def detail() -> list[Block]:
            panel = story_panel(self._before.story(site.id))
            lead = line("Only the other build has this call. There:", Tone.WARNING)
            return [Panel(panel.title, panel.place, (lead, *panel.answer), panel.sections)]

        figures = wording.outcome(site, site.reason), wording.bar(site)
        return Node(site_name(site), figures, Subject(detail=detail))


def _resized(function: FunctionGrowth) -> Node:
    def sizes(before: int | None, after: int | None) -> Line:
        return line(" → ".join("none" if size is None else f"{size:,}" for size in (before, after)))

    name = line(short(function.function))
    entries = (
        Entry(line("code"), sizes(function.code_before, function.code_after)),
        Entry(line("frame"), sizes(function.frame_before, function.frame_after)),
    )
    panel = Panel(name, (), (), (Section("Bytes", entries),))
    frame = f"frame {wording.signed(function.frame_delta)}" if function.frame_delta else ""
    figures = line(f"{wording.signed(function.code_delta)} B"), ()
    return Node(
        (*name, Span(f"  {frame}", Tone.MUTED)),
        figures,
        Subject(None, function.function, lambda: [panel]),
    )
