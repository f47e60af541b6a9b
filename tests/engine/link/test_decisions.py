"""A program's link decides as the real lld does, and its sites have the final verdict."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.benchmarks.programs import decided_by_lld, decided_in_link
from tests.support import load, needs, site

pytestmark = needs("clang-22", "ld.lld-22", "llvm-ar-22")
AS_LLD = "-fuse-ld=lld --ld-path=/usr/bin/ld.lld-22"
NAMESAKE = """
volatile int port_%(n)s;
#define FOUR(s) s s s s
static int __attribute__((noinline)) keep(int x) { return x * port_%(n)s; }
static int wide(int x) { FOUR(FOUR(port_%(n)s = port_%(n)s * x;)) return x; }
int from_%(n)s(int x) { return keep(x); }
int twice_%(n)s(int x) { return wide(x) + wide(x + 1); }
"""
TWIN = """
int sink(int);
static int helper(int x) {
  int s = 0;
  for (int i = 0; i < x; i++) { s += sink(i); s ^= sink(s); s += sink(s + 1); s += sink(s + 2); }
  return s;
}
int api(int x) { return helper(x) + helper(x + 7); }
"""
SHAPES = """
#include <memory>
#include <vector>
struct Shape { virtual ~Shape() = default; virtual int area() const = 0; };
int scale(int);
template <class T> struct Box { T value; T get() const { return scale(value); } };
std::unique_ptr<Shape> square(int side);
"""
SQUARE = """
#include "shapes.h"
struct Square : Shape { int side; int area() const override { return Box<int>{side}.get(); } };
int scale(int v) { return v * v; }
std::unique_ptr<Shape> square(int side) { auto s = std::make_unique<Square>(); s->side = side;
  return s; }
"""
USER = """
#include "shapes.h"
int main(int n, char **) { std::vector<int> v; v.push_back(Box<int>{n}.get());
  return square(v[0])->area() + Box<char>{1}.get(); }
