"""What-ifs, costs, fixes and sizes reach across a program's modules."""

import multiprocessing
import re
import subprocess
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import explorer
from explorer.readers.machine_code import loaded_bytes
from explorer.toolchain.processes.workspace import Workspace
from tests.benchmarks.programs import decided_by_lld, decided_in_link
from tests.support import load, needs, site

pytestmark = needs("clang-22", "ld.lld-22")
WIDE = "-mllvm -inlinedefault-threshold=351"


@pytest.mark.parametrize(
    ("changes", "flags", "link"),
    [
        (["import-limit=112"], "-O2 -flto=thin", "-Wl,-mllvm,-import-instr-limit=112"),
        (
            ["import-limit=113", "threshold=351"],
            f"-O2 -flto=thin {WIDE}",
            "-Wl,-mllvm,-import-instr-limit=113,-mllvm,-inlinedefault-threshold=351",
        ),
        (["level=3"], "-O3 -flto=thin", ""),
    ],
)
def test_a_what_if_decides_as_the_changed_build_does(changes, flags, link, case, tmp_path):
    changed = load(case()).what_if(changes)
    assert decided_in_link(changed) == decided_by_lld(case(flags, link), None, tmp_path)


@pytest.mark.parametrize("kind", ["thin", "full"])
def test_lto_is_a_tested_fix_with_the_real_price(kind, built):
    def program(flags):
        return built(f"clang-22 -O2 {flags} -fuse-ld=lld-22 main.c store.c native.c -o app")

    def size():
        return loaded_bytes(Path("app").read_bytes(), "app").total

    (found,), before = load(program("")).why(callee="fold_small", fix=True), size()
    (fix,) = (fix for fix in found.fixes if fix.changes == (f"lto={kind}",))
    program(f"-flto={kind}")
    # The linker's own name for a promoted symbol, and the order of sections, move the padding.
    assert fix.code_bytes_delta == pytest.approx(size() - before, abs=16)
    assert "-flto" in fix.advice


def test_lto_off_leaves_no_link_decisions(case):
    build = load(case()).what_if("lto=off")
    assert set(build.decisions["stage"]) == {"compile"}
    assert site(build, callee="fold_small")["verdict"] == "not-inlined"


def test_the_fix_for_a_large_callee_clears_both_gates(case):
    fixes = load(case()).why(at="main.c:5", fix=True)[-1].fixes
    assert fixes[0].changes == ("import-limit=113", "threshold=351")
    assert "-Wl,-mllvm,-import-instr-limit=113" in fixes[0].advice
    assert "-Wl,-mllvm,-inlinedefault-threshold=351" in fixes[0].advice
    assert any("always_inline" in fix.advice for fix in fixes)


@pytest.mark.parametrize(
    ("callee", "words"),
    [("fold_kept_out", "noinline"), ("fold_weak", "weak"), ("fold_native", "-flto=thin")],
)
def test_each_other_refusal_has_a_tested_fix(callee, words, case):
    assert words in load(case()).why(callee=callee, fix=True)[-1].fixes[0].advice


@pytest.mark.parametrize("llvm", ["22", "embedded"])
@pytest.mark.parametrize("flags", ["-O2 -flto=thin", "-O2 -flto"])
def test_a_links_cost_breaks_down_into_the_other_files_lines(flags, llvm, case):
    build = load(case(flags, "-Wl,-mllvm,-import-instr-limit=200"), llvm=llvm)
    last = build.why(at="main.c:5", cost=True)[-1]
    assert (last.stage, last.cost, last.threshold_steps[-1].value) == ("link", 525, 337)
    assert sum(part.cost for part in last.cost_parts) == 525
    assert (last.cost_parts[0].file, last.cost_parts[0].line) == ("store.c", 5)


@pytest.mark.parametrize("flags", ["-O2 -flto=thin", "-O2 -flto"])
def test_stack_lists_the_real_programs_functions(flags, case):
    build = load(case(flags))
    listed = subprocess.run(["nm", "-S", "app"], capture_output=True, text=True).stdout
    real = {n: int(size, 16) for size, n in re.findall(r"(\w+) [TtW] (main|fold\w+)", listed)}
    rows = {row.function: row for row in build.stack()}
    assert {name: row.code_bytes for name, row in rows.items()} == real
    assert "fold_small" in [share.callee for share in rows["main"].inlined]
    assert build.why(callee="fold_small", size=True)[-1].footprint.inlined_code_bytes > 0


def test_a_sweep_reaches_the_link(case):
    points = load(case("-O2 -flto")).sweep([225, 351])
    assert [point.calls_left for point in sorted(points, key=lambda p: p.threshold)] == [2, 0]


