import polars as pl
import pytest

import explorer
from explorer.analysis.sites.selection import Selection, select
from tests.support import (
    EARLY_IR,
    IR,
    REMARKS,
    SOURCES,
    THRESHOLDS,
    X86,
    embedded_clang,
    findings,
    load,
    site,
)

# `heavy` is too costly unless its second argument is a constant 0.
COPIES = """\
volatile int port;
#define FOUR(s) s s s s
int heavy(int x, int slow) { if (slow) { FOUR(FOUR(FOUR(port = port * x;))) } return x; }
LINKAGE int relay(int x, int slow) { return heavy(x, slow); }
int top(int x) { return relay(x, 0); }
"""


def test_a_call_that_is_refused_in_one_copy_and_inlined_in_another_is_partly_inlined(write):
    build = load(
        write("a.c", COPIES + "int other(int x) { return relay(x, x); }"), flags="-DLINKAGE="
    )
    row = site(build, callee="heavy")
    assert (row["function"], row["verdict"], row["reason"]) == ("relay", "partly", "too costly")
    assert {(e.caller, e.inlined) for e in build.why(at=row["id"])} == {
        ("relay", False),
        ("top", True),
        ("other", False),
    }


def test_a_refusal_in_a_function_that_was_then_deleted_does_not_count(write):
    source = write("a.c", COPIES + "int other(int x) { return relay(x, 0) + 1; }")
    build = load(source, flags=["-DLINKAGE=inline"])
    assert not all(explanation.inlined for explanation in build.why(callee="heavy"))
    assert site(build, callee="heavy")["verdict"] == "inlined"


def test_a_call_without_a_definition_still_stands_after_its_function_was_inlined(write):
    source = (
        "int mine(int); static int in(int x) { return mine(x); } int f(int x) { return in(x); }"
    )
    assert site(load(write("a.c", source)), callee="mine")["actionable"]


def test_a_refusal_that_a_later_round_undid_leaves_the_site_inlined():
    build = load(REMARKS / "hotness.opt.yaml")
    row = site(build, callee="medium", line=7)
    assert (row["verdict"], row["decision_count"], row["hotness"]) == ("inlined", 2, 99998)


def test_every_decision_belongs_to_exactly_one_site():
    build = load(explorer.sample("routes"))
    assert build.sites["id"].is_unique().all()
    counts = dict(build.decisions["site"].value_counts().iter_rows())
    assert counts == dict(
        build.sites.filter(pl.col("decision_count") > 0)["id", "decision_count"].rows()
    )


def test_ids_do_not_depend_on_the_level_the_folder_or_the_kind_of_input(write):
    def ids(path, **options):
        return set(load(path, **options).decisions["site"])

    moved = write("elsewhere/reasons.c", (SOURCES / "reasons.c").read_text())
    assert ids(SOURCES / "reasons.c") == ids(moved, level=3) == ids(REMARKS / "reasons.opt.yaml")


def test_ids_stay_the_same_from_release_to_release():
    assert site(load(THRESHOLDS), function="plain")["id"] == "el4zffdt"


def test_units_merge_a_headers_calls_and_keep_namesakes_apart(write):
    write("shared.h", "void leaf(void);\nstatic inline void both(void) { leaf(); }")
    text = "#include <shared.h>\nstatic void own(void) { both(); }\nvoid api(void) { own(); }"
    one, two = write("one/util.c", text), write("two/util.c", text)
    build = load(one, two, one, flags=[f"-I{one.parent.parent}"])
    assert build.decisions.filter(callee="leaf")["unit"].n_unique() == 2
    assert len(build.sites.filter(callee="leaf")) == 1
    assert build.sites.filter(callee="both")["id"].n_unique() == 2


def test_files_that_share_a_relative_name_stay_apart(write, monkeypatch):
    units = []
    for folder, mark in (("one", "__attribute__((noinline))"), ("two", "")):
        text = f"{mark} static int h(int x) {{ return x + 1; }}\nint k(int x) {{ return h(x); }}"
        units.append(write(f"{folder}/util.c", text).with_suffix(".ll"))
        monkeypatch.chdir(units[-1].parent)
        embedded_clang("-O2", "-gline-tables-only", *EARLY_IR, "-S", "util.c")
    assert load(units).sites["verdict"].to_list() == ["not-inlined", "inlined"]


def test_misses_that_can_be_changed_rank_first_and_by_estimated_heat():
    sites = load(THRESHOLDS).sites
    assert sites["function"][:2].to_list() == ["busy", "plain"]
    assert sites["estimate"][:2].to_list() == [8, 1]
    assert sites["verdict"].to_list() == ["not-inlined"] * 7 + ["inlined"] * 4
    assert sites["hotness"].null_count() == len(sites)


