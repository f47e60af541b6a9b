"""Each change against the edit to the source, or the flag, that it stands for."""

import pytest

import explorer
from tests.support import BIG, SOURCES, THRESHOLDS, as_rows, load, needs, recorded_by, site, steps

TEXT = THRESHOLDS.read_text()


def outcomes(build):
    return sorted(
        build.decisions.select("caller", "callee", "inlined", "cost", "threshold").rows(), key=str
    )


@pytest.mark.parametrize(
    ("changes", "old", "new"),
    [
        (["add=stir:inlinehint"], "unsigned stir(", "extern inline unsigned stir("),
        (["add=stir:always_inline"], "unsigned stir(", "[[gnu::always_inline]] unsigned stir("),
        (["add=stir:noinline"], "unsigned stir(", "[[gnu::noinline]] unsigned stir("),
        (["add=plain:optnone"], "unsigned plain(", "[[clang::optnone]] unsigned plain("),
        (["drop=stir_cold:cold", "drop=stir_cold:optsize"], "__attribute__((cold)) ", ""),
        (["drop=stir_hinted:inlinehint"], "static inline", "static"),
        (["drop=tiny:minsize"], "__attribute__((minsize)) ", ""),
        (["linkage=stir_once:external"], "static unsigned stir_once", "unsigned stir_once"),
        (["linkage=stir:weak"], "unsigned stir(", "[[gnu::weak]] unsigned stir("),
        (["feature=stir:+avx2"], "unsigned stir(", '[[gnu::target("avx2")]] unsigned stir('),
        (
            ["force=thresholds.c:24"],
            "return stir(port)",
            "[[clang::always_inline]] return stir(port)",
        ),
        (["forbid=thresholds.c:20:38"], "return stir(42)", "[[clang::noinline]] return stir(42)"),
        (["likely=thresholds.c:24"], "h == 0, 0", "h == 0, 1"),
    ],
)
def test_an_edit_to_ir_decides_as_that_edit_to_the_source_does(changes, old, new, write):
    target = {"target": "x86_64-linux-gnu"}
    edited = load(write("edited.c", TEXT.replace(old, new, 1)), **target)
    assert outcomes(edited) != outcomes(load(THRESHOLDS, **target))
    changed = load(THRESHOLDS, changes=changes, **target)
    assert (outcomes(changed), changed.warnings) == (outcomes(edited), [])


@needs("clang-22")
@pytest.mark.parametrize(
    ("changes", "flags"),
    [
        (["threshold=244"], "-mllvm -inlinedefault-threshold=244"),
        (["level=3"], "-O3"),
        (
            ["level=s", "threshold=300"],
            "-Os -mllvm -inline-threshold=300 -mllvm -inlinecold-threshold=45",
        ),
        (["flag=-inlinehint-threshold=100"], "-mllvm -inlinehint-threshold=100"),
        (["target=nvptx64-nvidia-cuda:sm_80"], "--target=nvptx64-nvidia-cuda -march=sm_80"),
    ],
)
def test_a_setting_decides_as_its_flags_do(changes, flags, tmp_path):
    expected = recorded_by("clang-22", THRESHOLDS, tmp_path, *flags.split())
    assert as_rows(load(THRESHOLDS, changes=changes)) == expected


@needs("clang-19")
def test_another_compiler_starts_again_from_the_source():
    build = load(SOURCES / "multiplier.c", target="s390x-linux-gnu")
    assert [b.decisions["threshold"][0] for b in (build, build.what_if("llvm=19"))] == [225, 675]


def test_the_threshold_keeps_the_caps_or_says_that_it_lifts_them():
    kept, lifted = (load(THRESHOLDS, level=level, changes="threshold=400") for level in (2, 3))
    assert (site(kept, function="tiny")["threshold"], kept.warnings) == (5, [])
    assert site(lifted, function="tiny")["threshold"] == 400
    assert "lifts the caps" in lifted.warnings[0]


