import json
import os
import subprocess
import time

import pytest

from tests.support import BIG, EARLY_IR, REMARKS, load, needs

pytestmark = [needs("clang-22"), pytest.mark.filterwarnings("ignore:.*cut-off")]

CODE = BIG + "int top(int x) { return big(x) * STEP; }"
PLAIN = CODE.replace("STEP", "3")
LONG = (
    "int far(int);\nint big(int x) {" + "x = far(x);" * 60 + "return x; }\n"
    "int top(int x) { return big(x) * 3; }"
)
RECORD = "-fsave-optimization-record"


def clang(folder, *arguments):
    return subprocess.run(["clang-22", *arguments], cwd=folder, check=True, capture_output=True)


def why(*inputs, **options):
    (explanation,) = load(*inputs, **options).why(callee="big", cost=True)
    return explanation


def assert_is_breakdown_of(explanation, source, **options):
    (direct,) = load(source, **options).why(callee="big", cost=True)
    assert explanation.cost_note is None
    assert (explanation.cost, explanation.threshold) == (direct.cost, direct.threshold)
    assert sum(part.cost for part in explanation.cost_parts) == direct.cost


def test_only_the_unit_asked_about_is_compiled_with_its_commands_flags(write, tmp_path):
    source = write("src/top.c", CODE)
    write("src/other.c", "static int f(void) { return 1; } int g(void) { return f(); }")
    words = ["clang-22", "-O3", "-DSTEP=3", RECORD, "-c"]
    entries = [
        {
            "directory": str(tmp_path / "build"),
            "file": f"../src/{name}.c",
            "arguments": [*words, "-o", f"objects/{number}.o", f"../src/{name}.c"],
        }
        for number, name in enumerate(("other", "top"))
    ]
    folder = write("build/compile_commands.json", json.dumps(entries)).parent
    (folder / "objects").mkdir()
    for entry in entries:
        clang(folder, *entry["arguments"][1:])
    write("src/other.c", "#error it must not be compiled")
    before, build = sorted(tmp_path.rglob("*")), load(folder)
    (explanation,) = build.why(callee="big", cost=True, fix=True)
    assert_is_breakdown_of(explanation, source, level=3, flags="-DSTEP=3")
    assert explanation.compiled_from.endswith("src/top.c")
    changed = load(source, level=3, flags="-DSTEP=3", changes=explanation.fixes[0].changes)
    assert changed.sites.filter(callee="big")["verdict"].to_list() == ["inlined"]
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("level", ["2", "3", "s"])
def test_a_cut_off_cost_is_counted_in_full_at_the_level_that_the_remarks_show(
    write, tmp_path, level
):
    source = write(
        "top.c",
        PLAIN.replace("big(x) * 3", "big(x) * small(x)").replace(
            "int top", "int small(int x) { return x + 1; }\nint top"
        ),
    )
    clang(tmp_path, f"-O{level}", RECORD, "-c", "top.c")
    recorded = load(tmp_path / "top.opt.yaml").decisions.filter(callee="big").row(0, named=True)
    explanation = why(tmp_path / "top.opt.yaml")
    assert_is_breakdown_of(explanation, source, level=level)
    assert explanation.cost_exact
    assert level != "s" or recorded["cost"] < explanation.cost


def test_ir_beside_the_remarks_will_do(write, tmp_path):
    source = write("top.c", PLAIN)
    clang(tmp_path, "-O2", "-gline-tables-only", *EARLY_IR, "-c", "top.c", "-o", "unit.bc")
    clang(tmp_path, "-O2", RECORD, "-c", "top.c", "-o", "unit.o")
    source.unlink()
    assert_is_breakdown_of(why(tmp_path / "unit.opt.yaml"), tmp_path / "unit.bc")


def test_a_log_leads_to_source_under_the_source_root(write, tmp_path):
    source = write("moved/top.c", PLAIN)
    said = clang(source.parent, "-O2", "-Rpass-missed=inline", "-c", "top.c").stderr
    log = write("logs/build.log", said.decode())
    assert "--source-root" in why(log).cost_note
    assert_is_breakdown_of(why(log, source_root=source.parent), source)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("int big(int x) { return x; }" + "\n" * BIG.count("\n") + PLAIN[len(BIG) :], "(inlined, "),
        ("int top(int x) { return x; }", "does not judge this call"),
        (CODE, "use of undeclared identifier 'STEP'"),
    ],
)
def test_a_compile_that_does_not_repeat_the_decision_explains_nothing(write, tmp_path, text, said):
    write("top.c", PLAIN)
    clang(tmp_path, "-O2", RECORD, "-c", "top.c")
    write("top.c", text)
    (explanation,) = load(tmp_path / "top.opt.yaml").why(callee="big", cost=True, fix=True)
    assert (explanation.cost_parts, explanation.fixes, explanation.compiled_from) == (
        None,
        (),
        None,
    )
    assert said in explanation.cost_note
    assert said in explanation.fix_note


