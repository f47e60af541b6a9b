"""A profile on its own: its kind, hottest contexts and tree, and the preinliner's decisions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from explorer.analysis.names.symbols import short
from explorer.analysis.profiles.contexts import ContextRow, Weights
from explorer.analysis.profiles.preinlining import Preinlined, explain
from explorer.inliners.preinliner.decisions import Preinlining
from explorer.model.profiles.trie import Context, Profile, position_text
from explorer.model.text import counted
from explorer.views.document import (
    Block,
    Column,
    Entry,
    Line,
    Panel,
    Section,
    Span,
    Table,
    Tone,
    line,
)
from explorer.views.profile.kind_names import KIND_WORDS

LEGEND = "✓ marked for inlining; ↺ inlined when profiled"
_FRAMES_SHOWN = 4
_DEEPEST_INDENT = 24
_CONTEXTS_IN_PANEL = 25


@dataclass(frozen=True)
class ProfileSummary:
    """What `profile --format json` prints."""

    kind: str
    probe_based: bool
    md5: bool
    hot_count: int
    cold_count: int
    contexts: int
    functions: int
    samples: int
    hottest: list[ContextRow]


def profile_summary(weights: Weights, listed: Sequence[Context]) -> ProfileSummary:
    profile = weights.profile
    counts, names = weights.summary, [node.name for node, _ in profile.root.sampled()]
    return ProfileSummary(
        *(profile.kind.value, profile.probe_based, profile.md5, counts.hot, counts.cold),
        *(len(names), len(set(names)), weights.total, [weights.row(node) for node in listed]),
    )


def profile_heading(name: str, weights: Weights) -> list[Line]:
    facts = profile_summary(weights, ())
    return [
        (Span(Path(name).name, Tone.STRONG), Span(f"  {_kind(weights.profile)}", Tone.MUTED)),
        line(
            f"{counted(facts.samples, 'sample')} in {counted(facts.contexts, 'context')} of "
            f"{counted(facts.functions, 'function')}. "
            f"Hot from {facts.hot_count:,}; cold up to {facts.cold_count:,}."
        ),
    ]


def _kind(profile: Profile) -> str:
    return KIND_WORDS[profile.kind] + (", MD5 names" if profile.md5 else "")


def context_line(node: Context) -> Line:
    return spelled_context(str(node))


def spelled_context(context: str) -> Line:
    """Returns a context with short names; of a deep one, the outermost and innermost frames."""
    *frames, leaf = context.split(" @ ")
    left_out = frames[1 : 1 - _FRAMES_SHOWN] if len(frames) > _FRAMES_SHOWN + 1 else []
    del frames[1 : 1 + len(left_out)]
    words = [f"{short(name)}:{at}" for name, _, at in (frame.rpartition(":") for frame in frames)]
    words[1:1] = [f"…{len(left_out)} more…"] if left_out else []
    return (
        Span("".join(f"{word} @ " for word in words), Tone.MUTED),
        Span(short(leaf), Tone.STRONG),
    )


def marks(row: ContextRow) -> Line:
    return (
        Span("✓" if row.should_inline else " ", Tone.INLINED),
        Span("↺" if row.was_inlined else " "),
    )


def _share(samples: int, weights: Weights) -> Line:
    return line(f"{samples / max(weights.total, 1):.1%}")


def _figures(node: Context, samples: int, weights: Weights) -> tuple[Line, ...]:
    row = weights.row(node, spelled=False)
    calls = line(f"{row.count:,}" if node.samples else "")
    return _share(samples, weights), line(f"{samples:,}"), calls, marks(row)


def _table(title: str, rows: Sequence[tuple[Line, ...]], *, keep_end: bool) -> Table:
    figures = (Column(name, right=True) for name in ("Share", "Samples", "Calls"))
    return Table((*figures, Column(""), Column(title, least=20, keep_end=keep_end)), tuple(rows))


def context_table(nodes: Sequence[Context], weights: Weights) -> Table:
    rows = [(*_figures(node, weights.own[node], weights), context_line(node)) for node in nodes]
    return _table("Context", rows, keep_end=True)


def node_label(node: Context) -> Line:
    called_at = "" if node.is_base else f"{position_text(node.position)}: "
    return (Span(called_at, Tone.MUTED), Span(short(node.name), Tone.STRONG))


def tree_label(node: Context, weights: Weights) -> Line:
    share = Span(f"  {weights.subtree[node] / max(weights.total, 1):.1%} ", Tone.MUTED)
    return (*node_label(node), share, *marks(weights.row(node, spelled=False)))


def tree_table(weights: Weights, limit: int | None) -> Table:
    rows = [
        (*_figures(node, weights.subtree[node], weights), (_indent(depth), *node_label(node)))
        for node, depth in heaviest(weights, limit)
    ]
    return _table("Context, with all that it calls", rows, keep_end=False)


def function_panel(node: Context, contexts: Sequence[Context], weights: Weights) -> Panel:
    """Returns the panel of one context, followed by its function's other contexts."""
    row, counts = weights.row(node, spelled=False), weights.summary
    heat = "hot" if row.count >= counts.hot else "cold" if row.count <= counts.cold else "warm"
    here = {
        f"calls ({heat})": row.count,
        "samples of its own": row.samples,
        "with all that it calls": row.subtree_samples,
    }
    everywhere = [
        Entry(
            (*marks(weights.row(other, spelled=False)), Span(" "), *context_line(other)),
            line(f"{weights.own[other]:,}"),
        )
        for other in contexts[:_CONTEXTS_IN_PANEL]
    ]
    if len(contexts) > _CONTEXTS_IN_PANEL:
        everywhere.append(Entry(line(f"and {len(contexts) - len(everywhere):,} more", Tone.MUTED)))
    sections = (
        Section("Here", tuple(Entry(line(text), line(f"{n:,}")) for text, n in here.items())),
        Section("Anywhere", tuple(everywhere)),
    )
    return Panel((), (), (context_line(node),), sections)


