"""The numbers are those that clang 22.1.8 reports for these inputs."""

import pytest

from explorer.model.settings import Level
from explorer.model.thresholds.inline_params import option_values, parameters
from tests.support import (
    EARLY_IR,
    IR,
    REMARKS,
    SOURCES,
    THRESHOLDS,
    embedded_clang,
    load,
    needs,
    rules,
    steps,
)

NVPTX = {"target": "nvptx64-nvidia-cuda", "cpu": "sm_80"}
AMDGPU = {"target": "amdgcn-amd-amdhsa", "cpu": "gfx90a"}


def explain(path, caller, callee="stir", **options):
    found = load(path, **options).why(caller=caller)
    return next(explanation for explanation in found if explanation.callee.startswith(callee))


@pytest.mark.parametrize(
    ("level", "caller", "inlined", "cost", "expected"),
    [
        ("2", "plain", False, 365, {"base": 225, "single-block": 337}),
        ("2", "hinted", True, 365, {"base": 225, "hint": 325, "single-block": 487}),
        ("2", "hinted_again", True, -14635, {"base": 225, "hint": 325, "single-block": 487}),
        ("2", "only_use", True, -14635, {"base": 225, "single-block": 337}),
        ("2", "cold_callee", False, 365, {"base": 225, "cold-callee": 45}),
        ("2", "constant_arg", True, -35, {"base": 225, "single-block": 337}),
        ("2", "rare", False, 365, {"base": 225, "cold-site": 45}),
        ("2", "busy", False, 365, {"base": 225, "single-block": 337}),
        ("2", "dying", False, 365, {"base": 225, "unreachable": 0}),
        ("2", "tiny", False, 365, {"base": 225, "minsize": 5}),
        ("3", "plain", True, 365, {"base": 250, "single-block": 375}),
        ("3", "busy", True, 365, {"base": 250, "locally-hot-site": 525, "single-block": 787}),
        ("s", "plain", False, 365, {"base": 50, "single-block": 75}),
        ("s", "hinted", True, 365, {"base": 50, "hint": 325, "single-block": 487}),
        ("z", "only_use", True, -14635, {"base": 5, "minsize": 5}),
        ("z", "hinted", False, 365, {"base": 5, "minsize": 5}),
    ],
)
def test_each_kind_of_site_shows_its_rules(level, caller, inlined, cost, expected):
    explanation = explain(THRESHOLDS, caller, level=level)
    assert (explanation.inlined, explanation.cost) == (inlined, cost)
    assert steps(explanation) == list(expected.items())


@pytest.mark.parametrize(
    "options",
    [{}, pytest.param({"llvm": 22, "passes": "inline"}, marks=needs("clang-22", "opt-22"))],
    ids=["O2", "bare"],
)
def test_attributes_on_a_call_show_as_their_own_rule(options):
    found = load(IR / "overrides.ll", **options).why()
    assert {e.caller: (e.inlined, e.cost, e.threshold, rules(e) or e.reason) for e in found} == {
        "untouched": (True, 5, 337, "base single-block"),
        "threshold_equal": (False, 5, 5, "base attribute"),
        "threshold_one_more": (True, 5, 6, "base attribute"),
        "cost_replaced": (False, 400, 337, "base single-block"),
        "bonus_has_no_effect": (True, 5, 337, "base single-block"),
        "forbidden": (False, None, None, "noinline call site attribute"),
        "forced": (True, None, None, "always inline attribute"),
    }


def test_what_the_ir_shows_is_observed_and_the_rest_inferred():
    def bases(caller):
        return [step.basis for step in explain(THRESHOLDS, caller).threshold_steps]

    assert bases("hinted") == ["observed", "observed", "observed"]
    assert bases("rare") == ["observed", "inferred"]


def test_a_branch_that_a_constant_folds_makes_the_bonus_inferred(write):
    source = "void a(void); int f(int x) { if (x) a(); return x; } int g(void) { return f(0); }"
    last = explain(write("fold.c", source), "g", "f").threshold_steps[-1]
    assert (last.rule, last.basis) == ("single-block", "inferred")


