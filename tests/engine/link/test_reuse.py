"""A what-if runs only the back ends whose code it changes, and loses nothing by that."""

import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

import explorer
from explorer.ir.bitcode.module_hash import with_hash_of
from explorer.readers.machine_code import loaded_bytes
from explorer.toolchain.processes.workspace import Workspace
from tests.benchmarks.programs import decided_by_lld, decided_in_link
from tests.support import load, needs

pytestmark = needs("clang-22", "ld.lld-22", "llvm-dis-22")

LIBRARY = """#define S h = (h ^ (h >> 7)) * 2654435761u + 17;
#define S4 S S S S
static unsigned large(unsigned h) { S4 S4 S4 S4 S4 S4 S4 return h; }
static unsigned of_one(unsigned h) { S return h; }
static unsigned of_two(unsigned h) { S S return h; }
unsigned one(unsigned h) { return large(of_one(h)); }
unsigned two(unsigned h) { return large(of_two(h)) + 1; }
"""
BUILD = "clang-22 -O2 -flto=thin -fuse-ld=lld-22 library.c first.c second.c -o app"


@pytest.fixture
def program(built, tree):
    """Two units, each of which imports one function of a third, and with it a static's name."""
    (tree / "library.c").write_text(LIBRARY)
    (tree / "first.c").write_text(
        "unsigned one(unsigned); unsigned (*volatile p)(unsigned);\n"
        "__attribute__((noinline)) unsigned first(unsigned h) { return one(h) + p(h); }"
    )
    (tree / "second.c").write_text(
        "unsigned first(unsigned), two(unsigned);\n"
        "int main(int n, char **v) { return two(n) + first(n); }"
    )
    return built(BUILD)


@pytest.fixture
def back_ends(monkeypatch):
    runs, run = Counter(), Workspace.run

    def counting(self, tool, command, **options):
        if any("-fthinlto-index" in str(word) for word in command):
            runs[self.place.removesuffix(" (link)")] += 1
        return run(self, tool, command, **options)

    monkeypatch.setattr(Workspace, "run", counting)
    return runs


@pytest.mark.parametrize(("callee", "importer"), [("of_one", "first.c"), ("of_two", "second.c")])
def test_an_importer_of_other_code_keeps_its_result(
    program, back_ends, built, tree, tmp_path, callee, importer
):
    build = load(program, cache=False)
    before = loaded_bytes(Path("app").read_bytes(), "app").total
    back_ends.clear()
    changed = build.what_if(f"add={callee}:noinline")
    assert set(back_ends) == {"library.c", importer}
    fresh = load(program, cache=False, changes=[f"add={callee}:noinline"])
    assert changed.decisions.equals(fresh.decisions)
    assert changed.sites.equals(fresh.sites)
    delta = explorer.diff(build, changed).code_bytes_delta

    head = f"static unsigned {callee}"
    (tree / "library.c").write_text(LIBRARY.replace(head, f"[[gnu::noinline]] {head}"))
    real = decided_by_lld(built(BUILD), None, tmp_path)
    assert Counter(row[:6] for row in decided_in_link(changed)) == Counter(row[:6] for row in real)
    assert delta == pytest.approx(
        loaded_bytes(Path("app").read_bytes(), "app").total - before, abs=16
    )


def test_what_ifs_in_a_row_reuse_only_what_still_holds(program):
    changes = ["add=of_one:noinline", "add=of_two:noinline", "add=large:alwaysinline"]
    build = load(program, cache=False)
    for change in changes:
        build = build.what_if(change)
    assert build.decisions.equals(load(program, cache=False, changes=changes).decisions)


def test_an_edit_that_moves_only_columns_moves_the_links_too(program, built, tree):
    recording = built(f"{BUILD} -gdwarf-4")
    before = load(recording).sites
    (tree / "library.c").write_text(LIBRARY.replace("return large(of_one", "return   large(of_one"))
    after = load(recording).sites
    assert after.height == before.height
    assert after.equals(load(recording, cache=False).sites)


def test_a_new_module_hash_depends_on_the_name_and_changes_nothing_else():
    def disassembled(bitcode):
        text = subprocess.check_output(["llvm-dis-22"], input=bitcode).decode()
        found = re.search(r"hash: \((\d+, \d+), .*", text)
        return found[1], text.replace(found[0], "")

    hashes = {b"a": set(), b"b": set()}
    for number in range(12):
        command = ["clang-22", "-O2", "-flto=thin", "-c", "-xc", "-", "-o", "-"]
        bitcode = subprocess.check_output(command, input=b"int f(void) { return %d; }" % number)
        for name, seen in hashes.items():
            own, rest = disassembled(with_hash_of(name, bitcode))
            assert rest == disassembled(bitcode)[1]
            seen.add(own)
    assert len(hashes[b"a"]) == len(hashes[b"b"]) == 1
    assert hashes[b"a"] != hashes[b"b"]


def test_the_kept_runs_of_a_link_can_be_repeated(program, cli, tmp_path):
    assert cli("summary", program, "--keep-temps", tmp_path / "kept").status == 0
    scripts = [
        script
        for script in (tmp_path / "kept").rglob("command.sh")
        if re.search("thinlto-index", script.read_text())
    ]
    assert len(scripts) == 4
    for script in scripts:
        subprocess.run(["sh", script], check=True, capture_output=True)
