"""What a change does to kernels, as what-ifs, fixes, sweeps, plots and the gate show it."""

import json

import pytest

import explorer
from tests.gpu.oracles import HIP_SOURCE, by_name, by_remarks, marked_noinline
from tests.support import load, needs

pytestmark = needs("clang-22")
GPU = ("--cpu", "gfx90a", "-O3")


def remarked(kernel, *kept_out):
    own = by_remarks(marked_noinline(HIP_SOURCE.read_text(), *kept_out), "gfx90a", "-O3")[kernel]
    return int(own["VGPRs"]), int(own["Occupancy"]) / 8


@pytest.fixture(scope="module")
def build():
    return load(HIP_SOURCE, cpu="gfx90a", level="3")


def test_the_callee_that_costs_occupancy_is_found_by_keeping_it_out(build, tmp_path):
    smooth, gather = (build.kernels(name) for name in ("smooth", "gather"))
    repair, spread = (own.callees[0].kept_out[0] for own in (smooth, gather))
    assert (repair.effect.after.registers, repair.effect.after.occupancy) == remarked(
        "smooth", "repair"
    )
    assert repair.gain > 0 > spread.gain
    assert "without repair" in smooth.save(tmp_path / "k.svg").read_text()


def test_what_if_compare_and_sweep_show_the_kernel(cli):
    before, after = remarked("smooth")[0], remarked("smooth", "repair")[0]
    change = ("--with", "add=repair:noinline")
    shown = cli("what-if", HIP_SOURCE, *GPU, *change).out
    assert f"{before} → {after}" in shown
    assert "Occupancy is not speed" in shown
    assert f"{after} registers, 100%" in cli("compare", HIP_SOURCE, *GPU, *change).out


def test_a_sweep_has_each_points_kernels(build):
    (point, *_) = build.sweep([250])
    assert by_name(point.kernels)["smooth"].registers == remarked("smooth")[0]


def test_a_fix_that_lowers_occupancy_says_so(cli, write):
    source = write("kept.hip", marked_noinline(HIP_SOURCE.read_text(), "repair"))
    asked = ("why", source, *GPU, "--callee", "repair", "--fix")
    (fix, *_) = json.loads(cli(*asked, "--format", "json").out)[0]["fixes"]
    now, inlined = remarked("smooth", "repair"), remarked("smooth")
    assert fix["registers_delta"] == inlined[0] - now[0]
    assert fix["occupancy_delta"] == inlined[1] - now[1] < 0
    assert "It lowers occupancy." in cli(*asked).out


def test_the_gate_fails_on_lower_occupancy_also_against_a_baseline(build, cli, tmp_path):
    saved = tmp_path / "kept.parquet"
    build.what_if("add=repair:noinline").save(saved)
    build.save(plain := tmp_path / "plain.parquet")
    assert cli("diff", saved, plain, "--fail-on", "occupancy").status == 1
    assert cli("diff", saved, plain, "--fail-on", "spills").status == 0
    assert cli("diff", plain, saved, "--fail-on", "occupancy").status == 0


def test_the_gate_fails_on_more_spills(cli, write):
    bound = "__attribute__((amdgpu_waves_per_eu(8, 8))) void gather"
    tight = write("rare_path.hip", HIP_SOURCE.read_text().replace("void gather", bound))
    done = cli("diff", HIP_SOURCE, tight, *GPU, "--fail-on", "spills")
    assert (done.status, "1 kernel has more spills" in done.err) == (1, True)


def test_a_gate_that_can_check_no_kernel_does_not_pass(cli):
    source = explorer.sample("thresholds")
    assert cli("diff", source, source, "--fail-on", "occupancy").status == 2
