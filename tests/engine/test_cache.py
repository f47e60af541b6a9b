import gzip
import os
import shutil

import pytest

import explorer
from tests.support import ROOT, THRESHOLDS, X86, embedded_clang, load, needs, site


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("INLINE_EXPLORER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def compiles(path, **options):
    stages = []
    build = load(path, progress=stages.append, **options)
    return any("optimising" in stage for stage in stages), build


def test_a_second_load_compiles_nothing_and_gives_the_same():
    (first, cold), (second, warm) = compiles(THRESHOLDS), compiles(THRESHOLDS)
    assert (first, second) == (True, False)
    assert warm.sites.equals(cold.sites)
    assert warm.why() == cold.why()


def test_a_compressed_profile_hits_the_cache_until_it_changes(write, cache):
    ir, text = explorer.sample("toy/toy.ll"), explorer.sample("toy/raw.prof").read_bytes()
    profile = write("p.prof.gz", gzip.compress(text))
    (first, cold), (second, warm) = (compiles(ir, profile=profile) for _ in range(2))
    assert (first, second, warm.why() == cold.why()) == (True, False, True)
    shutil.rmtree(cache)
    assert "sample-loader" in warm.what_if("threshold=0").decisions["inliner"]
    write("p.prof.gz", gzip.compress(text.replace(b"bulky", b"other")))
    assert compiles(ir, profile=profile)[0]


def test_without_the_cache_nothing_is_read_or_written(cache):
    assert compiles(THRESHOLDS, cache=False)[0]
    assert not cache.exists()


def test_a_change_to_a_header_is_seen_even_if_only_its_columns_moved(write):
    source = write("a.c", '#include "größe.h"\nint top(void) { return middle(); }')
    for spaces in (1, 9):
        write("größe.h", f"int leaf(void);\nint middle(void) {{ return{' ' * spaces}leaf(); }}")
        assert site(load(source), callee="leaf")["column"] == 26 + spaces


def test_a_rebuilt_cxx_module_is_seen(write, tmp_path):
    source = write("user.cpp", "import m; int top(int x) { return f(x); }")
    flags = ["-std=c++20", f"-fprebuilt-module-path={tmp_path}"]
    for mark, verdict in (("", "inlined"), ("[[gnu::noinline]]", "not-inlined")):
        module = write(
            "m.cppm", f"export module m; export {mark} inline int f(int x) {{ return x; }}"
        )
        embedded_clang("-std=c++20", "-O2", "--precompile", module, "-o", tmp_path / "m.pcm")
        assert site(load(source, flags=flags, target=X86), callee="_ZW1m1fi")["verdict"] == verdict


def test_a_changed_source_or_flag_is_seen(write):
    text = "MARK static int f(int x) { return x; } int top(int x) { return f(x); }"
    for source, mark, verdict in (
        (text, "", "inlined"),
        (text, "__attribute__((noinline))", "not-inlined"),
        (text.removeprefix("MARK"), "__attribute__((noinline))", "inlined"),
    ):
        build = load(write("a.c", source), flags=[f"-DMARK={mark}"])
        assert site(build, callee="f")["verdict"] == verdict


def test_a_changed_profile_is_seen_though_its_size_and_time_are_the_same(write):
    source = write("a.c", "int f(int);\nint top(int x) {\n  return f(x) + 1;\n}")
    for count in (1000, 2000):
        profile = write("a=b.prof", f"top:{count}:{count}\n 1: {count}\n")
        os.utime(profile, (1, 1))
        assert site(load(source, profile=profile), callee="f")["hotness"] in (count, count + 1)


@needs("clang-19")
def test_a_rebuilt_compiler_or_library_of_it_is_seen(write):
    script = f'#!/bin/sh\nexec {shutil.which("clang-19")} "$@"\n'
    clang = write("llvm/bin/clang", script)
    clang.chmod(0o755)
    write("llvm/lib/libLLVM.so.19.1", "one")
    assert [compiles(THRESHOLDS, llvm=clang)[0] for _ in range(2)] == [True, False]
    write("llvm/bin/clang", script + "\n")
    assert compiles(THRESHOLDS, llvm=clang)[0]
    write("llvm/lib/libLLVM.so.19.1", "another")
    assert compiles(THRESHOLDS, llvm=clang)[0]


def test_another_version_of_this_package_computes_again(monkeypatch):
    load(THRESHOLDS)
    monkeypatch.setattr("explorer.engine.cache.disk.__version__", explorer.__version__ + ".post1")
    assert compiles(THRESHOLDS)[0]


def test_an_edited_checkout_of_this_package_computes_again(cache, spawn, tmp_path):
    copy = shutil.copytree(ROOT / "explorer", tmp_path / "checkout" / "explorer")

    def entries_after_a_run():
        process = spawn("summary", THRESHOLDS, cwd=copy.parent)
        assert "stir" in process.communicate()[0]
        return len(list(cache.iterdir()))

    first = entries_after_a_run()
    with (copy / "engine" / "join.py").open("a") as file:
        file.write("# edited\n")
    assert entries_after_a_run() == 2 * first


def test_a_change_to_a_file_that_a_flag_names_is_seen(write):
    for verb, verdict in (
        ("inlined into", "inlined"),
        ("will not be inlined into", "not-considered"),
    ):
        replay = write("replay", f"x: 'stir' {verb} 'plain' at callsite plain:0:37;\n")
        build = load(THRESHOLDS, flags=["-mllvm", f"-cgscc-inline-replay={replay}"])
        assert site(build, function="plain")["verdict"] == verdict


@pytest.mark.parametrize("keep", [0, 100, -100])
def test_a_damaged_entry_is_computed_again(cache, keep):
    _, first = compiles(THRESHOLDS)
    for entry in cache.iterdir():
        entry.write_bytes(entry.read_bytes()[:keep])
    again, second = compiles(THRESHOLDS)
    assert again
    assert second.sites.equals(first.sites)


def test_a_cache_that_cannot_be_written_only_costs_time(cache):
    cache.write_text("a file in the folder's place")
    assert len(load(THRESHOLDS).decisions) == 11


def test_the_cache_stays_within_its_limit(cache, monkeypatch):
    load(THRESHOLDS)
    first = list(cache.iterdir())
    limit = sum(entry.stat().st_size for entry in first) * 11 // 10
    monkeypatch.setattr("explorer.engine.cache.disk._LIMIT_BYTES", limit)
    load(THRESHOLDS, level=3)
    assert 0 < sum(entry.stat().st_size for entry in cache.iterdir()) <= limit
    assert not all(entry.exists() for entry in first)
    assert not compiles(THRESHOLDS, level=3)[0]