def test_the_derivation_follows_an_edit():
    (explanation,) = load(THRESHOLDS).what_if("add=stir:inlinehint").why(caller="plain")
    assert steps(explanation) == [("base", 225), ("hint", 325), ("single-block", 487)]
    assert {step.basis for step in explanation.threshold_steps} == {"observed"}


def test_changes_stack_and_sites_keep_their_ids():
    build = load(THRESHOLDS)
    plain = site(build, function="plain")["id"]
    forced = build.what_if(f"force={plain}")
    undone = forced.what_if("threshold=900", [f"forbid={plain}"])
    assert [site(b, id=plain)["verdict"] for b in (build, forced, undone)] == [
        *("not-inlined", "inlined", "not-inlined")
    ]
    assert site(undone, function="busy")["verdict"] == "inlined"


def test_an_id_picks_one_of_the_calls_of_a_macro(write):
    build = load(
        write("a.c", BIG + "#define TWO(x) big(x) + big(x + 1)\nint f(int x) { return TWO(x); }")
    )
    second = site(build, callee="big", ordinal=1)["id"]
    assert build.what_if(f"force={second}").sites.filter(verdict="inlined")["id"].to_list() == [
        second
    ]


def test_likely_follows_switches_loops_and_early_returns(write):
    source = """
        int f(int *p, int n) {
          if (__builtin_expect(p != 0, 1)) return 0;
          for (int i = 0; i < n; i++)
            switch (__builtin_expect(port, 1)) { case 1: port = 3; break; case 2: n -= big(i); }
          return n;
        }"""
    build = load(write("a.c", BIG + source))
    call = site(build, callee="big")
    assert (
        call["threshold"],
        site(build.what_if(f"likely={call['id']}"), callee="big")["threshold"],
    ) == (45, 337)


def test_a_cxx_name_stands_for_every_instance(write):
    source = "namespace n { template <class T> T f(T x) { return x; } }\n"
    source += "int g() { return n::f(1) + n::f(2L); }"
    build = load(write("a.cpp", source), changes="add=n::f:noinline")
    assert build.sites["verdict"].to_list() == ["not-inlined"] * 2


def test_awkward_names_and_ir_without_debug_info_can_be_edited(awkward):
    build = load(awkward)
    for symbol in build.sites.filter(function="main")["callee"]:
        changed = build.what_if(f"drop={symbol}:noinline", f"linkage={symbol}:internal")
        assert changed.sites.filter(verdict="inlined")["callee"].to_list() == [symbol]


@pytest.mark.parametrize(
    "change", ["drop=stir:noinline", "likely=thresholds.c:15", "add=stir_cold:cold"]
)
def test_a_change_that_changes_nothing_says_so(change):
    (warning,) = load(THRESHOLDS, changes=change).warnings
    assert f"{change} changes nothing" in warning


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("treshold=5", "Did you mean threshold="),
        ("threshold=many", "Write threshold=N"),
        ("level=9", "Write level="),
        ("add=stir", "FUNCTION:ATTRIBUTE"),
        ("add=stir:inlinehnt", "Did you mean inlinehint"),
        ('add=stir:x="} y', "not a function attribute"),
        ("add=sti:cold", "Did you mean stir"),
        ("feature=stir:avx2", "a + or -"),
        ("linkage=give_up:internal", "has no body"),
        ("force=thresholds.c:2", "no call"),
        ("force=stir", "FILE:LINE"),
        ("flag=-no-such-option", "option of LLVM's"),
        ("llvm=3", "no such clang"),
    ],
)
def test_a_bad_change_is_named_with_what_to_write(cli, change, said):
    result = cli("what-if", THRESHOLDS, "--with", change)
    assert (result.status, result.out) == (2, "")
    assert said in result.err


def test_a_what_if_refuses_code_that_changed_since_it_was_opened(write):
    write("h.h", "int f(void);")
    build = load(write("a.c", '#include "h.h"\nint g(void) { return f(); }'))
    write("h.h", "static int f(void) { return 1; }")
    with pytest.raises(explorer.InputError, match="has changed since"):
        build.what_if("threshold=1")
