"""A profile's contexts as an icicle graph: callees below callers, as wide as their samples."""

from collections import deque
from typing import NamedTuple

from explorer.analysis.names.symbols import short
from explorer.analysis.profiles.context_sites import ContextSites
from explorer.model.profiles.trie import Context
from explorer.views.document import Tone
from explorer.views.graphs.text_canvas import Canvas, clipped, width_of
from explorer.views.profile.context_outline import context_mark, context_share

_TALLEST = 3


class Slab(NamedTuple):
    node: Context
    x: int
    level: int
    width: int
    tone: Tone = Tone.MUTED


class Icicle:
    """Draws the graph with `top` at full width, or a deeper context if the cursor needs that."""

    def __init__(
        self,
        contexts: ContextSites,
        top: Context,
        cursor: Context | None,
        canvas: Canvas,
        *,
        has_code: bool,
    ) -> None:
        self._contexts, self.canvas = contexts, canvas
        self.top = top
        slabs = self._laid_out()
        path = cursor.path() if cursor else []
        lower = path[-max(canvas.height - 1, 1) :]
        for start in (contexts.weights.profile.root, *lower[:1], *lower[-2:]) if path else ():
            if any(slab.node is cursor for slab in slabs):
                break
            self.top = start
            slabs = self._laid_out()
        levels = 1 + max((slab.level for slab in slabs), default=0)
        self.rows_per_level = max(min(canvas.height // levels, _TALLEST), 1)
        self.slabs = [self._drawn(slab, has_code) for slab in slabs]

    def shows(self, node: Context | None) -> bool:
        return any(slab.node is node for slab in self.slabs)

    def at(self, x: int, y: int) -> Context | None:
        level = y // self.rows_per_level
        there = (s for s in self.slabs if s.level == level and s.x <= x < s.x + s.width)
        return next((slab.node for slab in there), None)

    def beside(self, node: Context, step: int) -> Context:
        """Returns a context's neighbour on its level, or else a sibling too thin to be drawn."""
        own = next((slab for slab in self.slabs if slab.node is node), None)
        level = [slab.node for slab in self.slabs if own and slab.level == own.level]
        for row in (level, self._contexts.children(node.parent) if node.parent else []):
            if node in row and 0 <= row.index(node) + step < len(row):
                return row[row.index(node) + step]
        return node

    def _laid_out(self) -> list[Slab]:
        subtree, is_root = self._contexts.weights.subtree, self.top.parent is None
        scale = self.canvas.width / max(subtree[self.top], 1)
        slabs = [] if is_root else [Slab(self.top, 0, 0, self.canvas.width)]
        pending = deque([(self.top, 0, len(slabs))])
        while pending:
            parent, start, level = pending.popleft()
            for node in self._contexts.children(parent) if level < self.canvas.height else ():
                if subtree[node] * scale < 0.5:
                    break
                x, end = round(start * scale), round((start + subtree[node]) * scale)
                if end > x:
                    slabs.append(Slab(node, x, level, end - x))
                    pending.append((node, start, level + 1))
                start += subtree[node]
        return slabs

    def _drawn(self, slab: Slab, has_code: bool) -> Slab:
        mark = context_mark(slab.node, self._contexts, has_code=has_code)
        y, room = slab.level * self.rows_per_level, slab.width - 1
        for row in range(self.rows_per_level):
            self.canvas.put(slab.x, y + row, "▏", mark.tone)
        lead = f"{mark.text} " if mark.text else ""
        self.canvas.put(slab.x + 1, y, lead[:room], mark.tone)
        if (left := room - len(lead)) > 1:
            name = clipped(short(slab.node.name), left)
            end = self.canvas.put(slab.x + 1 + len(lead), y, name)
            share = context_share(slab.node, self._contexts)
            if self.rows_per_level > 1 and len(share) <= room:
                self.canvas.put(slab.x + 1, y + 1, share, Tone.MUTED)
            elif width_of(name) + 1 + len(share) <= left:
                self.canvas.put(end + 1, y, share, Tone.MUTED)
        return slab._replace(tone=mark.tone)
