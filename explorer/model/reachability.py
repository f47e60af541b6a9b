"""The nodes that a walk of a graph reaches, for work that must not import a graph library."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reachable(starts: Iterable[Node], following: Callable[[Node], Iterable[Node]]) -> set[Node]:
    """The starts, and all that they lead to."""
    pending = list(starts)
    seen = set(pending)
    while pending:
        for target in following(pending.pop()):
            if target not in seen:
                seen.add(target)
                pending.append(target)
    return seen
