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
from tests.support import needs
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
    assert not read(write("p.prof", "f:1:1\n !Attributes: 2\n !CFGChecksum: 1\n")).preinlined


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("main:1\n", ":1: .*NAME:TOTAL:HEAD"),
        ("main:1:1 \n", ":1: .*a space follows"),
        (" 1: 2\n", ":1: .*in no function"),
        ("main:1:1\n\t1: 2\n", ":2: .*tab"),
        ("main:1:1\n   1: 2\n", ":2: .*too far"),
        ("main:1:1\n 65536: 2\n", ":2: .*above 65535"),
        ("main:1:1\n 1: 2 # note\n", ":2: .*NAME:COUNT"),
        ("main:1:1\n 1: 99999999999999999999\n", ":2: .*not a count"),
        ("main:1:1\n !Colour: 1\n", ":2: .*!CFGChecksum"),
        ("main:1:1\n !CFGChecksum: 1\n 1: 2\n", ":3: .*must come last"),
        ("[main @ f]:1:1\n", ":1: .*not a location"),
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
        (b"adcg*704", "GCC's profile"),
        (b"PERFILE2", "recording by perf"),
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
