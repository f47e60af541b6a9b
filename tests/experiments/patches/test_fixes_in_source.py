"""A fix that is verified in source applies with git, builds with clang, and flips its call."""

import json
import subprocess
from pathlib import Path

import pytest

import explorer
from tests.support import X86, load, needs, recorded_by, site

BODY = " ".join(f"ext(x + {number});" for number in range(11))
REPORT = f"void report(int x) {{ {BODY} }}\n"
"""It costs 400, between the thresholds without and with an inline hint."""
HOT = "void hot(int x) { report(x); }\n"
ALONE = f"void ext(int);\n{REPORT}{HOT}"


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def explained(*inputs, caller="hot", **options):
    return load(*inputs, **options).why(caller=caller, fix=True)[-1]


def added(fix):
    rows = fix.patch.splitlines()
    return [row[1:] for row in rows if row.startswith("+") and not row.startswith("+++")]


def database(write, *names, flags=()):
    words = ["cc", "-O2", f"--target={X86}", *flags, "-c"]
    entries = [{"directory": str(Path.cwd()), "file": n, "arguments": [*words, n]} for n in names]
    return write("compile_commands.json", json.dumps(entries))


@needs("clang-22")
def test_c99_inline_keeps_the_definition_that_a_cold_call_needs(write, cli, tmp_path):
    rare = "void rare(int x) { if (__builtin_expect(x < 0, 0)) report(x); }\n"
    source = write("a.c", ALONE + rare)
    write("main.c", "void ext(int x) {} void hot(int); int main() { hot(1); }")
    result = cli("why", "a.c", "--caller", "hot", "--patch", "fix.patch")
    assert "+ extern inline void report(int x)" in result.out
    assert "git apply fix.patch" in result.err
    assert source.read_text() == ALONE + rare
    subprocess.run(["git", "apply", "fix.patch"], check=True)
    subprocess.run(["clang-22", "-O2", "a.c", "main.c"], check=True)
    decided = {row[:3] for row in recorded_by("clang-22", source, tmp_path) if row[1] == "report"}
    assert decided == {("hot", "report", True), ("rare", "report", False)}


def test_features_join_a_target_attribute_and_never_go_on_clones(write):
    source = """
        __attribute__((target("bmi2"))) static int squeeze(int v) { return v * 3; }
        __attribute__((target_clones("default", "avx2"))) int pack(int v) { return squeeze(v); }
        __attribute__((target("avx2"))) int pack2(int v) { return squeeze(v); }"""
    found = load(write("a.c", source), target=X86).why(callee="squeeze", fix=True)
    advice = {own.caller: [f.advice for f in own.fixes if "target(" in f.advice] for own in found}
    assert advice.pop("pack2")[0].startswith(
        'Change the attribute of pack2 to `target("avx2,bmi2")`'
    )
    assert list(advice.values()) == [[], []]


def test_a_member_is_not_made_private(write):
    source = f"void ext(int);\nstruct S {{ void f(int); }};\nvoid S::f(int x) {{ {BODY * 2} }}\n"
    found = explained(write("a.cpp", source + "void hot(S &s, int x) { s.f(x); }"))
    assert {fix.verified_in for fix in found.fixes} == {"source", "flags"}
    assert not [fix for fix in found.fixes if "namespace" in fix.advice or "static" in fix.advice]


def test_an_implicit_destructor_is_declared_first(write):
    source = """\
        struct Part { ~Part(); };
        class Whole {
          Part a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t;
        };
        void hot(Whole *w) { w->~Whole(); }
        void other(Whole *w) { delete w; }"""
    fix = explained(write("a.cpp", source)).fixes[-1]
    assert "as `~Whole() = default`" in fix.advice
    assert added(fix) == ["public:", "  [[gnu::always_inline]] ~Whole() = default;"]


