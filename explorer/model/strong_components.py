"""Strongly connected components, for work that must not pay for importing a graph library."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def strong_components(edges: Mapping[Node, Sequence[Node]]) -> Iterator[list[Node]]:
    """The graph's strongly connected components, by Tarjan's algorithm without recursion.

    A component comes after all that it leads to, and starts with the node by which it was entered.
    """
    order: dict[Node, int] = {}
    low: dict[Node, int] = {}
    open_nodes: list[Node] = []
    for root in edges:
        if root in order:
            continue
        order[root] = low[root] = len(order)
        path = [(root, iter(edges[root]), len(open_nodes))]
        open_nodes.append(root)
        while path:
            node, targets, position = path[-1]
            for target in targets:
                if target not in order:
                    order[target] = low[target] = len(order)
                    path.append((target, iter(edges.get(target, ())), len(open_nodes)))
                    open_nodes.append(target)
                    break
                if target in low:
                    low[node] = min(low[node], order[target])
            else:
                path.pop()
                if low[node] == order[node]:
                    component = open_nodes[position:]
                    del open_nodes[position:]
                    for member in component:
                        del low[member]
                    yield component
                else:
                    parent = path[-1][0]
                    low[parent] = min(low[parent], low[node])
