"""The profile's context tree, beside all the contexts of the function under the cursor."""

from collections import defaultdict
from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Static, Tree
from textual.widgets.tree import TreeNode

from explorer.analysis.contexts import Weights
from explorer.analysis.names import short
from explorer.model.profile import Context
from explorer.render.terminal import PanelBody, Styles, text_of
from explorer.views.document import Line
from explorer.views.profile import LEGEND, function_panel, tree_label


class ContextTree(Tree[Context]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "unfold(False)", "fold"),
        Binding("right", "unfold(True)", "unfold"),
    ]

    def __init__(self, weights: Weights, tones: Styles) -> None:
        super().__init__("", weights.profile.root)
        self._weights = weights
        self._tones = tones

    def on_mount(self) -> None:
        self.show_root, self.guide_depth = False, 2
        self.border_title = "Contexts, with all that they call"
        self._fill(self.root)
        for node in (self.root, *self.root.children[:1]):
            self._fill(node)
            node.expand()
        self.cursor_line = 0

    def on_tree_node_expanded(self, event: Tree.NodeExpanded[Context]) -> None:
        self._fill(event.node)

    def action_unfold(self, wanted: bool) -> None:
        node = self.cursor_node
        if node and wanted:
            self._fill(node)
            node.expand()
        elif node and node.is_expanded and node.children:
            node.collapse()
        elif node and node.parent and not node.parent.is_root:
            self.move_cursor(node.parent)

    def _fill(self, node: TreeNode[Context]) -> None:
        """Children are made when first unfolded: a profile can hold a million contexts."""
        for child in self._weights.children(node.data) if node.data and not node.children else ():
            label = text_of(tree_label(child, self._weights), self._tones)
            node.add(label, child, allow_expand=bool(child.children))


class ProfileScreen(Screen[str | None]):
    """Its result is a function whose calls the user wants to see, or None."""

    AUTO_FOCUS = "Tree"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p,escape", "dismiss", "sites", key_display="p"),
        Binding("c", "calls", "calls of it"),
    ]

    def __init__(self, weights: Weights, heading: Sequence[Line], tones: Styles) -> None:
        super().__init__()
        self._weights = weights
        self._heading = heading
        self._tones = tones
        self._tree = ContextTree(weights, tones)
        self._by_function: dict[str, list[Context]] = defaultdict(list)
        for node in weights.hottest(node for node, _ in weights.profile.root.sampled()):
            self._by_function[node.name].append(node)

    def compose(self) -> ComposeResult:
        lines = (Content.from_rich_text(text_of(spans, self._tones)) for spans in self._heading)
        yield Static(Content("\n").join(lines), id="notices")
        yield Container(
            self._tree, VerticalScroll(Static(id="story"), id="explanation"), id="panes"
        )
        yield Footer()

    def on_mount(self) -> None:
        self.query_one("#explanation").border_subtitle = LEGEND

    def on_tree_node_highlighted(self, event: Tree.NodeHighlighted[Context]) -> None:
        if context := event.node.data:
            panel = function_panel(context, self._by_function[context.name], self._weights)
            self.query_one("#explanation").border_title = Content(short(context.name))
            self.query_one("#story", Static).update(PanelBody(panel, self._tones))

    def action_calls(self) -> None:
        node = self._tree.cursor_node
        self.dismiss(short(node.data.name) if node and node.data else None)
