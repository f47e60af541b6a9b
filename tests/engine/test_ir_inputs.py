import pytest

from explorer import InputError
from tests.support import (
    COMPARED,
    EARLY_IR,
    IR,
    REMARKS,
    SOURCES,
    THRESHOLDS,
    X86,
    embedded_clang,
    load,
    needs,
    site,
)

GOOD_COMMAND = "clang -O2 -gline-tables-only -Xclang -disable-llvm-passes -S -emit-llvm"
TWINS = """\
static int twice(int x) { return 2 * x; }
__attribute__((noinline)) int kept(int x) { return x + 1; }
int top(int x) { return kept(kept(twice(twice(x)))); }
"""


@pytest.fixture
def make_ir(tmp_path):
    def make_ir(source, *flags, suffix=".ll"):
        path = tmp_path / f"unit{suffix}"
        embedded_clang(*flags, "-S" if suffix == ".ll" else "-c", source, "-o", path)
        return path

    return make_ir


@pytest.mark.parametrize("suffix", [".ll", ".bc"])
@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("-O0", "made at -O0"),
        ("-O0 -g -Xclang -disable-O0-optnone", "made at -O0"),
        ("-O2", "already optimised"),
        ("-O1 -g", "already optimised"),
    ],
)
def test_misleading_ir_is_named_with_the_command_that_makes_good_ir(make_ir, flags, said, suffix):
    ir = make_ir(SOURCES / "reasons.c", *flags.split(), "-emit-llvm", suffix=suffix)
    warning = load(ir).warnings[0]
    assert warning.startswith(str(ir))
    assert said in warning
    assert GOOD_COMMAND in warning


@pytest.mark.parametrize(("level", "threshold"), [("2", 337), ("s", 75), ("z", 5)])
def test_good_ir_has_no_warning_and_tells_its_level(make_ir, level, threshold):
    build = load(make_ir(THRESHOLDS, f"-O{level}", "-gline-tables-only", *EARLY_IR))
    assert (build.warnings, site(build, function="plain")["threshold"]) == ([], threshold)


def test_no_inline_at_o2_is_not_taken_for_o0(make_ir):
    ir = make_ir(SOURCES / "chain.c", "-O2", "-fno-inline", "-fno-strict-aliasing", *EARLY_IR)
    assert not any("-O0" in warning for warning in load(ir).warnings)


def test_ir_of_a_newer_llvm_that_cannot_be_read_says_so():
    with pytest.raises(InputError, match=r"clang23\.ll: .*newer LLVM, 23(?s:.*)--llvm 23"):
        load(IR / "clang23.ll")


def test_ir_of_a_newer_llvm_that_can_be_read_gets_a_warning(write):
    text = (IR / "overrides.ll").read_text() + '!llvm.ident = !{!0}\n!0 = !{!"clang version 25.1"}'
    assert "newer LLVM, 25" in load(write("new.ll", text)).warnings[0]


def test_a_syntax_error_names_the_users_file_and_line(write):
    with pytest.raises(InputError, match=r"bad\.ll:2:7: error"):
        load(write("bad.ll", "define i32 @f() {\n  ret i64 0\n}\n"))


@pytest.mark.parametrize("suffix", [".ll", ".bc"])
def test_ir_without_debug_info_has_distinct_usable_sites(make_ir, write, suffix):
    source = write("twins.c", TWINS)
    build = load(make_ir(source, "-O2", *EARLY_IR, suffix=suffix))
    assert build.decisions.select(COMPARED).equals(load(source, target=X86).decisions[COMPARED])
    assert build.sites["id"].n_unique() == 4
    assert [len(build.why(at=id)) for id in build.sites["id"]] == [1, 1, 1, 1]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_lines_of_the_ir_file_stand_in_for_those_of_the_source(write, newline):
    build = load(write("o.ll", (IR / "overrides.ll").read_text().replace("\n", newline).encode()))
    assert [explanation.caller for explanation in build.why(at="o.ll:42")] == ["forbidden"]


@pytest.mark.parametrize("name", ["small.ll", "small.bc"])
def test_rustcs_ir_gives_the_decisions_that_rustc_records(name):
    columns = ["inlined", "cost", "threshold", "reason", "line", "column"]
    build = load(IR / name, level=3)
    assert build.decisions[columns].equals(load(REMARKS / "rustc.opt.opt.yaml").decisions[columns])
    assert build.warnings == []
    assert "#[inline(never)]" in build.why(callee="barred")[0].advice[0]


def test_rustcs_ir_asks_for_its_level():
    assert "pass -O3" in load(IR / "small.ll").warnings[0]


def test_passes_need_an_installed_opt():
    with pytest.raises(InputError, match="--passes needs opt"):
        load(IR / "overrides.ll", passes="inline")


@needs("clang-22", "opt-22")
def test_a_bare_inliner_misses_the_cold_callee_and_the_derivation_follows(write):
    text = (IR / "overrides.ll").read_text().replace("@work(i32 %x) {", "@work(i32 %x) cold {")
    ir = write("cold.ll", text)
    (bare,) = load(ir, llvm=22, passes="inline").why(caller="untouched")
    assert [(step.rule, step.value) for step in bare.threshold_steps] == [
        ("base", 225),
        ("single-block", 337),
    ]
    assert site(load(ir, llvm=22, passes="default<O2>"), function="untouched")["threshold"] == 45
