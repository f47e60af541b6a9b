"""A sample profile, as a trie of calling contexts.

Flat and nested profiles share it: `[main:9 @ f]` and an inlinee `9: f` under `main` are one node.
Contexts can be thousands of frames deep, so nothing that walks the trie recurses.
"""

import hashlib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

Position = tuple[int, int]
"""A probe id, or a line's offset from its function's first; and a discriminator."""

TOP: Position = (0, 0)

WAS_INLINED = 1
SHOULD_INLINE = 2
COUNTED_IN_BASE = 4

DEEPEST_CONTEXT = 10_000
"""The most frames in a context. Spelling all the contexts on a path is quadratic in its depth."""

_LARGEST_COUNT = 2**64 - 1


class ProfileKind(StrEnum):
    """The kinds of sample profile that the compiler's loader treats differently."""

    FLAT_CS = "cs"
    FLAT_CS_PREINLINED = "cs-preinlined"
    NESTED_PREINLINED = "preinlined"
    PROBE_ONLY = "probe-only"
    LINES = "line-based"


@dataclass(slots=True)
class Samples:
    """The counts of one function in one context. In a nested profile `total` has its inlinees'."""

    total: int = 0
    head: int = 0
    body: dict[Position, int] = field(default_factory=dict)
    targets: dict[Position, dict[str, int]] = field(default_factory=dict)
    vtables: dict[Position, dict[str, int]] = field(default_factory=dict)
    checksum: int = 0
    attributes: int = 0
    flat: bool = False

    def copy(self) -> "Samples":
        return Samples(
            *(self.total, self.head, dict(self.body)),
            {position: dict(counts) for position, counts in self.targets.items()},
            {position: dict(counts) for position, counts in self.vtables.items()},
            *(self.checksum, self.attributes, self.flat),
        )

    def merge(self, other: "Samples") -> None:
        """Adds another's counts to these, unless the checksums show that the code differs."""
        self.checksum = self.checksum or other.checksum
        if self.checksum != other.checksum:
            return
        self.total = added(self.total, other.total)
        self.head = added(self.head, other.head)
        for position, count in other.body.items():
            self.body[position] = added(self.body.get(position, 0), count)
        for own, others in ((self.targets, other.targets), (self.vtables, other.vtables)):
            for position, counts in others.items():
                for name, count in counts.items():
                    add_named(own, position, name, count)


def added(one: int, other: int) -> int:
    """The sum of two counts, saturating at 64 bits as in LLVM."""
    return min(one + other, _LARGEST_COUNT)


def add_named(table: dict[Position, dict[str, int]], at: Position, name: str, count: int) -> None:
    counts = table.setdefault(at, {})
    counts[name] = added(counts.get(name, 0), count)


class Context:
    """A node of the trie: `name`, as called at `position` in its parent. It may have no samples."""

    __slots__ = ("children", "name", "parent", "position", "samples")

    def __init__(
        self, name: str = "", position: Position = TOP, parent: "Context | None" = None
    ) -> None:
        self.name = name
        self.position = position
        self.parent = parent
        self.samples: Samples | None = None
        self.children: dict[tuple[Position, str], Context] = {}

    @property
    def is_base(self) -> bool:
        return self.parent is not None and self.parent.parent is None

    def child(self, position: Position, name: str) -> "Context":
        """The child context for a call of `name` at `position`, created if it is missing."""
        found = self.children.get((position, name))
        if found is None:
            found = self.children[position, name] = Context(name, position, self)
        return found

    def own_samples(self) -> Samples:
        """This context's samples, created empty if it has none."""
        if self.samples is None:
            self.samples = Samples()
        return self.samples

    def path(self) -> list["Context"]:
        """The contexts from the outermost function down to this one."""
        nodes, node = [], self
        while node.parent is not None:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    def descendants(self) -> Iterator["Context"]:
        """Every context below this one, breadth first, so parents come before their children."""
        pending = deque(self.children.values())
        while pending:
            yield (node := pending.popleft())
            pending.extend(node.children.values())

    def sampled(self) -> Iterator[tuple["Context", Samples]]:
        return ((node, node.samples) for node in self.descendants() if node.samples is not None)

    def copy(self) -> "Context":
        copies = {self: Context()}
        for node in self.descendants():
            assert node.parent is not None
            copy = copies[node] = copies[node.parent].child(node.position, node.name)
            copy.samples = node.samples and node.samples.copy()
        return copies[self]

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles the trie as flat rows, since by itself pickle would recurse."""
        if path := self.path():
            return _node_at, (path[0].parent, [(node.position, node.name) for node in path])
        numbers = {node: number for number, node in enumerate((self, *self.descendants()))}
        rows = [(numbers[n.parent], n.position, n.name, n.samples) for n in numbers if n.parent]
        return _trie_from_rows, (rows,)

    def __str__(self) -> str:
        """The context as a text profile spells it, without brackets: `main:9 @ add:5 @ combine`."""
        path = self.path()
        frames = (f"{node.name}:{position_text(below.position)}" for node, below in pairwise(path))
        return " @ ".join((*frames, self.name))


def _node_at(node: Context, path: list[tuple[Position, str]]) -> Context:
    for position, name in path:
        node = node.child(position, name)
    return node


def _trie_from_rows(rows: list[tuple[int, Position, str, Samples | None]]) -> Context:
    nodes = [Context()]
    for parent, position, name, samples in rows:
        nodes.append(nodes[parent].child(position, name))
        nodes[-1].samples = samples
    return nodes[0]


@dataclass(frozen=True)
class CountSummary:
    """LLVM's profile summary: the least count among the largest that reach each cutoff.
    A cutoff is a share of the total, in millionths."""

    total: int
    least_counts: tuple[tuple[int, int], ...]

    def at(self, cutoff: int) -> int:
        return next((count for row, count in self.least_counts if row >= cutoff), 0)

    @property
    def hot(self) -> int:
        return self.at(990_000)

    @property
    def cold(self) -> int:
        return self.at(999_999)


@dataclass(frozen=True)
class Profile:
    root: Context
    is_cs: bool
    probe_based: bool
    preinlined: bool
    md5: bool = False
    """Whether the names are GUIDs, in decimal."""
    has_unique_names: bool = False
    keeps_unique_suffix: bool = True
    """If False, the loader drops `.__uniq.N` from a function's name before it looks for it."""
    binary_only: tuple[str, ...] = ()
    """What this profile records that the text format cannot."""
    stored_summary: CountSummary | None = None

    @property
    def kind(self) -> ProfileKind:
        if self.is_cs:
            return ProfileKind.FLAT_CS_PREINLINED if self.preinlined else ProfileKind.FLAT_CS
        if self.preinlined:
            return ProfileKind.NESTED_PREINLINED
        return ProfileKind.PROBE_ONLY if self.probe_based else ProfileKind.LINES


def has_unique_names(root: Context) -> bool:
    """Whether some function has the suffix of -funique-internal-linkage-names."""
    return any(".__uniq." in node.name for node, _ in root.sampled())


def position_text(position: Position) -> str:
    return f"{position[0]}.{position[1]}" if position[1] else str(position[0])


@lru_cache(maxsize=1 << 18)
def guid(name: str) -> int:
    digest = hashlib.md5(name.encode(errors="surrogateescape"), usedforsecurity=False).digest()
    return int.from_bytes(digest[:8], "little")
