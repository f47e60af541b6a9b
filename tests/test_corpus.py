"""Real programs, against Debian's clang-22."""

import subprocess
from collections import Counter
from pathlib import Path

import pytest

from tests.support import DATA, EARLY_IR, as_rows, load, needs, recorded_by, rules, thorough

HEADERS = (Path("/usr/include/stb"), Path("/usr/include/nlohmann"))
NAMES = ("image.c", "font.c", "json.cpp", "regex.cpp")
pytestmark = [
    needs("clang-22"),
    pytest.mark.skipif(
        not all(folder.is_dir() for folder in HEADERS),
        reason="needs Debian's libstb-dev and nlohmann-json3-dev",
    ),
]


def cases(names, values, usual):
    """Each unit with each value. Without --thorough, only the pairs that `usual` has."""
    return [
        (pytest.param if value in usual.get(name, ()) else thorough)(
            DATA / "corpus" / name,
            value,
            id=f"{name}-{value}",
            marks=[pytest.mark.xdist_group(name)],
        )
        for name in names
        for value in values
    ]


UNITS = [
    pytest.param(DATA / "corpus" / name, id=name, marks=pytest.mark.xdist_group(name))
    for name in NAMES
]


@pytest.fixture(scope="module")
def oracle(tmp_path_factory):
    known = {}

    def oracle(source):
        if source not in known:
            folder = tmp_path_factory.mktemp("oracle")
            known[source] = recorded_by("clang-22", source, folder), folder / "oracle.yaml"
        return known[source]

    return oracle


@pytest.mark.parametrize("source", UNITS)
def test_decisions_from_source_are_clangs_in_order_and_place(source, oracle):
    expected, _ = oracle(source)
    assert len(expected) > 700
    assert as_rows(load(source)) == expected


@pytest.mark.parametrize(
    ("source", "form"), cases(NAMES, ("ll", "bc"), {"font.c": ["bc"], "regex.cpp": ["ll"]})
)
def test_decisions_from_ir_are_those_of_the_source(source, form, oracle, tmp_path):
    ir = tmp_path / f"unit.{form}"
    flags = ["-O2", "-gline-tables-only", *EARLY_IR, "-S" if form == "ll" else "-c"]
    subprocess.run(["clang-22", *flags, source, "-o", ir], check=True)
    build = load(ir)
    # An IR file has lost the order of uses, and with it the order in which calls are judged.
    assert Counter(as_rows(build)) == Counter(oracle(source)[0])
    assert build.warnings == []


@pytest.mark.parametrize(
    ("source", "level"),
    cases(NAMES, "23sz", {"image.c": "2", "font.c": "23sz", "json.cpp": "2", "regex.cpp": "2s"}),
)
def test_every_threshold_is_derived(source, level):
    build = load(source) if level == "2" else load(source, level=level)
    numeric = [e for e in build.why() if e.threshold is not None]
    assert len(numeric) > 400
    assert [e.threshold for e in numeric if "unexplained" in rules(e)] == []
    assert all(e.threshold_steps[-1].value == e.threshold for e in numeric)
    assert all(e.threshold_steps[0].text == f"-O{level}" for e in numeric)


@pytest.mark.parametrize("source", UNITS)
def test_remarks_alone_mostly_find_the_function_that_holds_a_call(source, oracle):
    def functions(build):
        return build.decisions.join(
            build.sites, left_on="site", right_on="id", maintain_order="left"
        )["function"]

    assert (functions(load(source)) == functions(load(oracle(source)[1]))).mean() > 0.98


@pytest.mark.parametrize(
    ("source", "level"),
    cases(("font.c", "regex.cpp"), ("-O2", "-O3", "-Os", "-Oz"), {"font.c": ("-O2", "-O3", "-Oz")}),
)
def test_a_cost_in_a_remarks_file_is_called_exact_or_cut_off_only_if_it_is(source, level, tmp_path):
    record = tmp_path / "cut-off.yaml"
    flags = [f"-foptimization-record-file={record}", "-foptimization-record-passes=inline"]
    flags += [level, "-gline-tables-only", "-c", "-emit-llvm", "-o", tmp_path / "unit.bc"]
    subprocess.run(["clang-22", *flags, source], check=True)
    cut = load(record).decisions.select("cost", "threshold", "cost_exact").rows()
    pairs = zip(cut, recorded_by("clang-22", source, tmp_path, level), strict=True)
    claims = {(row[2], row[:2] == true[3:5]) for row, true in pairs if row[0] is not None}
    assert {(True, True), (None, False)} <= claims
    assert not {(True, False), (False, True)} & claims


@pytest.mark.parametrize("source", UNITS)
def test_a_file_with_full_costs_is_recognised(source, oracle):
    build = load(oracle(source)[1])
    assert (build.decisions["cost_exact"].drop_nulls().all(), build.warnings) == (True, [])
