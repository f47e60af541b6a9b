"""Remarks in every form in which people have them."""

import bz2
import gzip
import json
import lzma
import subprocess
from contextlib import suppress

import pytest
import zstandard

import explorer
from explorer.readers import unpacking
from explorer.readers.remarks.forms import read_any_remarks
from tests.support import COMPARED, IR, REMARKS, load

PLACED = (*COMPARED, "file", "line", "column", "chain")
YAML, TEXT = REMARKS / "reasons-full-cost.opt.yaml", REMARKS / "clang-stderr.txt"
PACKERS = {
    "gz": gzip.compress,
    "xz": lzma.compress,
    "bz2": bz2.compress,
    "zst": zstandard.compress,
    "pzstd": lambda data: b"\x50\x2a\x4d\x18\4\0\0\0size" + zstandard.compress(data),
    "utf16": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
    "utf16.gz": lambda data: gzip.compress(b"\xfe\xff" + data.decode().encode("utf-16-be")),
    "bom": lambda data: b"\xef\xbb\xbf" + data,
}


def rows(path, **options):
    return load(path, **options).decisions.select(PLACED).rows()


def read(data):
    form, columns, notices = read_any_remarks(data, "input")
    return form, list(columns.remarks()), notices


def remarks(data):
    return read(data)[1]


@pytest.mark.parametrize(
    ("name", "inlined", "refused"),
    [
        ("reasons.opt.bitstream", 2, 9),
        ("thin-opt.ld.yaml", 0, 0),
        ("thin-opt.ld.yaml.thin.1.yaml", 1, 1),
        ("driver19.opt.ld.yaml.thin.1.yaml", 1, 1),
        ("full-opt.ld.yaml", 1, 1),
        ("clang-stderr.txt", 2, 8),
        ("clang-stderr-colour.txt", 5, 0),
        ("clang-stderr-names.txt", 8, 0),
        ("clang-stderr-hotness.txt", 2, 3),
        ("opt-stderr.txt", 2, 8),
        ("lld-stdout.txt", 1, 0),
        ("rustc-stderr-default.txt", 0, 2),
        ("rustc-stderr.txt", 2, 2),
        ("rustc-stderr.jsonl", 2, 2),
    ],
)
def test_each_form_gives_its_counts(name, inlined, refused):
    build = load(REMARKS / name)
    verdicts = build.decisions["inlined"].to_list()
    assert (verdicts.count(True), verdicts.count(False)) == (inlined, refused)
    assert not any("malformed" in warning for warning in build.warnings)


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("reasons.opt.bitstream", "reasons.opt.yaml"),
        ("clang-stderr.txt", "reasons-full-cost.opt.yaml"),
        ("clang-stderr-colour.txt", "chain.opt.yaml"),
        ("clang-stderr-names.txt", "quoted-names.opt.yaml"),
        ("clang-stderr-hotness.txt", "hotness.opt.yaml"),
        ("rustc-stderr.jsonl", "rustc-stderr.txt"),
    ],
)
def test_a_form_says_what_its_twin_does(name, twin):
    own, expected = (load(REMARKS / file).decisions for file in (name, twin))
    if name.startswith("clang"):
        expected = expected.filter(expected["remark"] != "NoDefinition")
    # The YAML of the profiled build has its refusals' costs cut off.
    keys = [
        k
        for k in (*PLACED, "hotness", "remark")
        if "hotness" not in name or k not in ("cost", "threshold")
    ]
    assert own.select(keys).rows() == expected.select(keys).rows()


@pytest.mark.parametrize(
    "prefix", ["2026-01-02T03:04:05.678Z ", "#12 3.45 ", "[ 50%] ", "  3>", "[1/9] cc\r"]
)
def test_remarks_are_found_late_in_a_log_that_stamps_its_lines(write, prefix):
    log = (
        "Started at 12:30:45\n"
        + "make: compiling\n" * 9000
        + "".join(prefix + line for line in TEXT.read_text().splitlines(True))
    )
    assert rows(write("build.log", log.encode())) == rows(TEXT)


