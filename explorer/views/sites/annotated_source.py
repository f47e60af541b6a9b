"""A source file with each call's verdict, and the callee's cost, on its lines."""

from collections import Counter
from collections.abc import Iterable, Sequence

import polars as pl

from explorer.analysis.explain.source_files import SourceFile, read_source
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.analysis.row_index import RowIndex
from explorer.model.errors import InputError
from explorer.model.records import CostPart, Site, Verdict
from explorer.model.text import printable
from explorer.views import wording
from explorer.views.document import Column, Entry, Line, Panel, Section, Span, Table, Tone, line
from explorer.views.sites.browser import SiteBrowser

_TAB = 4
_CALLS_NOTED = 3
_MOST_TELLING = (Verdict.NOT_INLINED, Verdict.PARTLY, Verdict.INLINED, Verdict.NOT_CONSIDERED)


def shown_text(text: str) -> str:
    return printable(text.expandtabs(_TAB))


class AnnotatedSource:
    """A source file with the call sites on each line. Lines count from 1."""

    def __init__(self, file: SourceFile, browser: SiteBrowser) -> None:
        self.file = file
        self._browser = browser
        rows = browser.by_file.positions(file.name)
        places = browser.sites.select("line", "column", "ordinal")[rows].with_columns(at=rows)
        here = places.filter(pl.col("line").is_between(1, len(file.lines)))
        self._calls = here.sort("line", "column", "ordinal", "at")
        self._positions = dict(self._calls.group_by("line").agg("at").iter_rows())
        self._on_line: dict[int, list[Site]] = {}

    def __len__(self) -> int:
        return len(self.file.lines)

    @property
    def warning(self) -> str:
        return "newer than the input: lines may have moved" if self.file.is_newer else ""

    @property
    def sites(self) -> pl.DataFrame:
        return self._browser.sites[self._calls["at"]]

    def text(self, number: int) -> str:
        """Returns a line's text, made safe to show."""
        return shown_text(self.file.lines[number - 1])

    def calls(self, number: int) -> list[Site]:
        """Returns the sites on a line, from left to right."""
        if number not in self._on_line:
            self._on_line[number] = list(map(self._browser.site, self._positions.get(number, ())))
        return self._on_line[number]

    def next_call(self, number: int, site_id: str | None, step: int) -> Site | None:
        """Returns the next (1) or previous (-1) call, from the site if it is on the line."""
        index = self._calls["at"].index_of(self._browser.position(site_id))
        if index is not None and self._calls["line"][index] == number:
            index += step
        else:
            index = self._calls["line"].search_sorted(number) - (step < 0)
        is_there = 0 <= index < len(self._calls)
        return self._browser.site(self._calls["at"][index]) if is_there else None

    def word(self, site: Site) -> tuple[int, int]:
        """Returns the range in `text` of the word at a call's column, which counts bytes."""
        if not site.line or not site.column or site.line > len(self):
            return 0, 0
        before = self.file.lines[site.line - 1].encode()[: site.column - 1].decode(errors="ignore")
        text, start = self.text(site.line), len(shown_text(before))
        end = start
        while end < len(text) and (text[end].isalnum() or text[end] == "_"):
            end += 1
        return start, min(max(end, start + 1), len(text))

    def table(self, first: int, last: int, parts: Iterable[CostPart] = ()) -> Table:
        costs = cost_by_line(parts, self.file.name)
        rows = (
            (
                line(str(number), Tone.MUTED),
                line(f"{costs[number]:+}" if number in costs else ""),
                line(self.text(number)),
                call_notes(self.calls(number)),
            )
            for number in range(max(first, 1), min(last, len(self)) + 1)
        )
        figures = Column("Line", right=True), Column("Cost" if costs else "", right=True)
        return Table((*figures, Column(self.file.name, least=20), Column("Calls")), tuple(rows))


class Sources:
    """The source files of one build, each read once. One that is missing raises InputError."""

    def __init__(self, findings: Findings, browser: SiteBrowser | None = None) -> None:
        self._findings = findings
        self._browser = browser or SiteBrowser(findings)
        self._functions = RowIndex(findings.functions, "symbol")
        self._read: dict[tuple[str, str], AnnotatedSource] = {}

    def of_call(self, site: Site) -> tuple[AnnotatedSource, int]:
        """Returns the file that holds the call, and its line."""
        if site.file is None:
            step = "Compile with -gline-tables-only."
            raise InputError("this call has no place in the source", next_step=step)
        return self._source(self._unit(site), site.file), site.line or 1

    def of_callee(self, site: Site) -> tuple[AnnotatedSource, int]:
        """Returns the file that defines the callee, and its first line."""
        homes = self._functions.rows(site.callee).filter("defined").drop_nulls("file")
        if homes.is_empty():
            raise InputError(
                f"the input does not say where {short(site.callee)} is defined",
                next_step="Add the file that defines it, with debug info, to the inputs.",
            )
        home = homes.sort(pl.col("unit") != self._unit(site)).row(0, named=True)
        return self._source(home["unit"], home["file"]), home["line"] or 1

    def _unit(self, site: Site) -> str:
        return str(self._browser.by_id.rows(site.id)["unit"][0])

    def _source(self, unit: str, file: str) -> AnnotatedSource:
        if (unit, file) not in self._read:
            source = read_source(self._findings, unit, file)
            self._read[unit, file] = AnnotatedSource(source, self._browser)
        return self._read[unit, file]


def cost_by_line(parts: Iterable[CostPart], file: str) -> dict[int, int]:
    costs: Counter[int] = Counter()
    for part in parts:
        if part.line and part.file == file:
            costs[part.line] += part.cost
    return dict(costs)


def line_cost_panel(site: Site, parts: Iterable[CostPart], file: str, number: int) -> Panel:
    """Returns the panel of the instructions that one callee line adds to a call's cost."""
    own = [part for part in parts if (part.file, part.line) == (file, number)]
    entries = []
    for part in own:
        entries.append(Entry(line(part.label), line(str(part.cost), Tone.STRONG)))
        entries += [Entry(line(i.text, Tone.CODE), line(str(i.cost))) for i in part.instructions]
    total = sum(part.cost for part in own)
    return Panel(
        wording.call_line(Verdict(site.verdict), site.function, site),
        line(f"{wording.file_name(file)}:{number}", Tone.MUTED),
        (line(f"Line {number} adds {total} to this call's cost of {site.cost}.", Tone.STRONG),),
        (Section("IR", tuple(entries)),),
    )


def telling_first(calls: Sequence[Site]) -> list[Site]:
    return sorted(calls, key=lambda site: _MOST_TELLING.index(Verdict(site.verdict)))


def line_mark(calls: Sequence[Site]) -> Span:
    """Returns one verdict mark for a line's calls, in which a miss outweighs the rest."""
    return wording.MARKS[Verdict(telling_first(calls)[0].verdict)] if calls else Span(" ")


def call_notes(calls: Sequence[Site], most: int = _CALLS_NOTED, *, names: bool = True) -> Line:
    """Returns the verdicts of a line's calls, as in `✗ stir 365/337  ✓ mix 20/337`."""
    spans: list[Span] = []
    for site in calls[:most]:
        name = f" {short(site.callee)} " if names else " "
        spans += [Span("  " if spans else ""), wording.MARKS[Verdict(site.verdict)]]
        spans += [Span(name, Tone.MUTED), *wording.outcome(site, site.reason)]
        spans += wording.heat_note(site)
    if len(calls) > most:
        spans.append(Span(f" +{len(calls) - most}", Tone.MUTED))
    return tuple(spans)
