"""Seeded values, written as their tools write them, are read back."""

import json
import random
import shlex
import struct
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.ir.assembly import Assembly
from explorer.ir.edits.newer_syntax import respelled
from explorer.ir.indexing import read_module, written_positions
from explorer.model.profiles.text_writer import profile_text
from explorer.model.profiles.trie import Context, Profile, Samples
from explorer.model.records import Frame, Inliner
from explorer.model.remarks.remark import Location, Remark
from explorer.readers import mlir
from explorer.readers.profiles.formats import read_profile
from tests.fuzz.readers import PACKERS, targets
from tests.support import ir_calling, needs

seeded = settings(deadline=None, derandomize=True, database=None, max_examples=40)
NAMES = st.text("af0 \t\n\"'\\$#@%:;=(){}<>ü字😀", min_size=1, max_size=12)
SYMBOLS = ("f", "_ZN1a1bEv", "ns::g(int, char)", "-[A b:c:]", "größe.llvm.7", "?h@@YAXXZ", "it's")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    readers = targets(tmp_path_factory.mktemp("round-trips"))
    return lambda name, data: readers[name][0](data)


def some_remarks(dice):
    for _ in range(300):
        inlined, callee, caller = dice.random() < 0.5, *dice.choices(SYMBOLS, k=2)
        cost, threshold = dice.randint(-(2**31), 2**31), dice.randrange(9999)
        file = dice.choice(("a.c", "C:\\my src\\ü.h", "../x (1)/y.rs"))
        place = Location(file, dice.randrange(99999), dice.randrange(200))
        frames = (
            Frame(dice.choice(SYMBOLS), dice.randrange(2**32), place.column, dice.randrange(3))
            for _ in range(dice.randint(1, 4) if inlined else 0)
        )
        yield Remark(
            *("Inlined" if inlined else "TooCostly", Inliner.COST_MODEL, inlined, caller, callee),
            *(None, cost, threshold, place, tuple(frames)),
            *(dice.choice((None, dice.randrange(2**32))), None, None),
        )


def arguments(remark):
    """A remark's arguments as keys and values. LLVM's message is these values, joined."""
    verb, why = ("", "with") if remark.inlined else ("not ", "because too costly to inline")
    yield from (("String", "'"), ("Callee", remark.callee), ("String", f"' {verb}inlined into '"))
    yield from (("Caller", remark.caller), ("String", f"' {why} (cost="), ("Cost", remark.cost))
    yield from (("String", ", threshold="), ("Threshold", remark.threshold), ("String", ")"))
    for at, frame in enumerate(remark.chain):
        yield from (("String", " @ " if at else " at callsite "), ("String", frame.function))
        yield from (("String", ":"), ("Line", frame.line_offset))
        yield from (("String", ":"), ("Column", frame.column))
        yield from (("String", "."), ("Disc", frame.discriminator)) if frame.discriminator else ()
    yield from [("String", ";")] if remark.chain else ()


@pytest.mark.parametrize("as_json", [False, True])
def test_printed_remarks(read, as_json):
    remarks, lines = list(some_remarks(random.Random(1))), []
    for remark in remarks:
        place = "{}:{}:{}".format(*remark.location)
        text = "".join(str(value) for _, value in arguments(remark))
        text += "" if remark.hotness is None else f" (hotness: {remark.hotness})"
        by_rustc = json.dumps({"message": f"{place} inline (success): {text}"})
        lines.append(by_rustc if as_json else f"{place}: remark: {text} [-Rpass=inline]")
    assert read("text", "\n".join(lines).encode()).remarks == remarks


@needs("llvm-remarkutil-22")
def test_bitstream_remarks(read, write):
    def quoted(value):
        return "'" + str(value).replace("'", "''") + "'"

    remarks, lines = list(some_remarks(random.Random(2))), []
    for remark in remarks:
        file, line, column = remark.location
        lines += [
            *("--- !Passed" if remark.inlined else "--- !Missed", "Pass: inline"),
            *(f"Name: {remark.name}", f"Function: {quoted(remark.caller)}"),
            f"DebugLoc: {{ File: {quoted(file)}, Line: {line}, Column: {column} }}",
            *([] if remark.hotness is None else [f"Hotness: {remark.hotness}"]),
            *("Args:", *(f"  - {key}: {quoted(value)}" for key, value in arguments(remark)), "..."),
        ]
    # LLVM's parser of YAML remarks keeps a doubled quote as it is.
    text = "\n".join(lines).replace("it''s", "it`s") + "\n"
    data = subprocess.check_output(["llvm-remarkutil-22", "yaml2bitstream", write("r.yaml", text)])
    assert read("bitstream", data.replace(b"it`s", b"it's")).remarks == remarks


