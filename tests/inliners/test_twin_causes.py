"""Rules that give the same threshold or reason are told apart by evidence, or both named."""

import pytest

from tests.support import IR, X86, embedded_clang, load, needs, rules, site, steps

STEP = "h = (h ^ (h >> 7)) * 2654435761u + 17;"
MIX = f"unsigned mix(unsigned h) {{ {STEP * 4} return h; }}\n"
LOOP = "unsigned loop(unsigned h, int n) {\n  while (n--)\n    h = mix(h);\n  return h;\n}\n"
DYING = """\
void abort(void), use(unsigned);
__attribute__((always_inline)) static void both(unsigned h) { use(mix(h)); }
void seen(unsigned h) { use(mix(h)); abort(); }
void unseen(unsigned h) { both(h); abort(); }
"""
PROFILE = (
    "loop:300000:10\n 1: 100000\n 2: 100000 mix:100000\n 3: 10\nmix:100000:100000\n 0: 100000\n"
)


def by_inliner(build, caller):
    found = build.why(caller=caller, callee="mix")
    return [e for e in found if e.inliner == "cost-model"][-1]


def other_rules(explanation):
    return [way[-1].rule for way in explanation.threshold_alternatives]


@pytest.fixture
def sampled(write):
    paths = write("hot.c", MIX + LOOP + DYING), write("hot.prof", PROFILE)
    return lambda *flags, **more: load(paths[0], profile=paths[1], flags=flags, target=X86, **more)


@pytest.mark.parametrize("flag", ["-flto=thin", "-flto"])
def test_an_lto_compile_with_a_sample_profile_leaves_a_hot_call_for_the_link(sampled, flag):
    build = sampled(flag)
    hot = by_inliner(build, "loop")
    assert (hot.cost, steps(hot)) == (45, [("base", 225), ("hot-before-link", 0)])
    assert other_rules(hot) == []
    assert "is left for the link" in hot.summary
    assert ["The link judges it again" in advice for advice in hot.advice] == [True]
    assert build.sites["function"][0] == "loop"


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ((), {}),
        (("-flto=thin", "-fno-lto"), {}),
        pytest.param(("-flto",), {"llvm": 19}, marks=needs("clang-19")),
    ],
)
def test_other_compiles_inline_the_hot_call_and_never_name_the_link(sampled, flags, options):
    build = sampled(*flags, **options)
    assert rules(by_inliner(build, "loop")) == "base hot-site single-block"
    assert other_rules(by_inliner(build, "unseen")) == []


def test_an_unreachable_end_is_certain_if_the_ir_shows_it_and_else_has_its_twin_named(sampled):
    build = sampled("-flto=thin")
    seen, unseen = by_inliner(build, "seen"), by_inliner(build, "unseen")
    assert (rules(seen), other_rules(seen), len(seen.advice)) == ("base unreachable", [], 2)
    assert (rules(unseen), other_rules(unseen)) == ("base unreachable", ["hot-before-link"])
    assert "left for the link" in unseen.advice[1]


def test_a_policy_does_not_move_the_zero_of_a_call_left_for_the_link(sampled):
    build = sampled("-flto=thin", changes=["policy=add:100"])
    assert steps(by_inliner(build, "loop"))[-1] == ("hot-before-link", 0)


@pytest.fixture
def recorded(write, tmp_path):
    def record(*flags):
        source, profile = write("hot.c", MIX + LOOP + DYING), write("hot.prof", PROFILE)
        flags += (f"-fprofile-sample-use={profile}", "-mllvm", "-inline-cost-full", "-emit-llvm")
        flags += (f"-foptimization-record-file={tmp_path / 'r.yaml'}", "-gline-tables-only")
        embedded_clang("-O2", *flags, "-S", source, "-o", tmp_path / "out.ll")
        return tmp_path / "r.yaml"

    return record


def test_in_remarks_the_count_orders_the_two_causes_of_zero(recorded):
    build = load(recorded("-flto=thin", "-fdiagnostics-show-hotness"))
    hot, dying = by_inliner(build, "loop"), by_inliner(build, "seen")
    assert (rules(hot), other_rules(hot)) == ("base hot-before-link", ["unreachable"])
    assert "probably left for the link" in hot.summary
    assert (rules(dying), other_rules(dying)) == ("base unreachable", ["hot-before-link"])
    assert site(build, function="loop", callee="mix")["id"] == build.sites["id"][0]


def test_remarks_without_counts_name_both_unless_flags_or_thresholds_rule_one_out(recorded):
    record = recorded("-flto=thin")
    assert other_rules(by_inliner(load(record), "loop")) == ["hot-before-link"]
    assert other_rules(by_inliner(load(record, flags=["-fno-lto"]), "seen")) == []
    assert other_rules(by_inliner(load(recorded()), "seen")) == []


def test_a_mark_that_the_inliner_set_is_not_put_down_to_the_source(write):
    source = """\
    typedef void Step(void *);
    static void pong(void *next) { ((Step *)next)(pong); ((Step *)next)(pong); }
    static void ping(void *next) { ((Step *)next)(ping); }
    void serve(void) { ping(pong); }
    void play(void) { serve(); }
    """
    found = load(write("history.c", source)).why()
    marked = [e for e in found if e.reason == "noinline call site attribute"]
    assert {"to end the recursion" in e.summary for e in marked} == {True}
    (own,) = load(IR / "overrides.ll").why(caller="forbidden")
    assert "this call itself is marked" in own.summary


def test_systemz_adjustment_is_named_beside_the_vector_bonus_that_gives_the_same(write):
    loads = " + ".join(f"p[{at}]" for at in range(11))
    source = f"""\
    void fill(int *);
    static inline int sum(int *p) {{ return {loads}; }}
    int top(void) {{ int a[11]; fill(a); return sum(a); }}
    """
    (found,) = load(write("z.c", source), target="s390x-linux-gnu", level="3").why(callee="sum")
    ways = (found.threshold_steps, *found.threshold_alternatives)
    assert [250, 325, 875, 1312] in [[step.value for step in way] for way in ways]
    assert [250, 325, 525, 1312] in [[step.value for step in way] for way in ways]


def test_a_loader_that_goes_by_block_does_not_call_every_inline_hot(write):
    source = "int a(int), b(int);\nint f(int x) { return a(x); }\nint g(int x) { return b(x); }\n"
    source += "int top(int x) {\n  x = f(x);\n  return g(x);\n}\n"
    profile = write("p.prof", "top:90001:1\n 1: f:90000\n  0: 90000\n 2: g:1\n  0: 1\n")
    (rare,) = load(write("t.c", source), profile=profile).why(callee="g")
    assert (rare.inliner, rare.threshold, rare.hotness) == ("sample-loader", 3000, 1)
    assert "or another call in its block" in rare.threshold_steps[0].text
