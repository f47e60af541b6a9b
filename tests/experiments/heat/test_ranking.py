"""A measured run ranks the calls, and changes no decision."""

import json
import re

import polars as pl
import pytest

from tests.experiments.heat.measuring import NEEDS_TOOLS, run
from tests.support import load, site

pytestmark = [NEEDS_TOOLS, pytest.mark.xdist_group("heat")]
SAMPLED = [f"{name}.{form}" for name in ("flat", "fp", "dwarf") for form in ("data", "txt")]
COUNTED = ["lines.out", "instr.out"]


@pytest.mark.parametrize("name", SAMPLED + COUNTED)
def test_each_kind_of_heat_ranks_the_call_that_ran_first(hot, name):
    build = load(hot / "hot.c", heat=hot / name)
    assert build.sites["callee"][0] == "step"
    assert site(build, callee="rarely")["heat"] == 0
    assert site(build, callee="wrap")["heat"] > site(build, callee="step")["heat"] > 0
    assert build.warnings == []
    assert build.decisions.equals(load(hot / "hot.c").decisions)


@pytest.mark.parametrize("name", SAMPLED)
def test_a_call_has_the_share_that_perf_reports_for_its_callee(hot, name):
    data = (hot / name).with_suffix(".data")
    report = run(
        "perf", "report", "-i", data, "--stdio", "--no-children", "-g", "none", "-s", "sym"
    )
    percent = float(re.search(r"([\d.]+)% +\[\.\] step", report)[1])
    row = site(load(hot / "hot.c", heat=hot / name), callee="step")
    assert row["heat"] == pytest.approx(percent / 100, abs=1e-4)
    assert row["calls"] is None
    assert row["heat_estimated"] == (not name.startswith("dwarf"))


@pytest.mark.parametrize("name", COUNTED)
def test_callgrind_gives_exact_counts(hot, name):
    build = load(hot / "hot.c", heat=hot / name)
    counts = dict(build.sites.select("callee", "calls").iter_rows())
    assert [counts[f] for f in ("step", "rarely", "printf", "wrap")] == [200000, 0, 1, None]
    assert not build.sites["heat_estimated"].any()


def test_without_heat_its_columns_are_null(hot):
    sites = load(hot / "hot.c").sites.select("heat", "calls", "saving", "heat_estimated")
    assert set(sites.null_count().row(0)) == {len(sites)}


def test_a_what_if_keeps_the_heat_without_the_file(hot, write):
    copy = write("copy.out", (hot / "instr.out").read_bytes())
    build = load(hot / "hot.c", heat=copy)
    at_once = load(hot / "hot.c", heat=copy, changes="threshold=5000")
    copy.unlink()
    for changed in (build.what_if("threshold=5000"), at_once):
        assert site(changed, callee="step")["verdict"] == "inlined"
        assert site(changed, callee="step")["heat"] == site(build, callee="step")["heat"]
        assert changed.warnings == []


def test_heat_follows_a_call_that_a_patch_moves(hot, write, monkeypatch):
    monkeypatch.chdir(hot)
    first = (hot / "hot.c").read_text().splitlines()[0]
    patch = write("p.patch", f"--- a/hot.c\n+++ b/hot.c\n@@ -1 +1,2 @@\n {first}\n+\n".encode())
    build = load("hot.c", heat="lines.out")
    moved = site(build.what_if(f"patch={patch}"), callee="step")
    assert (moved["line"], moved["calls"]) == (site(build, callee="step")["line"] + 1, 200000)


def test_the_command_line_takes_heat(hot, cli):
    said = cli("sites", hot / "hot.c", "--heat", hot / "lines.out", "--format", "json")
    first = pl.DataFrame(json.loads(said.out)).row(0, named=True)
    assert (first["callee"], first["calls"]) == ("step", 200000)
