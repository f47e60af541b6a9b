import pytest

import explorer
from explorer.experiments.fixes import verification
from explorer.experiments.fixes.remedy import Remedy
from explorer.model.records import Goal
from tests.support import BIG, REMARKS, THRESHOLDS, X86, findings, load, site


def fixes(build, **narrowing):
    return build.why(fix=True, **narrowing)[-1]


def changes(explanation):
    return [" ".join(fix.changes) for fix in explanation.fixes]


def test_fixes_are_ranked_and_each_flips_its_call_when_given_again():
    build = load(THRESHOLDS)
    found = fixes(build, caller="plain")
    # 243 gives 364 with the bonus for one block, and the call costs 365.
    assert changes(found) == [
        *("add=stir:inlinehint", "threshold=244", f"force={found.site}", "add=stir:alwaysinline")
    ]
    assert [fix.last_resort for fix in found.fixes] == [False, False, True, True]
    assert [fix.other_flips for fix in found.fixes] == [1, 1, 0, 4]
    assert "243 is not enough" in found.fixes[1].advice
    for fix in found.fixes:
        again = load(THRESHOLDS, changes=fix.changes, cache=False)
        assert fix.verified
        assert site(again, id=found.site)["verdict"] == "inlined"
    assert found.fixes[-1].code_bytes_delta == explorer.diff(build, again).code_bytes_delta > 0


def test_an_option_that_bloats_the_code_ranks_after_a_last_resort(write):
    users = "".join(f"int user{n}(int x) {{ return f(x) + {n}; }}\n" for n in range(20))
    body = "port = x;" * 120
    found = fixes(
        load(write("a.c", f"volatile int port; int f(int x) {{ {body} return x; }}\n{users}")),
        caller="user0",
    )
    (option,) = (fix for fix in found.fixes if fix.flags)
    assert option.code_bytes_delta > 10 * found.fixes[0].code_bytes_delta
    assert (found.fixes[0].last_resort, found.fixes[-1]) == (True, option)


@pytest.mark.parametrize(
    ("callee", "call", "best", "advice"),
    [
        (
            "[[gnu::noinline]] int f(int x) { return x; }",
            "f(x)",
            "drop=f:noinline",
            "Remove `noinline`",
        ),
        ("[[gnu::weak]] int f(int x) { return x; }", "f(x)", "linkage=f:external", "`weak`"),
        (
            "[[gnu::cold]] int f(int x) { FOUR(FOUR(port = x;)) return x; }",
            "f(x)",
            "drop=f:cold drop=f:optsize",
            "Remove `cold`",
        ),
        (
            "int f(int x) { FOUR(FOUR(port = x;)) return x; }",
            "__builtin_expect(x, 0) ? f(port) : 0",
            "likely=",
            "likely",
        ),
        ("", "big(x)", "linkage=big:internal", "make it `static`"),
        (
            '[[gnu::target("bmi2")]] int f(int x) { return x; }',
            "f(x)",
            "feature=top:+bmi2",
            'target("bmi2")',
        ),
    ],
)
def test_the_best_fix_suits_the_reason(write, callee, call, best, advice):
    build = load(write("a.c", f"{BIG}{callee}\nint top(int x) {{ return {call}; }}"), target=X86)
    found = fixes(build, caller="top")
    assert changes(found)[0].startswith(best)
    assert advice in found.fixes[0].advice


def test_a_second_obstacle_gets_a_second_edit():
    assert "drop=tiny:minsize add=stir:inlinehint" in changes(
        fixes(load(THRESHOLDS), caller="tiny")
    )


def test_the_lowest_threshold_allows_for_the_callee_growing_with_it(write):
    source = f"""{BIG}
        #define BODY FOUR(FOUR(port = port * x;)) FOUR(FOUR(port = x;))
        int inner(int x) {{ BODY if (port) port = 1; return x; }}
        int outer(int x) {{ BODY if (port) port = 2; return inner(port); }}
        int top(int x) {{ return outer(x); }}"""
    build = load(write("a.c", source))
    found = fixes(build, caller="top")
    (lowest,) = [int(c.partition("=")[2]) for c in changes(found) if c.startswith("threshold=")]
    assert lowest > found.cost + 1
    verdicts = [
        site(build.what_if(f"threshold={n}"), id=found.site)["verdict"]
        for n in (lowest - 1, lowest)
    ]
    assert verdicts == ["not-inlined", "inlined"]


