import struct
import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import explorer
from explorer import InputError
from explorer.model.profiles.counts import computed_summary
from explorer.model.profiles.edits import with_names
from explorer.model.profiles.text_writer import profile_text
from explorer.readers.profiles.formats import read_profile
from tests.support import load, needs
from tests.workloads import KINDS, WORKLOADS

RAW = explorer.sample("toy/raw.prof")
RICH = """\
main:500:1
 1: 10 a b:c:7 other:3
 1.2: 5
 1: vtables _ZTV1A:4 _ZTV1B:1
 9: ns::f(int):200
  1: 200
  !CFGChecksum: 7
  !Attributes: 2
 !CFGChecksum: 5
"""


def read(path):
    return read_profile(path, path.name)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", WORKLOADS)
def test_both_formats_read_alike_and_are_written_as_llvm_writes_them(workload, name, kind):
    path = workload(name) / f"{kind}.prof"
    text, binary = read(path), read(path.with_suffix(".extbin"))
    assert profile_text(text) == profile_text(binary) == path.read_bytes()
    assert text.kind == binary.kind
    assert computed_summary(text) == binary.stored_summary


def test_md5_names_are_resolved_from_the_symbols(workload):
    hashed, named = (read(workload("toy") / f"preinlined{md5}.extbin") for md5 in ("-md5", ""))
    symbols = {node.name for node in named.root.descendants()}
    assert hashed.md5
    assert profile_text(with_names(hashed, symbols)) == profile_text(named)


@needs("llvm-profdata-22")
@pytest.mark.parametrize(
    "option", ["--compress-all-sections", "--split-layout", "--extbinary-write-vtable-type-prof"]
)
def test_the_options_of_extbinary_change_nothing(write, tmp_path, option):
    text = write(
        "rich.prof",
        RICH if "vtable" in option else RICH.replace(" 1: vtables _ZTV1A:4 _ZTV1B:1\n", ""),
    )
    command = ["llvm-profdata-22", "merge", "--sample", "--extbinary", option, text]
    subprocess.run([*command, "-o", tmp_path / "rich.bin"], check=True)
    assert profile_text(read(tmp_path / "rich.bin")) == profile_text(read(text))


@needs("llvm-profdata-22")
def test_llvm_reads_back_what_is_written(write):
    written = write("written.prof", profile_text(read(write("rich.prof", RICH))))
    again = subprocess.check_output(["llvm-profdata-22", "merge", "--sample", "--text", written])
    assert profile_text(read(write("again.prof", again))) == written.read_bytes()


def test_text_may_have_comments_crlf_odd_names_and_repeats(write):
    text = "\ufeff# made by hand\n\n" + RICH + "main:1:0\n  # more\n 1: 1 other:1\n"
    profile = read(write("p.prof", text.replace("\n", "\r\n").encode()))
    (main, samples), (inlinee, _) = profile.root.sampled()
    assert (main.name, samples.total, samples.body) == ("main", 501, {(1, 0): 11, (1, 2): 5})
    assert samples.targets == {(1, 0): {"a b:c": 7, "other": 4}}
    assert (str(inlinee), profile.kind) == ("main:9 @ ns::f(int)", "preinlined")


def test_a_checksum_after_the_attributes_clears_them_as_in_llvm(write):
    profile = read(write("p.prof", "f:1:1\n !Attributes: 2\n !CFGChecksum: 1\n"))
    assert [samples.attributes for _, samples in profile.root.sampled()] == [0]


def as_llvm_reads(path):
    return subprocess.check_output(["llvm-profdata-22", "merge", "--sample", "--text", path])


@needs("llvm-profdata-22")
@pytest.mark.parametrize(
    "text",
    [
        "main:9:1\n   1: 2\n 2: f:7\n      1: 3\n      2: g:4\n         1: 4\n 3: 1\n",
        "main:9:1\n 1:123\n 2:\t4\n",
        "main:9:1\n 1: 5 f:2 f:3\n 70000.1: 2\n",
        "[main @ f:x.2 @ g:3]:9:1\n 1: 2\n[main:-1 @ f]:5:1\n 1: 2\n",
        "main:9:1\n 1: 2\n !CFGChecksum: 7\n !CFGChecksum: 0\n",
    ],
    ids=["indented", "no-space", "repeated-target", "frames", "checksums"],
)
def test_loose_text_is_read_as_llvm_reads_it(write, text):
    path = write("loose.prof", text.encode())
    assert profile_text(read(path)) == as_llvm_reads(path)


