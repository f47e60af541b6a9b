import json
import re
import shlex
import subprocess
from contextlib import chdir
from pathlib import Path

import pytest

import explorer
from tests.support import (
    EARLY_IR,
    SOURCES,
    X86,
    as_rows,
    embedded_clang,
    load,
    needs,
    recorded_by,
    site,
    thorough,
)
from tests.workloads import KINDS, check, load_profiled

TOY_IR, RAW = explorer.sample("toy/toy.ll"), explorer.sample("toy/raw.prof")
HEADERS = pytest.mark.skipif(
    not (Path("/usr/include/stb").is_dir() and Path("/usr/include/nlohmann").is_dir()),
    reason="needs Debian's libstb-dev and nlohmann-json3-dev",
)


def by_loader(build, **narrowing):
    return [e for e in build.why(**narrowing) if e.inliner == "sample-loader"]


def health(cli, *arguments):
    summary = json.loads(cli("summary", "--format", "json", *arguments).out)
    shares = summary["units"][0]["profile"]["health"]
    return {s["fit"]: s["functions"] for s in shares if s["functions"]}, summary["warnings"]


@needs("clang-22")
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *(("toy", kind) for kind in KINDS),
        pytest.param("stbimg", "raw", marks=[HEADERS, pytest.mark.xdist_group("stbimg")]),
        thorough("stbimg", "autofdo", marks=[HEADERS]),
        thorough("json", "probe-only", marks=[HEADERS]),
    ],
)
def test_decisions_are_clangs_and_each_cause_holds_when_it_is_lifted(workload, name, kind):
    found = check(workload(name), kind)
    assert found.equal
    assert found.warnings == []
    assert found.joined == found.inlines > 0
    assert found.confirmed.total() >= 0.95 * found.refusals.total()


@HEADERS
@pytest.mark.xdist_group("stbimg")
def test_a_derived_cost_is_the_one_that_llvm_reports_once_the_threshold_admits_it(workload):
    folder = workload("stbimg")
    refused = [e for e in by_loader(load_profiled(folder, "raw.extbin")) if e.threshold == 45]
    cheapest = min((e for e in refused if not e.inlined), key=lambda e: e.cost)
    for threshold, inlined in ((cheapest.cost, False), (cheapest.cost + 1, True)):
        option = f"-sample-profile-cold-inline-threshold={threshold}"
        again = by_loader(load_profiled(folder, "raw.extbin", option), at=cheapest.site)
        (same,) = [e for e in again if e.context == cheapest.context]
        assert (same.inlined, same.cost) == (inlined, cheapest.cost)


def test_an_inline_has_its_context_and_count():
    (inline,) = [e for e in by_loader(load(TOY_IR, profile=RAW), at="toy.c:42") if e.inlined]
    assert (inline.context, inline.hotness) == ("main:9 @ add_path:5 @ combine", 9329)
    assert (inline.origin, inline.cost, inline.threshold_steps[0].rule) == (
        "compiler",
        475,
        "sample-hot",
    )


@pytest.mark.parametrize(
    ("callee", "caller", "reason", "words"),
    [
        ("pinned", "main", "noinline function attribute", "marked `noinline`"),
        ("op_rare", "main", "indirect target too cold", "Its count is 324, and hot starts at 546"),
        ("bulky", "main", "size budget spent", "its budget is"),
        ("scramble", "never_called", "no profile for this context", "no samples here"),
        ("scramble", "rare_path", "too costly", "must cost less than 45"),
    ],
)
def test_a_silent_refusal_gets_its_cause(callee, caller, reason, words):
    (refusal,) = by_loader(load(TOY_IR, profile=RAW), callee=callee, caller=caller)
    assert (refusal.origin, refusal.inlined, refusal.reason) == ("derived", False, reason)
    assert words in refusal.summary


def test_without_a_budget_the_cost_is_what_keeps_a_call_out():
    lifted = [
        "-mllvm",
        "-sample-profile-inline-growth-limit=999",
        "-mllvm",
        "-profile-summary-hot-count=9",
    ]
    (refusal,) = by_loader(load(TOY_IR, profile=RAW, flags=lifted), callee="bulky")
    assert (refusal.cost, refusal.threshold, refusal.cost_exact) == (3805, 3000, True)


