"""Picks the function that draws each GraphKind."""

from explorer.analysis.diff.difference import diff
from explorer.analysis.findings import Findings
from explorer.analysis.graphs.trimming import Scope
from explorer.model.errors import InputError
from explorer.model.graph_kinds import GraphKind
from explorer.views.graphs.call_drawings import calls_drawing, remaining_drawing
from explorer.views.graphs.context_drawing import contexts_drawing
from explorer.views.graphs.diff_drawing import diff_drawing
from explorer.views.graphs.drawing import Drawing
from explorer.views.graphs.inline_drawing import inline_tree_drawing
from explorer.views.graphs.modules import with_modules

_OF_ONE_BUILD = {
    GraphKind.CALLS: calls_drawing,
    GraphKind.REMAINING: remaining_drawing,
    GraphKind.INLINE_TREE: inline_tree_drawing,
}


def drawing_of(
    kind: GraphKind, findings: Findings, scope: Scope, before: Findings | None = None
) -> Drawing:
    """Returns the drawing of this kind. A diff leads from `before` to `findings`."""
    if kind is GraphKind.CONTEXTS:  # A profile knows functions by their symbols alone.
        return contexts_drawing(findings, scope)
    if kind is not GraphKind.DIFF:
        drawing = _OF_ONE_BUILD[kind](findings.told_apart, scope)
        is_tree = kind is GraphKind.INLINE_TREE
        return drawing if is_tree else with_modules(drawing, findings.told_apart)
    if before is None:
        raise InputError(
            "a diff needs two builds",
            next_step="Make a change first, or name the other build with against=.",
        )
    return diff_drawing(diff(before, findings), scope)
