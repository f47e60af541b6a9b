"""Fuzzes one reader with atheris: python -m tests.fuzz.readers TARGET [-max_total_time=60 ...]

A target takes bytes, and returns what was read or raises InputError. Anything else is a finding.
"""

import bz2
import gzip
import importlib
import lzma
import pkgutil
import sys
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

import zstandard

DATA = Path(__file__).parent.parent / "data"
TOY = DATA.parent.parent / "sample_profiles" / "toy"
PACKERS = (gzip.compress, lzma.compress, bz2.compress, zstandard.compress)
DATABASE = rb"""[{"directory": "/b", "file": "a.c", "command": "ccache cc -DA='\"x y\"' -c a.c"},
{"directory": ".", "file": "../b.cc", "arguments": ["clang++", "-O2", "--", "../b.cc"]}]"""
CALLGRIND = b"""# callgrind format
positions: instr line
events: Ir
summary: 58
ob=(1) /b/hot
fl=(1) hot.c
fn=(1) main
0x1180 21 4
cfn=(2) step'2
calls=9 -64 8
+3 * 54
fn=(2)
-67 -13 54
"""
PERF_SCRIPT = b"""hot 71 5.25: 250000 cpu-clock:u:
\t1140 step+0xb (/b/hot)
\t11b6 wrap+0x36 (inlined)
\t11b6 main+0x36 (/b/hot)

hot 71 5.26: 250000 cpu-clock:u: 55d1c0de1140 step+0xb (/b/hot)
"""
GENERIC_MLIR = rb""""builtin.module"() ({
  "func.func"() <{function_type = (i32) -> (), sym_name = "f\22", sym_visibility = "private"}> ({
  ^bb0(%arg0: i32 loc("a.mlir":1:2)):
    "scf.if"(%0) ({
      %1 = "func.call"() <{callee = @m::@"g"}> : () -> i32 loc(#loc2)
    }, {
    }) : (i1) -> () loc(#loc1)
  }) : () -> () loc(#loc1)
}) : () -> () loc(#loc)
#loc = loc(unknown)
#loc1 = loc("a.mlir":3:4)
#loc2 = loc(callsite(#loc at #loc1))
"""


def targets(folder):
    """The fuzz targets by name: each reader, and its seed files. They may write into `folder`."""
    import explorer
    from explorer.ir import indexing
    from explorer.ir.assembly import Assembly
    from explorer.ir.bitcode.producer import read_producer
    from explorer.ir.edits.newer_syntax import respelled
    from explorer.model.profiles.text_writer import profile_text
    from explorer.readers import baseline, compile_commands, input_kinds, mlir, unpacking
    from explorer.readers.heat.callgrind import read_callgrind
    from explorer.readers.heat.perf_script import read_perf_script
    from explorer.readers.profiles import context_sizes
    from explorer.readers.profiles.formats import read_profile
    from explorer.readers.remarks.bitstream import read_bitstream_remarks
    from explorer.readers.remarks.build_log import read_text_remarks
    from explorer.readers.remarks.yaml import RemarksRead, read_remarks

    def listed(read):
        def as_remarks(data):
            columns, notices = named(read)(data)
            return RemarksRead(list(columns.remarks()), notices)

        return as_remarks

    def named(read):
        return lambda data: read(data, "input")

    def by_line(read):
        return lambda data: read(data.decode(errors="replace").splitlines(True), "input")

    def from_file(read, **options):
        def target(data):
            (folder / "input").unlink(missing_ok=True)
            (folder / "input").write_bytes(data)
            return read(folder / "input", "input", **options)

        return target

    def unpacked(path, name):
        with unpacking.plain_for_now(path, name) as plain:
            return plain.read_bytes()

    def written_ir(data):
        ir = Assembly.from_bytes(data)
        return read_producer(data, "input"), respelled(ir), indexing.written_positions(ir)

    def printed_ir(data):
        module = indexing.read_module(Assembly.printed_by_llvm(data))
        debug = module.debug
        nodes = [call.debug_node for call in module.calls if call.debug_node]
        return module, [(debug.scope_of(node), *debug.positions(node)) for node in nodes]

    def printed_mlir(data):
        text, places = mlir.tagged(data.decode(errors="replace"))
        public = mlir.made_public(text, places)
        with suppress(ValueError):  # The engine reports it as the fault of the tool that printed.
            return mlir.read_op(public), list(mlir.snapshots(text.encode(errors="replace")))

    def files(*patterns):
        return [path.read_bytes() for pattern in patterns for path in sorted(DATA.glob(pattern))]

    with tarfile.open(DATA / "profiles" / "toy.tar.xz") as archive:
        toy = {member.name: archive.extractfile(member).read() for member in archive}
    texts = [toy[f"{kind}.prof"] for kind in ("preinlined", "raw", "autofdo")]
    binaries = [data for name, data in toy.items() if name.endswith(".extbin")]
    profile = from_file(lambda path, name: profile_text(read_profile(path, name)))
    encoded = [*(pack(DATABASE) for pack in PACKERS), DATABASE.decode().encode("utf-16")]
    saved = explorer.load(DATA / "remarks" / "chain.opt.yaml").save(folder / "seed.parquet")
    printed = files("remarks/*std*")
    every = [*files("ir/*", "mlir/*", "remarks/chain*"), *printed, texts[0], DATABASE]
    return {
        "yaml": (named(read_remarks), files("remarks/[cqw]*.yaml")),
        "text": (listed(read_text_remarks), printed),
        "bitstream": (listed(read_bitstream_remarks), files("remarks/*.bitstream")),
        "text-profile": (profile, texts),
        "extbinary": (profile, binaries),
        "bitcode": (named(read_producer), files("ir/*.bc")),
        "written-ir": (written_ir, files("ir/*.ll")),
        "printed-ir": (printed_ir, files("ir/small.ll", "ir/overrides.ll")),
        "mlir": (printed_mlir, [GENERIC_MLIR]),
        "database": (from_file(compile_commands.read_commands, base=folder), [DATABASE]),
        "baseline": (from_file(baseline.read_baseline, qualify=True), [saved.read_bytes()]),
        "sizes": (from_file(context_sizes.read_size_table), [(TOY / "sizes.tsv").read_bytes()]),
        "callgrind": (by_line(read_callgrind), [CALLGRIND]),
        "perf-script": (by_line(read_perf_script), [PERF_SCRIPT]),
        "encodings": (from_file(unpacked), encoded),
        "identify": (from_file(input_kinds.identify), every),
    }


def main(name, *options):
    import atheris

    with atheris.instrument_imports(include=["explorer"]):
        from explorer import ir, readers
        from explorer.model.errors import InputError

        for package in (ir, readers):
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                importlib.import_module(module.name)
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
    target, seeds = targets(folder)[name]
    (corpus := folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)

    def one(data):
        with suppress(InputError):
            target(data)

    limits = ["-timeout=5", "-rss_limit_mb=1024", f"-artifact_prefix={folder}/"]
    atheris.Setup([name, str(corpus), *limits, *options], one)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
