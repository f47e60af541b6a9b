"""A patch for size applies with git, and the real clang then builds the bytes that it claims."""

import json
import signal
from pathlib import Path

import pytest

import explorer
from explorer.experiments.tuning import goals
from explorer.toolchain.processes.workspace import Workspace
from tests.experiments.heat.measuring import callgrind, run
from tests.support import REMARKS, load, needs

pytestmark = needs("clang-22", "ld.lld-22", "size", "git")
LINK = "-fuse-ld=lld"


def loaded_bytes(file):
    """What binutils counts as text, and the constants that the loader relocates."""
    rows = [row.split() for row in run("size", "-A", file).splitlines() if row.startswith(".")]
    relocated = sum(int(size) for name, size, _ in rows if name.startswith(".data.rel.ro"))
    return int(run("size", file).splitlines()[1].split()[0]) + relocated


def applied(patch):
    run("git", "apply", "-", input=patch)


def recorded(*flags, compiler="clang-22", sources=("main.c", "ledger.c")):
    command = [compiler, "-O2", LINK, *flags, *sources, "-o", "app"]
    assert explorer.record(command, "build.json") == 0
    return command


def advice(found):
    return [edit.advice for edit in found.edits]


def test_a_units_patch_and_each_step_of_its_curve_have_the_real_objects_bytes(cli, tree):
    before = {path: path.read_bytes() for path in tree.iterdir()}
    result = cli("tune", "ledger.c", "--for", "size", "-o", "a.patch", "--format", "json")
    found = json.loads(result.out)
    assert {path: path.read_bytes() for path in before} == before
    assert Path("a.patch").read_text() == found["patch"]

    def real():
        run("clang-22", "-O2", "-c", "ledger.c")
        return loaded_bytes("ledger.o")

    gains = [edit["gain"] for edit in found["edits"]]
    assert gains == sorted(gains, reverse=True)
    assert min(gains) > 0
    assert {edit["function"] for edit in found["edits"]} >= {"book", "spread"}
    assert "static" not in str([edit["advice"] for edit in found["edits"]])
    assert found["before"] == real()
    applied(found["edits"][0]["patch"])
    assert found["curve"][1] == {"edits": 1, "after": real()}
    run("git", "apply", "-R", "-", input=found["edits"][0]["patch"])
    applied(found["patch"])
    assert found["after"] == real() < found["before"]


@pytest.mark.parametrize("flags", [(), ("-flto=thin",)], ids=["plain", "thin"])
def test_a_programs_patch_saves_what_it_claims_and_the_program_still_works(flags):
    command = recorded(*flags, "-Wall", "-Werror")
    before, printed = loaded_bytes("app"), run("./app")
    found = load("build.json").tune("size", budget=30)
    assert ("Make total `static`." in advice(found)) == (not flags)
    assert "linked with lld" not in str(found.notes)
    if found.patch:
        applied(found.patch)
    run(*command)
    assert found.before - found.after == before - loaded_bytes("app") >= 100 * (not flags)
    assert found.before == pytest.approx(before, abs=64)
    assert run("./app") == printed


def test_an_exported_function_is_not_made_static():
    recorded("-rdynamic")
    found = load("build.json").tune("size", budget=30)
    assert found.patch
    assert not any("static" in own for own in advice(found))


def test_what_another_program_of_the_build_calls_is_not_made_static():
    Path("other.c").write_text("int total(int *), l[4]; int main(void) { return total(l); }")
    links = (f"clang-22 -O2 {LINK} {name}.c ledger.o -o {name}" for name in ("main", "other"))
    command = ["sh", "-ec", f"clang-22 -O2 -c ledger.c; {'; '.join(links)}"]
    assert explorer.record(command, "build.json") == 0
    applied(load("build.json", program="main").tune("size", budget=20).patch)
    run(*command)


def test_what_a_librarys_header_declares_is_not_made_static():
    Path("ledger.h").write_text(Path("ledger.h").read_text() + "unsigned total(ledger *l);\n")
    steps = "clang-22 -O2 -c ledger.c; ar rc l.a ledger.o; clang-22 -O2 main.c l.a -o app"
    assert explorer.record(["sh", "-ec", steps], "build.json") == 0
    found = load("build.json").tune("size", budget=20)
    assert found.patch
    assert "Make total `static`." not in advice(found)
    assert "linked with lld" in str(found.notes)


def test_a_patch_that_includes_the_builds_own_says_so(cli):
    load("ledger.c").tune("size", budget=4, max_edits=1).save("one.patch")
    result = cli("tune", "ledger.c", "--for", "size", "--budget", 4, "--with", "patch=one.patch")
    assert "also holds" in result.out


def test_one_edit_of_a_template_counts_for_all_its_instances():
    command = recorded(compiler="clang++-22", sources=["tally.cpp"])
    before = loaded_bytes("app")
    found = load("build.json").tune("size", max_edits=1, budget=12)
    (edit,) = found.edits
    assert "add" in edit.advice
    applied(found.patch)
    run(*command)
    assert edit.gain == before - loaded_bytes("app")


def test_a_refused_function_whose_body_then_goes_is_inlined(write):
    report = f"inline void report(int x) {{ {'ext(x); ' * 30}}}"
    source = f"void ext(int);\n{report}\nvoid hot(int x) {{ report(x); ext(x); }}\n"
    found = load(write("a.cpp", source)).tune("size")
    assert advice(found) == ["Mark report `always_inline`."]


