"""Against the profiles that llvm-profgen 22.1.8 made of the same samples."""

import json
import lzma
import random
import subprocess

import pytest

import explorer
from explorer.model.profiles.text_writer import profile_text
from explorer.readers.profiles.formats import read_profile
from tests.support import DATA, needs
from tests.workloads import WORKLOADS

RAW, SIZES = explorer.sample("toy/raw.prof"), explorer.sample("toy/sizes.tsv")


def decisions(cli, *arguments):
    result = cli("preinline", *arguments, "--format", "json")
    return {decision["context"]: decision for decision in json.loads(result.out)}


@pytest.mark.parametrize(
    ("given", "options", "expected"),
    [
        ("raw.prof", "--flat", "probecount-flat"),
        ("raw.prof", "--flat --sizes sizes.tsv", "preinlined-flat"),
        ("raw.extbin", "--flat --sizes sizes.tsv --replay", "replay-flat"),
        ("raw.prof", "--sizes sizes.tsv", "preinlined"),
        ("raw.prof", "--flat --merge-cold", "cold-merged"),
        ("probe-only.prof", "--mark-all", "probe-only-marked"),
    ],
)
@pytest.mark.parametrize("name", WORKLOADS)
def test_the_result_is_llvm_profgens_byte_for_byte(
    cli, workload, monkeypatch, tmp_path, name, given, options, expected
):
    monkeypatch.chdir(workload(name))
    assert cli("preinline", given, *options.split(), "-o", tmp_path / "out").status == 0
    assert (tmp_path / "out").read_bytes() == (workload(name) / f"{expected}.prof").read_bytes()


@needs("llvm-profgen-22")
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("--hot-threshold 1", "--sample-profile-hot-inline-threshold=1"),
        ("--cold-threshold 9", "--sample-profile-cold-inline-threshold=9"),
        (
            "--hot-threshold 2 --previous-multiplier 3",
            "--sample-profile-hot-inline-threshold=2 "
            "--csspgo-preinliner-multiplier-for-previous-inlining=3",
        ),
        (
            "--growth-limit 2 --limit-min 5 --limit-max 60",
            "--sample-profile-inline-growth-limit=2 --sample-profile-inline-limit-min=5 "
            "--sample-profile-inline-limit-max=60",
        ),
        ("--merge-cold", "--csspgo-preinliner=0"),
    ],
)
@pytest.mark.parametrize("name", ["stbimg", "json"])
def test_each_knob_does_what_llvm_profgens_does(cli, workload, tmp_path, name, ours, theirs):
    raw = workload(name) / "raw.prof"
    cli("preinline", raw, *ours.split(), "-o", tmp_path / "ours")
    assert (tmp_path / "ours").read_bytes() == profgen(raw, tmp_path, *theirs.split())


def profgen(raw, folder, *options):
    command = ["llvm-profgen-22", "--binary=/bin/true", f"--llvm-sample-profile={raw}", *options]
    command += ["--use-context-cost-for-preinliner=0", "--format=text", "-o", folder / "theirs"]
    subprocess.run(command, check=True, capture_output=True)
    return (folder / "theirs").read_bytes()


@needs("llvm-profgen-22")
@pytest.mark.parametrize("seed", sorted(set(range(25)) - {8}))  # llvm-profgen crashes on 8.
def test_random_profiles_with_recursion_and_ties_come_out_as_llvm_profgens(
    cli, write, tmp_path, seed
):
    chance, contexts, text = random.Random(seed), ["main"], ""
    for _ in range(60):
        contexts.append(
            f"{chance.choice(contexts)}:{chance.randint(2, 4)} @ {chance.choice('fghk')}"
        )
    for context in sorted(set(contexts)):
        count = chance.choice([0, 1, 50, 50, 900])
        body = "".join(f" {probe}: {count}\n" for probe in range(1, chance.randint(2, 30)))
        if chance.random() < 0.9:
            text += f"[{context}]:{count * body.count(':')}:{count}\n{body} !CFGChecksum: 1\n"
    raw = write("raw.prof", text)
    cli("preinline", raw, "--flat", "-o", tmp_path / "ours")
    theirs = write("sorted", profgen(raw, tmp_path, "--gen-cs-nested-profile=0"))
    assert (tmp_path / "ours").read_bytes() == profile_text(read_profile(theirs, ""))


