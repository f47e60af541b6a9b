"""The size that the preinliner gives a context."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from explorer.inliners.preinliner.order import trie_key
from explorer.model.profiles.trie import TOP, Context
from explorer.readers.profiles.context_sizes import Frames


class SizeBasis(StrEnum):
    PROBES = "probes"
    """The number of the context's probes that the profile lists."""
    MEASURED = "measured"
    """Bytes in the program, in this context or in the longest inner part of it."""
    OTHER_CONTEXT = "other-context"
    """Bytes in the program, of a copy that was inlined somewhere else."""
    UNKNOWN = "unknown"
    """The program has no such function, and llvm-profgen takes the size of an unrelated one."""


@dataclass(frozen=True, slots=True)
class Size:
    amount: int
    basis: SizeBasis


class Sizes(Protocol):
    def __call__(self, node: Context) -> Size: ...


def by_probe_count(node: Context) -> Size:
    return Size(len(node.samples.body) if node.samples else 0, SizeBasis.PROBES)


class ByBytes:
    """Context sizes in bytes, as BinarySizeContextTracker finds them: in a trie from the leaves."""

    def __init__(self, table: Mapping[Frames, int]) -> None:
        self._root = Context()
        self._bytes: dict[Context, int] = {}
        for frames, size in table.items():
            node = self._root
            for name, position in frames:
                node = node.child(position, name)
            self._bytes[node] = size

    def __call__(self, node: Context) -> Size:
        entry, position, size = self._root, TOP, None
        while node.parent is not None and (position, node.name) in entry.children:
            entry = entry.children[position, node.name]
            size = self._bytes.get(entry, size)
            position, node = node.position, node.parent
        if size is not None:
            return Size(size, SizeBasis.MEASURED)
        basis = SizeBasis.UNKNOWN if entry is self._root else SizeBasis.OTHER_CONTEXT
        while entry.children and entry not in self._bytes:
            entry = min(entry.children.values(), key=trie_key)
        return Size(self._bytes.get(entry, 0), basis)
