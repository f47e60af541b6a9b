"""Languages, flags and targets that clang takes open here too, with clang's decisions."""

import shutil
import subprocess

import pytest

import explorer
from explorer.engine.llvm import attribute_conflicts
from explorer.ir.assembly import Assembly
from explorer.readers.input_kinds import SOURCE_LANGUAGES
from tests.support import DATA, X86, as_rows, load, needs, recorded_by, site

AARCH64 = "aarch64-linux-gnu"
pytestmark = needs("clang-22")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DATA / "opening", tmp_path / "cases"))
    return tmp_path / "cases"


@pytest.mark.parametrize(
    ("name", "flags"),
    [("unit.cppm", ["-std=c++20"]), ("objc.m", []), ("sanitizer_header.c", []), ("kernel.cl", [])],
)
def test_other_languages_and_clangs_own_headers_have_clangs_decisions(
    name, flags, folder, tmp_path
):
    expected = recorded_by("clang-22", folder / name, tmp_path, *flags)
    assert expected
    assert as_rows(load(folder / name, flags=flags)) == expected


@pytest.mark.parametrize(
    "suffix",
    [
        s
        for s, language in SOURCE_LANGUAGES.items()
        if language[:3] not in ("cud", "hip", "ast", "pcm")
    ],
)
def test_every_suffix_opens(suffix, write):
    source = write(
        f"unit{suffix}", "static int one(void) { return 1; } int f(void) { return one(); }"
    )
    assert load(source).sites["verdict"].to_list() == ["inlined"]


@pytest.mark.parametrize(
    "making", ["-emit-ast plain.c -o made.ast", "-std=c++20 --precompile unit.cppm -o made.pcm"]
)
def test_a_saved_syntax_tree_opens_with_the_clang_that_made_it(making):
    subprocess.run(["clang-22", "-O2", *making.split()], check=True)
    assert "inlined" in load(making.split()[-1], llvm=22).sites["verdict"]


@pytest.mark.parametrize(
    ("making", "user", "flags"),
    [
        ("-x c-header pch.h -o made", "pch_user.c", "-include-pch made"),
        (
            "-std=c++20 --precompile unit.cppm -o made",
            "pcm_user.cpp",
            "-std=c++20 -fmodule-file=unit=made",
        ),
    ],
)
def test_a_precompiled_file_opens_with_its_compiler_and_else_asks_for_it(making, user, flags):
    subprocess.run(["clang-22", "-O2", *making.split()], check=True)
    with pytest.raises(explorer.InputError) as raised:
        load(user, flags=flags)
    assert "--llvm" in raised.value.next_step
    assert len(load(user, flags=flags, llvm=22).sites) > 0


def test_without_an_installed_clang_a_header_of_its_own_is_named_as_such(monkeypatch):
    monkeypatch.setattr("explorer.toolchain.llvm.discovery._with_major", lambda major: [])
    with pytest.raises(explorer.InputError, match=r"opencl-c-base\.h comes with clang.*--llvm"):
        load("kernel.cl")


def test_embedding_bitcode_changes_nothing():
    assert as_rows(load("plain.c", flags="-fembed-bitcode")) == as_rows(load("plain.c")) != []


@pytest.mark.parametrize("llvm", ["embedded", "14"])
def test_coverage_has_clangs_decisions_with_costs_and_sizes_and_writes_no_notes(llvm, folder):
    files = set(folder.iterdir())
    build = load("plain.c", target=X86, flags="--coverage", llvm=llvm)
    assert explorer.diff(build, build.what_if("threshold=500")).code_bytes_delta > 0
    if llvm == "embedded":
        (explained,) = build.why(callee="big", cost=True)
        assert sum(part.cost for part in explained.cost_parts) == explained.cost == 460
    assert set(folder.iterdir()) == files


@pytest.mark.parametrize(
    ("name", "flags", "callee", "named"),
    [
        ("branch_protection.c", [], "signs", "branch-protection="),
        ("sme.c", ["-march=armv9-a+sme"], "owns_za", '__arm_new("za")'),
    ],
)
def test_attributes_that_stand_only_together_are_probed_together(
    name, flags, callee, named, folder, tmp_path
):
    build = load(folder / name, target=AARCH64, flags=flags)
    expected = recorded_by("clang-22", folder / name, tmp_path, f"--target={AARCH64}", *flags)
    assert as_rows(build) == expected
    (explained,) = build.why(callee=callee, fix=True)
    assert explained.reason == "conflicting attributes"
    assert named in explained.summary
    assert [fix.outcome for fix in explained.failed_fixes if "compile" in fix.outcome] == []


def test_a_probe_that_fails_costs_only_the_conflicts_cause(monkeypatch):
    monkeypatch.setattr(attribute_conflicts, "attribute_probe", lambda pairs: Assembly("not IR"))
    build = load("branch_protection.c", target=AARCH64, cache=False)
    assert site(build, callee="signs")["reason"] == "conflicting attributes"
    assert "branch-protection" not in build.why(callee="signs")[0].summary
