"""A change compiles only the units that it reaches, with the results of compiling them all."""

import json
import multiprocessing
import os
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import pytest

import explorer
from explorer.engine.trials import Trial
from explorer.toolchain.processes.workspace import Workspace
from tests.support import DATA, X86, findings, load, needs

UNITS = [f"u{number}.c" for number in range(8)]
STEPS = "h = (h ^ (h >> 7)) * 2654435761u + 17; " * 24


def unit(number, calls=""):
    """`big` costs 460, between the thresholds without and with an inline hint."""
    return f"""unsigned big0(unsigned);
        unsigned big{number}(unsigned h) {{ {STEPS} return h; }}
        unsigned user{number}(unsigned h) {{ return big{number}(h) + 1 {calls}; }}"""


@pytest.fixture
def database(write, tmp_path, monkeypatch):
    """Eight units. The last also calls the first one's `big0`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("INLINE_EXPLORER_CACHE", str(tmp_path / "cache"))
    for number, name in enumerate(UNITS):
        write(name, unit(number, "+ big0(h)" if name == UNITS[-1] else ""))
    words = ["cc", "-O2", f"--target={X86}", "-c"]
    entries = [{"directory": str(tmp_path), "file": n, "arguments": [*words, n]} for n in UNITS]
    return write("compile_commands.json", json.dumps(entries))


@pytest.fixture
def runs(monkeypatch):
    """For each step of the compiler, how often it ran on each unit."""
    counts = {step: Counter() for step in ("preprocess", "front end", "optimise", "generate")}
    run = Workspace.run

    def counting(self, tool, command, **options):
        words = list(map(str, command))
        signs = {
            "preprocess": "-E" in words,
            "front end": any(word.endswith("unoptimised.ll") for word in words),
            "optimise": "-fsave-optimization-record=yaml" in words,
            "generate": "-fstack-usage" in words,
        }
        for step in (step for step, is_it in signs.items() if is_it):
            counts[step][Path(self.place).name] += 1
        return run(self, tool, command, **options)

    monkeypatch.setattr(Workspace, "run", counting)
    return counts


def reset(runs):
    for counts in runs.values():
        counts.clear()


@pytest.mark.parametrize("cache", [True, False])
def test_fixes_optimise_other_units_only_for_the_option_that_reaches_them(database, runs, cache):
    build = load(database, cache=cache)
    assert (runs["preprocess"], runs["front end"]) == (Counter(), Counter(UNITS))
    reset(runs)
    (explained,) = build.why(caller="user0", callee="big0", fix=True)
    fixes = {fix.changes[0].partition("=")[0]: fix for fix in explained.fixes}
    assert {"add", "force", "threshold"} <= fixes.keys()
    assert None not in [fix.code_bytes_delta for fix in explained.fixes]
    assert (fixes["threshold"].other_flips, fixes["force"].other_flips) == (7, 0)
    # The macros are listed once, and each patch is compiled once.
    assert runs["preprocess"] == Counter(["u0.c"])
    assert runs["front end"] == {"u0.c": sum(fix.patch is not None for fix in explained.fixes)}
    # The threshold is searched for in u0.c, and then run once on each of the others.
    assert runs["optimise"].pop("u0.c") > len(explained.fixes)
    assert runs["optimise"] == Counter(UNITS[1:])
    assert {runs["generate"][name] for name in UNITS[1:]} == {2}


@pytest.mark.parametrize("cache", [True, False])
@pytest.mark.parametrize(
    ("change", "reached"),
    [
        ("add=big0:inlinehint", ["u0.c"]),
        ("linkage=big3:internal", ["u3.c"]),
        ("force=u5.c:3", ["u5.c"]),
        ("add=big0:cold", ["u0.c", "u7.c"]),
        ("threshold=500", UNITS),
    ],
)
def test_a_what_if_and_its_sizes_compile_only_what_it_reaches(
    database, runs, cache, change, reached
):
    build = load(database, cache=cache)
    reset(runs)
    changed = build.what_if(change)
    assert explorer.diff(build, changed).code_bytes_delta is not None
    assert runs["optimise"] == Counter(reached)
    assert runs["generate"] == Counter(UNITS) + Counter(reached)
    assert runs["preprocess"] == runs["front end"] == Counter()
    assert repr(changed).count(f"with {change}") == 1


def test_the_command_compiles_an_unreached_unit_once(database, runs, cli):
    result = cli("what-if", database, "--with", "add=big2:inlinehint", "--no-cache", "--size")
    assert (result.status, "big2" in result.out) == (0, True)
    assert (runs["preprocess"], runs["front end"]) == (Counter(), Counter(UNITS))
    assert [runs["optimise"][name] for name in UNITS if name != "u2.c"].count(1) >= 6
    assert runs["optimise"].total() == len(UNITS) + 2  # The what-if, and one probe of the target.


def test_what_ifs_in_a_row_decide_as_each_unit_does_alone(database):
    changes = ("add=big0:inlinehint", "level=3", "forbid=u1.c:3", "flag=-inline-threshold=600")
    build = load(database)
    for change in changes:
        build = build.what_if(change)
    flags = {"target": X86, "changes": changes[1::2]}
    for name, own in (("u0.c", changes[:1]), ("u1.c", changes[2:3]), ("u2.c", ())):
        alone = load(name, **flags).what_if(own).decisions
        assert build.decisions.filter(unit=name).equals(alone)


def test_a_header_that_changed_is_noticed_without_the_preprocessor(write, runs):
    header = write("step.h", "#define STEP 1")
    build = load(write("a.c", '#include "step.h"\n' + unit(0, "+ STEP")))
    header.write_text("#define STEP 2")
    with pytest.raises(explorer.InputError, match="has changed since it was opened"):
        build.what_if("threshold=500")
    assert not runs["preprocess"]


@pytest.mark.parametrize("name", ["step.h", "a b#c$d.h", "back\\ slash\\.h", "tab\t:é.h"])
def test_the_cache_follows_a_header_whatever_its_name(write, runs, tmp_path, monkeypatch, name):
    monkeypatch.setenv("INLINE_EXPLORER_CACHE", str(tmp_path / "cache"))
    header = write(name, "#define HINT")
    source = write("a.c", f'#include "{name}"\nHINT unsigned big0(unsigned);\n{unit(0)}')

    def inlined():
        return load(source, target=X86).decisions["inlined"].to_list()

    assert inlined() == [False]
    reset(runs)
    assert inlined() == [False]
    assert (runs["preprocess"], runs["front end"], runs["optimise"]) == ({"a.c": 1}, {}, {})
    header.write_text("#define HINT __attribute__((always_inline))")
    assert inlined() == [True]


def made_noinline(_):
    Path("b/u.h").write_text("#define MARK __attribute__((noinline))")


@pytest.mark.parametrize(
    ("start", "change"),
    [
        (
            '#if __has_include("x.h") || __has_include("y.h")\n#endif\n'
            '#if __has_include("y.h")\n#define MARK __attribute__((noinline))\n#endif',
            lambda _: Path("x.h").rename("y.h"),
        ),
        ("#include <u.h>", made_noinline),
        (
            "#define BODY __TIMESTAMP__[23] == '0' ? kept(n) : f(n)",
            lambda source: os.utime(source, (1_600_000_000, 1_600_000_000)),
        ),
    ],
    ids=["renamed", "system header under a config's -MMD", "clock"],
)
def test_the_cache_misses_no_change_of_the_code(write, tmp_path, monkeypatch, start, change):
    monkeypatch.chdir(tmp_path)
    write("x.h", ""), write("b/u.h", ""), write("own.cfg", "-MMD")
    rest = """
