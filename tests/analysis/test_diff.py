import json

import polars as pl
import pytest

import explorer
from tests.support import BIG, DATA, REMARKS, THRESHOLDS, ir_calling, load, needs, recorded_by

CALLS = """
int small(int x) { return x + 1; }
int top(int x) {
  x = big(x);
  x = big(0);
  x = big(x);
  return small(x);
}
"""
SAVED = DATA / "baselines" / "version-1.parquet"


def counts(before, after):
    found = explorer.diff(before, after)
    return len(found.flipped), len(found.added), len(found.removed)


def small_after_constant():
    return BIG.replace("{ FOUR", "{ if (!x) return 0; FOUR")


@pytest.mark.parametrize("name", ["thresholds", "routes"])
def test_blank_lines_indentation_and_another_file_name_are_no_change(name, write):
    source = explorer.sample(name)
    moved = "".join(f"\n  {line}\n" for line in source.read_text().splitlines())
    assert counts(load(source), load(write(f"moved{source.suffix}", "\n//\n" + moved))) == (0, 0, 0)


def test_a_new_call_among_its_twins_is_added_and_flips_nothing(write):
    source = small_after_constant() + CALLS
    before = load(write("a.c", source))
    after = load(write("b.c", source.replace("  x = big(0);", "  x = big(x);\n  x = big(0);")))
    assert (counts(before, after), counts(after, before)) == ((0, 1, 0), (0, 0, 1))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("f.llvm.123", "f.llvm.98765"),
        ("_ZL1fv.__uniq.111", "_ZL1fv.__uniq.222"),
        (
            "__omp_offloading_fd01_2a_main_l7_omp_outlined",
            "__omp_offloading_803_9bc_main_l19_omp_outlined",
        ),
        ("_ZN5crate4slow17h0123456789abcdefE", "_ZN5crate4slow17hfedcba9876543210E"),
        ("_RNvCs1234_5crate4slow", "_RNvCsabcdef_5crate4slow"),
        ("_ZZ4mainENK3$_0clEv", "_ZZ4mainENK3$_1clEv"),
    ],
)
def test_the_generated_part_of_a_name_is_no_change(old, new, write):
    before, after, other = (
        load(write(f"{at}.ll", ir_calling([n]))) for at, n in enumerate((old, new, "h"))
    )
    assert counts(before, after) == (0, 0, 0)
    assert counts(before, other) == (0, 2, 2)


@needs("clang-19")
@pytest.mark.xdist_group("image.c")
def test_between_clang_19_and_22_one_verdict_of_stb_flips():
    source = DATA / "corpus" / "image.c"
    found = explorer.diff(load(source, llvm=19), load(source))
    assert found.flipped.select("function", "callee", "regression").rows() == [
        ("stbi__parse_png_file", "stbi__get8", True)
    ]
    assert len(found.added) + len(found.removed) <= 20


@needs("clang-22")
def test_remarks_are_compared_only_on_the_calls_that_were_judged(write, tmp_path):
    source = write("a.c", BIG + CALLS + "void p(void (*f)(void)) { f(); }")
    recorded_by("clang-22", source, tmp_path)
    assert counts(load(tmp_path / "oracle.yaml"), load(source)) == (0, 0, 0)


def test_what_if_reports_flips_by_callee_and_the_bytes(cli):
    arguments = ("what-if", THRESHOLDS, "--with", "threshold=244")
    found = json.loads(cli(*arguments, "--format", "json").out)
    assert {(s["function"], s["before"]["verdict"], s["verdict"]) for s in found["flipped"]} == {
        (caller, "not-inlined", "inlined") for caller in ("plain", "busy")
    }
    assert (found["added"], found["removed"], found["regressions"]) == ([], [], 0)
    assert found["code_bytes_delta"] == found["code_bytes_after"] - found["code_bytes_before"] > 0
    table = cli(*arguments).out
    assert table.count("stir ") == 1
    assert f"+{found['code_bytes_delta']} bytes" in table
    assert len(cli(*arguments, "--format", "csv").out.splitlines()) == 3


@pytest.mark.parametrize(("change", "status"), [("threshold=244", 0), ("add=stir:noinline", 1)])
def test_only_a_call_that_is_inlined_less_fails_the_gate(cli, tmp_path, change, status):
    assert cli("decisions", THRESHOLDS, "-o", tmp_path / "saved.parquet").status == 0
    arguments = ("diff", tmp_path / "saved.parquet", THRESHOLDS, "--with", change)
    assert (cli(*arguments).status, cli(*arguments, "--fail-on-regression").status) == (0, status)


