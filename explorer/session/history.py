"""The undo history of what-ifs: for each step, the changes that are in force after it."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.model.changes import (
    OF_A_LINK,
    Change,
    SetLevel,
    SetLlvm,
    SetLoader,
    SetPolicy,
    SetProcessor,
    SetTarget,
    SetThreshold,
)

Changes = tuple[Change, ...]

_ONE_PER_BUILD = {
    SetThreshold,
    SetLevel,
    SetLlvm,
    SetTarget,
    SetLoader,
    SetPolicy,
    SetProcessor,
    *OF_A_LINK,
}


def merged(changes: Sequence[Change], more: Sequence[Change]) -> Changes:
    """Returns `changes` and then `more`. A new threshold, level or the like replaces the old."""
    replaced = _ONE_PER_BUILD.intersection(map(type, more))
    return (*(old for old in changes if type(old) not in replaced and old not in more), *more)


@dataclass(frozen=True, eq=False)
class Step:
    changes: Changes = ()
    """All that are in force after this step."""
    added: Changes = ()
    removed: Changes = ()
    displaced: tuple["Step", ...] = ()
    """The undone steps that this one replaced. They can be redone again if it is refused."""


class History:
    """The steps, and which is current. The first has no changes, and is never removed."""

    def __init__(self) -> None:
        self._steps = [Step()]
        self._at = 0

    @property
    def current(self) -> Step:
        return self._steps[self._at]

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._steps) - 1

    def push(self, changes: Changes) -> None:
        """Adds a step that has these changes, unless the current one has them already."""
        if changes != (old := self.current.changes):
            added = tuple(change for change in changes if change not in old)
            removed = tuple(change for change in old if change not in changes)
            self._at += 1
            undone = tuple(self._steps[self._at :])
            self._steps[self._at :] = [Step(changes, added, removed, undone)]

    def undo(self) -> None:
        self._at -= self.can_undo

    def redo(self) -> None:
        self._at += self.can_redo

    def before(self, step: Step) -> Step:
        return self._steps[self._steps.index(step) - 1]

    def up_to(self, changes: Changes) -> list[Step]:
        """Returns the steps up to the nearest one that has these changes; none if no step has."""
        found = (at for at, step in enumerate(self._steps) if step.changes == changes)
        return self._steps[: min(found, key=lambda at: abs(at - self._at), default=-1) + 1]

    def return_to(self, changes: Changes) -> None:
        """Undoes or redoes steps until these changes are in force, or else adds a step."""
        if steps := self.up_to(changes):
            self._at = len(steps) - 1
        else:
            self.push(changes)

    def remove(self, step: Step) -> None:
        """Takes a refused step out. Those that followed it, undone or not, go on without it."""
        at = self._steps.index(step)
        done, undone = self._steps[at + 1 : self._at + 1], self._steps[self._at + 1 :]
        self._steps[at:], self._at = step.displaced, at - 1
        self._apply_again(done)
        current = self._at
        self._apply_again(undone)
        self._at = current

    def _apply_again(self, steps: Sequence[Step]) -> None:
        for step in steps:
            kept = [change for change in self.current.changes if change not in step.removed]
            self.push(merged(kept, step.added))