def test_a_second_derivation_is_shown_only_where_one_fits():
    (other,) = explain(THRESHOLDS, "cold_callee").threshold_alternatives
    assert [step.rule for step in other] == ["base", "cold-site"]
    assert explain(THRESHOLDS, "rare").threshold_alternatives == ()


@pytest.mark.parametrize(
    ("option", "level", "caller", "expected"),
    [
        ("-inline-threshold=225", "2", "tiny", {"base": 225, "minsize": 225}),
        ("-inline-threshold=225", "2", "cold_callee", {"base": 225, "cold-callee": 225}),
        ("-inline-threshold=0", "2", "hinted", {"base": 0, "hint": 325, "single-block": 487}),
        ("-inline-threshold=-7", "2", "plain", {"base": -7, "single-block": -10}),
        ("-inlinedefault-threshold=100", "2", "plain", {"base": 100, "single-block": 150}),
        ("-inlinedefault-threshold=100", "3", "plain", {"base": 250, "single-block": 375}),
        ("-inline-cold-callsite-threshold=9", "2", "rare", {"base": 225, "cold-site": 9}),
    ],
)
def test_the_derivation_knows_the_options_in_force(option, level, caller, expected):
    explanation = explain(THRESHOLDS, caller, level=level, flags=["-mllvm", option])
    assert steps(explanation) == list(expected.items())


def test_options_are_read_as_llvm_reads_them():
    options = ["-a=1", "--b=-2", "-c", "3", "-d=0x10", "-e=010", "-a=4", "-f=text", "-g=09"]
    assert option_values(options) == {"a": 4, "b": -2, "c": 3, "d": 16, "e": 8}


def test_from_llvm_23_the_size_levels_have_no_base_of_their_own():
    assert [parameters(Level.OS, major, {}).base for major in (14, 22, 23)] == [50, 50, 225]


@pytest.mark.parametrize(
    ("options", "multiplier"),
    [
        (NVPTX, 11),
        (AMDGPU, 11),
        pytest.param(NVPTX | {"llvm": 14}, 5, marks=needs("clang-14")),
        pytest.param({"target": "s390x-linux-gnu", "llvm": 19}, 3, marks=needs("clang-19")),
    ],
)
def test_the_multiplier_is_that_of_the_compiler_in_use(options, multiplier):
    explanation = explain(SOURCES / "multiplier.c", "lane", "scramble", **options)
    assert steps(explanation) == [("base", 225), ("target-multiplier", 225 * multiplier)]


def test_amdgpu_adds_for_a_private_array_before_it_multiplies(tmp_path):
    device = ["--offload-device-only", "-nogpulib", "-nogpuinc", "--offload-arch=gfx90a"]
    ir = tmp_path / "device.ll"
    embedded_clang("-O2", *device, *EARLY_IR, "-S", SOURCES / "private_array.hip", "-o", ir)
    assert steps(explain(ir, "small_array", "_Z4fill")) == [
        ("base", 225),
        ("target-adjustment", 4225),
        ("target-multiplier", 46475),
        ("single-block", 69712),
    ]


def test_vector_code_earns_its_bonus(write):
    source = """\
    typedef int v4 __attribute__((vector_size(16)));
    v4 f(v4 a, v4 b) { return (a * b ^ a) * b + a; }
    v4 g(v4 a) { return f(a, a); }
    """
    assert steps(explain(write("v.c", source), "g", "f"))[1:] == [
        ("single-block", 337),
        ("vector", 674),
    ]