def test_the_price_is_that_of_every_unit_that_reads_the_header(write):
    write("a.h", f"void ext(int);\nstatic {REPORT}")
    for name in "ab":
        write(f"{name}.c", f'#include "a.h"\nvoid {name}(int x) {{ report(x);\nreport(1); }}')
    write("c.c", "int c;")
    build = load(database(write, "a.c", "b.c", "c.c"))
    fix = build.why(at="a.c:2", fix=True)[0].fixes
    (hint,) = [own for own in fix if own.changes == ("add=report:inlinehint",)]
    tried = build.what_if(hint.to_try)
    assert tried._findings.results.units["c.c"] is build._findings.results.units["c.c"]
    before = sum(function.code_bytes for function in build.stack())
    subprocess.run(["git", "apply"], input=hint.patch, text=True, check=True)
    real = load("compile_commands.json")
    assert hint.other_flips == len(real.sites.filter(verdict="inlined")) - 1 == 3
    assert hint.code_bytes_delta == explorer.diff(build, real).code_bytes_delta
    assert sum(function.code_bytes for function in real.stack()) > before


def test_a_patch_that_breaks_another_unit_or_warns_is_no_fix(write):
    write("a.h", f"void ext(int);\nstatic {REPORT}")
    write("a.c", '#include "a.h"\nvoid hot(int x) { report(x); report(1); }')
    write("b.c", '#define inline not here\n#include "a.h"\nvoid *b = report;')
    found = explained(database(write, "a.c", "b.c", flags=("-std=c99", "-pedantic")))
    outcomes = {fix.changes[0].partition("=")[0]: fix.outcome for fix in found.failed_fixes}
    assert outcomes["add"].startswith("it does not build: unknown type name 'not'")
    assert outcomes["force"].startswith("it gives a new warning: [[]] attributes")
    # The second way to write it does without `inline`.
    assert added(found.fixes[-1])[0].startswith("__attribute__((always_inline)) static void")


def test_static_is_offered_only_where_no_other_unit_uses_the_function(write):
    write("a.h", "void ext(int);\nvoid report(int);\n")
    write("a.c", f'#include "a.h"\n{REPORT}{HOT}')
    write("b.c", '#include "a.h"\nvoid b(void) { ext(1); }')
    write("c.c", '#include "a.h"\nvoid c(void) { report(1); }')

    def static(source):
        return [fix for fix in explained(source).fixes if "`static`" in fix.advice]

    assert static("a.c")[0].advice.endswith("Only this file was looked at.")
    (fix,) = static(database(write, "a.c", "b.c"))
    assert "-void report(int);\n" in fix.patch
    assert fix.advice.endswith("Of the 2 units here, no other does.")
    assert static(database(write, "a.c", "b.c", "c.c")) == []


@needs("clang-22", "ld.lld-22")
def test_a_patch_that_breaks_the_link_is_no_fix(write, spawn):
    write("a.c", ALONE)
    write("main.c", 'void ext(int x) {} void hot(int); int main() { hot(1); asm("call report"); }')
    command = ["clang-22", "-O2", "-fuse-ld=lld", "a.c", "main.c"]
    assert spawn("record", "-o", "build.json", "--", *command).wait() == 0
    found = explained("build.json")
    (broken,) = [fix for fix in found.failed_fixes if "`static`" in fix.advice]
    assert "undefined symbol: report" in broken.outcome
    assert found.fixes[0].verified_in == "source"


def test_no_patch_takes_a_definition_away_unsaid(write):
    """Under GNU's old rules, `extern inline` emits nothing."""
    write("a.c", f"void ext(int);\nextern {REPORT}{HOT}void rare(int x) {{ report(1); }}")
    found = explained("a.c", flags=["-fgnu89-inline"])
    assert found.failed_fixes[0].outcome == "no file would define report for the others"
    assert added(found.fixes[-1])[0].startswith("__attribute__((always_inline)) extern void")


def test_a_system_header_gets_the_call_site_or_a_flag(write):
    write("sys/a.h", f"void ext(int);\nstatic {REPORT}")
    write("a.c", "#include <a.h>\nvoid hot(int x) { report(x); report(1); }")
    found = explained("a.c", flags=["-isystem", "sys"])
    flags, call = found.fixes
    assert (flags.verified_in, flags.flags[0], flags.patch) == ("flags", "-mllvm", None)
    assert "[[clang::always_inline]] report" in added(call)[0]
    assert "a system header" in found.failed_fixes[0].outcome


