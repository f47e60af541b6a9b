"""The spellings that the command line takes, and its help."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import click
import pytest

import explorer
from explorer.cli import commands
from explorer.cli.commands import COMMANDS
from explorer.cli.program import program
from tests.support import REMARKS, THRESHOLDS


@pytest.mark.parametrize(
    "line",
    [
        "summary FILE -O 3 --with threshold=0 --format json",
        "summary -O3 --with=threshold=0 --format=json FILE",
        "summary --format csv -O1 FILE -O3 --with threshold=0 --format json",
        "FILE --with threshold=0 --format json -- -O3",
        "-O3 --with threshold=0 FILE --format json --",
        "open --format json FILE --with level=3 --with threshold=0",
    ],
)
def test_each_spelling_of_a_command_line_means_the_same(cli, line):
    found = json.loads(cli(*(THRESHOLDS if word == "FILE" else word for word in line.split())).out)
    assert found["units"][0]["level"] == "3"
    assert {miss["threshold"] for miss in found["misses"] if miss["function"] == "plain"} == {0}


@pytest.mark.parametrize("limit", ["2", "+2", "2.0"])
def test_a_count_is_any_spelling_of_a_whole_number(cli, limit):
    assert len(json.loads(cli("sites", THRESHOLDS, "--limit", limit, "--format=json").out)) == 2


def test_a_dash_is_standard_input(spawn):
    process = spawn("-", "--format", "json", stdin=subprocess.PIPE)
    out, _ = process.communicate((REMARKS / "reasons.opt.yaml").read_text())
    assert json.loads(out)["decisions"] == 11


def test_no_arguments_give_the_help_which_lists_every_command_in_full(cli):
    result = cli()
    assert (result.status, result.out) == (0, cli("-h").out)
    listed = re.findall(r"^  ([a-z][a-z-]+)  +[A-Z].*[^.]\.$", result.out, re.MULTILINE)
    assert listed == list(COMMANDS)
    modules = {path.stem for path in Path(commands.__file__).parent.glob("[a-z]*.py")}
    assert modules == {name.replace("-", "_") for name in COMMANDS}


def test_the_version_is_the_packages(cli):
    assert cli("--version").out == f"inline-explorer {explorer.__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_help_fits_80_columns_and_its_examples_parse(cli, name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    text = cli(name, "--help").out
    assert max(map(len, text.splitlines())) <= 80
    assert re.search(r"Diagnostics:\n  --verbose .*\n  --quiet .*\n  --keep-temps DIR", text)
    examples = re.findall(r"^    inline-explorer (.*)", text, re.MULTILINE)
    assert examples
    for example in examples:
        first, *rest = shlex.split(example.partition(" -- ")[0])
        name, rest = (first, rest) if first in COMMANDS else ("open", [first, *rest])
        parent = click.Context(program, **program.context_settings)
        program.get_command(parent, name).make_context(name, rest, parent)


@pytest.mark.parametrize(
    "line", ["@", "sites a.c --@", "sites a.c -@", "sites a.c --format @", "doctor @", "why demo:@"]
)
def test_a_usage_error_passes_on_no_terminal_escape(cli, line):
    result = cli(*line.replace("@", "\x1b[31m").split())
    assert result.status == 2
    assert "\x1b" not in result.err
    assert "\\x1b" in result.err


def test_large_remarks_are_read_ahead_but_not_for_help_or_as_an_options_value(cli, monkeypatch):
    named, path = [], REMARKS / "reasons.opt.yaml"
    monkeypatch.setattr("explorer.cli.subcommand.read_ahead", named.extend)
    cli("summary", path, "--help")
    cli("sites", path, "--caller", REMARKS / "chain.opt.yaml")
    assert named == [str(path)]
