import shutil

import pytest

from tests.experiments.heat.measuring import HOT, build, callgrind, perf_record, perf_script


@pytest.fixture(scope="session")
def hot(tmp_path_factory):
    """A folder with hot.c, its program, and one run of it in each kind of file."""
    folder = tmp_path_factory.mktemp("hot")
    shutil.copy(HOT, folder)
    program = build(folder / "hot", folder / "hot.c")
    for name, options in {"flat": [], "fp": ["-g"], "dwarf": ["--call-graph", "dwarf,512"]}.items():
        data = perf_record(folder / f"{name}.data", [program, "40000000"], *options)
        perf_script(data, folder / f"{name}.txt")
    callgrind(folder / "lines.out", [program, "200000"])
    callgrind(folder / "instr.out", [program, "200000"], "--dump-instr=yes")
    return folder
