"""Whatever IR clang writes opens with its decisions, and goes back to it with or without edits."""

import subprocess

import pytest

from tests.ir.programs import program
from tests.support import SOURCES, as_rows, load, needs, recorded_by, site

AWKWARD = ("repeated_asm.c", "computed_goto.c", "label_address.c")


def code_bytes_by_clang(clang, source, folder):
    made = folder / "oracle.o"
    mode = ["--driver-mode=g++"] if source.suffix == ".cpp" else []
    subprocess.run([clang, *mode, "-O2", "-w", "-c", source, "-o", made], check=True)
    listed = subprocess.run(["llvm-nm-22", "-S", made], capture_output=True, text=True, check=True)
    rows = (line.split(" ", 3) for line in listed.stdout.splitlines())
    return {row[3]: int(row[1], 16) for row in rows if row[2] in ("t", "T", "W")}


def check_against(clang, source, folder, **options):
    build = load(source, **options)
    assert as_rows(build) == recorded_by(clang, source, folder)
    sizes = {function.function: function.code_bytes for function in build.stack()}
    assert sizes == code_bytes_by_clang(clang, source, folder)
    return build


@needs("clang-14", "clang-19", "clang-22", "llvm-nm-22")
@pytest.mark.parametrize("major", [14, 19, 22])
@pytest.mark.parametrize("name", AWKWARD)
def test_inline_assembly_and_label_addresses_open_with_clangs_decisions(name, major, tmp_path):
    check_against(f"clang-{major}", SOURCES / name, tmp_path, llvm=major)


def test_a_call_in_a_threaded_interpreter_has_its_cost_and_its_fixes():
    (explained,) = load(SOURCES / "computed_goto.c").why(callee="twice", cost=True, fix=True)
    assert (explained.cost, explained.threshold) == (-15030, 337)
    assert sum(part.cost for part in explained.cost_parts) == -15030
    assert ("add=twice:noinline",) in [fix.changes for fix in explained.fixes]


def test_a_name_in_a_string_is_no_use_of_the_function():
    (explained,) = load(SOURCES / "name_in_string.c").why(callee="big", fix=True)
    assert explained.fixes[0].changes == ("linkage=big:internal",)


@needs("clang-22", "llvm-nm-22")
@pytest.mark.filterwarnings("ignore:.*likely=.* changes nothing")
@pytest.mark.parametrize("seed", range(12))
def test_a_generated_program_has_clangs_decisions_and_sizes_and_takes_edits(seed, write, tmp_path):
    cxx = seed % 2 == 1
    source = write("unit.cpp" if cxx else "unit.c", program(seed, cxx=cxx))
    build = check_against("clang-22", source, tmp_path)
    inlined = build.sites.filter(verdict="inlined")["id"].to_list()
    refused = build.sites.filter(verdict="not-inlined")["id"].to_list()
    changed = build.what_if(
        [f"forbid={own}" for own in inlined], [f"likely={own}" for own in refused]
    )
    assert {site(changed, id=own)["verdict"] for own in inlined} <= {"not-inlined"}
    assert changed.stack()
