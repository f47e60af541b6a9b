import pytest

import explorer
from tests.inliners.mlir.modules import MLIR_OPT, check, plain_output
from tests.support import DATA, load, needs, site

pytestmark = needs(MLIR_OPT)
RATIO, LEGALITY, AWKWARD = (DATA / "mlir" / f"{n}.mlir" for n in ("ratio", "legality", "awkward"))
FILTER = explorer.sample("mlir")


def inlined_in(build):
    return set(build.sites.filter(verdict="inlined")["function"])


@pytest.mark.parametrize(
    ("threshold", "callers"),
    [
        *((n, set()) for n in (0, 61)),
        *((n, {"large_caller"}) for n in (62, 249)),
        *((n, {"large_caller", "small_caller"}) for n in (250, 4294967295)),
    ],
)
def test_the_ratio_is_rounded_down_and_may_equal_the_threshold(threshold, callers):
    build = load(RATIO, flags=[f"--inline=inlining-threshold={threshold}"])
    assert inlined_in(build) == callers
    is_counted = 0 < threshold < 4294967295
    ratios = {"small_caller": 250, "large_caller": 62}
    assert dict(build.decisions.select("caller", "ratio").rows()) == (
        ratios if is_counted else dict.fromkeys(ratios)
    )
    assert set(build.decisions.select("inliner", "origin", "limit").rows()) == {
        ("mlir", "derived", -1 if threshold == 4294967295 else threshold)
    }


def test_minus_one_is_an_option_error_as_a_flag_and_always_as_a_change():
    with pytest.raises(explorer.InputError, match="4294967295"):
        load(RATIO, flags=["--inline=inlining-threshold=-1"])
    never = load(RATIO, flags=["--inline=inlining-threshold=0"])
    assert len(inlined_in(never.what_if("threshold=-1"))) == 2


def test_each_legality_rule_is_named():
    sites = load(LEGALITY).sites.filter(function="top")
    assert set(sites.filter(verdict="inlined")["line"]) == {33, 41}
    assert dict(sites.filter(verdict="not-inlined").select("line", "reason").rows()) == {
        30: "definition unavailable",
        31: "no_inline callee",
        32: "no_inline call",
        34: "callee calls itself",
        36: "single-block region",
    }


@pytest.mark.parametrize("seed", range(12))
def test_random_modules_get_the_real_verdicts_and_exact_ratios(seed, tmp_path):
    """tests/benchmarks/mlir_modules.py runs 200."""
    assert check(seed, tmp_path)["sites"]


def test_a_caller_that_grew_accepts_what_it_refused():
    first, second = load(FILTER, changes="threshold=120").why(callee="smooth")
    assert (first.inlined, first.round, first.ratio) == (False, 1, 125)
    assert (second.inlined, second.round, second.ratio) == (True, 2, 83)
    assert "In round 2: 5 ops × 100 / 6 ops = 83." in second.summary
    one_round = load(FILTER, changes="threshold=120", flags=["--inline=max-iterations=1"])
    assert not one_round.why(caller="step", callee="smooth")[0].inlined


def test_awkward_input_is_followed():
    build = load(AWKWARD, changes="threshold=200", flags=["--allow-unregistered-dialect"])
    name = '[bold]a" b\x1b[31m{x}'
    rows = build.sites.select("function", "callee", "reason").rows()
    assert sorted(rows, key=str) == sorted(
        [
            ("f", name, "ratio within the threshold"),
            ("f", name, "no_inline call"),
            ("f", "unreg", "optimised away"),
            ("f", "unreg", "unregistered op"),
            ("f", "omp", "refused by a dialect"),
            ("dead", "f", "caller is unused"),
            ("ind", None, "indirect call"),
            ("inner::f", "g", "ratio within the threshold"),
            ("module1::f", "v", "variadic callee"),
            ("module1::f", "bv", "ratio within the threshold"),
            ("module1::f", "bv", "legal, ratio unexplained"),
            ("module1::f", "tiny", "ratio within the threshold"),
            ("module1::f", None, "indirect call"),
        ],
        key=str,
    )
    assert site(build, reason="no_inline call")["line"] is None
    assert [site(build, callee="omp")[key] for key in ("file", "line")] == ["model.py", 7]
    assert any("unexplained" in warning for warning in build.warnings)