@pytest.mark.parametrize(
    "laid_out",
    [
        lambda objects: json.dumps(objects, indent=2),
        json.dumps,
        lambda objects: "".join(f"{json.dumps(own)},\n" for own in objects),
        lambda objects: "".join(f"12:00:01 {json.dumps({'message': own})}\n" for own in objects),
    ],
    ids=["jq", "array", "commas", "cargo-in-a-log"],
)
def test_rustcs_json_may_be_laid_out_in_other_ways(laid_out):
    data = (REMARKS / "rustc-stderr.jsonl").read_bytes()
    text = laid_out([json.loads(line) for line in data.splitlines()])
    assert read(text.encode()) == read(data)


@pytest.mark.parametrize(
    "line",
    [
        "'a' inlined into 'b' with (cost=always): always inline at callsite b:1:2;[2/9] Linking",
        r"""{"message": "'\ud800' inlined into 'b' with (cost=always)"}""",
        r"""{"message": "x\n'a' inlined into 'b' with (cost=always)"}""",
    ],
)
def test_a_printed_remark_with_foreign_text_in_it_is_skipped_with_a_warning(line):
    _, found, notices = read(f"\n{line}\n".encode())
    assert (found, [notice.place for notice in notices]) == ([], ["input:2"])


@pytest.mark.parametrize("ending", [b"\r", b"\r[2/9] Linking\n"])
@pytest.mark.parametrize("name", ["clang-stderr.txt", "rustc-stderr.jsonl"])
def test_a_carriage_return_ends_a_printed_remark_too(name, ending):
    data = (REMARKS / name).read_bytes()
    assert read(data.replace(b"\n", ending)) == read(data)


def test_joined_bitstream_files_give_the_remarks_of_all():
    data = (REMARKS / "reasons.opt.bitstream").read_bytes()
    assert remarks(data * 3) == remarks(data) * 3
    with pytest.raises(explorer.InputError, match=f"damaged at byte {len(data)}"):
        remarks(data + b"RM" + data)


def test_a_line_that_another_compiler_wrote_into_is_skipped_with_its_place(write):
    first, second = [line for line in TEXT.read_text().splitlines() if "' inlined into" in line]
    build = load(write("build.log", f"{first}\n{second[:45]}{first}\n{second[:-30]}\n{second}\n"))
    assert build.decisions["callee"].to_list() == ["forced", "tiny"]
    assert "build.log:2: skipped 2 cut" in build.warnings[0]


@pytest.mark.parametrize(
    "name",
    [
        "clang-stderr.txt",
        "opt-stderr.txt",
        "rustc-stderr.txt",
        "rustc-stderr.jsonl",
        "reasons.opt.bitstream",
    ],
)
def test_a_file_cut_at_any_byte_gives_only_its_own_records(name):
    data = (REMARKS / name).read_bytes()
    whole, counts = remarks(data), set()
    for end in range(len(data) + 1):
        with suppress(explorer.InputError):
            found = remarks(data[:end])
            assert found == whole[: len(found)]
            counts.add(len(found))
    assert counts == ({0, len(whole)} if "bitstream" in name else set(range(len(whole) + 1)))


def test_a_damaged_bitstream_gives_an_error_or_records_and_no_traceback():
    data, errors = (REMARKS / "reasons.opt.bitstream").read_bytes(), 0
    for at in range(4, len(data)):
        try:
            remarks(data[:at] + bytes([data[at] ^ 0xA5]) + data[at + 1 :])
        except explorer.InputError:
            errors += 1
    assert errors > 100


