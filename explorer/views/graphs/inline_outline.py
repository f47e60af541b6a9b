"""The tree of what was inlined into a function, as rows."""

from functools import cache

from explorer.analysis.graphs.inline_tree import InlineNode, InlineTree
from explorer.analysis.names.symbols import plain_symbol, short
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import Line, Span, Tone, line
from explorer.views.outline import Address, Lane, Lazy, Node, Outline, Subject
from explorer.views.sites.browser import SiteBrowser
from explorer.views.sites.tables import decision_outcome

_LANES = (
    Lane("Cost/limit", 7, grows=True),
    Lane("", wording.BAR_WIDTH, right=False, shown_from=54),
    Lane("Line", 4, shown_below=76),
    Lane("Place", 20, right=False, shown_from=76),
)
_ROWS_UNFOLDED = 40


def inline_title(tree: InlineTree) -> Line:
    copies = counted(tree.inlines, "copy", "copies")
    return (Span("Inlined into "), Span(short(tree.function), Tone.STRONG), Span(f": {copies}"))


def inline_outline(tree: InlineTree, browser: SiteBrowser) -> Outline:
    """Returns the tree as rows, unfolded from the top as far as fits in a few dozen."""
    children = cache(tree.children)

    def below(parent: InlineNode | None) -> Lazy:
        return Lazy(len(children(parent)), lambda index: make(children(parent)[index]))

    def make(node: InlineNode) -> Node:
        decision = node.decision
        more = line(f" +{node.inlines - 1:,}", Tone.MUTED) if node.inlines > 1 else ()
        name = Span(f" {short(decision.callee)}", Tone.STRONG if node.stands else Tone.PLAIN)
        places = (
            line(text, Tone.MUTED) for text in (str(decision.line or ""), wording.place(decision))
        )
        site = browser.find(decision.site)
        heat = wording.heat_note(site) if site else ()
        return Node(
            (wording.MARKS[wording.verdict_of(decision)], name, *more, *heat),
            (decision_outcome(decision), wording.bar(decision), *places),
            Subject(decision.site, plain_symbol(tree.function)),
            below(node),
            key=decision.site,
        )

    outline = Outline(below(None), _LANES)
    for depth in range(_ROWS_UNFOLDED):
        if len(outline) > _ROWS_UNFOLDED:
            break
        level = [(at, row) for at, row in enumerate(outline.rows()) if row.depth == depth]
        if len(outline) + sum(len(row.node.children) for _, row in level) > _ROWS_UNFOLDED:
            break
        for number, _ in reversed(level):
            outline.unfold(number)
    return outline


def inline_address(tree: InlineTree, site_id: str | None) -> Address | None:
    """Returns the address of a call's outermost copy, visiting each shared node once."""
    parents: dict[InlineNode, tuple[InlineNode | None, int]] = {}
    pending: list[InlineNode | None] = [None]
    for parent in pending:
        for index, node in enumerate(tree.children(parent)):
            if node.decision.site == site_id:
                places = [index]
                while parent is not None:
                    parent, index = parents[parent]
                    places.append(index)
                return tuple(reversed(places))
            if node not in parents:
                parents[node] = parent, index
                pending.append(node)
    return None