#ifndef MARK
#define MARK
#endif
#ifndef BODY
#define BODY f(n)
#endif
int kept(int); MARK static int f(int n) { return n; } int g(int n) { return BODY; }"""
    source, flags = write("a.c", start + rest), ["--config=./own.cfg", "-isystem", "b"]
    os.utime(source, (1_630_000_000, 1_630_000_000))
    assert load(source, flags=flags).decisions["inlined"].to_list() == [True]
    change(source)
    assert load(source, flags=flags).decisions["inlined"].to_list() == [False]


def test_a_clock_macro_in_a_flag_is_not_cached(write):
    body = "int g(int n) { return NOW[23] == '0' ? kept(n) : f(n); }"
    source = write("a.c", "int kept(int); static int f(int n) { return n; }\n" + body)
    for seconds, inlined in ((1_630_000_000, True), (1_600_000_000, False)):
        os.utime(source, (seconds, seconds))
        assert load(source, flags=["-DNOW=__TIMESTAMP__"]).decisions["inlined"][0] is inlined


def test_preprocessed_source_opens_with_warnings_as_errors(write):
    assert load(write("a.i", unit(0)), flags=["-Werror"]).decisions.height == 1


@pytest.mark.parametrize(
    "test", ['#include "step.h"', '#if __has_include("new.h")\n#define STEP 9\n#endif']
)
def test_a_header_that_appears_later_gets_no_code_into_the_cache(
    write, tmp_path, monkeypatch, test
):
    monkeypatch.setenv("INLINE_EXPLORER_CACHE", str(tmp_path / "cache"))
    write("late/step.h", "#define STEP 1")
    source = write("a.c", f"{test}\n#ifndef STEP\n#define STEP 1\n#endif\n{unit(0, '+ STEP')}")
    flags = ["-I", tmp_path / "early", "-I", tmp_path / "late"]
    load(source, flags=flags)
    build = load(source, flags=flags)
    for entry in (tmp_path / "cache").glob("*.inline-unoptimised"):
        entry.unlink()
    write("early/step.h", "#define STEP 2"), write("early/new.h", "")
    with pytest.raises(explorer.InputError, match="has changed since it was opened"):
        build.what_if("threshold=500")
    assert list((tmp_path / "cache").glob("*.inline-unoptimised")) == []


def test_a_unit_that_does_not_compile_is_tried_again_only_by_another_front_end(database, runs):
    Path("u3.c").write_text("#ifndef __OPTIMIZE_SIZE__\nbroken\n#endif\n" + unit(3))
    build = load(database)
    reset(runs)
    assert "u3.c" not in build.what_if("threshold=500").decisions["unit"]
    assert not runs["front end"]
    assert "u3.c" in build.what_if("level=s").decisions["unit"]


def test_a_unit_that_stops_compiling_is_no_saving(database):
    def saved(units):
        build = load(database, units=units)
        with pytest.warns(explorer.ExplorerWarning) if "u3" in units else nullcontext():
            return explorer.diff(build, build.what_if("level=s")).code_bytes_delta

    Path("u3.c").write_text("#ifdef __OPTIMIZE_SIZE__\nbroken\n#endif\n" + unit(3))
    assert saved(["u2", "u3"]) == saved(["u2"])


def test_a_change_that_fails_on_every_unit_that_it_reaches_is_an_error(database):
    build = load(database)
    Path("u3.c").unlink()
    with pytest.raises(explorer.InputError, match=r"u3\.c: cannot be read"):
        build.what_if("add=big3:cold")


class Recording(ThreadPoolExecutor):
    """It hands each task a pickled copy of its arguments, as another machine would get them."""

    def __init__(self):
        super().__init__(2)
        self.sizes = []

    def submit(self, *task):
        self.sizes.append(len(data := pickle.dumps(task)))
        return super().submit(*pickle.loads(data))


def test_an_executor_gets_small_tasks_and_no_unit_is_preprocessed_twice(database, runs):
    with Recording() as executor:
        build = load(database, executor=executor)
        reset(runs)
        del executor.sizes[:]
        build.what_if("add=big0:inlinehint", executor=executor)
        assert len(executor.sizes) == 1
        assert build.why(caller="user0", fix=True, executor=executor)[0].fixes
    assert max(executor.sizes) < 20_000
    assert runs["preprocess"] == Counter(["u0.c"])  # For its macros, which a patch may use.


def test_other_processes_give_the_same_fixes_sweep_and_sizes(write):
    inputs = [write(name, unit(number)) for number, name in enumerate(UNITS[:2])]

    def answers(**executor):
        build = load(inputs, target=X86, cache=False)
        return (
            build.why(callee="big0", fix=True, **executor),
            build.sweep([100, 500], **executor),
            build.compare("threshold=500", "add=big1:inlinehint", **executor),
            build.stack(**executor),
        )

    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        assert answers(executor=executor) == answers()


def test_a_build_outlives_the_executor_that_loaded_it(write):
    with ThreadPoolExecutor(1) as executor:
        build = load(write("a.c", unit(0)), target=X86, executor=executor)
    assert build.what_if("threshold=500").sites["verdict"].to_list() == ["inlined"]


def test_a_request_that_changes_nothing_is_a_trial_of_no_units(write):
    found = findings(write("a.c", unit(0)))
    assert found.results.trial_for(found.request) == Trial(())


@needs("mlir-opt-22")
class TestBesideMlir:
    MLIR = DATA / "mlir" / "beside.mlir"

    @pytest.fixture
    def source(self, write):
        return write("plain.c", unit(0))

    def test_a_c_file_has_the_fixes_that_it_has_alone(self, source):
        (alone,) = load(source).why(callee="big0", fix=True, size=True)
        (beside,) = load(source, self.MLIR).why(callee="big0", fix=True, size=True)
        assert beside == alone
        assert [fix.changes[0].partition("=")[0] for fix in beside.fixes][:3] == [
            *("linkage", "add", "threshold")
        ]

    def test_the_mlir_file_has_its_own_too(self, source):
        alone = load(self.MLIR)
        site = alone.sites["id"][0]
        assert load(source, self.MLIR).why(at=site, fix=True) == alone.why(at=site, fix=True)
        assert alone.why(at=site, fix=True)[0].fixes

    def test_a_setting_that_mlir_lacks_applies_to_the_rest_with_a_warning(self, source):
        build = load(source, self.MLIR, changes="level=3")
        assert build.decisions.filter(callee="big0")["threshold"].to_list() == [375]
        assert build.warnings == [
            f"{self.MLIR}: level=3 is left out here: this change has no meaning for MLIR"
        ]

    def test_a_sweep_of_both_is_refused(self, source):
        with pytest.raises(explorer.InputError, match="different inliners"):
            load(source, self.MLIR).sweep()

    def test_an_edit_of_an_mlir_function_is_refused(self, source):
        build = load(source, self.MLIR)
        callee = build.decisions.filter(inliner="mlir")["callee"][0]
        with pytest.raises(explorer.InputError, match="no meaning for MLIR"):
            build.what_if(f"add={callee}:noinline")


def test_a_c_file_beside_unrelated_remarks_has_the_fixes_that_it_has_alone(write):
    source = write("plain.c", unit(0))
    beside = load(source, DATA / "remarks" / "chain.opt.yaml")
    assert beside.why(callee="big0", fix=True) == load(source).why(callee="big0", fix=True)