@pytest.mark.parametrize("packer", PACKERS)
def test_remarks_ir_and_profiles_may_be_compressed_or_utf16(write, cli, packer):
    def packed(path):
        return write(f"{path.name}.{packer}", PACKERS[packer](path.read_bytes()))

    assert (rows(packed(YAML)), rows(packed(TEXT))) == (rows(YAML), rows(TEXT))
    ir, profile = explorer.sample("toy/toy.ll"), explorer.sample("toy/raw.prof")
    assert rows(packed(ir), profile=packed(profile)) == rows(ir, profile=profile)
    assert cli("profile", packed(profile), "--format", "json") == cli(
        "profile", profile, "--format", "json"
    )


@pytest.mark.parametrize("packer", ["gz", "xz", "zst"])
def test_a_cut_compressed_file_gives_its_whole_remarks_but_no_ir(write, packer):
    pack = PACKERS[packer]
    build = load(write("r.yaml", pack(YAML.read_bytes()) + pack(YAML.read_bytes())[:20]))
    assert (len(build.decisions), "compressed file is cut" in build.warnings[0]) == (11, True)
    ir = pack((IR / "overrides.ll").read_bytes())
    with pytest.raises(explorer.InputError, match="cut or damaged"):
        load(write("a.ll", ir + ir[:20]))


@pytest.mark.parametrize("packer", ["gz", "zst"])
def test_a_file_that_swells_past_the_limit_is_refused(write, monkeypatch, packer):
    monkeypatch.setattr(unpacking, "ANY_RATIO_UP_TO", 1 << 20)
    with pytest.raises(explorer.InputError, match="the limit for a file of its size"):
        load(write("r.yaml", PACKERS[packer](bytes(20 << 20))))


def test_zstd_may_have_its_longest_window(write):
    parameters = zstandard.ZstdCompressionParameters(window_log=31)
    stream = zstandard.ZstdCompressor(compression_params=parameters).compressobj()
    packed = stream.compress(YAML.read_bytes()) + stream.flush()
    assert zstandard.get_frame_parameters(packed).window_size == 1 << 31
    assert rows(write("r.yaml.zst", packed)) == rows(YAML)


def test_standard_input_is_an_input(spawn):
    process = spawn("summary", "-", "--format", "json", stdin=subprocess.PIPE)
    summary = json.loads(process.communicate(TEXT.read_text())[0])
    assert (summary["decisions"], summary["units"][0]["name"]) == (10, "<stdin>")


@pytest.mark.parametrize("name", ["gcc-inline.txt", "gcc-inline-all.txt"])
def test_gccs_output_is_named_as_such(cli, name):
    result = cli("summary", REMARKS / name)
    assert (result.status, "GCC's output" in result.err, "give the source" in result.err) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize("count", [1, 12, -1])
def test_no_break_spaces_in_a_log_are_spaces(count):
    data = TEXT.read_bytes()
    assert read(data.replace(b" ", "\xa0".encode(), count)) == read(data)


@pytest.mark.parametrize("name", ["clang-stderr.txt", "opt-stderr.txt"])
def test_either_half_of_a_torn_line_is_counted(name):
    data = (REMARKS / name).read_bytes()
    line = next(own for own in data.splitlines() if b"too costly" in own)
    halves = [line[at:] for at in range(line.index(b"' not"), line.index(b"threshold="))]
    halves += [line[:at] for at in range(line.index(b"' not"), line.index(b"threshold="))]
    for half in halves if "clang" in name else halves[: len(halves) // 2]:
        _, found, notices = read(data + half + b"\n")
        assert (found, len(notices)) == (remarks(data), 1)


def test_the_remarks_of_other_passes_are_no_damage():
    others = (
        b"a.c:1:2: remark: 'f' has a loop [-Rpass=loop-unroll]\n"
        b"a.c:1:2: remark: incompatible inlining [-Rpass-analysis=sample-profile-inline]\n"
        b'attributes #1 = { "inline-remark"="(cost=365, threshold=337)" }\n'
    )
    assert read(others + TEXT.read_bytes()) == read(TEXT.read_bytes())