def test_with_only_ir_a_fix_says_so_and_no_patch_is_written(write, cli):
    write(
        "a.ll",
        "define void @f() noinline { ret void }\ndefine void @hot() { call void @f()\nret void }",
    )
    result = cli("why", "a.ll", "--patch", "fix.patch", "--format", "json")
    assert {(f["verified_in"], f["patch"]) for f in json.loads(result.out)[0]["fixes"]} == {
        ("ir", None)
    }
    assert result.status == 2
    assert "nothing was written" in result.err
    assert not Path("fix.patch").exists()


def test_a_patch_is_never_written_over_a_source(write, cli):
    header = write("a.h", "void ext(int);\n")
    write("a.c", f'#include "a.h"\n{REPORT}{HOT}')
    result = cli("why", "a.c", "--caller", "hot", "--patch", "a.h")
    assert (result.status, header.read_text()) == (2, "void ext(int);\n")


@pytest.mark.parametrize("tool", [["git", "apply"], ["patch", "-p1", "-i"]])
@pytest.mark.parametrize("name", ["sub dir/é a.c", 'a"b.c'])
def test_a_file_as_users_save_it_keeps_every_other_byte(write, cli, tool, name):
    old = b"\xef\xbb\xbf// caf\xe9\r\n" + ALONE.replace("\n", "\r\n").encode().rstrip()
    source = write(name, old)
    assert cli("why", name, "--caller", "hot", "--patch", "fix.patch").status == 0
    subprocess.run([*tool, "fix.patch"], check=True, capture_output=True)
    assert source.read_bytes() == old.replace(b"void report", b"static void report")


def test_a_source_outside_the_working_folder_names_where_to_apply(
    write, cli, monkeypatch, tmp_path
):
    source = write("src/a.c", ALONE)
    (tmp_path / "build").mkdir()
    monkeypatch.chdir("build")
    result = cli("why", "../src/a.c", "--caller", "hot", "--patch", "fix.patch")
    assert (
        site(load("../src/a.c", changes=["patch=fix.patch"]), callee="report")["verdict"]
        == "inlined"
    )
    subprocess.run(result.err.partition("Apply it with: ")[2].split(), check=True)
    assert "static void report" in source.read_text()


def test_patches_stack_and_are_saved_as_one(write):
    source = write("a.c", ALONE + (REPORT + HOT).replace("report", "second").replace("hot", "warm"))
    build = load("a.c")
    for caller in ("hot", "warm"):
        build = build.what_if(build.why(caller=caller, fix=True)[0].fixes[0].to_try)
    subprocess.run(["git", "apply", build.save_patch("both.patch")], check=True)
    assert source.read_text().count("static void") == 2


@pytest.mark.parametrize(
    ("diff", "said"),
    [
        (None, "cannot be read"),
        (b"\xff\x00 no diff", "not a unified diff"),
        (b"--- a/a.c\n+++ b/a.c\n@@ -1,2 +1,2 @@\n-void ext(int);\n", "cut short"),
        (b"--- a/a.c\n+++ b/a.c\n@@ -1 +1 @@\n-other\n+text\n", "does not fit a.c at line 1"),
        (b"--- a/b.c\n+++ b/b.c\n@@ -1 +1 @@\n-other\n+text\n", "no unit is compiled from"),
        (b"--- /dev/null\n+++ b/b.c\n@@ -0,0 +1 @@\n+text\n", "adds or deletes a file"),
    ],
)
def test_a_bad_patch_is_refused_with_its_name(write, cli, diff, said):
    write("a.c", ALONE)
    if diff:
        write("bad.patch", diff)
    result = cli("what-if", "a.c", "--with", "patch=bad.patch")
    assert result.status == 2
    assert said in result.err
    assert "bad.patch" in result.err
