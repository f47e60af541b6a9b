import csv
import io
import json
import re
import shlex
import subprocess
import sys

import pytest

import explorer
from docs import make_reference
from explorer.cli.commands import COMMANDS
from explorer.engine.demos import SAMPLES
from tests.support import REMARKS, ROOT, THRESHOLDS, needs

ROUTES = explorer.sample("routes")
# The contract. Keys may be added, and never taken away.
DECISION = "site caller callee inlined inliner origin remark reason cost threshold cost_exact file line column chain hotness unit"  # noqa: E501
SITE = "id function callee file line column ordinal verdict reason cost threshold cost_exact decision_count hotness estimate actionable library"  # noqa: E501
EXPLANATION = f"{DECISION} summary advice threshold_steps threshold_alternatives cost_parts missing_features context fixes"  # noqa: E501


def as_json(cli, *arguments):
    result = cli(*arguments, "--format", "json")
    assert result.status == 0
    return json.loads(result.out)


@pytest.mark.parametrize(
    ("command", "keys"), [("decisions", DECISION), ("sites", SITE), ("why", EXPLANATION)]
)
def test_json_and_csv_have_the_keys_of_the_contract(cli, command, keys):
    rows = as_json(cli, command, THRESHOLDS)
    table = list(csv.DictReader(io.StringIO(cli(command, THRESHOLDS, "--format", "csv").out)))
    assert len(rows) == len(table) == 11
    assert set(keys.split()) <= set(rows[0]) == set(table[0])


def test_nested_records_have_the_keys_of_the_contract(cli):
    (explanation,) = as_json(cli, "why", THRESHOLDS, "--caller", "hinted")
    assert explanation["chain"] == [
        {"function": "hinted", "line_offset": 0, "column": 38, "discriminator": 0}
    ]
    assert explanation["threshold_steps"][0] == {
        "rule": "base",
        "value": 225,
        "basis": "observed",
        "text": "-O2",
    }


def test_the_summary_counts_decisions_and_sites(cli):
    summary = as_json(cli, "summary", REMARKS / "reasons.opt.yaml")
    assert (summary["decisions"], summary["inlined"], summary["sites"]) == (11, 2, 11)
    (row,) = csv.DictReader(io.StringIO(cli("summary", THRESHOLDS, "--format", "csv").out))
    assert (row["inlined"], row["sites_not_inlined"]) == ("4", "7")


def test_inputs_without_a_command_print_the_summary_in_a_pipe(cli):
    assert cli("-O3", THRESHOLDS).out == cli("summary", THRESHOLDS, "-O", "3").out != ""


def test_the_summarys_hint_is_a_command_that_works(cli):
    out = cli("summary", THRESHOLDS, "-Os", "--", "-DA=a b").out
    command = out.rpartition("To explain one: ")[2]
    assert re.search(r"busy → stir .* (\w{8})$", out, re.MULTILINE)[1] in command
    assert "it costs 365, and must cost less than 75" in cli(*shlex.split(command)[1:]).out


@pytest.mark.parametrize("name", [sample.name for sample in SAMPLES])
def test_a_demos_hint_is_one_short_command_that_explains_a_call(cli, name):
    command = cli("demo", name).out.splitlines()[-1].removeprefix("To explain one: ")
    assert re.fullmatch(rf"inline-explorer why demo:{name} --at \w{{8}}", command)
    result = cli(*command.split()[1:], "--format", "json")
    assert {row["site"] for row in json.loads(result.out)} == {command.split()[-1]}


def test_a_demos_hint_keeps_the_users_own_options(cli):
    out = cli("demo", "gpu", "-Os", "--", "-DA").out
    assert re.search(r"why demo:gpu -Os --at \w+ -- -DA\n$", out)


def test_a_sample_as_an_input_brings_its_profile_and_flags(cli):
    assert as_json(cli, "summary", "demo:toy") == as_json(cli, "demo", "toy")
    assert "nvptx64" in cli("sites", "demo:gpu").out


