import subprocess

import pytest

from tests.support import findings, load, needs
from tests.tui.driver import opened

LEAF = "static int leaf(int x) {{ return x * {0}; }}\nint top{0}(int x) {{ return leaf(x); }}"
EDGES = {
    ("main", "keep @ a.c"),
    ("other", "keep @ b.c"),
    ("keep @ a.c", "near"),
    ("keep @ b.c", "near"),
    ("near", "far"),
}


def recorded(folder, *sources):
    flags = ["-O2", "-I../include", "-DSTEP=1", "-fsave-optimization-record", "-c"]
    subprocess.run(["clang-22", *flags, *sources], cwd=folder, check=True)
    return folder


def test_two_statics_are_two_nodes_and_a_headers_function_is_one(project):
    build = load(project("cc"))
    assert set(build.call_graph().edges) == EDGES
    assert set(build.sites["callee"]) == {"keep", "near", "far"}


@needs("clang-22")
def test_remarks_alone_tell_the_statics_apart(project):
    folder = recorded(project("cc").parent, "../src/a.c", "../src/b.c")
    assert set(load(folder).call_graph().edges) == EDGES


@needs("clang-22")
def test_a_static_without_a_place_is_known_by_its_credit_and_its_unit(write):
    command = ["clang-22", "-O2", "-Rpass=inline", "-S", "-o", "-"]
    logs = [
        write(f"u{n}.log", subprocess.run([*command, source], capture_output=True).stderr.decode())
        for n in (3, 5)
        for source in [write(f"u{n}.c", LEAF.format(n))]
    ]
    edges = load(logs).call_graph().edges
    assert set(edges) == {("top3", "leaf @ u3.log"), ("top5", "leaf @ u5.log")}


def test_files_of_one_name_are_told_apart_by_their_folders(write):
    sources = [write(f"{n}/u.c", LEAF.format(n)) for n in (3, 5)]
    callees = [callee for _, callee in sorted(load(sources).call_graph().edges)]
    assert [name[-5:] for name in callees] == ["3/u.c", "5/u.c"]


def test_the_function_that_others_can_call_keeps_its_symbol(write):
    shared = write("shared.c", "int leaf(int x) { return x; }")
    user = write("user.c", "int leaf(int); int use(int x) { return leaf(x); }")
    edges = load(write("own.c", LEAF.format(3)), shared, user).call_graph().edges
    assert set(edges) == {("top3", "leaf @ own.c"), ("use", "leaf")}


def test_an_intrinsic_without_a_place_is_one_node(write):
    text = "#include <emmintrin.h>\n__m128i f{}(__m128i x) {{ return _mm_add_epi32(x, x); }}"
    build = load([write(f"{n}.c", text.format(n)) for n in (1, 2)], target="x86_64-linux-gnu")
    assert set(build.call_graph().predecessors("_mm_add_epi32")) == {"f1", "f2"}


@pytest.mark.parametrize(
    ("kind", "focus", "drawn"),
    [
        ("calls", "keep", {"a.c", "b.c"}),
        ("calls", "keep @ b.c", {"b.c"}),
        ("remaining", "main", {"a.c"}),
        ("inline-tree", "other", {"b.c"}),
    ],
)
def test_a_drawing_names_each_static_by_its_file(project, tmp_path, kind, focus, drawn):
    load(project("cc")).graph(kind=kind, focus=focus, depth=1).save(tmp_path / "graph.dot")
    text = (tmp_path / "graph.dot").read_text()
    assert {name for name in ("a.c", "b.c") if f"keep @ {name}" in text} == drawn


def test_the_terminal_walks_to_the_static_that_is_called(project):
    with opened(findings(project("cc"))) as ui:
        assert "keep @ a.c" in ui.press("2")
        walked = ui.press("enter")
        assert "Calls around keep @ a.c" in walked
        assert ("main" in walked, "other" in walked) == (True, False)


def test_a_fix_and_its_edit_reach_one_static_alone(write):
    text = "[[gnu::noinline]] " + LEAF
    build = load([write(f"u{n}.c", text.format(n)) for n in (3, 5)])
    (explanation,) = build.why(callee="leaf @ u5.c", fix=True)
    fix = explanation.fixes[0]
    assert (explanation.caller, explanation.callee) == ("top5", "leaf")
    assert (fix.changes, fix.other_flips) == (("drop=leaf @ u5.c:noinline",), 0)
    verdicts = dict(build.what_if(fix.changes).sites["function", "verdict"].rows())
    assert verdicts == {"top3": "not-inlined", "top5": "inlined"}
    assert set(build.what_if("drop=leaf:noinline").sites["verdict"]) == {"inlined"}


@needs("clang-22", "ld.lld-22")
def test_statics_that_thin_lto_renames_and_imports_keep_their_own_calls(write, tmp_path):
    body = "(int x) {" + "x = ext(x);" * 30 + "return x; }"
    write("h.h", f"int ext(int); static int shared{body}")
    unit = '#include "h.h"\nstatic int keep{0}\nint f{1}(int x) {{ return keep(x) + shared(x); }}\n'
    twice = "int g{0}(int x) {{ return keep(x) * shared(x); }}"
    sources = [write(f"{n}.c", unit.format(body, n) + twice.format(n)) for n in "ab"]
    main = "int fa(int), fb(int); int main(int n, char **v) { return fa(n) + fb(n); }"
    flags = ["-O2", "-flto=thin", "-gline-tables-only", "-fsave-optimization-record", "-fPIC"]
    subprocess.run(
        ["clang-22", *flags, "-c", *sources, write("m.c", main)], cwd=tmp_path, check=True
    )
    before = load(tmp_path).call_graph()
    link = ["-fuse-ld=lld", "-shared", "-Wl,-Bsymbolic", "a.o", "b.o", "m.o", "-o", "app"]
    subprocess.run(["clang-22", *flags, *link], cwd=tmp_path, check=True)
    build = load(tmp_path)
    assert build.decisions["callee"].str.contains(r"keep\.llvm\.").any()
    graph = build.call_graph()
    assert {e: set(graph.edges[e]["sites"]) for e in graph.edges} == {
        e: set(before.edges[e]["sites"]) for e in before.edges
    }
    assert {"keep @ a.c", "keep @ b.c", "shared"} <= set(graph)