def some_profile(dice, is_cs):
    def position():
        return dice.randrange(2**16), dice.choice((0, dice.randrange(2**31)))

    # In a bracketed context, LLVM ends a name at its first colon.
    nodes, names = [Context()], [name for name in SYMBOLS if not (is_cs and ":" in name)]
    for _ in range(60):
        parent = dice.choice(nodes)
        node = parent.child(position() if parent.parent else (0, 0), dice.choice(names))
        body = {position(): dice.randrange(2**50) for _ in range(dice.randint(1, 3))}
        called = {at: {dice.choice(SYMBOLS[:2]): dice.randrange(99)} for at in list(body)[1:]}
        head = dice.randint(1, 99) if is_cs or node.is_base else 0
        node.samples = Samples(
            dice.randrange(2**50), head, body, called, {}, dice.randint(1, 2**63)
        )
        nodes.append(node)
    return Profile(nodes[0], is_cs, probe_based=True, preinlined=False)


@needs("llvm-profdata-22")
@pytest.mark.parametrize("seed", range(6))
def test_text_and_extbinary_profiles(write, tmp_path, seed):
    profile = some_profile(random.Random(seed), is_cs=seed % 2 == 0)
    text, binary = write("p.prof", profile_text(profile)), tmp_path / "p.extbin"
    options = ["--extbinary", *(["--compress-all-sections"] if seed % 3 else [])]
    subprocess.run(
        ["llvm-profdata-22", "merge", "--sample", *options, text, "-o", binary], check=True
    )
    written = {str(node): samples for node, samples in profile.root.sampled()}
    for path in (text, binary):
        found = read_profile(path, path.name).root.sampled()
        assert {str(node): samples for node, samples in found} == written


@seeded
@given(st.lists(NAMES, unique=True, max_size=5))
def test_names_and_positions_in_ir(names):
    text = ir_calling(names)
    calls = read_module(Assembly(text)).calls
    assert [call.callee for call in calls if call.caller == "main"] == names
    lines = [line for line, _ in written_positions(Assembly(text))["main"][1:]]
    assert lines == [4 * len(names) + 3 + at for at in range(len(names))]


@seeded
@given(st.floats(width=32, allow_nan=False))
def test_floats_in_newer_ir(value):
    newer, older = (struct.pack(form, value).hex().upper() for form in (">f", ">d"))
    assert bytes(respelled(Assembly(f"ret float f0x{newer}"))) == f"ret float 0x{older}".encode()


@seeded
@given(st.recursive(NAMES, lambda ops: st.lists(ops, min_size=1, max_size=3), max_leaves=12))
def test_nested_ops_and_callees_in_mlir(tree):
    def printed(op):
        if isinstance(op, list):
            return f'"scf.region"() ({{\n{"".join(map(printed, op))}}}) : () -> () loc("1")\n'
        name = "".join(f"\\{byte:02X}" for byte in op.encode())
        return f'"func.call"() <{{callee = @"{name}"}}> : () -> () loc("2")\n'

    def shape(op):
        return op.callee[0] if op.callee else [shape(child) for child in op.children]

    assert shape(mlir.read_op(printed(tree))) == tree


@seeded
@given(st.lists(NAMES.map("-D{}".format), max_size=5), st.booleans())
def test_commands_of_a_database(read, flags, as_line):
    words = ["ccache", "clang", *flags, "../a b.c"]
    command = {"command": shlex.join(words)} if as_line else {"arguments": words}
    entry = {"directory": "/p/build", "file": "/p/a b.c", **command}
    (found,) = read("database", json.dumps([entry]).encode())
    assert list(found.words) == words


@seeded
@given(st.lists(st.tuples(st.sampled_from(SYMBOLS), st.integers(0, 65535), st.integers(0, 99))))
def test_contexts_in_a_table_of_sizes(read, callers):
    context = "".join(f"{name}:{line}.{part} @ " for name, line, part in callers) + "leaf"
    frames = (("leaf", (0, 0)), *((name, (line, part)) for name, line, part in callers[::-1]))
    assert read("sizes", f"3\t{context}\n4\t{context}".encode()) == {frames: 7}


@seeded
@given(st.lists(NAMES, min_size=1, max_size=3), st.sampled_from(PACKERS))
def test_joined_compressed_streams_and_utf16(read, parts, pack):
    text = "".join(f"# {part}" for part in parts)
    assert read("encodings", b"".join(pack(f"# {p}".encode()) for p in parts)) == text.encode()
    assert read("encodings", pack(text.encode("utf-16"))) == text.encode()
