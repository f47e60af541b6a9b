from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.views.document import line, plain_text
from explorer.views.outline import Lazy, Node, Outline

TREES = st.recursive(st.just([]), lambda trees: st.lists(trees, max_size=4), max_leaves=20)


def nodes(tree, above=()):
    return [
        Node(line(str((*above, at))), children=nodes(t, (*above, at))) for at, t in enumerate(tree)
    ]


def flattened(tree, unfolded, above=()):
    for at, below in enumerate(tree):
        yield (address := (*above, at))
        if address in unfolded:
            yield from flattened(below, unfolded, address)


@settings(max_examples=50, deadline=None, derandomize=True)
@given(TREES.filter(bool), st.lists(st.integers(0, 99), max_size=12))
def test_its_rows_are_those_of_a_plain_walk_after_any_folding(tree, toggles):
    outline, unfolded = Outline(nodes(tree)), set()
    for toggle in toggles:
        address = outline.address(number := toggle % len(outline))
        if address in unfolded:
            outline.fold(number)
            unfolded = {other for other in unfolded if other[: len(address)] != address}
        else:
            outline.unfold(number)
            unfolded.add(address)
    expected = list(flattened(tree, unfolded))
    assert [plain_text(row.node.name) for row in outline.rows()] == list(map(str, expected))
    assert [outline.reveal(address) for address in expected] == list(range(len(expected)))


def test_a_billion_rows_are_not_made_to_reach_one():
    def level(index):
        return Node(line(str(index)), children=Lazy(10**9, level))

    outline = Outline(Lazy(10**9, level))
    assert outline.reveal((7, 5, 3)) == 7 + 1 + 5 + 1 + 3
    assert len(outline) == 3 * 10**9