def test_a_function_is_not_inlined_into_itself(write):
    source = write("r.c", "void g(int);\nvoid f(int n) { if (!n) return;\n f(n - 1);\n g(n); }")
    profile = write("r.prof", "f:2000:100\n 0: 100\n 1: f:900\n  0: 900\n")
    assert "recursion" in {e.reason for e in by_loader(load(source, profile=profile))}


def test_a_function_whose_own_profile_is_empty_is_passed_over(write):
    source = write("e.c", "int f(int x) { return x + 1; }\nint top(int x) { return f(x); }")
    profile = write("e.prof", "f:9:9\n 0: 9\ntop:0:0\n 0: f:0\n  0: 0\n  !Attributes: 2\n")
    assert [e.reason for e in by_loader(load(source, profile=profile))] == [
        "no profile for this context"
    ]


def test_a_calls_story_is_in_the_order_of_its_stages(cli):
    preinlined = explorer.sample("toy/preinlined.prof")
    story = load(TOY_IR, profile=preinlined).why(callee="bulky")
    assert [(e.inliner, e.inlined) for e in story] == [
        ("preinliner", False),
        ("sample-loader", False),
        ("cost-model", True),
    ]
    out = cli("why", TOY_IR, "-p", preinlined, "--callee", "bulky").out
    assert out.index("preinliner, in main") < out.index("loader, in main") < out.index("✓ inliner")


def test_a_mark_that_the_compiler_does_not_obey_inlines_nothing():
    build = load(TOY_IR, profile=explorer.sample("toy/preinlined.prof"))
    assert build.why(callee="pinned")[0].inlined
    assert site(build, callee="pinned")["verdict"] == "not-inlined"


def test_a_call_that_is_left_only_where_it_never_runs_ranks_below_real_misses():
    sites = load(TOY_IR, profile=RAW).sites
    rank = sites.select("function", "callee").rows().index
    assert rank(("main", "pinned")) < rank(("combine", "scalar_add"))


def test_the_summary_counts_only_the_compilers_decisions(cli):
    summary = json.loads(cli("summary", TOY_IR, "-p", RAW, "--format", "json").out)
    decisions = load(TOY_IR, profile=RAW).decisions
    assert summary["decisions"] == len(decisions.filter(origin="compiler")) < len(decisions)


def test_an_md5_profile_gets_its_names_from_the_code_and_loses_what_llvm_loses(workload):
    hashed, named = (load_profiled(workload("toy"), f"preinlined{n}.extbin") for n in ("-md5", ""))
    assert hashed.why(callee="combine") == named.why(callee="combine")
    assert hashed.profile.contexts().equals(named.profile.contexts())
    assert not any(e.inlined for e in by_loader(hashed, callee="rotate"))
    assert "--use-md5" in hashed.warnings[0]


def test_ir_that_was_made_without_the_profiles_flags_is_repaired(write, tmp_path):
    source = write(
        "t.cpp",
        "int g(); int f() { return g() + 1; }\nint m() { return f(); }\nint top() { return m(); }",
    )
    profile = write("t.prof", "_Z3topv:900:1\n 0: _Z1mv:900\n  0: _Z1fv:900\n   0: 900\n")
    embedded_clang("-O2", "-gline-tables-only", *EARLY_IR, "-S", source, "-o", tmp_path / "t.ll")
    build = load(tmp_path / "t.ll", profile=profile)
    assert ["made without a sample profile" in warning for warning in build.warnings] == [True]
    inlines = [e.context for e in by_loader(build) if e.inlined]
    assert sorted(inlines) == ["_Z3topv:0 @ _Z1mv", "_Z3topv:0 @ _Z1mv:0 @ _Z1fv"]


@needs("clang-22")
def test_ir_without_debug_info_opens_with_clangs_decisions_and_a_warning(write, tmp_path):
    source = "int g(); int f() { return g(); }\nint top() { return f() + f(); }"
    # Lines that stood in for debug info would find these samples.
    counts = "".join(f" {offset}: f:900\n  0: 900\n" for offset in range(9))
    profile, ir = write("t.prof", f"top:9000:1\n{counts}"), tmp_path / "t.ll"
    flag = f"-fprofile-sample-use={profile}"
    embedded_clang("-O2", *EARLY_IR, "-S", write("t.c", source), "-o", ir)
    ir.write_text(ir.read_text().replace("#0 = { ", '#0 = { "use-sample-profile" '))
    expected = recorded_by("clang-22", ir, tmp_path, flag)
    build = load(ir, profile=profile)
    assert as_rows(build) == as_rows(load(ir, flags=[flag])) == expected
    assert build.sites.filter(callee="f")["verdict"].to_list() == ["inlined", "inlined"]
    assert any("no debug info, and the loader" in w and flag in w for w in build.warnings)


