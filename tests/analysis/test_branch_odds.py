"""Without heat or a profile, the estimate follows the odds of the branches."""

import re

import pytest

from tests.experiments.heat.measuring import run
from tests.support import EARLY_IR, X86, embedded_clang, load, needs, site

BRANCHES = """\
void always(void), half(void), quarter(void), expected(void), unexpected(void), if_null(void);
void case_one(void), case_rest(void), after(void);
void f(int a, int b, int c, int *p) {
  always();
  if (a > b) { half(); if (b > c) quarter(); }
  if (__builtin_expect(a > c, 1)) expected();
  if (__builtin_expect(!!(a == b), 0)) unexpected();
  if (p == 0) if_null();
  switch (c) { case 1: case_one(); break; case 2: case 3: break; default: case_rest(); }
  after();
}
"""
LOOP = """\
extern struct FILE *stderr;
int fputs(const char *, struct FILE *);
void work(void), complain(void), give_up(void), seldom(void), done(void);
int f(int *v, int n, int limit) {
  for (int i = 0; i < n; i++) {
    if (v[i] > limit) { complain(); fputs("bad", stderr); continue; }
    if (v[i] == limit) { give_up(); return -1; }
    if (v[i] < n) [[unlikely]] { seldom(); }
    work();
  }
  done();
  return 0;
}
"""


def estimates(path, **options):
    return dict(load(path, target=X86, **options).sites.select("callee", "estimate").iter_rows())


@needs("opt-22")
def test_the_odds_are_llvms_own_block_frequencies(write, tmp_path):
    source, ir = write("a.c", BRANCHES), tmp_path / "a.ll"
    embedded_clang("-O2", *EARLY_IR, "-S", "-fno-discard-value-names", source, "-o", ir)
    lowered = run("opt-22", "-S", "-passes=lower-expect", ir)
    printed = run(
        "sh", "-c", "opt-22 -disable-output '-passes=print<block-freq>' 2>&1", input=lowered
    )
    of_block = {
        name: float(odds) for name, odds in re.findall(r"- (\S+): float = ([\d.]+)", printed)
    }
    calls = re.findall(r"^([\w.]+):.*\n(?:  .*\n)*?  call void @(\w+)\(", lowered, re.MULTILINE)
    expected = {callee: max(of_block[block], 1 / 32) for block, callee in calls}
    assert len(expected) == 9
    for path in (source, write("lowered.ll", lowered.encode())):
        found = estimates(path)
        assert {callee: found[callee] for callee in expected} == pytest.approx(expected, rel=0.01)


def test_an_error_path_in_a_loop_ranks_below_a_call_outside_it(write):
    found = estimates(write("a.cpp", f'extern "C" {{\n{LOOP}}}'), flags="-std=c++20")
    assert found["work"] > 3 > found["done"] > 0.3
    assert max(found[f] for f in ("complain", "give_up", "seldom")) < 0.3


def test_with_a_profile_the_misses_go_by_their_counts():
    from explorer.engine.demos import demo

    toy = demo("toy")
    build = load(toy.path, profile=toy.profile, flags=toy.flags)
    counts = build.sites.filter("actionable")["hotness"].drop_nulls().to_list()
    assert counts == sorted(counts, reverse=True)
    assert site(build, function="main", callee="rare_path")["hotness"] == 3 < 2089 == counts[0]