@pytest.mark.parametrize(
    "inputs",
    [
        [THRESHOLDS, explorer.sample("wordcount")],
        [REMARKS / "reasons.opt.yaml"],
        [REMARKS / "empty.opt.yaml"],
        [explorer.sample("toy/preinlined.prof")],
    ],
)
def test_a_baseline_opens_as_the_build_that_it_was(inputs, tmp_path):
    build = load(inputs)
    again = load(build.save(tmp_path / "saved.parquet"))
    assert again.decisions.equals(build.decisions)
    assert again.sites.equals(build.sites)
    assert (again.why(), again.warnings) == (build.why(), build.warnings)
    assert pl.read_parquet(tmp_path / "saved.parquet")[build.decisions.columns].equals(
        build.decisions
    )


def test_a_baseline_of_version_1_opens_whole():
    header = json.loads(pl.read_parquet_metadata(SAVED)["inline-explorer"])
    assert (header["format_version"], header["settings"]["changes"]) == (1, ["threshold=100"])
    expected = json.loads(SAVED.with_suffix(".json").read_text())
    build = load(SAVED)
    expected["sites"].sort(key=lambda site: site["id"])  # A file does not hold their rank.
    for name, frame in (("decisions", build.decisions), ("sites", build.sites.sort("id"))):
        assert frame.select(list(expected[name][0])).rows(named=True) == expected[name]
    assert "with threshold=100" in repr(build)
    assert all(e.threshold_steps[-1].rule != "unexplained" for e in build.why() if e.threshold)


def test_a_parquet_file_that_is_no_baseline_of_ours_gets_a_clear_error(cli, write, tmp_path):
    metadata, table = pl.read_parquet_metadata(SAVED), pl.read_parquet(SAVED)
    header = json.loads(metadata["inline-explorer"]) | {"format_version": 99}
    table.write_parquet(tmp_path / "new.parquet", metadata={"inline-explorer": json.dumps(header)})
    table.write_parquet(tmp_path / "bare.parquet")
    write("cut.parquet", SAVED.read_bytes()[:-100])
    for name, said in (("new", "format version 99"), ("bare", "not saved by"), ("cut", "damaged")):
        result = cli("summary", tmp_path / f"{name}.parquet")
        assert (result.status, said in result.err) == (2, True)
    assert "needs source or IR" in cli("stack", SAVED).err
    assert "this is an input" in cli("decisions", SAVED, "-o", SAVED).err


def test_swapped_lines_are_no_change(write):
    source = small_after_constant() + "void top(int x) {\n  big(0);\n  big(x);\n}"
    swapped = source.replace("big(0);\n  big(x);", "big(x);\n  big(0);")
    assert counts(load(write("a.c", source)), load(write("b.c", swapped))) == (0, 0, 0)


@pytest.mark.parametrize(
    ("name", "source", "old", "new"),
    [
        (
            "a.c",
            "static int f(void) { return 1; }\nint (*const p)(void) = f;\n"
            "int g(void) { return p(); }",
            "const ",
            "",
        ),
        (
            "a.cpp",
            "int f(int x) { return x; }\nint g() { return f(1); }",
            "int f(int",
            "[[gnu::noinline]] int f(long",
        ),
    ],
)
def test_a_call_that_lost_its_callee_or_got_another_overload_is_a_regression(
    write, name, source, old, new
):
    found = explorer.diff(
        load(write(name, source)), load(write(f"b{name}", source.replace(old, new)))
    )
    assert found.flipped["regression"].to_list() == [True]


def test_a_partly_inlined_call_that_goes_into_fewer_callers_fails_the_gate(cli, write):
    source = small_after_constant() + "static inline int mid(int x) { return big(x); }\n"
    source += "".join(f"int f{n}(int x) {{ return mid({a}); }}\n" for n, a in enumerate("00x"))
    paths = write("a.c", source), write("b.c", source.replace("mid(0)", "mid(x)", 1))
    result = cli("diff", *paths, "--fail-on-regression", "--format", "json")
    found = json.loads(result.out)
    assert (result.status, found["flipped"], len(found["shifted"])) == (1, [], 1)