def test_the_lowest_threshold_is_the_real_tools():
    (explanation,) = load(FILTER, changes="threshold=0").why(callee="smooth", fix=True)
    (fix,) = explanation.fixes
    assert fix.verified and fix.changes == ("threshold=100",)
    left = (plain_output(FILTER, f"--inline=inlining-threshold={n}") for n in (99, 100))
    assert ["call @smooth" in output for output in left] == [True, False]


def test_the_lowest_threshold_is_found_where_a_higher_one_inlines_less(write):
    """Once @middle has taken in the two blocks of @branchy, it cannot go into the scf.if."""
    path = write(
        "steps.mlir",
        """
        func.func private @outside()
        func.func @branchy(%c: i1) {
          cf.cond_br %c, ^yes, ^no
        ^yes:
          call @outside() : () -> ()
          return
        ^no:
          return
        }
        func.func @middle(%c: i1) {
          call @branchy(%c) : (i1) -> ()
          return
        }
        func.func @top(%c: i1) {
          scf.if %c {
            func.call @middle(%c) : (i1) -> ()
          }
          return
        }
        """,
    )
    (explanation,) = load(path).why(callee="middle", fix=True)
    assert explanation.reason == "single-block region"
    assert [fix.changes for fix in explanation.fixes] == [("threshold=40",)]
    left = (plain_output(path, f"--inline=inlining-threshold={n}") for n in (39, 40))
    assert ["call @middle" in output for output in left] == [True, False]


def test_an_inlined_call_has_a_lowest_threshold_and_an_illegal_one_has_none():
    (large,) = load(RATIO).why(caller="large_caller", fix=True)
    assert [fix.changes for fix in large.fixes] == [("threshold=61",)]
    assert "62 is the lowest threshold that inlines it" in large.fixes[0].advice
    (pinned,) = load(LEGALITY).why(callee="pinned", fix=True)
    assert not pinned.fixes and pinned.fix_note.startswith("No threshold inlines it")


@pytest.mark.parametrize(
    "flags",
    [
        ["--pass-pipeline", "builtin.module(cse,inline{max-iterations=2},symbol-dce)"],
        ["--pass-pipeline=builtin.module(inline)"],
        ["--inline=op-pipelines={func.func(cse)} default-pipeline=''", "--mlir-pretty-debuginfo"],
        ["--convert-scf-to-cf", "--inline", "--cse"],
    ],
)
def test_a_threshold_is_set_within_the_users_own_flags(flags):
    assert inlined_in(load(RATIO, flags=flags, changes="threshold=100")) == {"large_caller"}


def test_an_indirect_call_gets_the_threshold_that_makes_it_direct_and_inlines_it(write):
    path = write(
        "apply.mlir",
        """
        func.func private @nothing() { return }
        func.func private @apply(%f: () -> ()) {
          call_indirect %f() : () -> ()
          return
        }
        func.func @top() {
          %f = constant @nothing : () -> ()
          call @apply(%f) : (() -> ()) -> ()
          return
        }
        """,
    )
    (explanation,) = load(path, changes="threshold=0").why(caller="apply", fix=True)
    assert explanation.reason == "indirect call"
    assert [fix.changes for fix in explanation.fixes] == [("threshold=66",)]
    left = (plain_output(path, f"--inline=inlining-threshold={n}") for n in (65, 66))
    assert ["call_indirect" in output for output in left] == [True, False]


def test_the_llvm_dialects_own_rules_are_named(write):
    path = write(
        "rules.mlir",
        """
        llvm.func @unwinder(...) -> i32
        llvm.func @plain() { llvm.return }
        llvm.func @twice() attributes {passthrough = ["returns_twice"]} { llvm.return }
        llvm.func @catcher() attributes {personality = @unwinder} {
          llvm.invoke @plain() to ^done unwind ^caught : () -> ()
        ^done:
          llvm.return
        ^caught:
          %0 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
          llvm.return
        }
        llvm.func @top() {
          llvm.call @twice() : () -> ()
          llvm.call @catcher() : () -> ()
          llvm.return
        }
        """,
    )
    summaries = {explanation.callee: explanation.summary for explanation in load(path).why()}
    assert "ends its block" in summaries["plain"]
    assert "`returns_twice`" in summaries["twice"] and "`personality`" in summaries["catcher"]