def test_a_call_of_a_function_that_is_marked_cold_ranks_as_cold(write):
    text = """volatile int port;
    [[gnu::noinline, gnu::cold]] void rare(void) { port = 1; }
    [[gnu::noinline]] void usual(void) { port = 2; }
    void run(int n) { usual(); while (n--) if (port) rare(); }"""
    assert load(write("cold.c", text)).sites["callee"].to_list() == ["usual", "rare"]


def test_the_loops_of_callers_count_and_libc_calls_rank_low():
    build = load(explorer.sample("wordcount"))
    # Neither call has a loop or a branch around it in its own function.
    assert site(build, function="add_word", callee="hash_word")["estimate"] > 1
    assert site(build, function="count_of", callee="hash_word")["estimate"] == 0.5
    assert not site(build, callee="strcmp")["actionable"]


def test_a_profiles_count_ranks_before_the_estimate(write):
    records = (REMARKS / "reasons-full-cost.opt.yaml").read_text().split("...\n")
    for callee, count in (("barred", 5), ("wide", 900), ("bulky", 70)):
        records = [
            record.replace("Args:", f"Hotness:         {count}\nArgs:")
            if f"Callee:          {callee}\n" in record
            else record
            for record in records
        ]
    sites = load(write("hot.yaml", "...\n".join(records))).sites
    assert sites["callee"][:3].to_list() == ["wide", "bulky", "barred"]


def test_only_the_standard_librarys_own_calls_are_marked_as_such(write):
    write("third_party/sum.h", "inline int one() { return 1; }\ninline int two() { return one(); }")
    source = """\
    #include <algorithm>
    #include "third_party/sum.h"
    void order(int *p, int n) { std::sort(p, p + n + two(), [](int a, int b) { return a > b; }); }
    """
    build = load(write("a.cpp", source))
    own = build.sites.filter(~pl.col("library"))
    in_std = own.filter(~pl.col("file").str.contains(r"a\.cpp|sum\.h"))
    assert len(build.sites) > 3 * len(own)
    assert "_Z3onev" in own["callee"]
    assert len(in_std) > 0
    assert in_std["callee"].str.starts_with("_ZZ5order").all()


def test_the_librarys_calls_to_what_may_be_the_users_code_are_misses_of_the_user(write):
    source = """\
    #include <algorithm>
    #include <unordered_set>
    struct Key { bool operator==(const Key &) const { return true; } };
    template <> struct std::hash<Key> { std::size_t operator()(const Key &) const; };
    bool has(std::unordered_set<Key> &keys) { return keys.count(Key()); }
    bool after(int a, int b) { return a > b; }
    void order(int *p, int n) { std::sort(p, p + n, after); }
    """
    misses = load(write("a.cpp", source)).sites.filter("actionable", library=False)
    assert "indirect call" in misses["reason"]
    assert misses["callee"].str.contains("4hashI3KeyE").any()


def test_why_finds_a_call_by_the_caller_that_sites_shows_and_sites_by_that_of_why():
    build = load(SOURCES / "chain.c")
    assert [e.caller for e in build.why(caller="call", callee="twice")] == ["top"]
    selected = select(findings(SOURCES / "chain.c"), Selection(caller="top", callee="twice"))
    assert selected.sites["function"].to_list() == ["call"]


def test_rusts_own_library_is_recognised():
    sites = load(IR / "small.ll", level=3).sites
    assert sites["library"].to_list() == [not file.endswith("small.rs") for file in sites["file"]]


@pytest.mark.parametrize(
    ("narrowing", "callers"),
    [
        ({"callee": "stir"}, {"plain", "constant_arg", "rare", "busy", "dying", "tiny"}),
        ({"callee": "_hint"}, {"hinted", "hinted_again"}),
        ({"caller": "hinted"}, {"hinted"}),
        ({"caller": "hinted", "callee": "stir"}, set()),
        ({"at": "thresholds.c:15"}, {"plain"}),
        ({"at": "sample_profiles/thresholds.c:15:37"}, {"plain"}),
        ({"at": "thresholds.c:15:1"}, set()),
        ({"at": "holds.c:15"}, set()),
    ],
)
def test_an_exact_match_wins_and_a_substring_is_next(narrowing, callers):
    assert {explanation.caller for explanation in load(THRESHOLDS).why(**narrowing)} == callers


@pytest.mark.parametrize(
    "name",
    [
        "_ZNK4GridIdE8containsE5Point",
        "Grid<double>::contains(Point) const",
        "Grid::contains",
        "contains",
    ],
)
def test_a_function_answers_to_its_symbol_and_to_each_of_its_names(name):
    found = load(explorer.sample("routes"), target=X86).why(callee=name)
    assert {explanation.callee for explanation in found} == {"_ZNK4GridIdE8containsE5Point"}
