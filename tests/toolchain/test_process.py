"""A compiler that fails, hangs or is interrupted. A script stands in for it where one must."""

import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from explorer import InputError, ToolError
from explorer.toolchain.processes.kept_temps import keeping_temps
from explorer.toolchain.processes.tool_log import shell_line
from explorer.toolchain.processes.worker import Worker
from explorer.toolchain.processes.workspace import workspace
from tests.support import THRESHOLDS, load, needs

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def fake_clang(write):
    def fake_clang(action, version="22.1.0"):
        script = (
            f'#!/bin/sh\n[ "$1" = --version ] && echo clang version {version} && exit\n{action}\n'
        )
        path = write("bin/clang", script)
        path.chmod(0o755)
        return path

    return fake_clang


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    status = Path(f"/proc/{pid}/stat")
    try:
        os.kill(pid, 0)
        return status.exists() and ") Z " in status.read_text()
    except (ProcessLookupError, FileNotFoundError):
        return True


def test_a_compile_error_shows_the_compilers_message(write):
    with pytest.raises(InputError, match=r"bad\.c:1:22: error: use of undeclared identifier 'x'"):
        load(write("bad.c", "int f(void) { return x; }"))


def test_a_missing_header_is_the_error_even_after_the_embedded_headers_were_tried(write):
    with pytest.raises(InputError, match=r"'mine\.h' file not found(?s:.*)-Iinclude"):
        load(write("bad.c", '#include "mine.h"'))


def test_a_crash_of_the_real_compiler_is_named(write):
    with pytest.raises(ToolError, match=r"crash\.c: LLVM 22.* crashed"):
        load(write("crash.c", "#pragma clang __debug crash\n"))


def test_a_compiler_that_dies_at_once_is_a_crash_too(fake_clang):
    with pytest.raises(ToolError, match=r"crashed \(Segmentation fault"):
        load(THRESHOLDS, llvm=fake_clang("kill -SEGV $$"))


def test_a_time_out_stops_the_compiler_and_its_children(fake_clang, tmp_path):
    clang = fake_clang(f"sleep 600 & echo $! > '{tmp_path}/pid'; wait")
    with pytest.raises(ToolError, match=r"did not finish within 2 seconds\n.*--timeout"):
        load(THRESHOLDS, llvm=clang, timeout=2)
    wait_until(lambda: is_gone(int((tmp_path / "pid").read_text())))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_process_and_no_file(fake_clang, spawn, tmp_path, number):
    pid, temporary = tmp_path / "pid", tmp_path / "temporary"
    temporary.mkdir()
    clang = fake_clang(f"touch \"$TMPDIR/half\"; sleep 600 & echo $! > '{pid}'; wait")
    process = spawn(
        *("summary", THRESHOLDS, "--llvm", clang),
        env={**os.environ, "TMPDIR": str(temporary)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: pid.exists() and pid.read_text())
    assert list(temporary.iterdir())
    process.send_signal(number)
    _, errors = process.communicate(timeout=60)
    assert (process.returncode, list(temporary.iterdir())) == (128 + number, [])
    assert "Traceback" not in errors
    wait_until(lambda: is_gone(int(pid.read_text())))


def test_a_clang_before_14_is_refused(fake_clang):
    with pytest.raises(InputError, match=r"clang 13\.0\.1, and 14 or later"):
        load(THRESHOLDS, llvm=fake_clang("", version="13.0.1"))


def test_the_environment_names_the_compiler_unless_the_option_does(monkeypatch):
    monkeypatch.setenv("INLINE_EXPLORER_LLVM", "999")
    with pytest.raises(InputError, match="--llvm 999: no such clang"):
        load(THRESHOLDS)
    assert "embedded" in repr(load(THRESHOLDS, llvm="embedded"))


def test_a_reader_that_leaves_early_causes_no_complaint(spawn):
    process = spawn("why", THRESHOLDS, "--format", "json", stderr=subprocess.PIPE)
    process.stdout.close()
    assert "rror" not in process.stderr.read()
    assert process.wait() == 0


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.DEBUG, "explorer")
    return caplog


def test_python_users_get_a_record_for_each_run(log):
    load(THRESHOLDS, cache=False)
    (record,) = (r for r in log.records if r.command[-1] == str(THRESHOLDS))
    assert (record.tool, record.place) == ("clang", str(THRESHOLDS))


@pytest.mark.parametrize(
    ("command", "timeout", "outcome"),
    [
        ([sys.executable, "-c", "exit(3)"], 60, "exit status 3"),
        ([sys.executable, "-c", "import os; os.kill(os.getpid(), 9)"], 60, "killed by signal 9"),
        ([sys.executable, "-c", "import time; time.sleep(600)"], 0.1, "stopped"),
        (["/no/such/tool"], 60, "could not be started"),
    ],
)
def test_a_run_is_logged_once_however_it_ends(log, command, timeout, outcome):
    with suppress(ToolError), workspace(timeout, "a.c") as tools:
        tools.run("tool", command)
    (record,) = log.records
    assert (record.tool, record.command, record.place) == ("tool", command, "a.c")
    assert record.getMessage().startswith(f"# a.c: tool: {outcome}, ")


def test_a_workers_call_is_logged(log):
    worker = Worker()
    worker.ask("math", "gcd", 4, 6)
    assert worker.answer() == 2
    worker.close()
    assert "Python worker: gcd(4, 6) answered" in log.text


@needs("bash")
def test_a_logged_command_means_the_same_to_a_shell_and_has_no_control_character():
    words = ["a b", "it's", "$HOME", "", "\x1b[31m\n", "é\udcff"]
    script = "import os, sys; print(ascii([os.environ['A'], *sys.argv[1:]]))"
    line = shell_line([sys.executable, "-c", script, *words], {"A": "x y"})
    assert line.isprintable()
    assert subprocess.check_output(["bash", "-c", line], text=True) == f"{['x y', *words]!a}\n"


def test_every_run_keeps_its_own_version_of_a_file(tmp_path):
    upper = "import sys; open(sys.argv[2], 'w').write(open(sys.argv[1]).read().upper()); print(1)"
    with keeping_temps(tmp_path), workspace(60, "../src/a b.c") as tools:
        source, output = tools.folder / "in", tools.folder / "out"
        for text in ("first", "second", None):
            if text:
                source.write_text(text)
            tools.run("tool", [sys.executable, "-c", upper, source, output])
    runs = sorted((tmp_path / "a-b.c-1").iterdir())
    assert [[(run / name).read_text() for name in ("in", "out", "stdout.txt")] for run in runs] == [
        ["first", "FIRST", "1\n"],
        ["second", "SECOND", "1\n"],
        ["second", "SECOND", "1\n"],
    ]
    assert not tools.folder.exists()
