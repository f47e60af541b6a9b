"""Builds of one input side by side as rows: the builds, and then the calls that tell them apart."""

from explorer.analysis.explain.explanations import Explainer
from explorer.analysis.names.symbols import short
from explorer.experiments.comparison import PLAIN, ComparedSite, Comparison
from explorer.model.changes import parse_changes
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.diff.comparison import build_figures, import_lines, outcome_in, telling_sites
from explorer.views.document import Block, Entry, Line, Panel, Section, Span, Tone, line, plain_text
from explorer.views.outline import Address, Lane, Lazy, Node, Outline, Subject

_CELL, _NAME_ROOM = 12, 30
_IMPORTS_SHOWN = 12
_BUILDS, _CALLS = range(2)


class ComparisonOutline:
    """A column for each build, under its number. Where room is short, it has only the marks."""

    def __init__(self, comparison: Comparison, *, library: bool) -> None:
        self._comparison, self._names = comparison, list(comparison.builds)
        self._figures = list(build_figures(comparison))
        self._explainers = {name: Explainer(build) for name, build in comparison.builds.items()}
        every = telling_sites(comparison.sites)
        # A difference that lies wholly in the library would otherwise show nothing.
        sites = [site for site in every if library or not site.library] or every
        self._places = {site.id: at for at, site in enumerate(sites)}
        whole = Subject(detail=self._all_builds)
        differing = sum(site.differs for site in sites)
        title = f"{counted(differing, 'call differs', 'calls differ')}"
        notes = ["these differ in their figures"] if sites and not differing else []
        notes += [wording.collapsed(len(every) - len(sites))] if len(every) > len(sites) else []
        calls = (Span(title, Tone.STRONG), Span("  " + "; ".join(notes), Tone.MUTED))
        parts = [
            Node(line("Builds", Tone.STRONG), (), whole, Lazy(len(self._names), self._build)),
            Node(calls, (), whole, Lazy(len(sites), lambda at: self._call(sites[at]))),
        ]
        wide = _NAME_ROOM + (_CELL + 1) * len(self._names)
        numbers = [str(number) for number in range(len(self._names))]
        titles = (_title(self._label(number)) for number in range(len(self._names)))
        lanes = (
            *(Lane(number, len(number), shown_below=wide) for number in numbers),
            *(Lane(title, _CELL, right=False, shown_from=wide) for title in titles),
            Lane("Line", 4),
        )
        self.outline = Outline(parts, lanes)
        self.outline.unfold(_CALLS)
        self.outline.unfold(_BUILDS)

    def address(self, site_id: str | None) -> Address | None:
        return (_CALLS, self._places[site_id]) if site_id in self._places else None

    def _label(self, number: int) -> Line:
        name = self._names[number]
        text = "as opened" if name == PLAIN else wording.changes_text([name])
        return (Span(f"{number} ", Tone.MUTED), Span(text, Tone.CODE))

    def _build(self, number: int) -> Node:
        name = self._names[number]
        inlines = counted(self._comparison.builds[name].inlines, "inline")
        return Node(
            (*self._label(number), Span(f"  {inlines}", Tone.MUTED)),
            subject=Subject(detail=self._all_builds),
            changes=() if name == PLAIN else parse_changes(name),
        )

    def _all_builds(self) -> list[Block]:
        sections = (
            Section(
                f"Build {number}",
                (
                    Entry(self._label(number)[1:]),
                    *(_figure(text, cells[number]) for text, cells in self._figures),
                ),
            )
            for number in range(len(self._names))
        )
        answer = line("Each change is made alone, to the build as it was opened.", Tone.STRONG)
        panel = Panel(line("Side by side", Tone.STRONG), (), (answer,), tuple(sections))
        return [panel, *import_lines(self._comparison.imports, _IMPORTS_SHOWN)]

    def _call(self, site: ComparedSite) -> Node:
        cells = [outcome_in(site, name) for name in self._names]
        marks = (
            cell[:1] if site.verdicts[name] else line("–", Tone.MUTED)
            for name, cell in zip(self._names, cells, strict=True)
        )
        figures = (*marks, *cells, line(str(site.line or ""), Tone.MUTED))
        return Node(
            _name(site), figures, Subject(site.id, detail=lambda: [self._panel(site)]), key=site.id
        )

    def _panel(self, site: ComparedSite) -> Panel:
        sections = []
        for number, name in enumerate(self._names):
            entries = [Entry(self._label(number)[1:], outcome_in(site, name))]
            if site.verdicts[name]:
                summary = self._explainers[name].story(site.id).deciding.summary
                entries.append(Entry(wording.with_code(summary)))
            sections.append(Section(f"Build {number}", tuple(entries)))
        guard = [(Span("It runs only if "), Span(site.guard, Tone.CODE))] if site.guard else []
        place = f"{wording.file_name(site.file)}:{site.line}:{site.column}" if site.file else ""
        answer = "The builds decide it differently." if site.differs else "The builds agree on it."
        lead = (line(answer, Tone.STRONG), *guard)
        return Panel(_name(site), line(place, Tone.MUTED), lead, tuple(sections))


def _title(label: Line) -> str:
    text = plain_text(label)
    # Values tell the columns apart better than their keys do.
    text = text if len(text) <= _CELL else f"{label[0].text}{label[1].text.partition('=')[2]}"
    return text if len(text) <= _CELL else text[: _CELL - 1] + "…"


def _figure(text: str, value: str) -> Entry:
    return Entry((Span(f"{text}: ", Tone.MUTED), Span(value)))


def _name(site: ComparedSite) -> Line:
    callee = Span(short(site.callee), Tone.STRONG)
    return (Span(short(site.function)), Span(" → ", Tone.MUTED), callee)