@needs("llvm-profgen-22", "clang-22")
def test_sizes_from_the_program_are_those_that_llvm_profgen_takes(cli, write, tmp_path):
    program = write("toy", lzma.decompress((DATA / "profiles" / "toy-program.xz").read_bytes()))
    result = cli("preinline", RAW, "--binary", program, "--llvm", "22", "-o", tmp_path / "out")
    assert (tmp_path / "out").read_bytes() == explorer.sample("toy/preinlined.prof").read_bytes()
    assert f"sizes are bytes, from {program}" in result.out


def test_each_decision_says_how_it_came_about(cli):
    found = decisions(cli, RAW, "--sizes", SIZES)
    bulky, late, cold = (
        found[c]
        for c in ("main:16 @ bulky", "main:13 @ is_even:4 @ is_odd", "rare_path:2 @ scramble")
    )
    assert (bulky["inlined"], bulky["size"], bulky["limit"], bulky["hotness"]) == (
        False,
        3206,
        694,
        63,
    )
    assert "from cold (3) to the top (12989)" in bulky["summary"]
    assert "3481 of its budget of 3180" in late["summary"]
    assert "844 on combine" in late["summary"]
    assert (cold["reason"], cold["sources"]) == ("cold", ["main:18 @ rare_path:2 @ scramble"])
    assert "times 100" in found["main:9 @ add_path"]["summary"]


def test_every_context_is_in_exactly_one_decision(cli, workload):
    raw = workload("stbimg") / "raw.prof"
    found = json.loads(cli("preinline", raw, "--format", "json").out)
    contexts = [str(node) for node, _ in read_profile(raw, "").root.sampled() if not node.is_base]
    assert sorted(source for d in found for source in d["sources"]) == sorted(contexts)


def test_probe_counts_come_with_a_warning(cli):
    result = cli("preinline", RAW)
    assert "sizes are probe counts" in result.out
    assert "poorly" in result.err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([explorer.sample("toy/probe-only.prof")], "never runs on it\n  --mark-all"),
        ([RAW, "--sizes", RAW], "raw.prof:1: this is no row"),
        ([RAW, "--sizes", SIZES, "--binary", "a.out"], "both give sizes"),
        ([RAW, "--replay", "--mark-all"], "exclude each other"),
        ([RAW, "-o", RAW], "this is an input"),
        ([RAW, "--function", "combin_"], "Did you mean combine"),
    ],
)
def test_what_cannot_be_done_is_said(cli, arguments, said):
    result = cli("preinline", *arguments)
    assert result.status == 2
    assert said in result.err


@pytest.mark.parametrize("nested", [False, True])
def test_a_context_five_thousand_frames_deep_works(cli, write, tmp_path, nested):
    names = [f"f{n}" for n in range(5000)]
    if nested:
        lines = (f"{' ' * n}2: {name}:9\n" for n, name in enumerate(names[1:], 1))
        path = write("deep.prof", ("f0:9:9\n" + "".join(lines) + " " * 5000 + "1: 9\n").encode())
    else:
        path = write("deep.prof", f"[{':2 @ '.join(names)}]:9:9\n 1: 9\n")
    assert cli("profile", path, "--tree", "-o", tmp_path / "same").status == 0
    assert (tmp_path / "same").read_bytes() == path.read_bytes()
    assert cli("preinline", path, *["--mark-all"] * nested, "-o", tmp_path / "out").status == 0
    assert "f4999:9" in (tmp_path / "out").read_text()
    assert "4,999 calls" in cli("summary", path).out
