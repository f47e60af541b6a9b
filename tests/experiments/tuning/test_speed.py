"""A gain in speed is claimed only where fresh runs of a variant that works alike show it."""

import json
import random
import re
import shutil
import sys
import tracemalloc
from pathlib import Path

import polars as pl
import pytest

import explorer
from explorer.experiments.tuning import speed
from explorer.experiments.tuning.races import Races
from explorer.experiments.tuning.workload import workload, workload_words
from explorer.model.settings import silently
from explorer.model.tuning import Metric
from tests.experiments.heat.measuring import callgrind, run
from tests.support import load, needs

pytestmark = needs("clang-22", "ld.lld-22", "valgrind", "git")
ROUNDS = "200000"


def real_count():
    run("clang-22", "-O2", "-fuse-ld=lld", "hot.c", "-o", "hot")
    text = callgrind(Path("real.out"), ["./hot", ROUNDS]).read_text()
    return int(re.search(r"(?m)^totals: (\d+)", text)[1])


def script(write, body):
    """A workload that tells the plain build from a variant by the first program it sees."""
    text = (
        "import pathlib, sys, time\n"
        "given, first = pathlib.Path(sys.argv[1]).read_bytes(), pathlib.Path('first')\n"
        "first.exists() or first.write_bytes(given)\n"
        f"is_variant = given != first.read_bytes()\n{body}\n"
    )
    return [sys.executable, "-S", str(write("work.py", text)), "{}"]


@pytest.fixture
def hot():
    """With its heat, so that no workload is run under a profiler."""
    run("clang-22", "-O2", "-gdwarf-4", "-gline-tables-only", "hot.c", "-o", "lines")
    return load("hot.c", heat=callgrind(Path("heat.out"), ["./lines", "20000"]))


def test_the_patch_saves_the_instructions_that_it_claims(cli):
    asked = ["--for", "speed", "--run", f"{{}} {ROUNDS}", "--metric", "instructions"]
    found = json.loads(cli("tune", "hot.c", *asked, "-o", "a.patch", "--format", "json").out)
    assert [edit["function"] for edit in found["edits"]] == ["step"]
    assert any("are not time" in note for note in found["notes"])
    before = real_count()
    run("git", "apply", "a.patch")
    assert found["before"] - found["after"] == pytest.approx(before - real_count(), rel=0.02)


def test_each_fix_gets_its_speedup():
    asked = {"run": f"{{}} {ROUNDS}", "metric": "instructions"}
    fixes = load("hot.c").why(caller="main", callee="step", **asked)[-1].fixes
    best = next(fix for fix in fixes if fix.patch)
    before = real_count()
    run("git", "apply", "-", input=best.patch)
    assert best.speedup == pytest.approx(before / real_count(), rel=0.02)
    assert best.speedup > 1


def test_a_time_has_an_interval_that_leaves_out_no_change(hot, write):
    found = hot.tune("speed", run=script(write, "time.sleep(0 if is_variant else 0.15)"))
    assert found.interval[0] <= found.after <= found.interval[1] < found.before
    assert found.edits[0].gain == pytest.approx(found.before - found.after)


def test_a_hot_call_is_tried_though_no_sample_hit_its_callees_entry(hot, monkeypatch):
    def sampled(tuner, _):
        return tuner.findings.sites.with_columns(saving=pl.lit(0.0)), []

    monkeypatch.setattr(speed, "heated_sites", sampled)
    assert "1 edit was tried." in hot.tune("speed", run="{} 10", budget=1).notes


def test_a_variant_that_is_no_faster_gives_no_patch(hot, write):
    found = hot.tune("speed", run=script(write, "time.sleep(0.1 * is_variant)"))
    assert (found.patch, found.edits) == (None, ())
    assert "No measurable gain" in repr(found)
    with pytest.raises(explorer.InputError, match="no patch"):
        found.save("a.patch")


@pytest.mark.parametrize(
    ("body", "why"),
    [("print(is_variant)", "its stdout differs"), ("sys.exit(3 * is_variant)", "exit status 3")],
)
def test_a_variant_that_behaves_otherwise_is_rejected(hot, write, body, why):
    found = hot.tune("speed", run=script(write, body))
    assert found.patch is None
    assert why in found.rejected[0].why


def test_output_that_always_varies_is_not_compared(hot, write):
    found = hot.tune("speed", run=script(write, "print(time.time()); time.sleep(is_variant / 10)"))
    assert found.rejected == ()
    assert any("stdout differs from run to run" in note for note in found.notes)


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("false {}", "exit status 1"),
        ("no-such-program {}", "no program that can be run"),
        ("{} > out.txt", "needs a shell"),
        ("./hot", "does not name the program"),
        ("{} 'open", "Close the quotes"),
    ],
)
def test_a_workload_that_cannot_work_is_a_clear_error(cli, command, said):
    result = cli("tune", "hot.c", "--for", "speed", "--run", command)
    assert (result.status, Path("out.txt").exists()) == (2, False)
    assert said in result.err


@pytest.mark.parametrize("word", ['x = "a" ', '"a" > b', "it's | here", ">"])
def test_what_is_quoted_in_a_workload_is_one_word(word):
    escaped = word.replace('"', '\\"')
    assert workload_words(f'{{}} "{escaped}"') == ("{}", word)


def test_what_a_workload_prints_is_not_kept():
    with workload(["sh", "-c", "head -c 4000000 /dev/zero", "{}"], Metric.TIME, "a", 60) as work:
        tracemalloc.start()
        Races(work, work.stored(b""), silently)
        kept = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
    assert kept < 4_000_000


def test_what_a_workload_leaves_running_is_ended():
    """`flock` gets the lock only once the last run's child has ended."""
    words = ["flock", "-w", "10", "lock", "sh", "-c", "sleep 30 &", "{}"]
    with workload(words, Metric.TIME, "a", 60) as work:
        assert "leaves processes running" in str(Races(work, work.stored(b""), silently).notes())


def test_the_hot_calls_are_found_behind_a_script(monkeypatch):
    real = shutil.which
    monkeypatch.setattr(
        shutil, "which", lambda name, **k: None if name == "perf" else real(name, **k)
    )
    words = ["bash", "-c", '"$0" 2000; true', "{}"]
    found = load("hot.c").tune("speed", run=words, budget=1)
    assert "The edits were picked by a run under callgrind." in found.notes


def test_a_workload_that_hangs_is_stopped(cli):
    load("hot.c")
    result = cli("tune", "hot.c", "--for", "speed", "--run", "tail -f {}", "--timeout", 4)
    assert result.status == 2
    assert "--timeout" in result.err


class Noisy:
    """A workload whose times drift and have outliers, whichever program runs."""

    counter = None

    def __init__(self, seed, factor):
        self._noise, self._drift, self._factor = random.Random(seed), 1.0, factor

    def baseline(self, _):
        self._drift *= 1.002
        return self._drift * (1 + 0.02 * self._noise.paretovariate(2))

    def run(self, program):
        return self.baseline(program) * self._factor


@pytest.mark.parametrize(("factor", "least", "most"), [(1, 0, 5), (0.95, 190, 200)])
def test_noise_is_seldom_called_a_gain_and_a_true_gain_nearly_always(factor, least, most):
    def gains(seed):
        races = Races(Noisy(seed, factor), Path("plain"), silently)
        return races.confirm([Path("variant")], "")[Path("variant")].is_gain

    assert least <= sum(map(gains, range(200))) <= most
