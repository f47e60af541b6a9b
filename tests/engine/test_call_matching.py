"""Remarks find their calls, and calls without one get a reason."""

import pytest

from tests.support import BIG, REMARKS, SOURCES, X86, load, site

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
    assert "only on an exception" in build.why(at=twins["id"][1])[0].advice[0]


def test_a_call_that_became_direct_without_a_remark_names_its_callee(write):
    source = """\
    void mine(int), yours(int);
    static void by(void (*f)(int)) { f(1); }
    void go(void) { by(mine); by(yours); }
    """
    sites = load(write("a.c", source)).sites.filter(function="by")
    assert set(sites.select("callee", "reason", "actionable").iter_rows()) == {
        ("mine", "made direct late", True),
        ("yours", "made direct late", True),
    }


def test_a_call_to_data_is_indirect(write):
    source = "const char code[] = {1}; void run(void) { ((void (*)(void))code)(); }"
    assert site(load(write("a.c", source)), function="run")["reason"] == "indirect call"


def test_merged_calls_keep_their_lines_and_neither_is_said_to_be_gone(write):
    build = load(write("a.c", BIG + "void f(int c, int x) {\n if (c) big(x);\n else big(x);\n}"))
    assert build.decisions["line"].to_list() == [0]
    assert build.sites.select("line", "reason").rows() == [
        (5, "too costly"),
        (6, "merged with another call"),
    ]


def test_a_function_without_debug_info_among_others_gets_its_verdicts_on_the_right_calls(write):
    bare = "__attribute__((nodebug)) void f(int n) {\n"
    bare += "  int off = 0; if (off) big(1); while (n--) big(n);\n}"
    sites = load(write("a.c", BIG + bare)).sites.sort("ordinal")
    assert sites["reason"].to_list() == ["optimised away", "too costly"]
    assert sites["estimate"][0] < 1 < sites["estimate"][1] == 8


def test_a_call_that_was_only_outlined_still_stands(write):
    source = """\
    __attribute__((cold)) void die(int);
    int f(int x) { if (x > 9) { die(x); die(x + 1); die(x + 2); die(x + 3); die(x + 4); }
      return x; }
    """
    sites = load(write("a.c", source), flags="-mllvm -hot-cold-split=true").sites
    assert sites["actionable"].to_list() == [True] * 5


def test_rare_forms_of_ir_load(write):
    ir = """\
    declare void @leaf()
    define internal void @0() prefix i32 1 { call void @leaf() ret void }
    define void @jumps() {
      call void @0() [ "deopt"(i32 1) ] ; call void @leaf()
      callbr void asm "", "!i"() to label %on [label %off]
    on:
      ret void
    off:
      call void @leaf() ret void
    }
    """
    sites = load(write("rare.ll", ir)).sites
    assert set(sites.select("function", "reason").iter_rows()) == {
        ("@0", "definition unavailable"),
        ("jumps", "below the threshold"),
        ("jumps", "inline assembly"),
        ("jumps", "definition unavailable"),
    }
