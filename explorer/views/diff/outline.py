"""A difference as rows: the flips by callee, the calls added and removed, and the bytes."""

from collections import Counter
from collections.abc import Sequence

from explorer.analysis.diff.difference import Difference, Flip
from explorer.analysis.names.symbols import short
from explorer.analysis.size.growth import FunctionGrowth
from explorer.experiments.build_queries import BuildQueries
from explorer.model.observed.kernels import KernelChange, Metric
from explorer.model.records import Site
from explorer.views import wording
from explorer.views.diff.report import by_callee, diff_tally, growth_lines
from explorer.views.document import Block, Entry, Line, Panel, Section, Span, Tone, line
from explorer.views.explanation.explanation_panel import story_panel
from explorer.views.kernels.figures import change_line, figure, in_brief
from explorer.views.kernels.report import one_kernel_blocks
from explorer.views.outline import Address, Lane, Lazy, Node, Outline, Shortenable, Subject
from explorer.views.overview import heading
from explorer.views.sites.outline import site_name

_ROWS_UNFOLDED, _KERNELS_SHOWN = 200, 8
_LANES = (
    *(Lane(title, 9, right=False, share=0.17, grows=True) for title in ("Before", "After")),
    Lane("", wording.BAR_WIDTH, right=False, shown_from=72),
)


def diff_panel(difference: Difference) -> Panel:
    grown = growth_lines(difference.growth) if difference.growth else ()
    kernels = difference.growth.kernels if difference.growth else ()
    moved = tuple(Entry(change_line(change)) for change in kernels if change.differs)
    builds = {"Before": difference.before, "After": difference.after}
    sections = [Section(label, (Entry(heading(b.units)),)) for label, b in builds.items()]
    sections[:0] = [Section("Kernels", moved[:_KERNELS_SHOWN])] if moved else []
    return Panel(line("Diff", Tone.STRONG), (), (diff_tally(difference), *grown), tuple(sections))


class DiffOutline:
    """The rows of a diff. Standard-library calls are listed too: they may be all that changed."""

    def __init__(self, difference: Difference, before: BuildQueries) -> None:
        self._before = before
        self._whole = Subject(detail=lambda: [diff_panel(difference)])
        flipped = difference.flips
        groups = by_callee(flipped)
        groups.sort(key=lambda group: all(flip.library for flip in group[1]))
        self._addresses: dict[str | None, Address] = {
            flip.id: (0, at, index)
            for at, (_, flips) in enumerate(groups)
            for index, flip in enumerate(flips)
        }
        self._addresses |= {site.id: (1, at) for at, site in enumerate(difference.added)}
        functions = difference.growth.functions if difference.growth else ()
        added, removed = difference.added, difference.removed
        parts = [
            self._part(
                "Flipped",
                len(flipped),
                Lazy(len(groups), lambda at: self._group(*groups[at])),
            ),
            self._part(
                "Added", len(difference.added), Lazy(len(added), lambda at: _added(added[at]))
            ),
            self._part(
                "Removed", len(removed), Lazy(len(removed), lambda at: self._gone(removed[at]))
            ),
        ]
        if difference.growth:
            resized = Lazy(len(functions), lambda at: _resized(functions[at]))
            parts.append(self._part("Functions that changed size", len(functions), resized))
        changes = difference.growth.kernels if difference.growth else ()
        if kernels := [change for change in changes if change.differs]:
            rows = Lazy(len(kernels), lambda at: _kernel(kernels[at]))
            parts.append(self._part("Kernels that changed", len(kernels), rows))
        self.outline = Outline(parts, _LANES)
        for number in reversed(range(len(parts))):
            self.outline.unfold(number)
        if len(flipped) <= _ROWS_UNFOLDED:
            for number in reversed(range(len(groups))):
                self.outline.unfold(1 + number)

    def address(self, site_id: str | None) -> Address | None:
        return self._addresses.get(site_id)

    def _part(self, title: str, count: int, children: Lazy) -> Node:
        name = (Span(title, Tone.STRONG if count else Tone.MUTED), Span(f"  {count:,}", Tone.MUTED))
        return Node(name, (), self._whole, children, key=title)

    def _group(self, callee: str, flips: Sequence[Flip]) -> Node:
        name = (Span(callee, Tone.CODE), Span(f"  {len(flips):,}", Tone.MUTED))
        lines = Counter((flip.function, flip.line) for flip in flips)
        rows = Lazy(len(flips), lambda at: _flip(flips[at], lines))
        return Node(name, (), Subject(flips[0].id), rows, key=callee)

    def _gone(self, site: Site) -> Node:
        def detail() -> list[Block]:
            panel = story_panel(self._before.story(site.id))
            lead = line("Only the other build has this call. There:", Tone.WARNING)
            return [Panel(panel.title, panel.place, (lead, *panel.answer), panel.sections)]

        figures = wording.marked_outcome(site), (), ()
        return Node(site_name(site), figures, Subject(detail=detail), key=site.id)


def _flip(flip: Flip, lines: Counter[tuple[str, int | None]]) -> Node:
    number = wording.line_number(flip, has_twin=lines[flip.function, flip.line] > 1)
    name = (Span(f"in {short(flip.function)}"), Span(number and f":{number}", Tone.MUTED))
    after = wording.marked_outcome(flip)
    if flip.verdict == flip.before.verdict:
        after = (after[0], Span(f" in {'fewer' if flip.regression else 'more'}"))
    figures = wording.marked_outcome(flip.before), after, wording.bar(flip)
    return Node(name, figures, Subject(flip.id), key=flip.id)


def _added(site: Site) -> Node:
    figures = (), wording.marked_outcome(site), wording.bar(site)
    return Node(site_name(site), figures, Subject(site.id), key=site.id)


def _kernel(change: KernelChange) -> Node:
    def detail() -> list[Block]:
        own = one_kernel_blocks(change.after, before=change.before) if change.after else []
        return [change_line(change), (), *own]

    before, after = (
        Shortenable(line(in_brief(k)), line(figure(k, Metric.OCCUPANCY)))
        for k in (change.before, change.after)
    )
    mark = line("worse" * change.is_harmful, Tone.REFUSED)
    subject = Subject(None, change.kernel, detail)
    return Node(line(short(change.kernel)), (before, after, mark), subject, key=change.kernel)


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
    codes = function.code_before, function.code_after
    before, after = (line("none" if size is None else f"{size:,} B") for size in codes)
    figures = before, after, line(wording.signed(function.code_delta), Tone.MUTED)
    return Node(
        (*name, Span(f"  {frame}", Tone.MUTED)),
        figures,
        Subject(None, function.function, lambda: [panel]),
        key=function.function,
    )
