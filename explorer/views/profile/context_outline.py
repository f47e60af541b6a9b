"""A profile's context tree as rows, each marked with what became of its call."""

from explorer.analysis.profiles.context_sites import ContextSites
from explorer.model.profiles.trie import Context
from explorer.model.records import Inliner, Verdict
from explorer.views import wording
from explorer.views.document import Block, Line, Span, Tone, line
from explorer.views.heat import context_panel
from explorer.views.outline import Address, Lane, Lazy, Node, Outline, Share, Subject
from explorer.views.profile.report import LEGEND, function_panel, marks, node_label

_LANES = (
    Lane("Settled by", 10, shown_from=48),
    Lane("Share", 6),
    Lane("", 4, right=False, share=0.16),
)
_SETTLERS = {Inliner.SAMPLE_LOADER: "loader", Inliner.COST_MODEL: "inliner"}
_ROWS_UNFOLDED = 40


def context_legend(*, has_code: bool) -> str:
    return "✓ inlined  ◐ partly  ✗ refused" if has_code else LEGEND


def context_mark(node: Context, contexts: ContextSites, *, has_code: bool) -> Span:
    """Returns the mark of LLVM's verdict, or without code the profile's own inlining marks."""
    if has_code:
        fate = contexts.fate(node)
        return wording.MARKS[fate.verdict] if fate else Span("", Tone.MUTED)
    should, was = marks(contexts.weights.row(node, spelled=False))
    text = (should.text + was.text).replace(" ", "")
    return Span(text, Tone.INLINED if should.text.strip() else Tone.CODE if text else Tone.MUTED)


def context_share(node: Context, contexts: ContextSites) -> str:
    weights = contexts.weights
    return f"{weights.subtree[node] / max(weights.total, 1):.1%}"


def context_answer(node: Context, contexts: ContextSites) -> tuple[Line, ...]:
    """Returns the verdict in this context, which can differ from the site's worst copy's."""
    fate = contexts.fate(node)
    if fate is None or fate.inliner is None or fate.inliner not in _SETTLERS:
        return ()
    did = "inlined" if fate.verdict is Verdict.INLINED else "refused"
    text = f" In this context the {_SETTLERS[fate.inliner]} {did} it."
    return (
        (wording.MARKS[fate.verdict], Span(text, Tone.STRONG)),
        (),
        line("Over all its copies:", Tone.MUTED),
    )


def context_subject(node: Context, contexts: ContextSites) -> Subject:
    fate = contexts.fate(node)

    def detail() -> list[Block]:
        sampled = [other for other in contexts.contexts_of(node.name) if other.samples]
        panel = context_panel if contexts.heat else function_panel
        return [panel(node, sampled, contexts.weights)]

    return Subject(fate.site if fate else None, node.name, detail, fate is not None, node)


def context_outline(contexts: ContextSites, *, has_code: bool) -> Outline:
    weights = contexts.weights

    def below(parent: Context) -> Lazy:
        return Lazy(len(parent.children), lambda index: make(contexts.children(parent)[index]))

    def make(node: Context) -> Node:
        mark, fate = context_mark(node, contexts, has_code=has_code), contexts.fate(node)
        name: Line = (mark, Span(" " if mark.text else ""), *node_label(node))
        settler = _SETTLERS.get(fate.inliner, "") if fate and fate.inliner else ""
        figures = (
            line(settler, Tone.MUTED),
            line(context_share(node, contexts)),
            Share(weights.subtree[node], weights.total, mark.tone),
        )
        return Node(
            name,
            figures,
            context_subject(node, contexts),
            below(node),
            key=(node.position, node.name),
        )

    lanes = _LANES if has_code and not contexts.heat else _untitled(_LANES)
    outline = Outline(below(weights.profile.root), lanes)
    number = 0
    while number < len(outline) < _ROWS_UNFOLDED:
        row = outline.row(number)
        if not number or (row.depth < 3 and len(row.node.children) < _ROWS_UNFOLDED // 4):
            outline.unfold(number)
        number += 1
    return outline


def _untitled(lanes: tuple[Lane, ...]) -> tuple[Lane, ...]:
    return (Lane("", 0), *lanes[1:])


def same_context(node: Context, contexts: ContextSites) -> Context | None:
    """Returns this profile's context for one of another reading of it."""
    found: Context | None = contexts.weights.profile.root
    for step in node.path():
        below = contexts.children(found) if found else ()
        found = next((c for c in below if (c.position, c.name) == (step.position, step.name)), None)
    return found


def context_address(node: Context, contexts: ContextSites) -> Address:
    return tuple(contexts.children(step.parent).index(step) for step in node.path() if step.parent)
