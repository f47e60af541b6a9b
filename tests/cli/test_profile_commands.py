import json

import pytest

import explorer
from tests.support import AWKWARD_NAMES, load

RAW, PREINLINED = explorer.sample("toy/raw.prof"), explorer.sample("toy/preinlined.prof")


@pytest.mark.parametrize(
    ("path", "kind", "hot"), [(RAW, "cs", 546), (PREINLINED, "preinlined", 175)]
)
def test_the_summary_has_llvms_counts(cli, path, kind, hot):
    found = json.loads(cli("profile", path, "--format", "json").out)
    assert (found["kind"], found["hot_count"], found["cold_count"]) == (kind, hot, 3)
    assert found["contexts"] == len(found["hottest"]) == 37
    assert sum(row["samples"] for row in found["hottest"]) == found["samples"]


def test_one_function_is_shown_across_its_contexts(cli):
    found = json.loads(cli("profile", RAW, "--function", "combine", "--format", "json").out)
    assert [(row["context"], row["count"]) for row in found["hottest"]] == [
        ("main:9 @ add_path:5 @ combine", 9329),
        ("main:10 @ sub_path:5 @ combine", 2197),
    ]


def test_the_tree_puts_callees_under_their_callers(cli):
    lines = cli("profile", RAW, "--tree").out.splitlines()
    start = lines[3].index("Context")
    assert [line[start:] for line in lines[4:7]] == ["main", "│ 9: add_path", "│ │ 5: combine"]


def test_extbinary_is_written_as_text_unless_its_names_are_hashes(cli, workload, tmp_path):
    cli("profile", workload("toy") / "raw.extbin", "-o", tmp_path / "raw")
    assert (tmp_path / "raw").read_bytes() == RAW.read_bytes()
    result = cli("profile", workload("toy") / "preinlined-md5.extbin", "-o", tmp_path / "md5")
    assert (result.status, (tmp_path / "md5").exists()) == (2, False)


def test_a_profile_alone_is_a_build_with_a_call_graph_weighted_by_samples():
    build = load(RAW)
    assert build.call_graph().edges["add_path", "combine"]["hotness"] == 9329
    assert set(build.sites["verdict"]) == {"not-considered"}
    assert "SOURCE -p PROFILE" in build.warnings[0]
    assert (build.profile.kind, build.profile.hot_count) == ("cs", 546)
    assert build.profile.contexts("scramble")["samples"].to_list() == [16078, 6]
    assert "9,329" in build.graph().dot


def test_a_preinlined_profile_alone_shows_its_marks():
    verdicts = {e.callee: e.inlined for e in load(PREINLINED).why(caller="main")}
    assert (verdicts["add_path"], verdicts["bulky"]) == (True, False)


def test_names_stay_text(cli, write):
    names = (*AWKWARD_NAMES, "caf\udce9")
    text = "".join(f"[main:{n} @ {name}]:9:9\n 1: 9\n" for n, name in enumerate(names))
    path = write("odd.prof", ("[main]:9:9\n 1: 9\n" + text).encode(errors="surrogateescape"))
    for command in (["profile"], ["profile", "--tree"], ["preinline", "--limit", "0"], ["sites"]):
        out = cli(*command, path).out
        assert all(name.replace("\x1b", "\\x1b") in out for name in AWKWARD_NAMES)
        assert "\x1b" not in out
    assert "</script>" not in load(path).profile._repr_html_()
    assert len(load(path).profile.contexts()) == 9


def test_the_largest_counts_break_nothing(cli, write, tmp_path):
    most = 2**64 - 1
    path = write("huge.prof", f"main:{most}:1\n 1: {most} f:{most}\n 2: {most} f:{most}\n")
    assert cli("graph", path, "-o", tmp_path / "g.dot").status == 0
    assert load(path).profile.contexts()["samples"][0] == 2**63 - 1


def test_a_profile_alone_has_nothing_to_replay(cli, tmp_path):
    result = cli("decisions", PREINLINED, "--replay", tmp_path / "replay")
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