@needs("clang-22")
def test_ir_without_debug_info_gets_no_probes(tmp_path):
    flag, ir = f"-fprofile-sample-use={RAW}", tmp_path / "toy.ll"
    embedded_clang("-O2", *EARLY_IR, "-S", explorer.sample("toy"), "-o", ir)
    ir.write_text(ir.read_text().replace(" = { nounwind", ' = { "use-sample-profile" nounwind'))
    assert as_rows(load(ir, profile=RAW)) == recorded_by("clang-22", ir, tmp_path, flag)


def test_ir_that_has_its_probes_already_gets_no_more_and_a_warning(tmp_path):
    flags = ["-O2", "-gline-tables-only", "-fpseudo-probe-for-profiling", "-emit-llvm", "-S"]
    embedded_clang(*flags, SOURCES / "chain.c", "-o", tmp_path / "c.ll")
    assert any("this IR has probes" in w for w in load(tmp_path / "c.ll", profile=RAW).warnings)


def test_a_profile_that_fits_is_wholly_matched(cli):
    assert health(cli, TOY_IR, "-p", RAW) == ({"matched": 19}, [])


def test_changed_renamed_and_absent_functions_are_told_apart(cli, write):
    text = RAW.read_text().replace("563020634193133", "1").replace("bulky", "bulky.llvm.7")
    profile = write("p.prof", text.replace("pinned", "pinned.cfi").replace("op_rare", "elsewhere"))
    counts, warnings = health(cli, TOY_IR, "-p", profile)
    assert counts == {"matched": 15, "stale": 1, "suffix": 2, "missing": 1}
    assert ["(stale)" in w["message"] for w in warnings] == [True, False]


@pytest.mark.parametrize(
    ("kind", "edit"), [("raw", 'if (argc > 7) puts("hi");'), ("autofdo", "\n\n\n")]
)
def test_a_stale_function_is_named_and_is_the_cause_of_its_refusals(write, monkeypatch, kind, edit):
    text = explorer.sample("toy").read_text().replace("unsigned x = 1;", f"unsigned x = 1; {edit}")
    monkeypatch.chdir(write("toy.c", text).parent)
    build = load("toy.c", profile=explorer.sample(f"toy/{kind}.prof"), target=X86)
    assert "(stale), such as main" in build.warnings[0]
    (refusal,) = by_loader(build, caller="main", callee="add_path")
    assert (refusal.reason, refusal.hotness) == ("stale profile", None)


@pytest.mark.parametrize(
    ("options", "warnings"),
    [({"level": 0}, 1), ({"flags": "-mllvm -disable-sample-loader-inlining"}, 0)],
)
def test_nothing_is_derived_where_the_loader_does_not_judge(options, warnings):
    build = load(TOY_IR, profile=RAW, **options)
    assert (set(build.decisions["origin"]) - {"compiler"}, len(build.warnings)) == (set(), warnings)


def test_a_unit_without_samples_is_a_warning_only_if_no_unit_has_any():
    assert load(TOY_IR, SOURCES / "chain.c", profile=RAW).warnings == []
    assert "no function of this profile" in load(SOURCES / "chain.c", profile=RAW).warnings[0]


def test_a_fourth_hot_target_is_kept_out_by_the_limit_on_promotions(write):
    targets = "".join(
        f"int {name}(int x) {{ return x + {at}; }}\n" for at, name in enumerate("abcd")
    )
    source = write("t.c", targets + "int top(int (*f)(int)) {\n  return f(1);\n}")
    inlinees = "".join(
        f" 1: {name}:{n}\n  0: {n}\n" for name, n in zip("abcd", (900, 890, 880, 870), strict=True)
    )
    profile = write("t.prof", "top:3640:100\n 0: 100\n" + inlinees)
    (refusal,) = by_loader(load(source, profile=profile), callee="d")
    assert "icp-max-prom" in refusal.summary
    assert by_loader(
        load(source, profile=profile, flags="-mllvm -sample-profile-icp-max-prom=4"), callee="d"
    )[0].inlined