"""


def equals_lld(recording, tmp_path, **options):
    build, expected = load(recording, **options), decided_by_lld(recording, None, tmp_path)
    assert expected
    assert decided_in_link(build) == expected
    return build


@pytest.mark.parametrize(
    ("flags", "link"),
    [
        ("-O2 -flto=thin", ""),
        ("-O2 -flto", ""),
        ("-Os -flto=thin", "-O3 -Wl,-mllvm,-import-instr-limit=113"),
        ("-O2 -flto=thin -fPIC", "-shared -Wl,-plugin-opt=-inline-threshold=900"),
        ("-O2 -flto=thin -ffat-lto-objects", f"{AS_LLD} -static -Wl,--gc-sections,--lto-O1"),
        ("-O2 -flto -fprofile-generate", ""),
    ],
)
def test_the_links_decisions_are_llds(flags, link, case, tmp_path):
    assert equals_lld(case(flags, link), tmp_path).warnings == []


@pytest.mark.parametrize("flags", ["-O2 -flto=thin", "-O2 -flto"])
def test_the_embedded_linker_decides_alike(flags, case, tmp_path):
    assert "(embedded)" in repr(equals_lld(case(flags), tmp_path, llvm="embedded"))


@needs("clang-19")
def test_an_older_clang_without_its_lld_says_who_links(case, tmp_path, monkeypatch):
    recording = case(clang="clang-19", link="--ld-path=/usr/bin/ld.lld-22")
    monkeypatch.setattr("explorer.toolchain.llvm.discovery.Compiler.tool", lambda *_: None)
    (warning,) = equals_lld(recording, tmp_path).warnings
    assert "(embedded) decides in the link" in warning


def test_fat_objects_whose_bitcode_the_link_ignores_are_named(built):
    compile_ = "clang-22 -O2 -flto=thin -ffat-lto-objects -c main.c store.c native.c"
    build = load(built(compile_, "clang-22 -fuse-ld=lld-22 main.o store.o native.o"))
    assert "takes the machine code of fat objects" in build.warnings[0]


def test_each_refused_import_has_its_cause(case):
    build = load(case())
    found = {own.callee: own.import_refusal for own in build.why() if own.import_refusal}
    assert {name: (r.reason, r.size, r.limit) for name, r in found.items()} == {
        "fold_big": ("too large", 113, 100),
        "fold_kept_out": ("noinline", 5, 100),
        "fold_weak": ("interposable", 5, 100),
        "fold_native": ("no bitcode", None, None),
    }
    assert site(build, callee="fold_weak")["reason"] == "not imported"
    assert site(build, callee="fold_small")["verdict"] == "inlined"
    stages = build.decisions.filter(callee="fold_small").select("stage", "inlined").rows()
    assert stages == [("compile", False), ("link", True)]


def test_the_limit_is_the_one_that_the_chain_of_imports_leaves(built, tree):
    (tree / "top.c").write_text("unsigned via(unsigned); int main(int n) { return via(n); }")
    (tree / "via.c").write_text('#include "store.h"\nunsigned via(unsigned h){return fold_big(h);}')
    build = load(built("clang-22 -w -O2 -flto=thin -fuse-ld=lld-22 top.c via.c store.c -o app"))
    refusals = {own.unit: own for own in build.why(callee="fold_big") if own.import_refusal}
    assert refusals["via.c (link)"].import_refusal.limit == 100
    assert "70 are allowed for this call" in refusals["top.c (link)"].summary


@pytest.mark.parametrize("kind", ["thin", "full"])
def test_statics_of_one_name_stay_apart(kind, built, tree, tmp_path):
    for name in "ab":
        (tree / f"{name}.c").write_text(NAMESAKE % {"n": name})
    calls = "from_a(n) + from_b(n) + twice_a(n) + twice_b(n)"
    declared = "int from_a(int), from_b(int), twice_a(int), twice_b(int);"
    (tree / "top.c").write_text(f"{declared} int main(int n, char **v) {{ return {calls}; }}")
    command = f"clang-22 -O2 -flto={kind} -fuse-ld=lld-22 top.c a.c b.c -o app"
    build = equals_lld(built(command), tmp_path)
    keeps = build.sites.filter(callee="keep").select("function", "file", "live").sort("file")
    assert keeps.rows() == [("from_a", "a.c", True), ("from_b", "b.c", True)]
    assert len(build.sites) == 10
    assert {n for n in build.call_graph() if "keep" in n} == {"keep @ a.c", "keep @ b.c"}


@pytest.mark.parametrize(
    "flags",
    ["-flto=thin", "-flto", "-flto=thin -fwhole-program-vtables -fvisibility=hidden -g"],
)
def test_the_link_adds_no_site_for_a_templates_call(flags, built, tree, tmp_path):
    for name, text in (("shapes.h", SHAPES), ("square.cpp", SQUARE), ("user.cpp", USER)):
        (tree / name).write_text(text)
    build = equals_lld(
        built(f"clang++-22 -O2 {flags} -fuse-ld=lld-22 user.cpp square.cpp -o app"), tmp_path
    )
    scales = build.sites.filter(callee="_Z5scalei").select("function", "verdict").sort("function")
    assert scales.rows() == [("_ZNK3BoxIcE3getEv", "inlined"), ("_ZNK3BoxIiE3getEv", "inlined")]
    assert build.warnings == []


@pytest.mark.parametrize("is_recorded", [True, False])
@pytest.mark.parametrize("spelling", ["libstore.a", "-L. -lstore"])
def test_an_archives_bitcode_is_imported_from(is_recorded, spelling, built, tmp_path):
    mark = "" if is_recorded else "#"
    recording = built(
        "clang-22 -O2 -flto=thin -c main.c",
        f"{mark}clang-22 -O2 -flto=thin -c store.c native.c",
        f"{mark}llvm-ar-22 rcs libstore.a store.o native.o",
        f"clang-22 -O2 -flto=thin -fuse-ld=lld-22 main.o {spelling} -o app",
    )
    assert site(equals_lld(recording, tmp_path), callee="fold_native")["verdict"] == "inlined"


def test_thin_and_full_modules_link_together(built, tmp_path):
    recording = built(
        "clang-22 -O2 -flto -c main.c native.c",
        "clang-22 -O2 -flto=thin -c store.c",
        "clang-22 -O2 -flto -fuse-ld=lld-22 main.o store.o native.o -o app",
    )
    assert site(equals_lld(recording, tmp_path), callee="fold_native")["verdict"] == "inlined"


@pytest.mark.parametrize(
    ("flags", "link", "is_live"),
    [
        ("-flto=thin", "", False),
        ("-flto", "", False),
        ("-flto=thin", "-rdynamic", True),
        ("", "", True),
        ("-ffunction-sections", "-Wl,--gc-sections", False),
    ],
)
def test_live_is_what_the_real_program_has(flags, link, is_live, case, tree):
    with (tree / "store.c").open("a") as store:
        store.write("unsigned spare(unsigned h) { for (;h % 9;) h = fold_kept_out(h); return h; }")
    build = load(case(f"-O2 {flags}", link))
    symbols = subprocess.run(["nm", "app"], capture_output=True, text=True).stdout.split()
    assert site(build, function="spare")["live"] is is_live is ("spare" in symbols)
    assert (build.sites["function"][-1] == "spare") is not is_live
    assert build.sites.filter(function="main")["live"].all()


def with_a_static(name):
    own = f'[[gnu::noinline]] static int own() {{ return puts("{name}") + 1; }}'
    return f"int puts(const char *);\n{own}\nint {name}() {{ return own(); }}"


@pytest.mark.parametrize("flags", ["", "-flto=thin", "-flto"])
def test_statics_of_one_name_and_line_all_stay_live(flags, built, tree):
    for name in ("x", "y", "z"):
        (tree / name).mkdir()
        (tree / name / "u.c").write_text(with_a_static(name))
    (tree / "m.c").write_text("int x(), y(), z(); int main() { return x() + y() + z(); }")
    link = f"-O2 {flags} -fuse-ld=lld-22 -ffunction-sections -Wl,--gc-sections"
    build = load(built("#clang-22 -E x/u.c -o x.i", f"clang-22 {link} x.i y/u.c z/u.c m.c -o app"))
    live = build.sites.filter(callee="puts").select("file", "live")
    assert sorted(live.rows()) == [("x/u.c", True), ("y/u.c", True), ("z/u.c", True)]


def test_a_static_is_not_kept_alive_by_its_namesake(built, tree):
    helper = (
        "int puts(const char *);\n[[gnu::noinline]] static int own() { return puts(__FILE__); }"
    )
    (tree / "a.c").write_text(f"{helper}\nint b(void); int main() {{ return own() + b(); }}")
    (tree / "b.c").write_text(f"{helper}\nint b() {{ return 1; }} int spare() {{ return own(); }}")
    build = load(built("clang-22 -O2 -ffunction-sections -Wl,--gc-sections a.c b.c -o app"))
    assert subprocess.check_output(["nm", "app"]).split().count(b"own") == 1
    live = build.sites.filter(callee="puts").select("file", "live")
    assert dict(live.rows()) == {"a.c": True, "b.c": False}


def test_an_archives_unused_member_is_not_live(built, tree):
    (tree / "spare.c").write_text('#include "store.h"\nunsigned spare(void){return fold_big(1);}')
    recording = built(
        "clang-22 -O2 -c main.c store.c native.c spare.c",
        "ar rcs liball.a store.o native.o spare.o",
        "clang-22 main.o liball.a -o app",
    )
    assert dict(load(recording).sites["function", "live"].rows()) == {"main": True, "spare": False}


def calls_in_program(callee):
    code = subprocess.check_output(["llvm-objdump-22", "-dC", "app"], text=True)
    return len(re.findall(rf"(?:call|jmp)q?\s.*<{callee}\b[^+\n]*>", code))


@pytest.mark.parametrize("lto", ["", "-flto=thin", "-flto"])
@pytest.mark.parametrize(("first", "second", "calls"), [("-Oz", "-O3", 2), ("-O3", "-Oz", 0)])
def test_a_twin_that_stays_in_its_archive_gives_no_verdict(lto, first, second, calls, built, tree):
    (tree / "lib.c").write_text(TWIN)
    (tree / "m.c").write_text(
        "int api(int); volatile int v; int sink(int x) { return v + x; }\n"
        "int main(int n, char **) { return api(n); }"
    )
    recording = built(
        f"clang-22 {first} {lto} -c lib.c -o a.o",
        f"clang-22 {second} {lto} -c lib.c -o b.o",
        "clang-22 -O2 -std=c23 -c m.c",
        "llvm-ar-22 rc liba.a a.o",
        "llvm-ar-22 rc libb.a b.o",
        f"clang-22 -O2 {lto} -fuse-ld=lld-22 m.o liba.a libb.a -o app",
    )
    build = load(recording)
    assert calls_in_program("helper") == calls
    verdicts = build.sites.filter(callee="helper")["verdict"].to_list()
    assert verdicts == ["not-inlined" if calls else "inlined"] * 2
    assert not build._findings.decisions.filter(unit="lib.c [b.o]", caller="api")["binding"].any()
    assert "2 of 3 units" in str(build)
    assert load(build.save(Path("saved.parquet"))).sites.equals(build.sites)


def test_progress_names_a_source_that_is_compiled_twice(built, tree):
    (tree / "obj").mkdir()
    recording = built(
        "clang-22 -O2 -flto=thin -c main.c store.c native.c",
        "clang-22 -O1 -flto=thin -c store.c -o obj/twin.o",
        "llvm-ar-22 rc twin.a obj/twin.o",
        "clang-22 -flto=thin -fuse-ld=lld-22 main.o store.o native.o twin.a -o app",
    )
    stages = []
    load(recording, progress=stages.append, cache=False)
    named = {stage.partition(": ")[0] for stage in stages if "store" in stage or "twin" in stage}
    assert named == {"store.c [store.o]", "store.c [store.o] (link)", "store.c [obj/twin.o]"}


@pytest.fixture
def copies(tree):
    """Two units with a copy of `shared`, which calls `step`. Only one has the body of that."""
    (tree / "shared.h").write_text(
        "int step(int);\n[[gnu::noinline]] inline int shared(int x) { return step(x) + 1; }"
    )
    (tree / "has.cc").write_text(
        '#include "shared.h"\nint step(int x) { return x * x; } int b(int x) { return shared(x); }'
    )
    (tree / "lacks.cc").write_text(
        '#include "shared.h"\nint b(int); int main(int n, char **) { return shared(n) + b(n); }'
    )


@pytest.mark.parametrize(
    ("has", "lacks", "order", "verdict"),
    [
        ("-O2", "-O2", "has.o lacks.o", "inlined"),
        ("-O2", "-O2", "lacks.o has.o", "not-inlined"),
        ("-O2", "-O0", "lacks.o has.o", "not-considered"),
        ("-O2", "-O2 -flto=thin", "lacks.o has.o", "not-inlined"),
        ("-O2 -flto", "-O2", "has.o lacks.o", "inlined"),
    ],
)
@pytest.mark.usefixtures("copies")
def test_the_copy_of_an_inline_function_that_the_link_takes_gives_the_verdict(
    has, lacks, order, verdict, built, cli
):
    compiles = f"clang++-22 {has} -c has.cc", f"clang++-22 {lacks} -c lacks.cc"
    build = load(built(*compiles, f"clang++-22 -fuse-ld=lld-22 {order} -o app"))
    assert calls_in_program("step") == (verdict != "inlined")
    found = site(build, callee="_Z4stepi")
    assert (found["verdict"], found["live"]) == (verdict, True)
    said = cli("why", "build.json", "--callee", "step").out
    assert ("✓ step" in said.replace("shared → ", "")) == (verdict == "inlined")
    assert "in shared (copy is gone)" in said


@pytest.mark.usefixtures("copies")
def test_no_copy_is_discarded_on_the_word_of_another_linker_than_the_builds(built, tree):
    (tree / "a.cc").write_text("int b(int); int a(int x) { return b(x); }")
    (tree / "z.cc").write_text('#include "shared.h"\nint z(int x) { return shared(x); }')
    (tree / "m.cc").write_text("int a(int), z(int); int main(int n, char **) { return a(z(n)); }")
    compiles = "clang++-22 -O2 -c has.cc a.cc z.cc m.cc", "llvm-ar-22 rc x.a has.o a.o z.o"
    build = load(built(*compiles, "clang++-22 -fuse-ld=bfd m.o x.a -o app"))
    assert calls_in_program("step") == 1
    assert site(build, callee="_Z4stepi")["verdict"] == "partly"


@pytest.mark.usefixtures("copies")
def test_a_member_that_only_dead_bitcode_asked_for_is_live(built, tree):
    (tree / "m.cc").write_text("int b(int); int never(int x) { return b(x); } int main() {}")
    compiles = "clang++-22 -O2 -c has.cc", "clang++-22 -O2 -flto -c m.cc", "llvm-ar-22 rc x.a has.o"
    build = load(built(*compiles, "clang++-22 -flto -fuse-ld=lld-22 m.o x.a -o app"))
    assert calls_in_program("shared") == 1
    assert site(build, callee="_Z6sharedi")["live"]


def test_an_inline_in_dropped_code_does_not_make_a_call_partly_inlined(built, tree):
    (tree / "m.c").write_text(
        "volatile int v;\n#define EIGHT(s) s s s s s s s s\n"
        "static int wide(int x) { if (x) { EIGHT(EIGHT(v = v * x;)) } return v; }\n"
        "int through(int x) { return wide(x) + 1; }\n"
        "int spare(void) { return through(0); }\n"
        "int main(void) { return through(v) + wide(v); }"
    )
    build = load(built("clang-22 -O2 -ffunction-sections -Wl,--gc-sections m.c -o app"))
    assert build.decisions.filter(caller="spare", callee="wide")["inlined"].to_list() == [True]
    assert calls_in_program("wide") == 2
    assert site(build, function="through")["verdict"] == "not-inlined"


def test_a_folder_that_is_named_like_a_flags_keyword_changes_nothing(case, tree, tmp_path):
    for name in ("thin", "full", "hidden", "lld-22"):
        (tree / name).mkdir()
    build = equals_lld(case("-O2 -flto=thin -fvisibility=hidden"), tmp_path)
    assert "full LTO" in str(build.what_if("lto=full"))


def test_a_baseline_keeps_the_links_verdicts(case):
    build = load(case())
    again = load(build.save(Path("saved.parquet")))
    assert again.sites.equals(build.sites)
    assert again.decisions.equals(build.decisions)
    assert again.why(callee="fold_big")[1].import_refusal.size == 113