def test_an_edit_runs_only_the_back_ends_that_it_reaches(built, tree, monkeypatch):
    (tree / "apart.c").write_text("int apart(int v) { return v + 1; }")
    sources = "main.c store.c native.c apart.c"
    build = load(built(f"clang-22 -O2 -flto=thin -fuse-ld=lld-22 {sources} -o app"), cache=False)
    runs, run = Counter(), Workspace.run

    def counting(self, tool, command, **options):
        runs[self.place] += any("-fsave-optimization-record" in str(word) for word in command)
        return run(self, tool, command, **options)

    monkeypatch.setattr(Workspace, "run", counting)
    build.what_if("add=fold_native:noinline")
    assert set(+runs) == {"native.c", "native.c (link)", "main.c (link)"}


@pytest.mark.parametrize("flags", ["-O2 -flto=thin", "-O2 -flto"])
def test_units_and_back_ends_run_on_an_executor(flags, case):
    recording, stages = case(flags), []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        remote = load(recording, executor=executor, cache=False, progress=stages.append)
    assert remote.decisions.equals(load(recording).decisions)
    assert not any("optimising" in stage for stage in stages)
    assert any("(link): done" in stage for stage in stages)


def test_a_links_change_without_a_link_says_what_is_needed():
    with pytest.raises(explorer.InputError, match=r"(?s)needs the program's link.*record"):
        load("main.c").what_if("lto=thin")


def test_an_lto_compile_alone_is_not_told_to_use_lto():
    (found,) = load("main.c", flags="-flto=thin").why(callee="fold_small")
    assert "no link was run" in found.summary
    assert ("record" in found.advice[0], "-flto" in found.advice[0]) == (True, False)


def test_the_graph_has_a_cluster_for_each_module(case, tmp_path):
    dot = load(case()).graph().save(tmp_path / "calls.dot").read_text()
    clusters = re.findall(r"(?s)subgraph cluster_\d+ \{.*?>(\w+\.c)<.*?\}", dot)
    assert sorted(clusters) == ["main.c", "native.c", "store.c"]


def test_the_demo_shows_a_refused_import_and_its_fix(cli):
    said = cli("why", "demo:codec", "--caller", "checksum", "--callee", "fold", "--fix").out
    assert "the link did not import fold" in said
    assert "✓ Link with -Wl,-mllvm,-import-instr-limit=" in said


STEPS = "#define S h = (h ^ (h >> 7)) * 2654435761u + 17;\n#define S4 S S S S\n"
THIN = "clang-22 -O2 -flto=thin -fuse-ld=lld-22 a.c b.c -o app"


def test_the_import_limit_follows_a_callee_that_the_threshold_makes_larger(built, tree):
    inner = "unsigned inner(unsigned h) { S4 S4 S4 S4 S4 S4 return h; }\n"
    outer = "unsigned outer(unsigned h) { S4 S4 S4 S4 S4 S4 S4 return inner(h); }"
    (tree / "a.c").write_text(STEPS + inner + outer)
    main = "int main(int n, char **v) { return outer(n) + outer(**v) + inner(n); }"
    (tree / "b.c").write_text("unsigned inner(unsigned), outer(unsigned);\n" + main)
    fixes = load(built(THIN)).why(callee="outer", fix=True)[0].fixes
    (fix,) = (fix for fix in fixes if fix.changes and fix.changes[0].startswith("import-limit="))
    assert fix.advice.lower().count("link with") == 1
    built(f"{THIN} -ffunction-sections -Wl,--gc-sections {' '.join(fix.flags)}")
    assert b"outer" not in subprocess.check_output(["nm", "app"])


def test_a_static_that_one_module_refuses_and_another_lacks_has_a_patch(built, tree):
    large = "static unsigned large(unsigned h) { S4 S4 S4 S4 S4 S4 S4 return h; }\n"
    small = "unsigned one(unsigned h) { return large(h); }\n"
    (tree / "a.c").write_text(STEPS + large + small + "unsigned two(int h) { return large(h); }")
    main = "unsigned (*volatile p)(unsigned) = one; int main(int n, char **v) {"
    calls = "return one(n) + two(n) + p(n); }"
    (tree / "b.c").write_text(f"unsigned one(unsigned), two(int);\n{main} {calls}")
    found = load(built(THIN)).why(at="a.c:4", fix=True)
    assert {own.reason for own in found if own.stage == "link"} == {None, "not imported"}
    assert any("always_inline" in (fix.patch or "") for own in found for fix in own.fixes)
