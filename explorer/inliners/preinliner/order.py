"""The orders in which llvm-profgen visits contexts and functions. Its results depend on both."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence

from explorer.model.profiles.counts import call_count, entry_count
from explorer.model.profiles.trie import Context, Profile, guid
from explorer.model.strong_components import strong_components

_Weights = Mapping[str, Mapping[str, int]]


def trie_key(node: Context) -> int:
    """The hash by which LLVM orders a trie node's children."""
    offset, discriminator = node.position
    return (guid(node.name) + 33 * (discriminator << 32 | offset)) % 2**64


def children_in_order(node: Context) -> list[Context]:
    return sorted(node.children.values(), key=trie_key)


def breadth_first(root: Context) -> Iterator[Context]:
    pending = deque(children_in_order(root))
    while pending:
        yield (node := pending.popleft())
        pending.extend(children_in_order(node))


def children_first(root: Context) -> list[Context]:
    nodes, pending = [], [root]
    while pending:
        nodes.append(node := pending.pop())
        pending += children_in_order(node)
    return nodes[::-1]


def top_down_order(profile: Profile, cold_count: int) -> list[str]:
    """The functions, callers first, by their non-cold calls. The sample loader uses it too."""
    weights: dict[str, Counter[str]] = defaultdict(Counter)
    for node in profile.root.descendants():
        calls = weights[node.name]
        for child in node.children.values():
            if not profile.is_cs:
                calls[child.name] += entry_count(child, is_cs=False)
            else:
                sampled = node.samples is not None and child.samples is not None
                calls[child.name] += call_count(child, is_cs=True) if sampled else 0
        for targets in node.samples.targets.values() if node.samples and not profile.is_cs else ():
            calls.update(targets)
            for target in targets:
                weights.setdefault(target, Counter())
    warm = {
        caller: {
            callee: weights[caller][callee]
            for callee in sorted(weights[caller], key=_bytes)
            if weights[caller][callee] > cold_count or not cold_count
        }
        for caller in sorted(weights, key=_bytes)
    }
    components = list(strong_components({caller: list(made) for caller, made in warm.items()}))
    return [name for members in components[::-1] for name in _within_cycle(members[::-1], warm)]


def _bytes(name: str) -> bytes:
    return name.encode(errors="surrogateescape")


def _within_cycle(members: Sequence[str], weights: _Weights) -> list[str]:
    """Orders a cycle's functions by its heaviest acyclic calls, as scc_member_iterator does."""
    if len(members) == 1:
        return list(members)
    groups = {member: member for member in members}
    edges = [
        (caller, callee) for caller in members for callee in weights[caller] if callee in groups
    ]
    edges.sort(key=lambda edge: -weights[edge[0]][edge[1]])

    def group_of(name: str) -> str:
        while groups[name] != name:
            groups[name] = groups[groups[name]]
            name = groups[name]
        return name

    forest = set()
    for caller, callee in edges:
        if group_of(caller) != group_of(callee):
            groups[group_of(caller)] = group_of(callee)
            forest.add((caller, callee))
    waiting = Counter(callee for _, callee in forest)
    order = list(dict.fromkeys(caller for caller, _ in edges if not waiting[caller]))
    for caller in order:
        for callee in weights[caller]:
            if (caller, callee) in forest:
                waiting[callee] -= 1
                if not waiting[callee]:
                    order.append(callee)
    return order
