"""`--verbose`, `--keep-temps` and `--quiet`."""

import gzip
import os
import re
import shlex
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

import explorer
from tests.support import REMARKS, THRESHOLDS, load, needs

RUN = re.compile(r"^# (.*), \d+\.\d\d s\n(.*)$", re.MULTILINE)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_verbose_prints_each_tool_on_stderr_and_leaves_the_result_alone(cli):
    plain, verbose = (cli("sites", THRESHOLDS, "--no-cache", *more) for more in ([], ["--verbose"]))
    assert verbose.out == plain.out
    runs = RUN.findall(verbose.err)
    assert f"{THRESHOLDS}: clang: exit status 0" in dict(runs)
    assert any("-fsave-optimization-record=yaml" in shlex.split(command) for _, command in runs)
    assert not RUN.search(cli("sites", THRESHOLDS, "--no-cache").err)


def test_verbose_says_that_the_cache_hides_runs(cli):
    cli("sites", THRESHOLDS)
    said = cli("sites", THRESHOLDS, "--verbose").err
    assert "optimization-record" not in said
    assert "add --no-cache" in said


def test_verbose_shows_the_run_that_failed_before_the_error(cli, write):
    result = cli("sites", write("bad.c", "int f(void) { return x; }"), "--verbose")
    assert result.status == 2
    assert re.search(r"clang: exit status 1, .*\n.*bad\.c\nerror: ", result.err)


def test_a_kept_run_gives_the_same_files_when_its_printed_command_runs_again(cli, tmp_path):
    cli("sites", THRESHOLDS)  # The cache now holds the answer.
    kept = tmp_path / "new" / "a b"
    arguments = ("why", THRESHOLDS, "--caller", "plain", "--cost", "--size")
    result = cli(*arguments, "--verbose", "--keep-temps", kept)
    assert result.out == cli(*arguments).out
    assert result.err.endswith(f"The tools' files are in {kept}\n")
    assert {folder.name.rpartition("-")[0] for folder in kept.iterdir()} == {"thresholds.c"}
    remarks = {path: path.read_bytes() for path in kept.rglob("remarks.yaml")}
    for path in (*remarks, *kept.rglob("final.o")):
        path.unlink()
    for heading, command in RUN.findall(result.err):
        again = subprocess.run(shlex.split(command), capture_output=True)
        assert heading.endswith(f"exit status {again.returncode}"), again.stderr
    assert list(kept.rglob("final.o"))
    assert {path: path.read_bytes() for path in remarks} == remarks
    assert any(b"stir_hinted" in text for text in remarks.values())


def test_keeping_replaces_nothing_that_is_in_the_folder(cli, write, tmp_path):
    write("kept/thresholds.c-1", "mine")
    write("kept/thresholds.c-2/01-clang/command.sh", "mine too")
    for _ in range(2):
        before = files_in(tmp_path / "kept")
        cli("sites", THRESHOLDS, "--keep-temps", tmp_path / "kept")
        assert before.items() < files_in(tmp_path / "kept").items()


def test_units_on_threads_each_have_their_log_lines_and_folder(cli, project, tmp_path):
    database = project("cc")
    said = cli("summary", database, "--verbose", "--keep-temps", tmp_path / "kept").err
    for name in ("a.c", "b.c", "far.c"):
        (module,) = (tmp_path / "kept").glob(f"{name}-*/*/unoptimised.ll")
        assert re.search(rf'source_filename = ".*/{name}"', module.read_text())
        assert str(module) in said


@needs("sh")
def test_an_unpacked_input_is_kept_too(cli, write, tmp_path):
    packed = write("raw.prof.gz", gzip.compress(explorer.sample("toy/raw.prof").read_bytes()))
    assert cli("sites", "demo:toy", "-p", packed, "--keep-temps", tmp_path / "kept").status == 0
    scripts = list((tmp_path / "kept").rglob("command.sh"))
    assert list((tmp_path / "kept").rglob("unpacked-*"))
    for script in scripts:
        assert not re.search(r"inline-explorer-\w{8}/", script.read_text())
        subprocess.run(["sh", script], check=True, capture_output=True)