@pytest.mark.parametrize(
    ("callee", "said"),
    [
        ("int f(int, ...);", "LTO"),
        (
            "int f(int n, ...) { __builtin_va_list a; __builtin_va_start(a, n); "
            "return __builtin_va_arg(a, int); }",
            "va_start",
        ),
        ("int (*f)(int, int);", "through the variable f"),
    ],
)
def test_where_nothing_can_work_that_is_said_with_the_reason(write, callee, said):
    found = fixes(
        load(write("a.c", f"{callee}\nint top(int x) {{ return f(x, 1); }}")), caller="top"
    )
    assert (found.fixes, found.failed_fixes) == ((), ())
    assert said in found.summary + found.advice[0]
    assert found.fix_note.startswith(("Nothing in this unit", "There is no change"))


def test_an_inlined_call_gets_what_would_keep_it_out():
    found = fixes(load(THRESHOLDS), caller="hinted_again")
    assert set(changes(found)) == {f"forbid={found.site}", "add=stir_hinted:noinline"}
    assert {fix.goal for fix in found.fixes} == {"keep-out"}
    (failed,) = found.failed_fixes
    assert (failed.verified, failed.outcome) == (False, "inlined, 365/487")


def test_a_call_that_only_vanishes_is_not_fixed(write):
    source = f"""{BIG}
        int top(int x) {{ return port ? big(x) : 0; }}"""
    found = findings(write("a.c", source))
    tester = verification.Verifier(
        found, found.sites.filter(callee="big")["id"][0], Goal.INLINE, print
    )
    trial = tester.run(Remedy(("linkage=top:internal",), ""))
    assert (trial.fix.verified, trial.fix.outcome) == (False, "the call is no longer judged")


def test_rust_gets_rusts_words(write):
    callee = "_ZN5crate4slow17h0123456789abcdefE"
    ir = f"""
        define i32 @{callee}(i32 %x) noinline {{
          ret i32 %x
        }}
        define i32 @top(i32 %x) {{
          %r = call i32 @{callee}(i32 %x)
          ret i32 %r
        }}"""
    advice = [fix.advice for fix in fixes(load(write("a.ll", ir))).fixes]
    assert advice == [
        "Remove `#[inline(never)]` from crate::slow.",
        "Mark crate::slow `#[inline(always)]`.",
    ]


def test_remarks_say_what_a_fix_needs():
    assert "needs the source" in fixes(load(REMARKS / "chain.opt.yaml")).fix_note


def test_the_bytes_of_a_cxx_hint_are_those_of_the_real_edit(write):
    source = BIG + "int f(int x) { FOUR(FOUR(port = port * x; port = x; port = 1;)) return x; }"
    source += "\nint top(int x) { return f(x) + f(x + 1); }"
    build = load(write("a.cpp", source))
    hint = next(fix for fix in fixes(build, caller="top").fixes if "`inline`" in fix.advice)
    edited = load(write("b.cpp", source.replace("int f(", "inline int f(")))
    assert hint.code_bytes_delta == explorer.diff(build, edited).code_bytes_delta


@pytest.mark.parametrize(
    ("callee", "flags", "advice"),
    [
        ("[[clang::optnone]]", "", "Remove `optnone` from f."),
        ("", "-fno-inline", "Build without `-fno-inline`"),
        ("", "-fPIC -fsemantic-interposition", "hidden visibility"),
    ],
)
def test_advice_names_what_the_source_or_the_flags_really_have(write, callee, flags, advice):
    source = f"{callee} int f(int x) {{ return x; }}\nint top(int x) {{ return f(x); }}"
    assert advice in fixes(load(write("a.c", source), flags=flags, target=X86)).fixes[0].advice


def test_no_statement_attribute_is_offered_for_a_constructor(write):
    source = "volatile int p; struct S { S() { p = 1; } }; void top() { S s; }"
    assert ["forbid" in c for c in changes(fixes(load(write("a.cpp", source)), caller="top"))] == [
        False
    ]