def test_a_file_wins_over_a_sample_or_a_command_of_its_name(cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("demo:toy", "why"):
        write(name, (REMARKS / "reasons.opt.yaml").read_bytes())
        assert as_json(cli, "summary", name)["decisions"] == 11


def test_a_sweep_prints_the_points_that_it_plots(cli, tmp_path):
    plot = tmp_path / "sweep.svg"
    points = as_json(cli, "sweep", "demo:wordcount", "--thresholds", "0,500", "-o", plot)
    assert {0, 500} <= {point["threshold"] for point in points}
    assert "<svg" in plot.read_text()


def test_why_gives_the_answer_and_then_the_steps(cli):
    out = cli("why", THRESHOLDS, "--caller", "hinted").out
    assert re.search(
        r"thresholds\.c  -O2  \w+  LLVM 22.*hinted → stir_hinted.*Inlined: it costs 365.*"
        r"return stir_hinted\(h\).*-O2 +225.*inline hint +325.*one block, \+50% +487",
        out,
        re.DOTALL,
    )


def test_tables_collapse_the_standard_library_and_say_so_but_data_is_whole(cli):
    sites = as_json(cli, "sites", ROUTES)
    hidden = [site for site in sites if site["library"]]
    table = cli("sites", ROUTES, "--limit", "0").out
    assert f"{len(hidden)} calls inside the standard library collapsed" in table
    assert [site for site in sites if site["id"] not in table] == hidden
    assert hidden[0]["id"] in cli("sites", ROUTES, "--limit", "0", "--library").out
    assert hidden[0]["id"] in cli("sites", ROUTES, "--at", hidden[0]["id"]).out


def test_only_a_table_is_cut_short_unasked_and_it_says_so(cli):
    assert re.search(r"\d+ more; --limit 0", cli("decisions", ROUTES, "--library").out)
    assert len(as_json(cli, "decisions", ROUTES)) > 200
    assert len(as_json(cli, "why", ROUTES, "--limit", "3")) == 3


def test_no_match_is_an_empty_result_with_a_suggestion(cli):
    result = cli("why", THRESHOLDS, "--callee", "stri", "--format", "json")
    assert (result.status, json.loads(result.out)) == (0, [])
    assert "Did you mean stir" in result.err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["summary", "missing.c"], "missing.c: cannot be read"),
        (["summary", ROOT / "docs" / "images"], "this folder has no remarks"),
        (["sumary", THRESHOLDS], "Did you mean `summary`?"),
        (["summary"], "Missing argument"),
        (["summary", THRESHOLDS, "-Iinclude"], "Compiler flags go after `--`"),
        (["summary", THRESHOLDS, "-O7"], "Use 0, 1, 2, 3, s or z"),
        (["summary", THRESHOLDS, "--timeout", "nan"], "out of range"),
        (["summary", THRESHOLDS, "--target", "nonsense"], "unknown target triple"),
        (["summary", THRESHOLDS, "--", "--nonsense"], "does not take these settings"),
        (["summary", THRESHOLDS, "--", THRESHOLDS], "which name no inputs"),
        (["why", THRESHOLDS, "--at", "main"], "Give FILE:LINE"),
        (["graph", THRESHOLDS, "-o", "g.bmp"], "End the name with"),
        (["demo", "nothing"], "Choose one of: toy"),
        (["why", "demo:nothing"], "Choose one of: toy"),
        (["diff", "demo:toy", "demo:gpu"], "Give it alone"),
        (["--verbose", "why", THRESHOLDS], "Put the command first"),
        (["diff", THRESHOLDS], "two inputs, A and B, and got 1.\n  See `inline-explorer diff"),
        (["graph", THRESHOLDS], "Missing option '-o'"),
        (["sites", THRESHOLDS, "--limit"], "See `inline-explorer sites --help`"),
        (["sites", THRESHOLDS, "--limit", "-1"], "not in the range"),
        (["sites", THRESHOLDS, "--format", "xml"], "'table', 'json', 'csv'"),
        (["sites", THRESHOLDS, "--limit", "2.5"], "not a valid whole number"),
        (["x" * 5000], "no such command or file"),
    ],
)
def test_bad_input_or_usage_exits_with_2_and_a_next_step(cli, arguments, said):
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "")
    assert said in result.err


