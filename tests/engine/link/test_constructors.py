"""A constructor that another file defines is called by an alias, and is still one function."""

import subprocess

import pytest

from tests.support import load, needs, site

pytestmark = needs("clang++-22", "ld.lld-22")
CALLED = "_ZN5TableC1Ei"
SOURCES = {
    "t.h": "struct Table { Table(int n); int rows[4]; };\n",
    "t.cc": """#include "t.h"
#define F(x) x x x x
volatile int port;
static void note(int n) { volatile int kept[100]; kept[n] = n; }
Table::Table(int n) { F(F(F(port = n;))) F(F(port = n;)) note(rows[0] = n); }
""",
    "m.cc": """#include "t.h"
int main(int n, char **) {
  Table a(n);
  Table b(n + 1);
  return a.rows[0] + b.rows[0];
}
""",
}


@pytest.fixture
def program(built, tree):
    for name, text in SOURCES.items():
        (tree / name).write_text(text)
    return lambda lto: built(f"clang++-22 -O2 {lto} -fuse-ld=lld-22 m.cc t.cc -o app")


@pytest.mark.parametrize("lto", ["-fno-lto", "-flto=thin", "-flto"])
def test_its_calls_its_body_and_its_stack_are_joined(lto, program):
    build = load(program(lto))
    assert build.sites.filter(function="main")["callee", "live"].rows() == [(CALLED, True)] * 2
    assert site(build, callee="_ZL4notei")["live"]
    assert "does not compile" not in build.why(at="m.cc:3")[-1].summary
    graph = build.call_graph()
    (node,) = graph.successors("main")
    assert (graph.nodes[node]["file"], list(graph[node])) == ("t.cc", ["_ZL4notei"])
    main = next(row for row in build.stack() if row.function == "main")
    assert main.path_bytes > main.frame_bytes + 200


@pytest.mark.parametrize("lto", ["-flto=thin", "-flto"])
def test_an_edit_by_the_name_that_is_called_reaches_its_body(lto, program):
    build = load(program(lto))
    assert set(build.sites.filter(callee=CALLED)["verdict"]) == {"not-inlined"}
    forced = build.what_if(f"add={CALLED}:alwaysinline")
    assert set(forced.sites.filter(callee=CALLED)["verdict"]) == {"inlined"}


def test_it_has_a_patch_that_takes_its_calls_out_of_the_program(program):
    fixes = load(program("-flto=thin")).why(at="m.cc:3", fix=True)[-1].fixes
    patch = next(fix.patch for fix in fixes if fix.patch and "always_inline" in fix.advice)
    subprocess.run(["git", "apply"], input=patch, text=True, check=True)
    program("-flto=thin")
    code = subprocess.check_output(["objdump", "--disassemble=main", "app"], text=True)
    assert ("<main>:" in code, "Table" in code) == (True, False)
