import subprocess

import pytest

import explorer
from tests.support import DATA, X86, load, needs

SOURCE = """\
void use(void *);
struct wide { char c; double d[500]; };
static inline void inner(void) { struct wide w; use(&w); }
static inline void middle(void) { char small[40]; use(small); inner(); }
[[gnu::noinline]] static void leaf(void) { char b[200]; use(b); }
void top(void) { middle(); leaf(); use(0); }
int walk(int *n) { char b[16]; use(b); return *n ? walk(n + 1) * walk(n + 2) : 1; }
int above(int *n) { return walk(n) + 1; }
void through(void (*p)(void)) { p(); use(0); }
void grows(int n) { char b[n]; use(b); }
"""


def by_name(build):
    return {row.function: row for row in build.stack()}


@needs("clang-22", "llvm-nm-22")
@pytest.mark.xdist_group("image.c")
def test_sizes_and_frames_are_clangs_and_the_large_frame_has_a_name(tmp_path):
    source, output = DATA / "corpus" / "image.c", tmp_path / "image.o"
    subprocess.run(["clang-22", "-O2", "-fstack-usage", "-c", source, "-o", output], check=True)
    listed = subprocess.check_output(["llvm-nm-22", "-S", output], text=True).splitlines()
    sizes = {w[3]: int(w[1], 16) for w in map(str.split, listed) if len(w) == 4 and w[2] in "tTW"}
    usage = (line.split("\t") for line in output.with_suffix(".su").read_text().splitlines())
    frames = {place.rpartition(":")[2]: int(size) for place, size, _ in usage}
    build = load(source)
    rows = by_name(build)
    assert {name: row.frame_bytes for name, row in rows.items()} == frames
    assert {name: row.code_bytes for name, row in rows.items()} == sizes
    cause = rows["stbi__load_main"].inlined[0]
    assert (rows["stbi__load_main"].frame_bytes, cause.callee) == (35272, "stbi__gif_load")
    (call,) = build.why(callee="stbi__gif_load", size=True)
    assert call.footprint.inlined_local_bytes == cause.local_bytes > 34000


@pytest.mark.parametrize(
    "options",
    [
        *({"target": t} for t in (X86, "arm64-apple-macosx", "x86_64-pc-windows-msvc", "riscv64")),
        {"target": "thumbv7m-none-eabi"},
        {"target": "amdgcn-amd-amdhsa", "cpu": "gfx90a"},
        {"flags": "-g -flto=thin"},
        pytest.param({"llvm": 14}, marks=needs("clang-14")),
    ],
    ids=str,
)
def test_locals_are_put_down_to_the_function_that_declares_them(write, options):
    source = SOURCE.replace("[[gnu::noinline]]", "__attribute__((noinline))")
    top = by_name(load(write("a.c", source), **options))["top"]
    (share,) = top.inlined
    assert (share.callee, share.locals_of, share.local_bytes) == ("middle", "inner", 4008 + 40)
    assert 0 < share.code_bytes < top.code_bytes
    assert top.frame_bytes >= share.local_bytes


def test_a_target_without_machine_code_still_has_frames(write):
    source = SOURCE.rpartition("void grows")[0]
    top = by_name(load(write("a.c", source), target="nvptx64-nvidia-cuda"))["top"]
    assert (top.code_bytes, top.frame_bytes, top.inlined[0].local_bytes) == (None, 4048, 4048)


def test_paths_add_frames_up_and_say_what_has_no_bound(write):
    rows = by_name(load(write("a.c", SOURCE), target=X86))
    top = rows["top"]
    assert top.path == ("top", "leaf")
    assert top.path_bytes == top.frame_bytes + rows["leaf"].frame_bytes
    assert {name for name, row in rows.items() if not row.entry} == {"leaf"}
    assert {
        name: [(c.reason, c.function) for c in row.unbounded_by]
        for name, row in rows.items()
        if row.unbounded
    } == {
        "walk": [("recursion", "walk")],
        "above": [("recursion", "walk")],
        "through": [("indirect call", "through")],
        "grows": [("dynamic allocation", "grows")],
    }


def test_a_path_goes_on_into_another_input(write):
    other = write("b.c", "void sink(void *); void use(void *p) { char b[9000]; sink(b); }")
    assert by_name(load(write("a.c", SOURCE), other))["top"].path == ("top", "leaf", "use")


def test_a_sweep_has_the_figures_of_each_thresholds_own_build(tmp_path):
    build = load(explorer.sample("wordcount"))
    points = build.sweep([400, 0, 225])
    assert [(point.threshold, point.current) for point in points] == [
        (0, False),
        (225, True),
        (400, False),
    ]
    high = load(explorer.sample("wordcount"), flags="-mllvm -inlinedefault-threshold=400")
    assert points[2].inlined == high.decisions["inlined"].sum() > points[1].inlined
    assert (
        points[2].code_bytes - points[1].code_bytes == explorer.diff(build, high).code_bytes_delta
    )
    assert points[2].code_bytes > sum(row.code_bytes for row in high.stack())
    assert points.save(tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")
