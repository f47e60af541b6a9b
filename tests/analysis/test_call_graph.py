import networkx as nx
import pytest

import explorer
from explorer.analysis.graphs.call_graph import remaining_calls, written_calls
from explorer.analysis.graphs.trimming import Scope, trimmed
from explorer.model.strong_components import strong_components
from tests.render.inputs import inline_remarks
from tests.support import BIG, REMARKS, SOURCES, findings, load

WORDCOUNT = explorer.sample("wordcount")


def kept(path, **options):
    found = findings(path)
    return trimmed(found, written_calls(found), Scope(**options))


def test_the_call_graph_has_functions_with_their_facts_and_calls_with_their_verdicts():
    graph = load(SOURCES / "reasons.c").call_graph()
    assert isinstance(graph, nx.DiGraph)
    assert graph.nodes["barred"]["linkage"] == "internal"
    assert "noinline" in graph.nodes["barred"]["attributes"]
    assert graph.nodes["outside"]["defined"] is False
    assert graph.edges["run", "tiny"]["verdict"] == "inlined"
    assert graph.edges["run", "<indirect>"]["verdict"] == "not-considered"
    assert len(graph.edges["walk", "walk"]["sites"]) == 2


def test_remarks_alone_give_a_call_graph():
    graph = load(REMARKS / "chain.opt.yaml").call_graph()
    assert nx.shortest_path(graph, "top", "twice") == ["top", "relay", "call", "twice"]


def test_a_focus_keeps_callers_and_callees_to_the_depth():
    graph = kept(WORDCOUNT, focus="add_word", depth=1).graph
    assert set(graph) == {"count_words", "add_word", "hash_word", "find_slot", "grow"}


def test_trimming_keeps_the_way_from_main_to_the_misses_and_counts_the_rest():
    whole, few = kept(WORDCOUNT), kept(WORDCOUNT, max_nodes=8)
    assert (len(few.graph), few.dropped_functions) == (8, len(whole.graph) - 8)
    assert nx.is_weakly_connected(few.graph)
    assert nx.has_path(few.graph, "main", "hash_word")


def test_an_unknown_focus_suggests_a_name():
    with pytest.raises(explorer.InputError, match="Did you mean add_word"):
        kept(WORDCOUNT, focus="add_wrod")


def test_a_very_deep_chain_of_calls_loads_and_draws(write):
    body = "define void @f{}() noinline {{\n  call void @f{}()\n  ret void\n}}\n"
    text = "".join(body.format(n, n + 1) for n in range(3000)) + "declare void @f3000()\n"
    assert len(kept(write("deep.ll", text)).graph) == 80


def test_a_crowded_graph_loses_edges_and_counts_them_but_keeps_a_way_to_every_function(write):
    pairs = [("main", f"f{n}") for n in range(20)]
    pairs += [(f"f{n}", f"leaf{m}") for n in range(20) for m in range(10)]
    few = kept(write("dense.yaml", inline_remarks((*pair, 1) for pair in pairs)))
    assert len(nx.descendants(few.graph, "main")) == 30
    assert few.graph.number_of_edges() < 45
    assert few.graph.number_of_edges() + sum(few.dropped_callers.values()) == len(pairs)


def test_instances_of_a_template_share_a_box_only_when_room_is_short(write):
    calls = [("main", f"_Z4sizeILi{n}EEiv", n + 1) for n in range(9)]
    path = write("instances.yaml", inline_remarks(calls))
    assert (len(kept(path).graph), kept(path).namesakes) == (10, {})
    few = kept(path, max_nodes=5)
    assert (len(few.graph), few.dropped_functions) == (2, 0)
    assert list(few.namesakes.values()) == [[callee for _, callee, _ in calls]]
    assert [len(edge["sites"]) for *_, edge in few.graph.edges(data=True)] == [9]


def test_a_build_too_large_to_hold_as_a_graph_is_still_drawn_connected_and_counted(write):
    calls = [(f"f{n // 30}", f"f{n}", n % 30 + 1) for n in range(1, 17_000)]
    few = kept(write("wide.yaml", inline_remarks(calls)))
    assert (len(few.graph), few.dropped_functions) == (80, 17_000 - 80)
    assert nx.is_weakly_connected(few.graph)


def test_what_is_left_is_under_the_function_that_holds_it_after_inlining(write):
    source = """\
void outside(void);
static int gone(int x, int (*f)(void)) { outside(); return big(x) + f(); }
int top(int x, int (*f)(void)) { return gone(x, f); }
"""
    left = remaining_calls(findings(write("a.c", BIG + source)))
    assert set(left.select("function", "callee", "reason").rows()) == {
        ("top", "big", "too costly"),
        ("top", "outside", "definition unavailable"),
        ("top", None, "indirect call"),
    }


@pytest.mark.parametrize("seed", range(5))
def test_strong_components_are_those_of_networkx_callees_first(seed):
    graph = nx.gnp_random_graph(60, 0.03, seed=seed, directed=True)
    found = list(strong_components(nx.to_dict_of_lists(graph)))
    assert sorted(map(sorted, found)) == sorted(
        map(sorted, nx.strongly_connected_components(graph))
    )
    position = {node: index for index, component in enumerate(found) for node in component}
    assert all(position[caller] >= position[callee] for caller, callee in graph.edges)
