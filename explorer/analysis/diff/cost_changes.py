"""Compares two breakdowns of one call's cost, although the callee's lines have moved."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from explorer.analysis.diff.site_matching import lasting_name
from explorer.model.flip_causes import CostChange
from explorer.model.records import CostPart


@dataclass(frozen=True)
class Breakdown:
    parts: Sequence[CostPart]
    file: str | None
    first_line: int
    """Where the callee starts."""
    source: Sequence[str]
    """The lines of that file, or none if it cannot be trusted to be what was compiled."""

    def lines(self) -> range:
        own = [part.line for part in self.parts if part.line and part.file == self.file]
        return range(self.first_line, max(own, default=0) + 1)

    def text(self, line: int) -> str | None:
        return self.source[line - 1].strip() if 0 < line <= len(self.source) else None


def cost_changes(old: Breakdown, new: Breakdown) -> tuple[CostChange, ...]:
    """The parts whose cost differs, the largest change first."""
    unmoved = {line: line for line in new.lines()}
    costs: list[Counter[Hashable]] = []
    shown: dict[Hashable, tuple[Breakdown, CostPart]] = {}
    for side, moved in ((old, _moved(old, new)), (new, unmoved)):
        costs.append(Counter())
        for part in (part for part in side.parts if part.cost):
            key = _key(part, side, moved)
            costs[-1][key] += part.cost
            shown[key] = side, part
    changes = (
        CostChange(
            *(part.label, part.file, part.line),
            side.text(part.line or 0) if part.file == side.file else None,
            *(costs[0][key], costs[1][key]),
        )
        for key, (side, part) in shown.items()
        if costs[0][key] != costs[1][key]
    )
    return tuple(sorted(changes, key=lambda c: (-abs(c.after - c.before), c.line or 0)))


def _key(part: CostPart, side: Breakdown, moved: Mapping[int, int]) -> Hashable:
    """What a part has in common with its counterpart. A line that is gone has none."""
    inlined = part.inlined and lasting_name(part.inlined)
    if part.line is None:
        return part.kind, inlined or part.label
    if part.file != side.file or part.line < side.first_line:
        return part.file, part.line, inlined
    return moved.get(part.line, -part.line), inlined


def _moved(old: Breakdown, new: Breakdown) -> dict[int, int]:
    """Where the old lines are now: by their text, or else by their distance from the first."""
    were, are = old.lines(), new.lines()
    if not (old.source and new.source):
        return {line: line - old.first_line + new.first_line for line in were}
    texts = [*map(old.text, were)], [*map(new.text, are)]
    moved: dict[int, int] = {}
    for _, a, a_end, b, b_end in SequenceMatcher(None, *texts, autojunk=False).get_opcodes():
        if a_end - a == b_end - b:  # The same lines, or as many that were edited.
            moved |= zip(were[a:a_end], are[b:b_end], strict=True)
    return moved
