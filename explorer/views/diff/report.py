"""The report of a diff: the calls that flipped, by callee, and the change in bytes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from explorer.analysis.diff.difference import Difference, Flip
from explorer.analysis.names.symbols import short
from explorer.analysis.size.growth import FunctionGrowth, Growth
from explorer.model.observed.emitted_code import LoadedBytes
from explorer.model.observed.kernels import KernelChange
from explorer.model.records import Site, Verdict
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.diff.causes import cause_blocks
from explorer.views.document import Block, Column, Line, Span, Table, Tone, line
from explorer.views.kernels.report import change_blocks
from explorer.views.overview import heading
from explorer.views.sites.selection_report import Showing, left_out
from explorer.views.sites.tables import brief_row
from explorer.views.size.kinds import KIND_WORDS

_FUNCTIONS_SHOWN, _PATHS_SHOWN = 8, 3
_PLACE = Column("Place", least=16, keep_end=True)


@dataclass(frozen=True)
class DiffRecord:
    """What `diff` and `what-if` print as JSON. The sizes are None unless they were measured."""

    flipped: Sequence[Flip]
    added: Sequence[Site]
    removed: Sequence[Site]
    shifted: Sequence[Flip]
    regressions: int
    matched: int
    unchecked: Sequence[str]
    code_bytes_before: int | None
    code_bytes_after: int | None
    code_bytes_delta: int | None
    loaded_bytes_before: LoadedBytes | None
    loaded_bytes_after: LoadedBytes | None
    stack_bytes_delta: int | None
    stack_entry: str | None
    paths: Sequence[dict[str, object]] | None
    functions: Sequence[FunctionGrowth] | None
    kernels: Sequence[KernelChange] | None


def diff_record(
    difference: Difference, limit: int | None, kernels: Sequence[KernelChange] | None = None
) -> DiffRecord:
    """`kernels` are for a difference whose sizes were not measured."""
    grown = difference.growth
    kernels = grown.kernels if grown else kernels
    return DiffRecord(
        flipped=difference.flipped[:limit],
        added=difference.added[:limit],
        removed=difference.removed[:limit],
        shifted=difference.shifted[:limit],
        regressions=len(difference.regressions),
        matched=difference.matched,
        unchecked=difference.unchecked,
        code_bytes_before=grown.code_before if grown else None,
        code_bytes_after=grown.code_after if grown else None,
        code_bytes_delta=grown.code_bytes_delta if grown else None,
        loaded_bytes_before=grown.loaded_before if grown else None,
        loaded_bytes_after=grown.loaded_after if grown else None,
        stack_bytes_delta=grown.stack_bytes_delta if grown else None,
        stack_entry=grown.stack_entry if grown else None,
        paths=[path._asdict() for path in grown.paths[:limit]] if grown else None,
        functions=grown.functions[:limit] if grown else None,
        kernels=kernels and kernels[:limit],
    )


def diff_tally(difference: Difference) -> Line:
    flipped, regressions = difference.flips, len(difference.regressions)
    if not (flipped or difference.added or difference.removed):
        return line(f"No difference in {counted(difference.matched, 'call')}.", Tone.STRONG)
    gains = sum(
        not flip.regression
        and flip.verdict in (Verdict.INLINED, Verdict.PARTLY)
        and flip.before.verdict != Verdict.NOT_CONSIDERED
        for flip in flipped
    )
    spans = [
        Span(f"{len(flipped):,} of {counted(difference.matched, 'call')} flipped", Tone.STRONG)
    ]
    for count, mark, words in (
        (gains, Span("▲", Tone.INLINED), "more inlined"),
        (regressions, Span("▼", Tone.REFUSED), "less inlined"),
        (len(flipped) - gains - regressions, Span("•", Tone.MUTED), "otherwise"),
        (len(difference.added), Span("+"), "added"),
        (len(difference.removed), Span("−"), "removed"),
    ):
        spans += [Span("  "), mark, Span(f" {count:,} {words}")] if count else []
    return tuple(spans)


def difference_blocks(difference: Difference, showing: Showing) -> list[Block]:
    """Returns a diff's report without the sizes, which `growth_blocks` adds."""
    blocks: list[Block] = [
        (Span("Before  ", Tone.MUTED), *heading(difference.before.units)),
        (Span("After   ", Tone.MUTED), *heading(difference.after.units)),
        (),
        diff_tally(difference),
    ]
    every = (*difference.flips, *difference.added, *difference.removed)
    library = _shows_library(difference, showing)
    if shown := shown_flips(difference, showing):
        count = sum(library or not flip.library for flip in difference.flips)
        blocks += [(), _flip_table(shown), *left_out(count, 0, showing), *cause_blocks(shown)]
    for title, sites in (("Added", difference.added), ("Removed", difference.removed)):
        if own := [site for site in sites if library or not site.library]:
            blocks += [
                (),
                _site_table(title, own[: showing.limit]),
                *left_out(len(own), 0, showing),
            ]
    if not library and (hidden := sum(site.library for site in every)):
        blocks += [(), *left_out(0, hidden, showing)]
    return blocks


