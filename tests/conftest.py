import json
import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from textwrap import dedent

import pytest

from explorer.cli.program import run
from tests.support import AWKWARD_NAMES, ROOT, ir_calling
from tests.workloads import unpacked


def pytest_addoption(parser):
    parser.addoption(
        "--thorough",
        action="store_true",
        help="also run the cases that repeat a check on large programs, and longer random uses",
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every oracle, so a test that skips there has silently stopped testing."""
    report = yield
    if report.skipped and os.environ.get("INLINE_EXPLORER_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped, with INLINE_EXPLORER_NO_SKIPS set: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INLINE_EXPLORER_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("INLINE_EXPLORER_DEBUG", "1")
        patch.setenv("PYTHONPATH", str(ROOT))
        for name in ("INLINE_EXPLORER_LLVM", "FORCE_COLOR", "TTY_COMPATIBLE"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def workload(tmp_path_factory):
    """The folder with a workload's source and profiles."""
    return cache(lambda name: unpacked(name, tmp_path_factory.mktemp(name)))


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    return write


@pytest.fixture
def without_toolkits(monkeypatch):
    """As on a machine with neither CUDA nor HIP."""
    for name in ("cuda_toolkits", "rocm_toolkits"):
        monkeypatch.setattr(f"explorer.toolchain.gpu.toolkits.{name}", list)


@pytest.fixture
def awkward(write):
    return write("[red]<b>&.ll", ir_calling(AWKWARD_NAMES))


@dataclass
class Result:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    def cli(*arguments):
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return cli


@pytest.fixture
def spawn():
    """Starts the command as a process of its own."""

    def spawn(*arguments, **options):
        command = [sys.executable, "-m", "explorer", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, **pipes | options)

    return spawn


PROJECT = {
    "include/shared.h": "int far(int);\nstatic inline int near(int x) { return far(x) + STEP; }",
    "src/a.c": '#include "shared.h"\n[[gnu::noinline]] static int keep(int x) { return near(x); }\n'
    "int main(int n, char **v) { return keep(n); }",
    "src/b.c": '#include "shared.h"\nstatic int keep(int x) { return near(x); }\n'
    "int other(int x) { return keep(x); }",
    "src/far.c": "int far(int x) { return x * 3; }",
}


@pytest.fixture
def project(write, tmp_path):
    """Writes a small C project, and gives a function that writes its compile database."""
    for name, text in PROJECT.items():
        write(name, text)

    def database(program, *flags, files=("a.c", "b.c", "far.c")):
        words = [*program.split(), "-O3", "-I", "../include", "-DSTEP=1", *flags]
        entries = [
            {
                "directory": str(tmp_path / "build"),
                "file": f"../src/{name}",
                "arguments": [
                    *words,
                    "-MD",
                    "-MF",
                    f"{name}.d",
                    "-o",
                    f"{name}.o",
                    "-c",
                    f"../src/{name}",
                ],
            }
            for name in files
        ]
        return write("build/compile_commands.json", json.dumps(entries))

    return database
