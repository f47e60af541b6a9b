"""Units loaded by a Dask cluster of one worker process, on loopback."""

import os
import shutil
from pathlib import Path

import pytest

import explorer
from explorer.engine.llvm import plain_compile
from tests.support import DATA, REMARKS, SOURCES, THRESHOLDS, load, site

pytestmark = pytest.mark.xdist_group("dask")


@pytest.fixture(scope="module")
def executor(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    # The scheduler and the worker serve HTTP even without a dashboard.
    with (
        distributed.LocalCluster(
            n_workers=1,
            threads_per_worker=2,
            host="127.0.0.1",
            dashboard_address=None,
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path_factory.mktemp("dask"),
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client.get_executor()


def loaded_alike(executor, path, **options):
    stages = []
    remote = load(path, executor=executor, cache=False, progress=stages.append, **options)
    assert not any("optimising" in stage or "reading" in stage for stage in stages)
    local = load(path, **options)
    assert remote.decisions.equals(local.decisions)
    assert remote.sites.equals(local.sites)
    assert remote.warnings == local.warnings
    return remote


def test_source_units_load_and_one_that_fails_is_reported(executor, write, tmp_path):
    for source in (THRESHOLDS, SOURCES / "chain.c"):
        shutil.copy(source, tmp_path)
    write("broken.c", "int broken(")
    build = loaded_alike(executor, tmp_path)
    assert build.decisions["unit"].n_unique() == 2
    assert "broken.c: this unit is left out" in build.warnings[0]
    assert site(build.what_if("threshold=500"), function="plain")["verdict"] == "inlined"


def test_relative_paths_start_from_the_callers_folder(executor, write, monkeypatch):
    before = executor.submit(os.getcwd).result()
    write("include/f.h", "static int f(void) { return 1; }")
    monkeypatch.chdir(write("a.c", '#include "f.h"\nint top(void) { return f(); }').parent)
    build = loaded_alike(executor, "a.c", flags=["-Iinclude"])
    assert site(build, callee="f")["verdict"] == "inlined"
    assert executor.submit(Path.cwd).result() == Path(before) != Path.cwd()


def test_a_search_runs_its_trials_on_the_workers(executor, monkeypatch):
    build = load(DATA / "tuning" / "ledger.c", cache=False)
    local = load(DATA / "tuning" / "ledger.c").tune("size", budget=12)
    monkeypatch.setattr(plain_compile, "plain_compile", None)
    remote = build.tune("size", budget=12, executor=executor)
    assert remote.after < remote.before
    assert (remote.after, remote.patch) == (local.after, local.patch)


def test_a_folder_of_remarks_loads(executor, tmp_path):
    for name in ("chain.opt.yaml", "truncated.opt.yaml", "reasons.opt.bitstream"):
        shutil.copy(REMARKS / name, tmp_path)
    assert loaded_alike(executor, tmp_path).decisions["unit"].n_unique() == 3


def test_a_named_unit_that_fails_raises_its_error_and_loads_once_it_is_mended(executor, write):
    source = write("a.c", "int broken(")
    with pytest.raises(explorer.InputError, match="could not compile") as raised:
        load(source, executor=executor)
    assert (raised.value.place, "a.c:1:" in raised.value.detail) == (str(source), True)
    write("a.c", "static int f(void) { return 1; } int top(void) { return f(); }")
    assert site(load(source, executor=executor), callee="f")["verdict"] == "inlined"


def test_a_profile_with_a_deep_context_comes_back_from_the_worker(executor, write):
    context = ":2 @ ".join(f"f{n}" for n in range(500))
    path = write("deep.prof", f"[{context}]:9:9\n 1: 9\n[f0:3.1 @ g]:7:1\n 1: 7\n")
    contexts = load(path, executor=executor).profile.contexts()
    assert contexts.equals(load(path).profile.contexts())
    assert {context, "f0:3.1 @ g"} <= set(contexts["context"])