def recorded(tmp_path, source, *flags):
    record = tmp_path / "remarks.yaml"
    flags = (*flags, "-gline-tables-only", f"-foptimization-record-file={record}")
    embedded_clang(*flags, "-S", "-emit-llvm", source, "-o", tmp_path / "out.ll")
    return record


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("-O2", {"base": 225, "single-block": 337}),
        ("-O3", {"base": 250, "single-block": 375}),
        ("-Os", {"base": 50, "single-block": 75}),
        ("-O2 --target=nvptx64", {"base": 225, "target-multiplier": 2475, "single-block": 3712}),
    ],
)
def test_a_remarks_file_gives_away_its_level_and_target(tmp_path, flags, expected):
    record = recorded(tmp_path, THRESHOLDS, *flags.split(), "-mllvm", "-inline-cost-full")
    explanation = explain(record, "plain")
    assert steps(explanation) == list(expected.items())
    assert {step.basis for step in explanation.threshold_steps} == {"inferred"}


def test_a_remarks_file_gives_away_its_inline_threshold_or_can_be_told_it(tmp_path):
    option = ["-mllvm", "-inline-threshold=500"]
    record = recorded(tmp_path, THRESHOLDS, "-O2", *option)
    for flags, basis in (([], "inferred"), (option, "observed")):
        explanation = explain(record, "plain", flags=flags)
        assert steps(explanation) == [("base", 500), ("single-block", 750)]
        assert explanation.threshold_steps[0].basis == basis


def test_a_number_that_no_rule_gives_is_unexplained(write):
    text = (REMARKS / "reasons-full-cost.opt.yaml").read_text().replace("'337'", "'341'")
    explanation = explain(write("odd.yaml", text), "run", "bulky")
    assert (steps(explanation)[-1], explanation.cost_exact) == (("unexplained", 341), None)


def test_the_early_inliner_of_a_pgo_build_has_its_own_base():
    explanation = explain(REMARKS / "hotness.opt.yaml", "main", "tiny")
    assert steps(explanation) == [("base", 75), ("single-block", 112)]


def test_the_sample_loaders_threshold_has_its_own_rule():
    found = load(REMARKS / "sample-loader.opt.yaml").why()
    assert {rules(e) for e in found if e.inliner == "sample-loader"} == {"sample-hot"}


def test_a_cut_off_cost_is_never_shown_as_a_near_miss(tmp_path, cli):
    record = recorded(tmp_path, SOURCES / "multiplier.c", "-O2")
    (explanation,) = load(record).why()
    assert (explanation.cost, explanation.threshold, explanation.cost_exact) == (565, 562, False)
    assert "at least 565" in explanation.summary
    for command in ("summary", "sites", "decisions", "why"):
        result = cli(command, record)
        assert "≥565" in result.out
        assert not any(sign in result.out for sign in ("565/562", "too much", "┃"))
        assert "-inline-cost-full" in result.err
    assert "565/562" not in load(record).graph().dot
    assert load(SOURCES / "multiplier.c").decisions["cost", "threshold", "cost_exact"].rows() == [
        (980, 225, True)
    ]


def test_a_remarks_file_can_prove_a_cost_exact_or_leave_it_open():
    assert explain(REMARKS / "reasons-full-cost.opt.yaml", "run", "bulky").cost_exact is True
    assert load(REMARKS / "hotness.opt.yaml").decisions["cost_exact"][-1] is None


def test_at_oz_a_cut_off_cost_equals_the_threshold_and_is_still_no_near_miss(tmp_path):
    record = recorded(tmp_path, THRESHOLDS, "-Oz")
    explanation = explain(record, "plain")
    assert (explanation.cost, explanation.threshold, explanation.cost_exact) == (5, 5, None)
    assert rules(explanation) == "base minsize"


def test_the_user_can_state_that_a_file_has_full_costs(tmp_path):
    option = ["-mllvm", "-inline-cost-full"]
    record = recorded(tmp_path, THRESHOLDS, "-Oz", *option)
    assert [explain(record, "plain", flags=f).cost_exact for f in ([], option)] == [None, True]


def test_a_full_count_does_not_vouch_for_a_cut_off_one_in_a_joined_file(write):
    parts = [
        (REMARKS / f"{name}.opt.yaml").read_text() for name in ("reasons-full-cost", "reasons")
    ]
    found = load(write("joined.yaml", "".join(parts))).why(callee="bulky")
    assert [(e.cost, e.cost_exact) for e in found] == [(925, True), (675, None)]
