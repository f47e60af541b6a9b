"""`tune --for occupancy`, checked by compiling the patched source with clang-22."""

import json
import subprocess

import pytest

from tests.gpu.oracles import (
    CUDA_SOURCE,
    HIP_SOURCE,
    WITH_WHEELS,
    by_ptxas,
    by_remarks,
    marked_noinline,
    needs_cuda,
)
from tests.support import load, needs

pytestmark = needs("clang-22", "git")


@pytest.fixture
def tuned(cli, write, tmp_path, monkeypatch):
    """Gives the result, and the source with its patch applied."""
    monkeypatch.chdir(tmp_path)

    def tuned(name, text, *options):
        source = write(name, text)
        asked = ("--for", "occupancy", "-O3", "-o", "k.patch", "--format", "json", *options)
        found = json.loads(cli("tune", name, *asked).out)
        subprocess.run(["git", "apply", "k.patch"], check=True)
        return found, source.read_text()

    return tuned


def waves(text):
    remarks = by_remarks(text, "gfx90a", "-O3")
    return {name: int(remarks[name]["Occupancy"]) for name in ("smooth", "gather")}


@needs_cuda
def test_it_keeps_repair_out_in_cudas_words_and_leaves_spread_alone(tuned):
    plain = CUDA_SOURCE.read_text()
    found, text = tuned("k.cu", plain, "--cpu", "sm_80", "--", WITH_WHEELS)
    assert text == plain.replace("__device__ float repair", "__noinline__ __device__ float repair")
    (change,) = found["kernels"]
    assert (change["after"]["registers"], 0) == by_ptxas(text, "sm_80", "-O3")["smooth"]
    assert (found["before"], found["after"], found["edits"][0]["gain"]) == (0.25, 1, 0.75)
    assert any("not speed" in note for note in found["notes"])


def test_it_removes_a_mark_that_costs_occupancy(tuned):
    plain = marked_noinline(HIP_SOURCE.read_text(), "spread")
    found, text = tuned("k.hip", plain, "--cpu", "gfx90a")
    assert [edit["advice"] for edit in found["edits"]] == [
        "Mark repair `__noinline__`.",
        "Remove `__noinline__` from spread.",
    ]
    assert [found["before"], found["after"]] == [sum(waves(t).values()) / 16 for t in (plain, text)]


def test_it_finds_two_callees_that_gain_only_together(tuned):
    plain = HIP_SOURCE.read_text()
    start, end = plain.index("__device__ float repair"), plain.index('extern "C"')
    twin = plain[start:end].replace("repair", "mend").replace("0.5f", "0.25f")
    plain = (
        plain[:end] + twin + plain[end:].replace("seed) : v", "seed) : v > 9 ? mend(v, seed) : v")
    )
    found, text = tuned("k.hip", plain, "--cpu", "gfx90a")
    assert text.count("__noinline__") == len(found["edits"]) == 2
    assert found["after"] == waves(text)["smooth"] / 8 == 1


def test_an_edit_that_harms_a_kernel_is_named_and_not_taken():
    build = load(HIP_SOURCE, cpu="gfx90a", level="3")
    (rejected,) = build.tune("occupancy").rejected
    assert "spread" in rejected.advice
    assert rejected.why == "gather would fall from 62% to 50%"
    assert build.tune("occupancy", budget=1).compiles == 1