def test_a_bug_of_ours_is_no_traceback(cli, monkeypatch):
    monkeypatch.delenv("INLINE_EXPLORER_DEBUG")
    monkeypatch.setattr("explorer.cli.loading.load_findings", None)
    result = cli("demo")
    assert (result.status, result.err.count("\n")) == (2, 2)
    assert "a bug in Inline Explorer" in result.err


def test_every_demo_opens_and_shows_its_topic(cli):
    topics = {
        "gpu": "below the threshold",
        "registers": "below the threshold",
        "features": "conflicting attributes",
        "predicates": "below the threshold",
        "openmp": "definition unavailable",
        "frames": "noinline function attribute",
        "codec": "not imported",
        "mlir": "ratio above the threshold",
    }
    samples = as_json(cli, "demo", "--list")
    assert len(samples) > len(topics)
    for name in (sample["name"] for sample in samples):
        summary = as_json(cli, "demo", name)
        reasons = {miss["reason"] for miss in summary["misses"]}
        reasons |= {"below the threshold"} if summary["inlined"] else set()
        assert topics.get(name, "too costly") in reasons
        # Only clang 23 makes that IR, and it has no processor yet.
        assert len(summary["warnings"]) == (2 if name == "predicates" else 0)
    assert as_json(cli, "demo")["units"][0]["profile"]["kind"] == "cs"


def test_the_doctor_finds_what_the_wheels_bring(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    found = {check["tool"] for check in as_json(cli, "doctor") if check["found"]}
    assert {"embedded clang", "pygraphviz", "cache"} <= found
    assert "✗ --llvm 999" in cli("doctor", "--llvm", "999").out


@needs("clang-19")
def test_the_doctor_lists_installed_compilers(cli):
    assert "--llvm 19" in cli("doctor").out


def test_long_work_shows_progress_on_stderr_only(cli, monkeypatch):
    monkeypatch.setattr("explorer.render.progress._LONG_SECONDS", 0)
    result = cli("summary", THRESHOLDS, "--no-cache", "--format", "json")
    assert "thresholds.c: optimising with LLVM 22" in result.err
    assert json.loads(result.out)["decisions"] == 11


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"polars", "rich", "textual", "networkx", "ipywidgets"}),
        (["why", "--help"], {"polars", "rich", "explorer.cli.commands.sites"}),
        (["profile", str(explorer.sample("toy/raw.prof"))], {"polars", "textual"}),
        (["summary", str(THRESHOLDS)], {"textual", "networkx", "ipywidgets", "graphviz"}),
        (
            ["summary", str(REMARKS / "chain.opt.yaml")],
            {
                "explorer.cli.commands.why",
                "explorer.toolchain.llvm.clang",
                "explorer.experiments.build_queries",
                "explorer.readers.mlir",
            },
        ),
    ],
)
def test_heavy_libraries_are_imported_only_where_needed(arguments, unwanted):
    script = (
        f"import sys; from explorer.cli.program import run; run({arguments}); print(*sys.modules)"
    )
    imported = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "click" in imported
    assert not {*unwanted, "typer", "pydantic"} & imported


def test_the_reference_has_every_command_and_the_parsers_own_options():
    reference = make_reference.REFERENCE.read_text(encoding="utf-8")
    assert [name for name in COMMANDS if f"| `{name}" not in reference] == []
    assert "| `--fail-on-regression` |" in reference
    assert reference == make_reference.rewritten(), "run python docs/make_reference.py"
