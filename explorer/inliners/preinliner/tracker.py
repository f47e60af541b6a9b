"""Moves contexts that were not inlined to their function's base, as SampleContextTracker does."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from explorer.inliners.preinliner.order import breadth_first, children_in_order, trie_key
from explorer.model.profiles.trie import SHOULD_INLINE, TOP, Context


@dataclass(slots=True, eq=False)
class Tracked:
    """The samples of one input context, followed as their node is moved or merged."""

    node: Context
    sources: list[Context]
    """The contexts of the input whose samples it holds, and that await a decision."""
    inlined: bool = False
    merged: bool = False


class Tracker:
    """Mirrors LLVM's SampleContextTracker, on a copy of the context trie."""

    def __init__(self, original: Context) -> None:
        self.root = original.copy()
        self.tracked = {
            copy: Tracked(copy, [] if source.is_base else [source])
            for (source, _), (copy, _) in zip(original.sampled(), self.root.sampled(), strict=True)
        }
        self._by_function: dict[str, list[Tracked]] = defaultdict(list)
        for node in breadth_first(self.root):
            if node in self.tracked:
                self._by_function[node.name].append(self.tracked[node])

    def leftovers(self, name: str) -> Iterator[Tracked]:
        """The function's contexts that belong in its base profile, each tested when reached."""
        for profile in self._by_function[name]:
            if not (profile.inlined or profile.merged or profile.node.is_base):
                yield profile

    def promote(self, node: Context) -> None:
        """Moves a context to the root with its subtree, merging where nodes are there already."""
        parent, key = node.parent, (node.position, node.name)
        pending = [self._move(node, self.root)]
        while pending:
            step = next(pending[-1], None)
            if step is None:
                pending.pop()
            else:
                pending.append(self._move(*step))
        # Only now: a recursive function's subtree can be merged into the node that is leaving.
        if parent is not None:
            parent.children.pop(key, None)

    def _move(self, node: Context, parent: Context) -> Iterator[tuple[Context, Context]]:
        """Moves `node` under `parent`. If it merges with one there, yields its children's moves."""
        position = TOP if parent is self.root else node.position
        target = parent.children.get((position, node.name))
        if target is None:
            node.parent, node.position = parent, position
            parent.children[position, node.name] = node
            return
        self._merge(node, target)
        count, children = len(node.children), children_in_order(node)[::-1]
        while children:
            key = trie_key(child := children.pop())
            yield child, target
            if len(node.children) != count:  # LLVM's loop over a map sees what is added behind it.
                count = len(node.children)
                children = [later for later in children_in_order(node) if trie_key(later) > key]
                children.reverse()
        node.children.clear()

    def _merge(self, source: Context, target: Context) -> None:
        if source.samples is None:
            return
        profile = self.tracked[source]
        if target.samples is None:
            target.samples, profile.node = source.samples, target
            self.tracked[target] = profile
            return
        target.samples.merge(source.samples)
        target.samples.attributes |= source.samples.attributes & SHOULD_INLINE
        self.tracked[target].sources += profile.sources
        profile.merged, profile.sources = True, []
