"""Ranks a profile's contexts, and finds those of one function."""

from collections.abc import Iterable
from dataclasses import dataclass

from explorer.analysis.names.symbols import matching_symbols, similar_names
from explorer.model.errors import InputError
from explorer.model.profiles.counts import call_count, own_samples, summary_of
from explorer.model.profiles.trie import SHOULD_INLINE, WAS_INLINED, Context, Profile, guid


@dataclass(frozen=True)
class ContextRow:
    """What `profile --format json` prints of one context."""

    context: str
    function: str
    samples: int
    subtree_samples: int
    count: int
    was_inlined: bool
    should_inline: bool


class Weights:
    """The samples of each context, alone and with all that it calls."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.summary = summary_of(profile)
        self.own: dict[Context, int] = {}
        self.subtree: dict[Context, int] = {}
        for node in reversed([profile.root, *profile.root.descendants()]):
            below = sum(self.subtree[child] for child in node.children.values())
            self.own[node] = own_samples(node, is_cs=profile.is_cs)
            self.subtree[node] = self.own[node] + below

    @property
    def total(self) -> int:
        return self.subtree[self.profile.root]

    def children(self, node: Context) -> list[Context]:
        return sorted(node.children.values(), key=lambda c: (-self.subtree[c], c.position, c.name))

    def hottest(self, nodes: Iterable[Context]) -> list[Context]:
        return sorted(nodes, key=lambda node: -self.own[node])

    def row(self, node: Context, *, spelled: bool = True) -> ContextRow:
        """A context's figures. `spelled=False` omits its text, which takes time linear in depth."""
        attributes = node.samples.attributes if node.samples else 0
        is_nested = not self.profile.is_cs and not node.is_base
        return ContextRow(
            context=str(node) if spelled else "",
            function=node.name,
            samples=self.own[node],
            subtree_samples=self.subtree[node],
            count=call_count(node, is_cs=self.profile.is_cs),
            # Without contexts, only what was inlined in the profiled program is nested.
            was_inlined=bool(attributes & WAS_INLINED)
            or (is_nested and not self.profile.preinlined),
            should_inline=bool(attributes & SHOULD_INLINE),
        )


def contexts_of(profile: Profile, function: str | None) -> list[Context]:
    nodes = [node for node, _ in profile.root.sampled()]
    if function is None:
        return nodes
    names = {node.name for node in nodes}
    # An MD5 profile has no names to search, but a symbol can be hashed.
    wanted = names & {function, str(guid(function))} if profile.md5 else None
    wanted = wanted or set(() if profile.md5 else matching_symbols(function, names))
    if not wanted:
        similar = " or ".join(similar_names(function, names))
        raise InputError(
            f"the profile has no function called {function!r}",
            next_step=f"Did you mean {similar}?" if similar else "`profile --tree` lists them.",
        )
    return [node for node in nodes if node.name in wanted]
