from pathlib import Path

from explorer.analysis.graphs.inline_tree import inline_tree
from explorer.analysis.names.symbols import short
from explorer.engine.demos import demo
from tests.render.inputs import inline_remarks
from tests.support import BIG, REMARKS, findings


def outline(tree):
    return [
        " " * depth + ("+" if node.decision.inlined else "-") + short(node.decision.callee)
        for node, depth in tree.walk(1000)
    ]


def test_an_inline_brings_along_what_was_inlined_into_the_callee(write):
    source = write(
        "a.c",
        BIG
        + """\
int leaf(int x) { return x + port; }
int middle(int x) { return leaf(x) + big(x); }
int top(int x) { return middle(x) * middle(x + 1); }
""",
    )
    tree = inline_tree(findings(source), "top")
    assert outline(tree) == ["+middle", " +leaf", " -big"] * 2
    refusals = [node.decision for node, _ in tree.walk(100) if not node.decision.inlined]
    assert {(refusal.caller, refusal.reason) for refusal in refusals} == {("top", "too costly")}
    assert tree.inlines == 4


def test_a_refused_call_that_is_folded_away_in_a_copy_is_not_in_that_copy(write):
    source = "int maybe(int x) { return x ? big(x) : 1; }\nint top(void) { return maybe(0); }\n"
    found = findings(write("a.c", BIG + source))
    assert outline(inline_tree(found, "maybe")) == ["-big"]
    assert outline(inline_tree(found, "top")) == ["+maybe"]


def test_the_loader_inlines_from_the_top_down_and_each_context_keeps_its_own_callee():
    toy = demo("toy")
    lines = outline(
        inline_tree(findings(Path(toy.path), profile=Path(toy.profile), flags=toy.flags), "main")
    )
    for path in ("add", "sub"):
        at = lines.index(f"+{path}_path")
        assert lines[at + 1 : at + 3] == [" +combine", f"  +scalar_{path}"]


def test_remarks_alone_give_a_tree():
    tree = inline_tree(findings(REMARKS / "chain.opt.yaml"), "top")
    assert outline(tree) == ["+relay", " +call", "  +twice"]


def test_a_function_without_calls_has_an_empty_tree(write):
    tree = inline_tree(findings(write("empty.c", "")), "absent")
    assert (tree.unit, tree.walk(10), tree.inlines) == (None, [], 0)


def test_a_tree_that_is_very_deep_and_doubles_at_each_level_is_never_spelled_out(write):
    calls = [(f"f{n}", f"f{n + 1}", line) for n in reversed(range(1500)) for line in (1, 2)]
    tree = inline_tree(findings(write("deep.yaml", inline_remarks(calls))), "f0")
    assert tree.inlines == 2**1501 - 2
    assert len(tree.walk(80)) == 80
    assert {depth for _, depth in tree.walk(80, depth=2)} == {0, 1}
