"""One function's inline tree as a drawing."""

from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.graphs.inline_tree import InlineNode, InlineTree, inline_tree
from explorer.analysis.graphs.trimming import Scope, functions_called
from explorer.analysis.names.symbols import short
from explorer.inliners.cost_model.reasons import NO_DEFINITION
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import plain_text
from explorer.views.graphs import drawing
from explorer.views.graphs.call_drawings import figures
from explorer.views.graphs.drawing import Arrow, Box, Drawing, heats
from explorer.views.overview import heading

_LARGEST = 10**15


def inline_tree_drawing(findings: Findings, scope: Scope) -> Drawing:
    build = plain_text(heading(findings.units))
    function, namesakes = _root(findings, scope.focus)
    if function is None:
        return Drawing("No call was inlined", build, (), (), "")
    tree = inline_tree(findings, function)
    folded = _Folded(tree, findings, library=scope.library)
    hot = findings.sites.filter(pl.col("heat") > 0).select("id", "heat", "heat_estimated").rows()
    shares = {site: share for site, share, _ in hot}
    estimated = {site for site, _, is_estimated in hot if is_estimated}

    def share_of(node: InlineNode) -> float:
        return min(sum(shares.get(site, 0) for site in folded.sites[node]), 1)

    rows = tree.walk(scope.max_nodes - 1, scope.depth, folded.children, share_of if hot else None)
    counts = [share_of(node) if hot else node.decision.hotness or 0 for node, _ in rows]
    weights = heats(counts if any(counts) else (min(n.inlines, _LARGEST) for n, _ in rows))
    nodes: list[InlineNode | None] = [None, *(node for node, _ in rows)]
    # For each box: how many copies it stands for, and the inlines in one that no arrow shows.
    copies, unseen = [1], [tree.inlines]
    arrows, path = [], [0]
    for at, ((node, depth), heat) in enumerate(zip(rows, weights, strict=True), 1):
        path[depth + 1 :] = [at]
        above = path[depth]
        twins = folded.twins(nodes[above], node)
        copies.append(copies[above] * len(twins))
        unseen[above] -= sum(twin.inlines for twin in twins)
        unseen.append(max(node.inlines - 1, 0))
        share = share_of(node)
        label = wording.share(share, bool(estimated & folded.sites[node])) if share else ""
        arrows.append(_inline_arrow(above, at, twins, heat, label))
    boxes = [Box(function, _more(unseen[0]), in_focus=True)]
    boxes += [
        Box(node.decision.callee or "", _more(more), heat * any(counts), node.decision.inlined)
        for (node, _), heat, more in zip(rows, weights, unseen[1:], strict=True)
    ]
    shown = {(arrow.tail, nodes[arrow.head]) for arrow in arrows}
    refusals = sum(
        len(folded.twins(node, child))
        for at, node in enumerate(nodes)
        for child in folded.children(node)
        if not child.decision.inlined and (at, child) not in shown
    )
    inlines = sum(number * more for number, more in zip(copies, unseen, strict=True))
    omissions = {
        f"{_spelled(inlines)} of {_spelled(tree.inlines)} inlines and the calls in them": inlines,
        counted(refusals, "refused call"): refusals,
        f"{counted(namesakes, 'other function')} of this name": namesakes,
    }
    heat_words = "the profile's count (×)" if any(counts) else "the number of inlines"
    heat_words = "the share of the run (%), over all copies" if hot and any(counts) else heat_words
    return Drawing(
        f"What was inlined into {short(function)}",
        build,
        tuple(boxes),
        tuple(arrows),
        f"Figures are cost/threshold. A dashed box stays a call. Weight follows {heat_words}.",
        tuple(text for text, amount in omissions.items() if amount),
        noun=("box", "boxes"),
    )


def _root(findings: Findings, focus: str | None) -> tuple[str | None, int]:
    """Returns the matching function with the most inlined into it, and how many others match."""
    inlines = findings.decisions.filter("inlined", "binding")["caller"]
    meant = [] if focus is None else functions_called(findings, focus)
    if meant:
        inlines = inlines.filter(inlines.is_in(meant))
    counts = inlines.value_counts().sort("count", "caller", descending=[True, False])
    return next(iter(counts["caller"]), meant[0] if meant else None), max(len(meant) - 1, 0)


class _Folded:
    """An inline tree without the standard library's own calls, and with like copies merged."""

    def __init__(self, tree: InlineTree, findings: Findings, *, library: bool) -> None:
        self._tree = tree
        hidden = set(() if library else findings.sites.filter("library")["id"])
        is_library = all(node.decision.site in hidden for node in tree.children())
        self._hidden = set() if is_library else hidden
        self._groups: dict[InlineNode | None, dict[InlineNode, list[InlineNode]]] = {}
        self._shapes: dict[InlineNode, int] = {}
        self._numbers: dict[object, int] = {}
        self.sites: dict[InlineNode, set[str | None]] = {}
        """The sites that each of the children so far stands for."""

    def children(self, node: InlineNode | None) -> list[InlineNode]:
        if node not in self._groups:
            alike = defaultdict(list)
            for child in self._shown(node):
                alike[self._shape(child)].append(child)
            self._groups[node] = {twins[0]: twins for twins in alike.values()}
            self.sites |= {own[0]: {twin.decision.site for twin in own} for own in alike.values()}
        return list(self._groups[node])

    def twins(self, parent: InlineNode | None, node: InlineNode) -> list[InlineNode]:
        return self._groups[parent][node]

    def _shown(self, node: InlineNode | None) -> list[InlineNode]:
        return [c for c in self._tree.children(node) if c.decision.site not in self._hidden]

    def _shape(self, top: InlineNode) -> int:
        """Returns a number that is equal for copies whose calls have the same outcomes."""
        pending = [top]
        while pending:
            below = self._shown(node := pending[-1])
            if unknown := [child for child in below if child not in self._shapes]:
                pending += unknown
                continue
            shapes = tuple(self._shapes[child] for child in below)
            key = (node.decision.callee, node.decision.reason, node.inlines, shapes)
            self._shapes[pending.pop()] = self._numbers.setdefault(key, len(self._numbers))
        return self._shapes[top]


def _inline_arrow(
    tail: int, head: int, twins: Sequence[InlineNode], heat: float, share: str
) -> Arrow:
    first = twins[0].decision
    sites = tuple(dict.fromkeys(twin.decision.site or "" for twin in twins))
    if first.reason == NO_DEFINITION:
        return Arrow(
            tail, head, drawing.NO_BODY, (share,) if share else (), heat * bool(share), sites
        )
    outcome = wording.outcome_text(first.cost, first.threshold, first.cost_exact, first.reason)
    look = drawing.LOOKS[wording.verdict_of(first)]
    return Arrow(
        tail,
        head,
        look,
        figures(outcome, first.hotness, len(twins), share),
        heat,
        sites,
        twins[0].order,
    )


def _more(inlines: int) -> str:
    return f"{_spelled(inlines)} more inlined" if inlines > 0 else ""


def _spelled(number: int) -> str:
    return f"{number:,}" if number < _LARGEST else "over 10^15"
