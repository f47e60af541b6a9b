"""The cache's folder under damage, kills, other processes and a lack of room."""

import errno
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from explorer.engine.cache import disk
from explorer.engine.cache.memory import MemoryCache

KIND = disk.Kind("test", dict, dict)
NOISE = {"a": random.Random(0).randbytes(10_000)}
WRITER = """
import random, resource, signal, sys
from explorer.engine.cache import disk
from explorer.engine.cache.memory import MemoryCache

def kept(key, compute):
    kind = disk.Kind("test", dict, dict)
    scope = disk.CacheScope(disk.digest([key]), MemoryCache(), disk.folder())
    return scope.get_or_compute(kind, compute)

def noise(seed):
    return {"a": random.Random(seed).randbytes(10_000)}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("INLINE_EXPLORER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def kept(key, value, kind=KIND):
    """`value` comes back only if the cache has no entry."""
    return disk.CacheScope(disk.digest([key]), MemoryCache(), disk.folder()).get_or_compute(
        kind, lambda: value
    )


def entry(key):
    return disk.folder() / f"{disk.digest([key])}.inline-test"


def writer(code):
    command = [sys.executable, "-B", "-c", WRITER + code]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_an_entry_that_is_cut_or_damaged_at_any_byte_never_gives_another_value():
    members = {"ir": b"define" * 9, "dump0": b"before", "dump1": b"after"}
    kept("k", members)
    whole, rebuilt = entry("k").read_bytes(), 0
    for at, byte in enumerate(whole):
        flipped = (whole[:at] + bytes([byte ^ bits]) + whole[at + 1 :] for bits in (1, 0x80))
        for damaged in (whole[:at], *flipped):
            entry("k").write_bytes(damaged)
            value = kept("k", {"new": b""})
            assert value in (members, {"new": b""})
            assert kept("k", {}) == value
            rebuilt += value != members
    assert rebuilt > len(whole)


def test_an_entry_that_its_decoder_refuses_is_computed_again():
    kept("k", NOISE)
    assert kept("k", {}, disk.Kind("test", dict, lambda members: members["a"] + 1)) == {}


def test_a_kill_in_mid_write_leaves_no_entry_and_its_remains_are_cleared(folder, monkeypatch):
    process = writer(
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL)\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))\n"
        "kept('k', lambda: noise(0))"
    )
    process.communicate()
    (partial,) = folder.iterdir()
    assert (process.returncode, partial.stat().st_size) == (-signal.SIGXFSZ, 5000)
    monkeypatch.setattr(disk, "_LIMIT_BYTES", 100_000)
    assert kept("k", NOISE) == kept("k", {}) == NOISE
    assert partial.exists()  # Its writer could still be at work.
    os.utime(partial, (0, 0))
    kept("other", NOISE)
    assert set(folder.iterdir()) == {entry("k"), entry("other")}


def test_a_disk_that_fills_in_mid_write_gives_the_value_and_keeps_nothing(folder):
    process = writer(
        "resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))\n"
        "print(kept('k', lambda: noise(0)) == noise(0))"
    )
    assert (process.communicate()[0], list(folder.iterdir())) == ("True\n", [])


def test_a_read_only_cache_is_still_read(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    kept("k", NOISE)
    for owner, name in ((os, "utime"), (Path, "write_bytes"), (Path, "unlink")):
        monkeypatch.setattr(owner, name, refuse)
    assert (kept("k", {}), kept("other", {"new": b""})) == (NOISE, {"new": b""})
    assert not entry("other").exists()


def test_two_processes_write_and_prune_the_same_entries(folder):
    """Each says when it has missed an entry and waits, so that both go on to write it."""
    code = (
        "disk._LIMIT_BYTES = 50_000\n"
        "def missed():\n"
        "    print(key, flush=True)\n"
        "    input()\n"
        "    return noise(key)\n"
        "for key in range(40):\n"
        "    assert kept(key, missed) == kept(key, lambda: noise(key)) == noise(key)\n"
        "    assert kept(-key - 1, lambda: noise(key)) == noise(key)\n"
    )
    with writer(code) as one, writer(code) as other:
        for key in range(40):
            assert (one.stdout.readline(), other.stdout.readline()) == (f"{key}\n",) * 2
            for process in (one, other):
                print(file=process.stdin, flush=True)
    assert (one.returncode, other.returncode) == (0, 0)
    assert 0 < sum(file.stat().st_size for file in folder.iterdir()) <= 50_000
    assert all(file.suffix == ".inline-test" for file in folder.iterdir())


def test_the_entries_used_least_recently_go_and_other_files_stay(folder, write, monkeypatch):
    monkeypatch.setattr(disk, "_LIMIT_BYTES", 35_000)
    notes = write("cache/notes.partial", bytes(50_000))
    os.utime(notes, (0, 0))
    for age, key in enumerate("abc", 1):
        kept(key, NOISE)
        os.utime(entry(key), (age, age))
    kept("a", {})
    kept("d", NOISE)
    assert set(folder.iterdir()) == {notes, *map(entry, "acd")}


def test_an_entry_that_vanishes_does_not_stop_the_pruning(folder, monkeypatch):
    monkeypatch.setattr(disk, "_LIMIT_BYTES", 15_000)
    kept("old", NOISE)
    os.utime(entry("old"), (1, 1))
    entry("listed, but gone").symlink_to(folder / "nothing")
    kept("new", NOISE)
    assert (entry("old").exists(), entry("new").exists()) == (False, True)


def test_an_entry_above_the_limit_is_not_kept_and_costs_no_other_its_place(folder, monkeypatch):
    monkeypatch.setattr(disk, "_LIMIT_BYTES", 5000)
    kept("small", {"a": b""})
    assert kept("large", NOISE) == NOISE
    assert list(folder.iterdir()) == [entry("small")]


def test_many_small_entries_stay_within_the_limit_without_a_pruning_each(folder, monkeypatch):
    prunings, prune = [], disk._prune
    monkeypatch.setattr(disk, "_LIMIT_BYTES", 20_000)
    monkeypatch.setattr(disk, "_prune", lambda *arguments: prunings.append(prune(*arguments)))
    for key in range(300):
        kept(key, {"a": b""})
        assert sum(file.stat().st_size for file in folder.iterdir()) <= 20_000
    assert len(prunings) < 60
