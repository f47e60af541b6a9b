"""Files as users save them, binaries that do not fit, and bad input."""

import gzip
import os
import shutil

import pytest

import explorer
from tests.experiments.heat.measuring import (
    NEEDS_TOOLS,
    build,
    callgrind,
    perf_record,
    perf_script,
    run,
)
from tests.support import ROOT, load, site

pytestmark = [NEEDS_TOOLS, pytest.mark.xdist_group("heat")]


def heats(hot, path, **options):
    found = load(hot / "hot.c", heat=path, **options)
    return dict(found.sites.select("callee", "heat").iter_rows()), found.warnings


def elsewhere(hot, write, binary):
    """A saved run that names this binary in place of its own."""
    text = (hot / "flat.txt").read_text().replace(str(hot / "hot"), str(binary))
    return write("saved/perf.txt", text.encode())


@pytest.mark.parametrize("name", ["dwarf.txt", "instr.out"])
@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress,
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.expandtabs(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(hot, write, name, saved):
    assert heats(hot, write("run", saved((hot / name).read_bytes()))) == heats(hot, hot / name)


@pytest.mark.parametrize("name", ["flat", "dwarf"])
@pytest.mark.parametrize(
    "options",
    [
        ["-F", "ip,sym,symoff,dso"],
        ["-F", "comm,tid,ip,sym,dso"],
        ["--header", "--show-mmap-events", "--show-task-events", "--no-inline"],
        ["-F", "+srcline"],
    ],
)
def test_perf_scripts_options_do_not_change_the_heat(hot, tmp_path, name, options):
    text = perf_script(hot / f"{name}.data", tmp_path / "perf.txt", *options)
    found, warnings = heats(hot, text)
    assert (pytest.approx(found), warnings) == heats(hot, hot / f"{name}.data")


def test_an_interrupt_is_no_call(hot, write):
    text = (hot / "dwarf.txt").read_text()
    interrupt = "cpu-clock:u: \n\tffffffff81000e8b asm_sysvec_timer+0x1b ([kernel.kallsyms])\n"
    interrupted = text.replace("cpu-clock:u: \n", interrupt)
    assert interrupted != text
    assert (
        heats(hot, write("perf.txt", interrupted.encode()))[0] == heats(hot, hot / "dwarf.txt")[0]
    )


def test_callgrinds_options_do_not_change_the_counts(hot, tmp_path):
    options = ["--dump-instr=yes", "--collect-jumps=yes", "--cache-sim=yes"]
    options += ["--compress-strings=no", "--separate-callers=2"]
    found = load(hot / "hot.c", heat=callgrind(tmp_path / "cg", [hot / "hot", "999"], *options))
    assert site(found, callee="step")["calls"] == 999


def test_a_binary_that_moved_is_found_beside_the_file(hot, write):
    saved = elsewhere(hot, write, "/no/such/hot")
    found, (warning,) = heats(hot, saved)
    assert "/no/such/hot: this binary of the run cannot be read" in warning
    assert found["step"] == pytest.approx(heats(hot, hot / "flat.txt")[0]["step"])
    shutil.copy(hot / "hot", saved.parent)
    assert heats(hot, saved) == heats(hot, hot / "flat.txt")


def test_debug_info_in_a_file_of_its_own_is_used(hot, write, tmp_path):
    run("llvm-objcopy-22", "--only-keep-debug", hot / "hot", tmp_path / "hot.debug")
    link = f"--add-gnu-debuglink={tmp_path}/hot.debug"
    run("llvm-objcopy-22", "--strip-all", link, hot / "hot", tmp_path / "hot")
    assert heats(hot, elsewhere(hot, write, tmp_path / "hot")) == heats(hot, hot / "flat.txt")


def test_what_a_run_names_is_never_started_or_waited_for(hot, write, tmp_path):
    script = write("script", f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    script.chmod(0o755)
    os.mkfifo(tmp_path / "pipe")
    cut = write("cut", (hot / "hot").read_bytes()[:3000])
    for binary in (script, tmp_path / "pipe", cut, tmp_path):
        assert "cannot be read" in heats(hot, elsewhere(hot, write, binary))[1][0]
    assert not (tmp_path / "ran").exists()


def test_a_binary_without_line_tables_is_named_and_still_ranks(hot, tmp_path):
    program = build(tmp_path / "bare", hot / "hot.c", "-g0")
    data = perf_record(tmp_path / "perf.data", [program, "40000000"])
    for path in (data, callgrind(tmp_path / "cg", [program, "99999"])):
        found = load(hot / "hot.c", heat=path)
        (warning,) = found.warnings
        assert warning.startswith(str(program)) and "no line tables" in warning
        assert found.sites["callee"][0] == "step"


def test_a_binary_that_was_built_again_is_not_trusted(hot, tmp_path):
    program = shutil.copy(hot / "hot", tmp_path)
    data = perf_record(tmp_path / "perf.data", [program, "40000000"])
    text = perf_script(data, tmp_path / "perf.txt")
    build(program, hot / "hot.c", "-O1", "-falign-functions=512")
    assert "built again after the run" in heats(hot, text)[1][0]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(tmp_path))  # Where perf would have kept a copy.
        assert "built again after the run" in heats(hot, data)[1][0]


@pytest.mark.parametrize("name", ["flat.data", "dwarf.txt", "lines.out", "instr.out"])
def test_a_run_of_other_source_or_flags_gets_a_warning(hot, write, name):
    moved = write("hot.c", b"\n\n\n" + (hot / "hot.c").read_bytes())
    # Without stacks, it depends on the processor whether any sample lies in the inlined call.
    other_flags = [] if name == "flat.data" else [(hot / "hot.c", "-fno-inline")]
    for source, flags in [(moved, ""), *other_flags]:
        (warning,) = load(source, flags=flags, heat=hot / name).warnings
        assert "the measured binary is not this build" in warning


def test_a_run_of_another_program_gets_a_warning(hot, write):
    other = write("other.c", "int f(int); int g(int x) { return f(x); }")
    (warning,) = load(other, heat=hot / "flat.data").warnings
    assert "none of this run is in the build's functions" in warning and "% is in hot" in warning


def test_a_cut_callgrind_file_says_so(hot, write):
    data = (hot / "lines.out").read_bytes()
    cut = write("cut.out", data[: data.index(b") step")])
    assert any("cut short" in warning for warning in heats(hot, cut)[1])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda hot: b"", "the file is empty"),
        (lambda hot: (hot / "hot").read_bytes(), "not a run that perf or callgrind measured"),
        (lambda hot: (ROOT / "README.md").read_bytes(), "not a run that perf or callgrind"),
        (lambda hot: (ROOT / "sample_profiles/toy/raw.prof").read_bytes(), "with --profile"),
        (lambda hot: (hot / "flat.data").read_bytes()[:300], "perf cannot read this file"),
        (lambda hot: b"# callgrind format\nevents: Ir\nfn=f\n1 two\n", "run:4: callgrind writes"),
        (lambda hot: b"# callgrind format\nevents: Ir\n", "the run has no samples"),
    ],
)
def test_bad_input_is_an_error_that_names_the_file(hot, write, content, message):
    with pytest.raises(explorer.InputError, match=message) as raised:
        load(hot / "hot.c", heat=(path := write("run", content(hot))))
    assert str(raised.value).startswith(str(path)) and raised.value.next_step


def test_perf_data_without_perf_says_how_to_save_it_as_text(hot, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(explorer.InputError, match=r"perf script > perf\.txt"):
        load(hot / "hot.c", heat=hot / "flat.data")


def test_no_output_replaces_the_run(hot, write, cli):
    path = write("run.svg", (hot / "lines.out").read_bytes())
    assert cli("graph", hot / "hot.c", "--heat", path, "-o", path).status != 0
    assert path.read_bytes() == (hot / "lines.out").read_bytes()