def _indent(depth: int) -> Span:
    beyond = f"({depth}) " if depth > _DEEPEST_INDENT else ""
    return Span("│ " * min(depth, _DEEPEST_INDENT) + beyond, Tone.MUTED)


def heaviest(weights: Weights, limit: int | None) -> Iterator[tuple[Context, int]]:
    """Lists the contexts with the most samples and their depths, depth first."""
    by_weight = sorted(weights.profile.root.descendants(), key=lambda node: -weights.subtree[node])
    kept = set(by_weight[:limit])
    pending = [(weights.profile.root, -1)]
    while pending:
        node, depth = pending.pop()
        if depth >= 0:
            yield node, depth
        pending += [(child, depth + 1) for child in weights.children(node)[::-1] if child in kept]


def preinline_answer(run: Preinlined, listed: Sequence[Preinlining], more: int) -> list[Block]:
    outcomes = Counter((not d.inlined, d.outcome.value) for d in run.decisions)
    inlined = sum(decision.inlined for decision in run.decisions)
    sizes = f"  sizes are {run.size_source}" if run.size_source else ""
    rows = tuple(
        ((_mark(not refused), Span(outcome)), line(f"{count:,}"))
        for (refused, outcome), count in sorted(outcomes.items())
    )
    blocks: list[Block] = [
        (Span(Path(run.name).name, Tone.STRONG), Span(sizes, Tone.MUTED)),
        line(f"{counted(len(run.decisions), 'decision')}, {inlined:,} to inline."),
        (),
        Table((Column("Outcome"), Column("Contexts", right=True)), rows),
    ]
    for decision in listed:
        blocks += [(), (_mark(decision.inlined), *context_line(decision.context))]
        blocks.append(line(explain(decision, run)))
    note = f"{more:,} more; --limit 0 shows all, and --function narrows."
    return [*blocks, (), line(note, Tone.MUTED)] if more else blocks


def _mark(inlined: bool) -> Span:
    return Span("✓ ", Tone.INLINED) if inlined else Span("✗ ", Tone.REFUSED)