def gcc_profile():
    """What `create_gcov` writes for main, which has an indirect call, an inlinee and an alias."""
    names = b"".join(struct.pack("<I8s", 2, name) for name in (b"main", b"leaf", b"target"))
    inlinee = struct.pack("<4I", 3 << 16 | 1, 1, 1, 0) + struct.pack("<2IQ", 1 << 16, 0, 40)
    line = struct.pack("<2IQI2Q", 2 << 16 | 5, 1, 100, 7, 2, 90)
    main = struct.pack("<Q3I", 6, 0, 1, 1) + line + inlinee
    sections = struct.pack("<3I", 0xAA << 24, 0, 3), names, struct.pack("<3I", 0xAC << 24, 0, 2)
    return b"".join((b"adcg*704\0\0\0\0", *sections, main, main))


@pytest.fixture(params=["binary", "gcc"])
def older_format(request, write, tmp_path):
    if request.param == "gcc":
        return write("old", gcc_profile())
    command = ["llvm-profdata-22", "merge", "--sample", "--binary", "-o", tmp_path / "old"]
    subprocess.run(
        [*command, write("p.prof", "main:9:1\n 1: 5 g:4\n 2: f:4\n  1: 4\n")], check=True
    )
    return tmp_path / "old"


@needs("llvm-profdata-22")
def test_the_older_binary_formats_are_read_as_llvm_reads_them(older_format):
    assert profile_text(read(older_format)) == as_llvm_reads(older_format)
    assert load(older_format).profile.kind == "line-based"


@needs("llvm-profdata-22")
def test_an_older_format_that_is_cut_at_any_byte_is_a_clear_error(older_format, write):
    data = older_format.read_bytes()
    for end in range(9, len(data)):
        with pytest.raises(InputError, match=r"^cut: .*(cut or damaged|no functions)"):
            read(write("cut", data[:end]))


@needs("llvm-profdata-22")
def test_code_opens_with_a_binary_profile_that_is_empty(write, tmp_path):
    command = ["llvm-profdata-22", "merge", "--sample", "--extbinary", "--function=absent"]
    subprocess.run([*command, write("p.prof", "f:1:1\n"), "-o", tmp_path / "empty"], check=True)
    build = load(
        write("a.c", "int f() { return 1; } int g() { return f(); }"), profile=tmp_path / "empty"
    )
    assert build.sites["verdict"].to_list() == ["inlined"]
    assert "no function of this profile is in the input" in build.warnings[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("main:1\n", ":1: .*NAME:TOTAL:HEAD"),
        ("main:1:1 \n", ":1: .*a space follows"),
        (" 1: 2\n", ":1: .*in no function"),
        ("main:1:1\n\t1: 2\n", ":2: .*tab"),
        ("main:1:1\n 65536: 2\n", ":2: .*above 65535"),
        ("main:1:1\n 1: 2 # note\n", ":2: .*NAME:COUNT"),
        ("main:1:1\n 1: 99999999999999999999\n", ":2: .*not a count"),
        ("main:1:1\n !Colour: 1\n", ":2: .*!CFGChecksum"),
        ("main:1:1\n !CFGChecksum: 1\n 1: 2\n", ":3: .*must come last"),
        ("main:1:1\n one: 2\n", ":2: .*not a location"),
        ("[main]:1:1\n 1: f:1\n", ":2: .*mixes"),
        ("", ": .*no functions"),
    ],
)
def test_a_malformed_profile_gets_its_line_and_cause(write, text, said):
    with pytest.raises(InputError, match=rf"^bad\.prof{said}"):
        read(write("bad.prof", text.encode()))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"\xfflprofi\x81\x0c", "an instrumentation profile"),
        (b"\x81rforpl\xff", "raw or text instrumentation"),
        (b"adcg*21B", "GCC's profile"),
        (b"PERFILE2", "recording by perf"),
        (b"# callgrind format\nversion: 1\n", "callgrind's output"),
        (b"\xfd7zXZ\0", "compressed file is cut"),
    ],
)
def test_another_kind_of_profile_is_named(write, content, said):
    with pytest.raises(InputError, match=said):
        read(write("other", content))


@settings(deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["raw", "preinlined"]),
    st.integers(9, 3000),
    st.binary(max_size=4),
    st.booleans(),
)
def test_a_damaged_binary_profile_reads_or_is_a_clear_error(workload, write, kind, at, noise, cut):
    data = (workload("toy") / f"{kind}.extbin").read_bytes()
    at %= len(data)
    path = write("damaged", data[:at] + noise + (b"" if cut else data[at + len(noise) :]))
    try:
        assert profile_text(read(path))
    except InputError as error:
        assert error.place.startswith("damaged")
