"""Full costs can change a verdict, and then the ordinary build's is the one that counts."""

import subprocess

import pytest

from tests.support import load, needs, site

pytestmark = needs("clang-22", "ld.lld-22", "llvm-objdump-22")
APPLY = """
volatile int port;
#define EIGHT(s) s s s s s s s s
int apply(int (*f)(int), int x) {
  %s
  EIGHT(x = f(x);) EIGHT(x = f(x);)
  return x;
}
"""
STORES = "EIGHT(EIGHT(port = x; port = x; port = x; port = x;))"
USER = """
int apply(int (*f)(int), int x);
int tiny(int x) { return x + 1; }
int (*volatile chosen)(int) = tiny;
int main(int n, char **v) { return apply(tiny, n) + apply(chosen, n); }
"""
LINKS = {
    "compile": "both.c -fPIC -fvisibility=hidden -mllvm -funcspec-max-clones=0",
    "thin": "user.c apply.c -flto=thin -Wl,-mllvm,-import-instr-limit=999",
    "full": "user.c apply.c -flto -Wl,-mllvm,-funcspec-max-clones=0",
}


@pytest.fixture
def program(built, tree):
    def program(kind, stores=STORES, more=""):
        (tree / "apply.c").write_text(APPLY % stores)
        (tree / "user.c").write_text(USER)
        (tree / "both.c").write_text(USER + APPLY % stores)
        return built(f"clang-22 -O2 -fuse-ld=lld-22 {LINKS[kind]} {more} -o app")

    return program


def calls_left():
    code = subprocess.check_output(["llvm-objdump-22", "--disassemble-symbols=main", "app"])
    return code.count(b"<apply>")


@pytest.mark.parametrize("kind", LINKS)
def test_a_credit_that_the_build_never_reaches_inlines_nothing(kind, program):
    program(kind, more="-mllvm -inline-cost-full -Wl,-mllvm,-inline-cost-full")
    with_full_costs = calls_left()
    build = load(program(kind))
    assert with_full_costs < calls_left() == 2
    found = site(build, callee="apply", column=36)
    assert (found["verdict"], found["cost_exact"] is True) == ("not-inlined", False)
    (warning,) = build.warnings
    assert "only lower bounds" in warning
    assert build.why(at=found["id"], cost=True)[-1].cost_parts is None
    counted = build.what_if("flag=-inline-cost-full")
    assert (site(counted, id=found["id"])["verdict"], counted.warnings) == ("inlined", [])


@pytest.mark.parametrize("kind", LINKS)
def test_a_credit_that_comes_in_time_leaves_the_costs_exact(kind, program):
    build = load(
        program(kind, stores="EIGHT(EIGHT(port = x;))", more="-Wl,--export-dynamic-symbol=apply")
    )
    assert (calls_left(), build.warnings) == (1, [])
    sites = build.sites.filter(callee="apply").sort("column")
    assert sites["verdict", "cost_exact"].rows() == [("inlined", True), ("not-inlined", True)]