def test_the_files_of_a_crash_are_kept_and_named(cli, write, tmp_path):
    source = write("crash.c", "#pragma clang __debug crash\n")
    result = cli("sites", source, "--keep-temps", tmp_path / "kept")
    assert result.status == 2
    assert f"files are in {tmp_path / 'kept' / 'crash.c-1'}\n" in result.err
    assert any(
        "frontend command failed" in path.read_text() for path in tmp_path.rglob("stderr.txt")
    )


@needs("sh")
def test_graphviz_is_logged_and_kept(cli, tmp_path):
    result = cli(
        *("graph", REMARKS / "chain.opt.yaml", "-o", tmp_path / "g.svg"),
        *("--verbose", "--keep-temps", tmp_path),
    )
    assert "# Graphviz: exit status 0" in result.err
    run = tmp_path / "Graphviz-1" / "01-Graphviz"
    (run / "image").unlink()
    subprocess.run(["sh", run / "command.sh"], check=True)
    assert "<svg" in (run / "image").read_text()


def test_keeping_says_when_no_tool_ran(cli, tmp_path):
    result = cli("profile", explorer.sample("toy/raw.prof"), "--keep-temps", tmp_path)
    assert "No tool ran" in result.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "said"),
    [("file", "it is not a folder"), ("file/inside", "Not a directory"), ("", "names no folder")],
)
def test_an_unusable_folder_is_an_error_before_any_work(cli, write, tmp_path, name, said):
    file = write("file", "mine")
    result = cli("sites", THRESHOLDS, "--verbose", "--keep-temps", name and tmp_path / name)
    assert (result.status, result.out, file.read_text()) == (2, "", "mine")
    assert re.fullmatch(rf"error: .*{said}\n  .*--keep-temps.*\n", result.err)


def test_the_terminal_ui_gets_no_log_lines_until_it_closes(cli, capsys, monkeypatch, tmp_path):
    during = []

    def run_app(request, **options):
        job = threading.Thread(target=lambda: load(*request.inputs, cache=False))
        job.start()
        job.join()
        during.append(capsys.readouterr().err)

    monkeypatch.setattr("explorer.tui.app.run_app", run_app)
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    result = cli(THRESHOLDS, "--verbose", "--keep-temps", tmp_path)
    assert [RUN.findall(text) for text in during] == [[]]
    assert str(next(tmp_path.rglob("remarks.yaml"))) in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_on_a_terminal_no_spinner_wraps_the_commands(spawn):
    reader, terminal = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "60"}
    process = spawn("sites", THRESHOLDS, "--verbose", stderr=terminal, env=environment)
    os.close(terminal)
    said = b""
    with suppress(OSError), os.fdopen(reader, "rb", 0) as screen:
        while chunk := screen.read(4096):
            said += chunk
    process.communicate()
    runs = RUN.findall(said.decode().replace("\r", ""))
    assert any(shlex.split(command)[-1] == str(THRESHOLDS) for _, command in runs)


@pytest.mark.parametrize(
    "line",
    [
        "demo predicates",
        "sites demo:thresholds --no-cache --callee nothing",
        "decisions demo:thresholds -o base.parquet --keep-temps kept",
    ],
)
def test_quiet_empties_stderr_and_leaves_stdout(cli, line, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("explorer.render.progress._LONG_SECONDS", 0)
    loud, quiet = cli(*line.split()), cli(*line.split(), "--quiet")
    assert loud.err
    assert (quiet.status, quiet.out, quiet.err) == (0, loud.out, "")


def test_quiet_still_shows_errors_regressions_and_what_verbose_asks_for(cli):
    assert "cannot be read" in cli("sites", "missing.c", "--quiet").err
    gate = ("--with", "threshold=0", "--fail-on-regression", "--quiet")
    result = cli("diff", *[explorer.sample("wordcount")] * 2, *gate)
    assert result.status == 1
    assert re.fullmatch(r"\d+ calls? \w+ inlined less than before\.\n", result.err)
    both = cli("sites", THRESHOLDS, "--quiet", "--verbose").err
    assert both
    assert not RUN.sub("", both).strip()
