"""Heat finds its calls in C++, in Rust, in shared libraries and across a link."""

import shutil

import polars as pl
import pytest

from explorer.analysis.names.symbols import name_of
from explorer.experiments.heat.reading import with_heat
from explorer.readers.objects.inline_stacks import inline_stacks
from explorer.readers.objects.linked_binary import read_linked_binary
from explorer.toolchain.llvm.symbolizer import symbolized
from explorer.toolchain.processes.workspace import workspace
from tests.experiments.heat.measuring import (
    HOT,
    NEEDS_TOOLS,
    build,
    callgrind,
    perf_record,
    perf_script,
    run,
)
from tests.support import findings, load, needs, site

pytestmark = [NEEDS_TOOLS, pytest.mark.xdist_group("heat")]
AT, AT_TWO = "geo::Grid::at(unsigned int) const", "geo::Grid::at(unsigned int, unsigned int) const"
SETTLE = "geo::Grid::settle(unsigned int) const"
TWICE = "{0} geo::twice<{0}>({0})".format


@pytest.fixture(scope="module")
def shapes(tmp_path_factory):
    folder = shutil.copytree(HOT.parent, tmp_path_factory.mktemp("shapes") / "c++ (new)")
    library = build(folder / "libshapes.so", "-fPIC", "-shared", folder / "shapes.cpp")
    program = build(folder / "walker", "-no-pie", folder / "walker.cpp", library)
    callgrind(folder / "lines.out", [program, "5000"])
    callgrind(folder / "instr.out", [program, "5000"], "--dump-instr=yes")
    for name, options in {"flat": [], "dwarf": ["--call-graph", "dwarf,512"]}.items():
        data = perf_record(folder / f"{name}.data", [program, "20000000"], *options)
        perf_script(data, folder / f"{name}.txt")
    return folder


def calls_of(folder, name):
    found = load(folder / "shapes.cpp", folder / "walker.cpp", flags="-fPIC", heat=folder / name)
    assert found.warnings == []
    rows = found.sites.drop_nulls("callee").iter_rows(named=True)
    return {(name_of(row["callee"]).full, row["line"]): row for row in rows}


@pytest.mark.parametrize("name", ["lines.out", "instr.out"])
def test_overloads_and_instances_in_a_shared_library_have_their_own_counts(shapes, name):
    calls = calls_of(shapes, name)
    expected = {(AT, 15): 5000, (AT, 20): 5, (AT_TWO, 20): 5, (SETTLE, 13): 1}
    expected |= {(TWICE("unsigned int"), 9): 5000, (TWICE("long"), 9): 5}
    assert {key: calls[key]["calls"] for key in expected} == expected


@pytest.mark.parametrize("name", ["instr.out", "flat.data", "flat.txt", "dwarf.data", "dwarf.txt"])
def test_a_short_callee_that_is_called_often_ranks_before_one_that_runs_long(shapes, name):
    calls = calls_of(shapes, name)
    order = list(calls)
    twice = calls[TWICE("unsigned int"), 9]["heat"]
    # It has two instructions, and on some processors no sample lands in them.
    script = (shapes / name).with_suffix(".txt")
    is_seen = name == "instr.out" or "twice<unsigned int>" in script.read_text()
    assert (calls[SETTLE, 13]["heat"] > twice, twice > 0) == (True, is_seen)
    assert order.index((AT, 15)) < order.index((SETTLE, 13))
    assert calls[AT, 15]["heat"] > calls[AT, 20]["heat"]
    assert calls["geo::walk(geo::Grid const&, unsigned int)", 5]["heat"] > 0.5


@pytest.mark.parametrize("debug", [["-gdwarf-4", "-gline-tables-only"], ["-gdwarf-5", "-g"]])
def test_without_llvms_symbolizer_the_inline_stacks_are_the_same(shapes, tmp_path, debug):
    sources = shapes / "shapes.cpp", shapes / "walker.cpp"
    program = build(tmp_path / "a.out", *debug, "-ffunction-sections", *sources)
    own = (f for f in read_linked_binary(program).functions if "geo" in f.name)
    addresses = [at for f in own for at in range(f.address, f.address + f.size)]
    with workspace(60) as tools:
        expected = symbolized(program, addresses, tools)

    def compared(stacks):
        """The outermost name is the symbol table's, and a file's folder does not matter."""
        return {
            address: [
                (depth and f.function, f.file.rpartition("/")[2], f.line, f.column)
                for depth, f in enumerate(frames)
            ]
            for address, frames in stacks.items()
        }

    assert max(map(len, expected.values())) > 1
    assert compared(inline_stacks(program, addresses)) == compared(expected)