def test_a_compile_at_another_level_is_not_taken_for_the_recorded_one(write, tmp_path):
    write("top.c", PLAIN)
    clang(tmp_path, "-O2", RECORD, "-c", "top.c")
    assert "decides otherwise (not inlined, " in why(tmp_path / "top.opt.yaml", level=3).cost_note


def test_a_decision_of_the_linker_is_repeated_only_if_the_compiler_made_it_too(write, tmp_path):
    source = write("top.c", PLAIN)
    clang(tmp_path, "-O2", RECORD, "-foptimization-record-file=app.opt.ld.yaml", "-c", "top.c")
    assert "the linker decided this" in why(tmp_path).cost_note
    clang(tmp_path, "-O2", RECORD, "-c", "top.c")
    at_link = next(e for e in load(tmp_path).why(callee="big", cost=True) if "ld" in e.unit[-8:])
    assert_is_breakdown_of(at_link, source)
    assert "The link had the same figures" in at_link.compile_note


def test_a_cost_that_the_remark_cannot_confirm_is_said_to_be_of_the_new_compile(write, tmp_path):
    source = write("top.c", LONG)
    clang(tmp_path, "-O2", RECORD, "-c", "top.c")
    recorded = load(tmp_path).decisions.filter(callee="big")["cost"].item()
    explanation = why(tmp_path)
    assert explanation.cost > recorded
    assert explanation.summary.endswith(f"a new compile: the build stopped counting at {recorded}.")
    assert "(embedded), with -O2. If the build had other flags" in explanation.compile_note
    assert "newer" not in explanation.compile_note
    os.utime(source, (time.time() + 60,) * 2)
    assert "The code is newer than the remarks" in why(tmp_path).compile_note


def test_a_count_that_stopped_before_a_recursive_call_is_repeated(write, tmp_path):
    write("top.c", LONG.replace("return x;", "return x ? far(big(x - 1)) + big(x - 2) : 0;"))
    clang(tmp_path, "-O2", RECORD, "-c", "top.c")
    build = load(tmp_path)
    assert build.why(caller="top", callee="big")[0].cost is not None
    assert build.why(caller="top", callee="big", cost=True)[0].reason == "recursive"


@pytest.mark.parametrize(
    ("program", "said"), [("clang-99", "the build uses clang-99"), (None, "this is not JSON")]
)
def test_what_is_wrong_with_the_database_is_told(write, tmp_path, program, said):
    write("top.c", PLAIN)
    clang(tmp_path, "-O2", RECORD, "-c", "top.c")
    entry = {"directory": str(tmp_path), "file": "top.c", "arguments": [program, "-O2", "top.c"]}
    write("compile_commands.json", json.dumps([entry]) if program else "[{")
    explanation = why(tmp_path / "top.opt.yaml")
    assert (said in explanation.compile_note, bool(explanation.cost_parts)) == (True, True)


def test_source_is_found_from_inside_the_builds_folder(write, tmp_path, monkeypatch):
    source = write("src/top.c", PLAIN)
    (folder := tmp_path / "build").mkdir()
    clang(folder, "-O2", RECORD, "-c", source, "-o", "unit.o")
    monkeypatch.chdir(folder)
    assert_is_breakdown_of(why("."), source)


def test_another_folders_file_is_not_taken_after_a_change_of_folder(write, tmp_path, monkeypatch):
    write("top.c", PLAIN)
    clang(tmp_path, "-O2", RECORD, "-c", "top.c")
    monkeypatch.chdir(tmp_path)
    build = load("top.opt.yaml")
    monkeypatch.chdir(write("other/top.c", PLAIN).parent)
    assert "working folder has changed" in build.why(callee="big", cost=True)[0].cost_note


def test_rusts_remarks_lead_to_its_manifest():
    notes = [e.cost_note for e in load(REMARKS / "rustc-stderr.txt").why(cost=True) if e.cost]
    assert "Cargo.toml" in notes[0]


def test_a_call_that_the_linker_refused_again_is_fixed_in_its_unit(write, tmp_path):
    write("top.c", PLAIN)
    clang(tmp_path, "-O2", RECORD, "-c", "top.c")
    clang(tmp_path, "-Os", RECORD, "-foptimization-record-file=z.opt.ld.yaml", "-c", "top.c")
    explanations = load(tmp_path).why(callee="big", fix=True)
    assert [(bool(e.fixes), e.compiled_from[-5:]) for e in explanations] == [(True, "top.c")] * 2