def test_marks_that_the_tool_made_are_not_credited_to_a_preinliner():
    probe_only = explorer.sample("toy/probe-only.prof")
    decisions = load(TOY_IR, profile=probe_only, changes="loader=preinlined").decisions
    assert "preinliner" in decisions["reason"]
    assert "preinliner" not in decisions["inliner"]


def test_another_path_loses_static_functions_and_the_warning_has_the_remedy(cli):
    source = explorer.sample("toy")
    counts, (warning,) = health(cli, source, "-p", RAW)
    assert counts == {"matched": 18, "suffix": 1}
    flag = shlex.split(warning["next_step"].rpartition(" -- ")[2])
    assert health(cli, source, "-p", RAW, "--", *flag) == ({"matched": 19}, [])


@HEADERS
def test_marking_a_probe_only_profile_makes_it_a_replay(cli, workload):
    folder = workload("stbimg")
    modes = ("--with", "loader=heuristic", "--with", "loader=preinlined")
    with chdir(folder):
        sites = json.loads(
            cli("compare", "stbimg.c", "-p", "probe-only.prof", *modes, "--format", "json").out
        )
    totals = {name: sum(s["loader_inlines"][name] for s in sites) for name in sites[0]["verdicts"]}
    assert totals == {"plain": 229, "loader=heuristic": 229, "loader=preinlined": 737}
    assert sites[0]["differs"]


def test_the_modes_import_different_functions(cli, write):
    source = write(
        "a.c", "int hot(void), rare(void);\nint top(void) {\n  hot();\n  return rare();\n}"
    )
    profile = write("a.prof", "top:90006:1\n 1: hot:90001\n  0: 90000\n 2: rare:5\n  0: 5\n")
    out = cli("compare", source, "-p", profile, "--with", "loader=preinlined").out
    assert "Imported by all: hot" in out
    assert "Imported by loader=preinlined too: rare" in out
    assert re.search(r"imports above count +90,000 +0", out)
    assert re.search(r"hot call +3000 +always if marked", out)


def test_a_mode_needs_a_profile(cli):
    assert "needs a sample profile" in cli("summary", TOY_IR, "--with", "loader=preinlined").err
    assert "nothing to compare" in cli("compare", TOY_IR).err


def test_an_exported_replay_file_makes_llvm_repeat_the_inlines(cli, tmp_path):
    replay = tmp_path / "inlines.txt"
    cli(
        "decisions",
        SOURCES / "reasons.c",
        "--replay",
        replay,
        "--",
        "-mllvm",
        "-inline-threshold=999",
    )
    again = load(SOURCES / "reasons.c", flags=["-mllvm", f"-cgscc-inline-replay={replay}"])
    assert site(again, callee="bulky")["reason"] == "previously inlined"


def test_the_loaders_inlines_replay_too(cli, tmp_path):
    replay, preinlined = tmp_path / "inlines.txt", explorer.sample("toy/preinlined.prof")
    probe_only = explorer.sample("toy/probe-only.prof")
    cli("decisions", TOY_IR, "-p", preinlined, "--replay", replay)
    options = (
        f"-sample-profile-inline-replay={replay}",
        "-sample-profile-inline-replay-fallback=NeverInline",
    )
    again = load(
        TOY_IR, profile=probe_only, flags=[w for option in options for w in ("-mllvm", option)]
    )
    assert len(again.decisions.filter(reason="previously inlined")) >= 28


@needs("clang-22", "llvm-profdata-22")
def test_an_instrumentation_profile_gives_verdicts_of_benefit_over_cost(tmp_path):
    source = SOURCES / "hot.c"
    subprocess.run(
        ["clang-22", "-O2", "-fprofile-generate", source, "-o", tmp_path / "a"], check=True
    )
    subprocess.run([tmp_path / "a"], env={"LLVM_PROFILE_FILE": tmp_path / "raw"}, check=True)
    subprocess.run(
        ["llvm-profdata-22", "merge", tmp_path / "raw", "-o", tmp_path / "p"], check=True
    )
    (inline,) = [
        e
        for e in load(source, profile=tmp_path / "p", target=X86).why(callee="medium")
        if e.inlined
    ]
    assert (inline.reason, inline.hotness > 90_000) == ("benefit over cost", True)
    assert "no attribute forced it" in inline.summary