def shown_flips(difference: Difference, showing: Showing) -> list[Flip]:
    """The flips that the report has room for, in its order."""
    library = _shows_library(difference, showing)
    flips = [flip for flip in difference.flips if library or not flip.library]
    return [flip for _, own in by_callee(flips) for flip in own][: showing.limit]


def _shows_library(difference: Difference, showing: Showing) -> bool:
    # A diff that lies wholly in the library would otherwise show nothing.
    every = (*difference.flips, *difference.added, *difference.removed)
    return showing.library or all(site.library for site in every)


def by_callee(flips: Sequence[Flip]) -> list[tuple[str, list[Flip]]]:
    """Groups flips by callee: regressions first, and otherwise in their sites' rank order."""
    groups: dict[str, list[Flip]] = defaultdict(list)
    for flip in sorted(
        flips, key=lambda flip: (not flip.regression, -(flip.hotness or flip.estimate))
    ):
        groups[short(flip.callee)].append(flip)
    return list(groups.items())


def _flip_table(flips: Sequence[Flip]) -> Table:
    rows = [
        (
            line("" if at else callee, Tone.STRONG),
            line(short(flip.function)),
            _verdict(flip.before),
            _verdict(flip) if flip.verdict != flip.before.verdict else _shift(flip),
            line(wording.place(flip)),
            line(flip.id, Tone.MUTED),
        )
        for callee, own in by_callee(flips)
        for at, flip in enumerate(own)
    ]
    columns = (
        *(Column(title, least=14, keep_end=True) for title in ("Callee", "Called in")),
        *(Column(title, least=12) for title in ("Before", "After")),
        _PLACE,
        Column("Site", optional=True),
    )
    return Table(columns, tuple(rows))


def _verdict(site: Site) -> Line:
    return (wording.MARKS[Verdict(site.verdict)], Span(" "), *wording.outcome(site, site.reason))


def _shift(flip: Flip) -> Line:
    words = f" in {'fewer' if flip.regression else 'more'} callers"
    return (wording.MARKS[Verdict.PARTLY], Span(words))


def _site_table(title: str, sites: Sequence[Site]) -> Table:
    columns = (Column(title, least=28, keep_end=True), Column("", right=True, least=13), _PLACE)
    return Table(columns, tuple((*brief_row(s)[:2], line(wording.place(s))) for s in sites))


def growth_lines(grown: Growth) -> Iterator[Line]:
    if grown.ops:
        yield (Span("Ops     ", Tone.MUTED), *_change(*grown.ops), Span(" after the inliner"))
        return
    if grown.code_before is None or grown.code_after is None:
        yield line("Code    this target has no machine code to measure", Tone.MUTED)
    else:
        share = f" ({grown.code_after / grown.code_before - 1:+.1%})" if grown.code_before else ""
        change = _change(grown.code_before, grown.code_after)
        yield (Span("Code    ", Tone.MUTED), *change, Span(f" bytes{share}"))
        yield from _split(grown.loaded_before, grown.loaded_after)
    label = Span("Stack   ", Tone.MUTED)
    if grown.stack_entry is None:
        yield (label, Span("no entry's deepest path changes"))
    else:
        for at, (entry, before, after) in enumerate(grown.paths[:_PATHS_SHOWN]):
            where = Span(f" bytes on the deepest path from {short(entry)}")
            yield (Span(" " * 8) if at else label, *_change(before, after), where)
    for fault in grown.unmeasured[:1]:
        text = f"not measured: {fault.why}. {fault.next_step}"
        yield (Span("Kernels ", Tone.MUTED), Span(text, Tone.WARNING))


def _split(before: LoadedBytes | None, after: LoadedBytes | None) -> Iterator[Line]:
    """One line with the change in each kind of bytes, unless only the text changed."""
    if before and after and (before.read_only, before.unwind) != (after.read_only, after.unwind):
        deltas = {kind: size - before.by_kind[kind] for kind, size in after.by_kind.items()}
        parts = (f"{KIND_WORDS[kind]} {delta:+,}" for kind, delta in deltas.items() if delta)
        yield line(" " * 8 + ", ".join(parts), Tone.MUTED)


def growth_blocks(grown: Growth) -> list[Block]:
    blocks: list[Block] = [(), *growth_lines(grown)]
    if grown.functions:
        rows = tuple(
            (
                line(short(f.function)),
                _change(f.code_before, f.code_after),
                _change(f.frame_before, f.frame_after),
            )
            for f in grown.functions[:_FUNCTIONS_SHOWN]
        )
        title = Column("Changed most", least=20, keep_end=True)
        blocks += [(), Table((title, Column("Text bytes"), Column("Frame bytes")), rows)]
    return [*blocks, *change_blocks(grown.kernels)]


def _change(before: int | None, after: int | None) -> Line:
    if before == after:
        return line("" if before is None else f"{before:,}", Tone.MUTED)
    old, new = ("none" if size is None else f"{size:,}" for size in (before, after))
    delta = (after or 0) - (before or 0)
    return (Span(f"{old} → {new}"), Span(f", {delta:+,}" if delta else "", Tone.STRONG))