@needs("valgrind")
def test_with_heat_the_hot_calls_stay_inlined():
    command = recorded("-gdwarf-4", "-gline-tables-only")
    heat = callgrind(Path("run.out"), ["./app", "50000"], "--dump-instr=yes")
    found = load("build.json", heat=heat).tune("size", budget=40)
    assert found.after < found.before
    assert found.setting is None
    applied(found.patch)
    run(*command)
    after = load("build.json").sites.filter(function="interest")
    assert set(after["verdict"]) == {"inlined"}


LOOP = """\
#include <stdlib.h>
static inline unsigned next(unsigned v, long day) { return v * 3 + day; }
int main(int argc, char **argv) {
  unsigned v = argc;
  for (long day = atol(argv[1]); day > 0; day--)
    v = next(v, day);
  return v == 1;
}
"""


@needs("valgrind")
def test_with_heat_no_attribute_goes_on_a_statement_that_holds_a_hot_call():
    Path("loop.c").write_text(LOOP)
    recorded("-gdwarf-4", "-gline-tables-only", sources=["loop.c"])
    assert "calls in its body too" in str(advice(load("build.json").tune("size", budget=8)))
    heat = callgrind(Path("run.out"), ["./app", "500000"], "--dump-instr=yes")
    assert load("build.json", heat=heat).tune("size", budget=8).patch is None


@pytest.mark.parametrize("budget", [1, 2, 5])
def test_the_budget_bounds_the_compiles_and_the_best_so_far_is_kept(budget):
    found = load("ledger.c").tune("size", budget=budget)
    assert 0 < found.compiles <= budget
    assert found.patch
    assert any("not tried" in note for note in found.notes)


def test_the_only_edit_left_gains_all_that_the_patch_does():
    recorded("-shared", "-fPIC", "-g", sources=["ledger.c"])
    found = load("build.json").tune("size", budget=6)
    (edit,) = found.edits
    assert edit.gain == found.before - found.after


@needs("cargo")
def test_a_crate_without_a_binary_is_refused_with_its_cause():
    Path("Cargo.toml").write_text('[package]\nname = "a"\n[lib]\npath = "a.rs"\n')
    Path("a.rs").write_text("pub fn one() -> u32 { 1 }")
    with pytest.raises(explorer.InputError, match="nothing to measure"):
        explorer.load("Cargo.toml").tune("size")


def test_a_thresholds_figure_is_that_of_the_flags_that_are_reported(write):
    # Only the flag itself lifts the lower limit of a cold callee.
    cold = f"__attribute__((cold)) static inline void rare(int x) {{ {'ext(x); ' * 5}}}"
    users = "".join(f"void use{n}(int x) {{ ext({n}); rare(x); ext(x); }}\n" for n in range(3))
    write("tree/a.c", f"{Path('ledger.c').read_text()}void ext(int);\n{cold}\n{users}")
    found = load("a.c").tune("size", max_edits=1, budget=30)
    applied(found.patch)
    run("clang-22", "-O2", *found.setting.flags, "-c", "a.c")
    assert found.setting.after == loaded_bytes("a.o") < found.after


def test_portable_edits_build_with_gcc():
    found = load("ledger.c").tune("size", portable=True, budget=20)
    applied(found.patch)
    run("gcc", "-O2", "-Wall", "-Werror", "-c", "ledger.c")


def test_a_second_run_compiles_nothing(monkeypatch):
    first = load("ledger.c").tune("size", budget=12)
    build, commands, real = load("ledger.c"), [], Workspace.run

    def counting(self, tool, command, **options):
        commands.append(command)
        return real(self, tool, command, **options)

    monkeypatch.setattr(Workspace, "run", counting)
    assert build.tune("size", budget=12).patch == first.patch
    assert [own for own in commands if "-c" in own or "-fsyntax-only" in own] == []


def test_an_interrupt_writes_the_best_patch_so_far(cli, monkeypatch):
    real = goals.tune

    def interrupted(*arguments):
        for found in real(*arguments):
            yield found
            if found.patch:
                raise KeyboardInterrupt

    monkeypatch.setattr(goals, "tune", interrupted)
    result = cli("tune", "ledger.c", "--for", "size", "-o", "a.patch")
    assert result.status == 128 + signal.SIGINT
    assert "smaller so far" in result.out
    applied(Path("a.patch").read_text())
    run("clang-22", "-O2", "-c", "ledger.c")
    assert f"→ {loaded_bytes('ledger.o'):,} loaded bytes" in result.out


def test_where_nothing_gains_no_patch_is_written(cli, write):
    source = write("a.c", "static int one(int x) { return x; } int f(int x) { return one(x); }")
    result = cli("tune", source, "--for", "size", "-o", "a.patch")
    assert (result.status, Path("a.patch").exists()) == (0, False)
    assert "No edit made it smaller" in result.out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([REMARKS / "chain.opt.yaml", "--for", "size"], "needs the source"),
        (["ledger.c", "--for", "size", "-o", "ledger.h"], "ledger.h"),
        (["ledger.c", "--for", "size", "--run", "{}"], "no workload is run"),
        (["ledger.c", "--for", "size", "--with", "add=book:noinline"], "no build can have this"),
        (["ledger.c", "--for", "speed"], "none was given"),
    ],
)
def test_what_cannot_be_tuned_is_refused_with_its_cause(cli, arguments, said):
    header = Path("ledger.h").read_text()
    result = cli("tune", *arguments)
    assert (result.status, Path("ledger.h").read_text()) == (2, header)
    assert said in result.err
