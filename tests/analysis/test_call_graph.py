import networkx as nx
import pytest

import explorer
from explorer.analysis.call_graph import trimmed
from explorer.model.components import strong_components
from tests.support import REMARKS, SOURCES, findings, load

WORDCOUNT = explorer.sample("wordcount")


def kept(path, **options):
    defaults = {"focus": None, "depth": None, "max_nodes": 80, "library": False}
    return trimmed(findings(path), **defaults | options)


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


@pytest.mark.parametrize("seed", range(5))
def test_strong_components_are_those_of_networkx_callees_first(seed):
    graph = nx.gnp_random_graph(60, 0.03, seed=seed, directed=True)
    found = list(strong_components(nx.to_dict_of_lists(graph)))
    assert sorted(map(sorted, found)) == sorted(
        map(sorted, nx.strongly_connected_components(graph))
    )
    position = {node: index for index, component in enumerate(found) for node in component}
    assert all(position[caller] >= position[callee] for caller, callee in graph.edges)
