"""Summarises a group of sites, such as all calls to one callee, as a line or a panel."""

from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from explorer.analysis.names.symbols import name_of, short
from explorer.model.records import Verdict
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import Entry, Line, Panel, Section, Span, Tone, line
from explorer.views.sites.browser import Group, Grouping, SiteBrowser

_SITES_SHOWN = 12
_LONGEST_SIGNATURE = 160
_LABELS = {
    Verdict.NOT_INLINED: "Refused",
    Verdict.PARTLY: "Partly",
    Verdict.INLINED: "Inlined",
    Verdict.NOT_CONSIDERED: "Unjudged",
}


def group_name(key: str | None, grouping: Grouping) -> str:
    if grouping in (Grouping.CALLEE, Grouping.CALLER):
        return short(key)
    if key is None:
        return f"(no {grouping})"
    if grouping is Grouping.VERDICT:
        return wording.VERDICT_WORDS[Verdict(key)]
    return wording.file_name(key) if grouping is Grouping.FILE else key


def count_marks(counts: Mapping[Verdict, int]) -> Line:
    """Returns the counts by verdict, as in `✓3 ✗7`."""
    marks = [(wording.MARKS[verdict], count) for verdict, count in counts.items() if count]
    return tuple(
        Span(f"{' ' if at else ''}{mark.text}{count:,}", mark.tone)
        for at, (mark, count) in enumerate(marks)
    )


def group_of(browser: SiteBrowser, key: str | None, rows: pl.Series) -> Group:
    found = dict(browser.sites["verdict"][rows].value_counts().iter_rows())
    return Group(key, rows, {verdict: found.get(verdict.value, 0) for verdict in Verdict})


def callee_panel(browser: SiteBrowser, symbol: str, *, full_names: bool = False) -> Panel:
    """Returns the panel that lists where a function is inlined, and where not."""
    group = group_of(browser, symbol, browser.by_callee.positions(symbol))
    return group_panel(browser, group, Grouping.CALLEE, full_names=full_names)


def box_panel(browser: SiteBrowser, nodes: Sequence[str], *, full_names: bool = False) -> Panel:
    """Returns the panel of a graph's box. Overloads and instances that share it are each named."""
    groups = [group_of(browser, node, browser.calls_to(node)) for node in nodes]
    if len(groups) == 1:
        return group_panel(browser, groups[0], Grouping.CALLEE, full_names=full_names)
    name, every = short(nodes[0]), group_of(browser, None, pl.concat(g.rows for g in groups))
    inlined, partly = every.counts[Verdict.INLINED], every.counts[Verdict.PARTLY]
    answer = (
        f"The {len(nodes):,} functions called {name} are inlined at {inlined:,} of their "
        f"{counted(len(every.rows), 'call site')}{f', and {partly:,} more partly' * bool(partly)}."
    )
    sections = []
    for number, (node, group) in enumerate(zip(nodes, groups, strict=True), 1):
        signature = name_of(node).full
        if not full_names and len(signature) > _LONGEST_SIGNATURE:
            signature = _distinct_part(signature, [name_of(other).full for other in nodes])
        title = Entry(line(signature, Tone.CODE), count_marks(group.counts))
        sections.append(
            Section(f"No. {number}", (title, *_entries(browser, group.rows, Grouping.CALLEE)))
        )
    title_line, lead = line(name, Tone.STRONG), line(answer, Tone.STRONG)
    return Panel(title_line, count_marks(every.counts), (lead,), tuple(sections))


def _distinct_part(name: str, names: Sequence[str]) -> str:
    """Cuts a long name to the part where it starts to differ from the one most like it."""
    differences = (
        next((at for at, pair in enumerate(zip(name, other, strict=False)) if len({*pair}) > 1), 0)
        for other in names
    )
    shared = max(differences)
    start = shared - _LONGEST_SIGNATURE // 2 if shared > _LONGEST_SIGNATURE * 3 // 4 else 0
    end = start + _LONGEST_SIGNATURE
    return "…" * bool(start) + name[start:end] + "…" * (end < len(name))


def group_panel(
    browser: SiteBrowser, group: Group, grouping: Grouping, *, full_names: bool = False
) -> Panel:
    name = group_name(group.key, grouping)
    verdicts = browser.sites["verdict"][group.rows]
    sections = [
        Section(label, tuple(_entries(browser, group.rows.filter(verdicts == v.value), grouping)))
        for v, label in _LABELS.items()
        if group.counts[v]
    ]
    if group.key and full_names and grouping in (Grouping.CALLEE, Grouping.CALLER):
        names = dict.fromkeys((name_of(group.key).full, group.key))
        sections.append(Section("Names", tuple(Entry(line(text)) for text in names)))
    elif group.key and grouping is Grouping.FILE:
        sections.append(Section("Path", (Entry(line(group.key, Tone.MUTED)),)))
    answer = line(_sentence(name, group, grouping), Tone.STRONG)
    return Panel(line(name, Tone.STRONG), count_marks(group.counts), (answer,), tuple(sections))


def _sentence(name: str, group: Group, grouping: Grouping) -> str:
    total, inlined = len(group.rows), group.counts[Verdict.INLINED]
    partly = f", and {n:,} more partly" if (n := group.counts[Verdict.PARTLY]) else ""
    if not total:
        return f"No call to {name} is in this input."
    if grouping is Grouping.CALLEE:
        return f"{name} is inlined at {inlined:,} of its {counted(total, 'call site')}{partly}."
    if grouping in (Grouping.CALLER, Grouping.FILE):
        return f"{name} has {counted(total, 'call')}: {inlined:,} inlined{partly}."
    return f"{counted(total, 'call')}: {name}."


def _entries(browser: SiteBrowser, rows: pl.Series, grouping: Grouping) -> Iterator[Entry]:
    for site in map(browser.site, rows.head(_SITES_SHOWN)):
        text = wording.call_line(Verdict(site.verdict), site.function, site)
        if grouping is Grouping.CALLEE:
            where = Span(f" {wording.place(site)}", Tone.MUTED)
            text = (text[0], Span(f" in {short(site.function)}"), where)
        yield Entry(text, wording.outcome(site, site.reason))
    if len(rows) > _SITES_SHOWN:
        yield Entry(line(f"and {len(rows) - _SITES_SHOWN:,} more", Tone.MUTED))