def test_statics_of_one_name_and_a_recursion_keep_their_own_shares(write, tmp_path):
    work = "[[gnu::noinline]] static int work(int x) {{ static volatile int v; return v + x; }}\n"
    loop = "int {0}(int n) {{ int s = 0; while (n--) s += work(s); return s; }}\n"
    a, b = (write(f"{name}.c", (work + loop).format(name)) for name in "ab")
    main = write(
        "main.c",
        """\
        int a(int), b(int);
        int tree(int n) { return n ? tree(n - 1) * tree(n / 2) + 1 : a(2000); }
        int main(int n, char **v) { return tree(n + 4) + b(7) == 5; }
        """,
    )
    counted = callgrind(tmp_path / "cg", [build(tmp_path / "a.out", a, b, main)])
    found = load(a, b, main, heat=counted)
    leaves = site(found, callee="a")["calls"]
    assert site(found, function="a")["calls"] == 2000 * leaves
    assert site(found, function="b")["calls"] == 7
    whole = site(found, function="main", callee="tree")["heat"]
    assert whole >= found.sites.filter(function="tree")["heat"].max() > 0.4


def test_the_cxx_librarys_copy_of_an_inlined_template_is_not_the_builds(write, tmp_path):
    own = write("own.cpp", "#include <string>\nint own(std::string &s) { return s.size(); }")
    main = """\
    #include <string>
    int own(std::string &);
    int main() {
      std::string s = "a";
      for (int i = 0; i < 9999; i++) s.size();
      return !own(s);
    }
    """
    other = build(tmp_path / "main.o", "-O0", "-c", write("main.cpp", main))
    program = build(tmp_path / "a.out", own, other, "-lstdc++")
    counted = callgrind(tmp_path / "cg", [program], "--toggle-collect=main")
    assert "::size() const" in counted.read_text()
    (warning,) = load(own, heat=counted).warnings
    assert "of this run is in the build's functions" in warning


def test_without_stacks_an_alias_and_a_callee_of_another_unit_get_their_samples(write, tmp_path):
    own = """\
    struct S { S(unsigned); unsigned v; };
    S::S(unsigned x) : v(x / (x % 7 + 1)) {}
    extern "C" unsigned elsewhere(unsigned);
    extern "C" unsigned unused(unsigned x) { return elsewhere(x); }
    extern "C" unsigned loop(unsigned h) {
      for (int i = 0; i < 10000000; i++) h = elsewhere(S(h).v) / (h % 5 + 1);
      return h;
    }
    """
    rest = "unsigned elsewhere(unsigned x) { return ~x / (x % 3 + 1); }\n"
    rest += "unsigned loop(unsigned); int main(int n, char **v) { loop(n); }"
    source = write("own.cpp", own)
    program = build(tmp_path / "a.out", "-fPIC", source, write("rest.c", rest))
    found = load(source, flags="-fPIC", heat=perf_record(tmp_path / "perf.data", [program]))
    assert site(found, reason="call through an alias")["heat"] > 0.02
    assert site(found, function="loop", callee="elsewhere")["heat"] > 0.02
    assert site(found, function="unused")["heat"] == 0


@needs("cargo")
def test_a_rust_program_is_ranked_by_each_kind_of_run(write, tmp_path):
    main = """\
    use std::hint::black_box;
    struct Mixer(u32);
    trait Step { fn step(&mut self, x: u32) -> u32; }
    impl Step for Mixer {
        #[inline(never)]
        fn step(&mut self, x: u32) -> u32 { self.0 = self.0.wrapping_mul(5) ^ x; self.0 }
    }
    #[inline(never)]
    fn rarely(x: u32) -> u32 { black_box(x) / 3 }
    fn wrap<S: Step>(s: &mut S, x: u32) -> u32 { s.step(x) >> 1 }
    fn main() {
        let rounds: u32 = std::env::args().nth(1).unwrap().parse().unwrap();
        let mut mixer = black_box(Mixer(1));
        let mut h = (0..rounds).fold(0, |h, i| wrap(&mut mixer, h ^ i));
        if rounds == 7 { for _ in 0..h { for _ in 0..h { h = rarely(h); } } }
        black_box(h);
    }
    """
    write("src/main.rs", main)
    package = '[package]\nname = "small"\nversion = "0.1.0"\nedition = "2021"\n'
    manifest = write("Cargo.toml", f"{package}[profile.release]\ndebug = 1\n")
    run("cargo", "build", "--release", "--offline", cwd=tmp_path)
    program = tmp_path / "target/release/small"
    data = perf_record(tmp_path / "perf.data", [program, "100000000"], "--call-graph", "dwarf,512")
    lines = callgrind(tmp_path / "lines.out", [program, "300000"])
    instr = callgrind(tmp_path / "instr.out", [program, "300000"], "--dump-instr=yes")
    plain = findings(manifest)
    for path in (data, perf_script(data, tmp_path / "perf.txt"), lines, instr):
        found = with_heat(plain, path)
        first = found.sites.row(0, named=True)
        assert (name_of(first["callee"]).short, first["line"]) == ("Mixer::step", 10), path
        assert first["calls"] == (300000 if path.suffix == ".out" else None)
        assert found.sites.filter(pl.col("callee").str.contains("4wrap"))["heat"][0] > 0.3
        assert found.notices == ()
