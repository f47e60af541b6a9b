"""The thresholds as rows: the what-ifs in force, the distribution, the sweep and the settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from explorer.analysis.diff.difference import Difference
from explorer.analysis.findings import Findings
from explorer.experiments.sweep import SweepPoint
from explorer.model.changes import Change, SetThreshold
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.diff.report import diff_tally, growth_lines
from explorer.views.document import Entry, Line, Panel, Section, Span, Tone, line
from explorer.views.outline import Address, Lane, Node, Nodes, Outline, Share, Subject
from explorer.views.sites.browser import SiteBrowser
from explorer.views.sites.outline import site_nodes
from explorer.views.thresholds.distribution import (
    Band,
    Distribution,
    distribution,
    settings_in_force,
)
from explorer.views.thresholds.sweep import in_order

_LANES = (Lane("", 7, grows=True), Lane("", wording.BAR_WIDTH, right=False, share=0.24))


class Part(IntEnum):
    WHAT_IF = 0
    DISTRIBUTION = 1
    SWEEP = 2
    SETTINGS = 3


@dataclass(frozen=True)
class WhatIfs:
    """The changes that led to a build, and its diff."""

    given: Sequence[Change]
    """Those of the command line."""
    steps: Sequence[tuple[Sequence[Change], Difference | None]]
    """For each what-if, its changes and the diff after it, where that is still known."""
    difference: Difference | None


class ThresholdOutline:
    def __init__(
        self,
        findings: Findings,
        browser: SiteBrowser,
        what_ifs: WhatIfs,
        sweep: Sequence[SweepPoint],
        site_id: str | None,
        library: bool,
    ) -> None:
        self._browser, self._position = browser, browser.position(site_id)
        self._found = found = distribution(findings, library=library)
        bands = [self._band(band, found) for band in found.bands]
        parts = [
            _part("What if", "w adds one, u undoes it", _what_ifs(what_ifs, browser)),
            _part("Cost against threshold", "", bands + _hints(found.note)),
            _part("Sweep", "threshold, inlines, code" if sweep else "x runs it", _sweep(sweep)),
            *(
                _part(
                    "Settings in force", "", [Node(e.text, (e.figure, ())) for e in entries], title
                )
                for title, entries in settings_in_force(findings)
            ),
        ]
        self.outline = Outline(parts, _LANES)
        for number in reversed(range(len(parts))):
            self.outline.unfold(number)

    @property
    def selected(self) -> Address | None:
        """The address of the band that holds the selected site."""
        bands = enumerate(self._found.bands)
        return next(((Part.DISTRIBUTION, at) for at, band in bands if self._holds(band)), None)

    def _holds(self, band: Band) -> bool:
        return self._position is not None and self._position in band.rows

    def _band(self, band: Band, found: Distribution) -> Node:
        browser = self._browser
        ids = browser.sites["id"][band.rows]
        flipped = int(ids.is_in(list(browser.flips)).sum())
        name = (
            Span("✓ " if band.fits else "✗ ", band.tone),
            Span(band.label),
            Span(f"  {flipped:,} flipped" if flipped else "", Tone.WARNING),
        )
        figures = line(f"{len(band.rows):,}"), Share(len(band.rows), found.largest, band.tone)
        position = self._position if self._holds(band) else next(iter(band.rows), None)
        subject = Subject(None if position is None else browser.site(position).id)
        return Node(name, figures, subject, site_nodes(browser, band.rows), key=band.label)


def _part(title: str, hint: str, children: Nodes, more: Line = ()) -> Node:
    name = (Span(title, Tone.STRONG), Span(f"  {hint}", Tone.MUTED), *more)
    return Node(name, children=children, key=title)


def _hints(*texts: str) -> list[Node]:
    return [Node(line(text, Tone.MUTED)) for text in texts if text]


def _what_ifs(what_ifs: WhatIfs, browser: SiteBrowser) -> list[Node]:
    nodes = _hints(*(f"{change} (from the command line)" for change in what_ifs.given))
    for number, (changes, difference) in enumerate(what_ifs.steps, 1):
        name = (Span(f"{number} ", Tone.MUTED), Span(wording.changes_text(changes), Tone.CODE))
        nodes.append(Node((*name, *_brief_effect(difference)), (), _effects(difference)))
    if browser.flips:
        rows = browser.flipped.arg_true()
        total = line(f"{counted(len(rows), 'call')} flipped in all", Tone.WARNING)
        nodes.append(
            Node(total, (), _effects(what_ifs.difference), site_nodes(browser, rows), key="all")
        )
    return nodes


def _brief_effect(difference: Difference | None) -> Line:
    if difference is None:
        return ()
    delta = difference.growth.code_bytes_delta if difference.growth else None
    grown = "" if delta is None else f", {wording.signed(delta)} B"
    return line(f"  {len(difference.flipped):,} flipped{grown}", Tone.MUTED)


def _effects(difference: Difference | None) -> Subject:
    if difference is None:
        return Subject()
    grown = growth_lines(difference.growth) if difference.growth else ()
    changes = difference.after.request.settings.changes
    section = Section(
        "With", tuple(Entry(line(wording.changes_text([c]), Tone.CODE)) for c in changes)
    )
    panel = Panel(line("What if", Tone.STRONG), (), (diff_tally(difference), *grown), (section,))
    return Subject(detail=lambda: [panel])


def _sweep(sweep: Sequence[SweepPoint]) -> list[Node]:
    points = in_order(sweep)
    now = next((point for point in points if point.current), None)
    largest = max((point.code_bytes or point.ops or 0 for point in points), default=0)
    digits = max((len(f"{point.inlined:,}") for point in points), default=0)

    def node(point: SweepPoint) -> Node:
        tone = Tone.STRONG if point.current else Tone.PLAIN
        inlines = Span(f"{point.threshold:>4}  ✓ {point.inlined:>{digits},}", tone)
        size, unit = (point.code_bytes, "B") if point.ops is None else (point.ops, "ops")
        figures = (
            line("" if size is None else f"{size:,} {unit}", tone),
            Share(size or 0, largest, Tone.PARTLY if point.current else Tone.CODE),
        )
        subject = Subject(detail=lambda: [_point_panel(point, now)])
        change = () if point.current else (SetThreshold(str(point.threshold)),)
        note = Span("  now" if point.current else "", Tone.PARTLY)
        return Node((inlines, note), figures, subject, changes=change)

    return list(map(node, points))


def _point_panel(point: SweepPoint, now: SweepPoint | None) -> Panel:
    def entry(text: str, name: str) -> Entry:
        value, base = getattr(point, name), getattr(now, name, None)
        is_compared = value is not None and base is not None and point is not now
        change = line(f"{wording.signed(value - base)}  ", Tone.MUTED) if is_compared else ()
        return Entry(line(text), (*change, Span("unknown" if value is None else f"{value:,}")))

    figures = {
        "inlines": "inlined",
        "sites wholly inlined": "inlined_sites",
        "sites still too costly": "calls_left",
    }
    in_bytes = {"bytes of code": "code_bytes", "bytes on the deepest stack": "stack_bytes"}
    figures |= in_bytes if point.ops is None else {"ops left": "ops"}
    sections = (
        Section("Result", tuple(entry(text, name) for text, name in figures.items())),
        Section("Note", tuple(Entry(line(notice.message)) for notice in point.warnings)),
    )
    answer = line(f"Compiled with a base threshold of {point.threshold}.", Tone.STRONG)
    return Panel(line(f"threshold={point.threshold}", Tone.STRONG), (), (answer,), sections)
