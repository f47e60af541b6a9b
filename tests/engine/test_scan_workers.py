import gzip
import shutil
import sys

import pytest

import explorer
from explorer.engine.recorded import scan, scan_workers
from explorer.toolchain.processes.worker import Worker
from tests.support import REMARKS, load

pytestmark = pytest.mark.filterwarnings("ignore::explorer.ExplorerWarning")

NAMES = ("chain.opt.yaml", "truncated.opt.yaml", "reasons.opt.bitstream", "quoted-names.opt.yaml")


@pytest.fixture
def folder(tmp_path):
    for name in NAMES:
        shutil.copy(REMARKS / name, tmp_path)
    return tmp_path


@pytest.fixture
def elsewhere(monkeypatch):
    """From when it is called, every file is worth a process. It lists those read here anyway."""
    here, real = [], scan.scan

    def begin():
        monkeypatch.setattr(scan_workers, "WORTHWHILE_BYTES", 0)
        monkeypatch.setattr(scan_workers, "_processes", lambda: 3)
        monkeypatch.setattr(scan, "scan", lambda *given: here.append(given[0].name) or real(*given))
        return here

    return begin


def test_other_processes_read_what_this_one_does(folder, elsewhere):
    local = load(folder)
    here = elsewhere()
    remote = load(folder)
    assert here == []
    assert (remote.decisions.equals(local.decisions), remote.warnings) == (True, local.warnings)


def test_a_file_that_the_command_names_is_read_ahead_once(folder, elsewhere):
    path = folder / "chain.opt.yaml"
    local = load(path)
    here = elsewhere()
    scan_workers.read_ahead(["summary", "--limit", "3", "\0", str(folder), str(path)])
    assert (load(path).decisions.equals(local.decisions), here) == (True, [])
    load(path)
    assert here == [path.name]


@pytest.mark.parametrize("head_start", [None, 0, 2000, 1 << 20])
def test_a_large_file_is_read_in_parts_to_the_same_result(
    folder, elsewhere, monkeypatch, head_start
):
    path = folder / "joined.yaml"
    path.write_bytes(b"".join((REMARKS / name).read_bytes() for name in 3 * NAMES[:2]))
    local = load(path)
    here = elsewhere()
    monkeypatch.setattr(scan_workers, "SMALLEST_PART_BYTES", 1000)
    if head_start is not None:
        monkeypatch.setattr(scan_workers, "HEAD_START_BYTES", head_start)
        scan_workers.read_ahead([str(path)])
    parts = load(path)
    assert (parts.decisions.equals(local.decisions), parts.sites.equals(local.sites)) == (
        True,
        True,
    )
    assert (parts.warnings, here) == (local.warnings, [])


def test_a_large_log_is_read_in_parts_to_the_same_result(write, elsewhere, monkeypatch):
    remark = "a.c:{0}:3: remark: 'f{0}' inlined into 'g' with (cost=always) [-Rpass=inline]\n"
    lines = [remark.format(number) for number in range(1, 100)]
    lines[70] = lines[70][:60] + "\n"
    path = write("build.log", "".join(lines))
    local = load(path)
    here = elsewhere()
    monkeypatch.setattr(scan_workers, "SMALLEST_PART_BYTES", 1000)
    parts = load(path)
    assert parts.decisions["line"].to_list() == [*range(1, 71), *range(72, 100)]
    assert (parts.warnings, here) == (local.warnings, [])
    assert "build.log:71: skipped 1 cut" in parts.warnings[0]


def test_small_files_that_are_read_together_give_what_each_does_alone(folder, monkeypatch):
    text = (REMARKS / "chain.opt.yaml").read_bytes()
    for name, data in {
        "packed.opt.yaml.gz": gzip.compress(text),
        "cut.opt.yaml.gz": gzip.compress(3 * text)[:-40],
        "misnamed.opt.yaml": gzip.compress(text),
        "wide.opt.yaml": text.decode().encode("utf-16"),
        "damaged.opt.bitstream": (REMARKS / "reasons.opt.bitstream").read_bytes()[:900],
        "z.opt.yaml": b"nothing",
    }.items():
        (folder / name).write_bytes(data)
    together = load(folder)
    monkeypatch.setattr("explorer.engine.inputs.small_files._SMALL_BYTES", 0)
    alone = load(folder)
    assert together.decisions["unit"].n_unique() == len(NAMES) + 4
    assert together.decisions.equals(alone.decisions)
    assert (together.sites.equals(alone.sites), together.warnings) == (True, alone.warnings)


def test_a_file_takes_nothing_from_the_others_of_its_batch(tmp_path, monkeypatch):
    for path in REMARKS.glob("*.opt.yaml"):
        shutil.copy(path, tmp_path)
    together = load(tmp_path)._findings
    monkeypatch.setattr("explorer.engine.inputs.small_files._SMALL_BYTES", 0)
    alone = load(tmp_path)._findings
    assert len({unit.profile for unit in together.units.values()}) == 3
    assert (together.units, together.notices) == (alone.units, alone.notices)
    assert together.decisions.equals(alone.decisions)
    assert together.functions.equals(alone.functions)


def test_a_workers_error_is_raised_here_with_its_place(folder, elsewhere):
    cut = folder / "reasons.opt.bitstream"
    cut.write_bytes(cut.read_bytes()[:900])
    elsewhere()
    with pytest.raises(explorer.InputError, match=r"reasons\.opt\.bitstream"):
        load(cut, folder / "chain.opt.yaml")


@pytest.mark.parametrize("python", ["/no/such/python", shutil.which("false")])
def test_without_a_python_to_start_the_files_are_read_here(folder, elsewhere, monkeypatch, python):
    local = load(folder)
    here = elsewhere()
    monkeypatch.setattr(sys, "executable", python)
    assert load(folder).decisions.equals(local.decisions)
    monkeypatch.setattr("explorer.engine.inputs.small_files._SMALL_BYTES", 0)
    assert load(folder).decisions.equals(local.decisions)
    assert sorted(here) == sorted(NAMES)


def test_a_worker_imports_nothing_from_the_working_folder(write, monkeypatch):
    monkeypatch.chdir(write("pickle.py", "raise SystemExit").parent)
    worker = Worker()
    worker.ask("operator", "add", 2, 3)
    assert worker.answer() == 5
    worker.close()
