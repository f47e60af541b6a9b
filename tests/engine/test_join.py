"""Remarks find their calls, and calls without one get a reason."""

import pytest

from tests.support import REMARKS, SOURCES, X86, load, site

UNJUDGED = """\
int printf(const char *, ...);
void target(void) {}
void renamed(void) __attribute__((weak, alias("target")));
long wide(long x, long y) { return x + y; }
int elsewhere(int);
__attribute__((noinline)) int kept(int x) { return x; }
static int never(int x) { return elsewhere(x); }
void run(void (*hook)(void), char *to, char *from, unsigned long size, double *out) {
  hook();
  __asm__ volatile("nop");
  __builtin_memcpy(to, from, size);
  renamed();
  *out = ((float (*)(float))wide)(1.0f);
  printf("text\\n");
  int off = 0;
  if (off) never(1);
}
"""


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (7, "caller is unused"),
        (9, "indirect call"),
        (10, "inline assembly"),
        (11, "intrinsic"),
        (12, "call through an alias"),
        (13, "mismatched signature"),
        (14, "replaced by another call"),
        (16, "optimised away"),
    ],
)
def test_a_call_without_a_remark_is_not_considered_and_says_why(write, line, reason):
    build = load(write("unjudged.c", UNJUDGED), target=X86)
    row = site(build, line=line, verdict="not-considered")
    assert (row["reason"], row["decision_count"]) == (reason, 0)
    (explanation,) = build.why(at=row["id"])
    assert (explanation.origin, explanation.inlined) == ("derived", False)
    assert explanation.summary.startswith("Not considered: ")
    assert row["id"] not in build.decisions["site"]


def test_at_o0_only_forced_calls_are_considered():
    build = load(SOURCES / "reasons.c", level=0)
    assert build.decisions["callee"].to_list() == ["forced"]
    assert site(build, callee="tiny")["reason"] == "not optimised"


def test_a_call_that_became_direct_in_one_copy_is_two_sites():
    sites = load(SOURCES / "chain.c").sites.filter(function="call")
    assert set(sites.select("callee", "verdict").iter_rows()) == {
        ("twice", "inlined"),
        (None, "not-considered"),
    }


def test_a_call_that_became_direct_in_every_copy_is_one_site(write):
    text = (SOURCES / "chain.c").read_text().partition("int other")[0]
    assert site(load(write("chain.c", text)), function="call")["callee"] == "twice"


def test_chains_and_columns_are_clangs_own_in_spite_of_the_marks():
    columns = ["line", "column", "chain"]
    compiled, recorded = load(SOURCES / "chain.c"), load(REMARKS / "chain.opt.yaml")
    assert compiled.decisions[columns].equals(recorded.decisions[columns])


def test_a_replay_file_still_finds_its_columns(write):
    replay = write("replay", "x: 'bulky' inlined into 'run' at callsite run:8:7;\n")
    build = load(SOURCES / "reasons.c", flags=["-mllvm", f"-cgscc-inline-replay={replay}"])
    assert site(build, callee="bulky")["reason"] == "previously inlined"


def test_template_instances_that_share_a_place_and_a_callee_stay_apart(write):
    source = """\
    __attribute__((noinline)) void note(int x) { asm volatile("" :: "r"(x)); }
    template <class T> void log(T x) { note(x); }
    void run(int a, char b) { log(a); log(b); log(b); }
    """
    sites = load(write("t.cpp", source), target=X86).sites.filter(line=2)
    assert dict(sites.select("function", "decision_count").iter_rows()) == {
        "_Z3logIiEvT_": 2,
        "_Z3logIcEvT_": 3,
    }


def test_a_destructors_twin_on_the_unwind_path_is_a_site_of_its_own(write):
    source = """\
    volatile int port;
    struct Guard { ~Guard() { STEP STEP STEP STEP STEP STEP STEP STEP STEP STEP } };
    void risky();
    void run() { Guard guard; risky(); }
    """
    build = load(write("t.cpp", source), target=X86, flags=["-DSTEP=port = port * 3;"])
    twins = build.sites.filter(callee="_ZN5GuardD2Ev").sort("ordinal")
    assert twins.select("line", "ordinal", "verdict", "threshold").rows() == [
        (4, 0, "inlined", 337),
        (4, 1, "not-inlined", 45),
    ]
