"""Source with a vendor's headers, the databases of nvcc and hipcc, and nvcc's own log."""

import json

import pytest

from explorer.toolchain.gpu import toolkits
from explorer.toolchain.gpu.nvcc_command import nvcc_command
from explorer.toolchain.llvm.clang import Clang
from tests.gpu.oracles import (
    CUDA_SOURCE,
    HIP_SOURCE,
    TOOLKIT,
    WITH_WHEELS,
    by_name,
    by_ptxas,
    by_remarks,
    needs_cuda,
)
from tests.support import DATA, embedded_clang, load, needs

GPU = DATA / "gpu"
LOG = GPU / "rare_path.nvcc.log"


@pytest.fixture
def database(write, tmp_path):
    def database(command, name, source):
        write(name, source.read_text())
        entry = {"directory": str(tmp_path), "file": name, "command": command}
        return write("compile_commands.json", json.dumps([entry]))

    return database


@needs_cuda
@needs("clang-22")
def test_cub_opens_with_the_wheels_alone(monkeypatch):
    monkeypatch.setattr(toolkits, "_USUAL_CUDA", ())
    monkeypatch.setattr(toolkits, "_around", lambda *_: ())
    monkeypatch.setattr(toolkits, "_named", lambda *_: ())
    monkeypatch.setattr(Clang, "installed_headers", lambda _: None)
    source = GPU / "libraries.cu"
    build = load(source, cpu="sm_86", level="3")
    ours = {k.kernel: (k.registers, k.spill_bytes) for k in build.kernels()}
    assert ours == by_ptxas(source.read_text(), "sm_86", "-O3")
    assert list(build.warnings) == []


@needs_cuda
def test_the_hosts_code_may_call_min_and_max_as_with_nvcc(write):
    source = write(
        "k.cu",
        """\
        #include <algorithm>
        __global__ void k(int *p) { p[0] = max(p[1], p[2]); }
        void run(int *p, long n) { k<<<min(7, max(n, 1)), 32>>>(p); }
        using namespace std;
        int other(int n) { return min(n, 3); }
        """,
    )
    (kernel,) = load(source, cpu="sm_80", flags=[WITH_WHEELS]).kernels()
    assert kernel.kernel == "_Z1kPi"


@pytest.mark.skipif(not toolkits.rocm_toolkits(), reason="needs Debian's libamdhip64-dev")
def test_an_installed_hip_is_found_with_its_device_library(write):
    source = write(
        "k.hip",
        """\
        #include <hip/hip_runtime.h>
        __global__ void k(float *p) {
          __shared__ volatile float lanes[warpSize];
          lanes[threadIdx.x] = tanf(p[0]);
          p[1] = lanes[0];
        }
        """,
    )
    (kernel,) = load(source, cpu="gfx1030").kernels()
    assert (kernel.shared_bytes, kernel.bound) == (4 * 32, None)


@pytest.mark.usefixtures("without_toolkits")
def test_without_a_toolkit_the_error_and_doctor_name_the_extra(cli):
    done = cli("why", CUDA_SOURCE, "--cpu", "sm_80")
    assert (done.status, 'pip install "inline-explorer[cuda]"' in done.err) == (2, True)
    (check,) = (c for c in json.loads(cli("doctor", "--format", "json").out) if c["tool"] == "CUDA")
    assert not check["found"]
    assert 'pip install "inline-explorer[cuda]"' in check["enables"]


@needs_cuda
@needs("clang-22")
def test_a_database_of_nvccs_keeps_its_register_limit_and_says_who_decided(database, cli, write):
    write("includes.rsp", '-I"some folder" -DUNUSED=1')
    command = (
        f"ccache {TOOLKIT}/bin/nvcc -forward-unknown-to-host-compiler -ccbin g++ -O0 -std=c++17 "
        '--options-file includes.rsp "--generate-code=arch=compute_80,code=[compute_80,sm_80]" '
        "-Xcompiler=-fPIC -maxrregcount 32 -Xptxas -v,-o,written -restrict -x cu -c k.cu -o k.o"
    )
    path = database(command, "k.cu", CUDA_SOURCE)
    build = load(path)
    expected = by_ptxas(CUDA_SOURCE.read_text(), "sm_80", "-O3", ptxas=("-maxrregcount=32",))
    assert {k.kernel: (k.registers, k.spill_bytes) for k in build.kernels()} == expected
    assert expected["smooth"][1] > 0
    assert not (path.parent / "written").exists()
    assert any("-restrict" in notice for notice in build.warnings)
    for command in ("why", "kernels"):
        assert "clang decided; nvcc may not agree" in " ".join(cli(command, path).out.split())


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("-G -arch sm_86", "-x cuda -O0 --offload-arch=sm_86"),
        ("-G -dopt=on -arch=compute_90a", "-x cuda -O3 --offload-arch=sm_90a"),
        ("-arch=native -dc", "-x cuda -O3 --offload-arch=sm_75 -fgpu-rdc"),
        (
            "-gencode arch=compute_70,code=sm_72 -gencode=arch=compute_80,code=sm_80 -DA,B -I=a,b",
            "-x cuda -O3 --offload-arch=sm_72,sm_80 -D A -D B -I a -I b",
        ),
        ("-x c++ -O2 -Xcompiler -fno-inline,-Wall", "-O2 -fno-inline -Wall"),
    ],
)
def test_nvccs_flags_become_clangs(given, expected, tmp_path):
    found = nvcc_command(["nvcc", *given.split(), "-c", "k.cu"], tmp_path, tmp_path / "k.cu")
    assert (found.arguments, found.lost) == ([*expected.split(), "k.cu"], [])


@needs("clang-22")
def test_a_database_of_hipccs_takes_cpp_as_hip_at_level_3(database):
    build = load(database("hipcc --amdgpu-target=gfx906 -c k.cpp -o k.o", "k.cpp", HIP_SOURCE))
    remarks = by_remarks(HIP_SOURCE.read_text(), "gfx906", "-O3")
    assert by_name(build.kernels())["smooth"].registers == int(remarks["smooth"]["VGPRs"])
    assert any("-amdgpu-early-inline-all" in notice for notice in build.warnings)


def test_only_ir_that_is_itself_optimised_gets_the_warning(tmp_path):
    fresh, optimised = GPU / "linked_library.ll", tmp_path / "optimised.ll"
    target = ("--target=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-nogpulib")
    embedded_clang(*target, "-O2", "-S", "-emit-llvm", fresh, "-o", optimised)
    assert list(load(fresh).warnings) == []
    assert any("already optimised" in notice for notice in load(optimised).warnings)


@pytest.mark.parametrize("prefix", ["", "2026-01-02T03:04:05.678Z ", "1>"])
def test_nvccs_last_word_counts_and_no_threshold_is_derived(prefix, write, cli):
    lines = (prefix + line for line in ("[1/2] nvcc -c rare_path.cu", *LOG.read_text().split("\n")))
    log = write("build.log", "\r\n".join(lines).encode())
    build = load(log)
    assert sorted(build.sites["verdict", "cost", "threshold"].rows()) == [
        *(("inlined", -18440, 1687), ("inlined", -15025, 2437), ("inlined", -14885, 1125))
    ]
    assert (list(build.warnings), set(build.decisions["inliner"])) == ([], {"nvcc"})
    shown = cli("why", log, "--cost", "--fix").out
    assert shown.count("Inlined by nvcc") == 3
    assert "Threshold" not in shown


def test_nvccs_refusals_open_ends_and_cut_lines_are_told_apart(write):
    log = write(
        "build.log",
        """\
        remark: a.cu:8:31: _Z2nof not inlined into k because it should never be inlined (cost=never)
        remark: a.cu:9:3: _Z3reci has uninlinable pattern and cost is not fully computed
        remark: a.cu:9:3: _Z3midf will not be inlined into k
        remark: <unknown>:0:0: _Z1fv inlined into k with cost=always
        remark: a.cu:10:3: _Z3bigf inlined into k with cost=3""",
    )
    build = load(log)
    assert dict(build.sites["callee", "reason"].rows()) == {
        "_Z2nof": "never, says nvcc",
        "_Z3midf": "put off by nvcc",
        "_Z1fv": "forced by nvcc",
    }
    cut, open_ended = build.warnings
    assert "skipped 1 cut" in cut
    assert "puts off 1 call" in open_ended


@needs("clang-22", "ninja")
def test_a_programs_gpu_source_is_opened_beside_its_link(write, tmp_path):
    write("k.hip", HIP_SOURCE.read_text())
    write("main.c", "int main(void) { return 0; }\n")
    write(
        "build.ninja",
        """\
        rule run
          command = $command_line
        build k.o: run k.hip
          command_line = hipcc --offload-arch=gfx906 -c k.hip -o k.o
        build main.o: run main.c
          command_line = clang-22 -O2 -c main.c -o main.o
        build app: run k.o main.o
          command_line = clang-22 k.o main.o -o app
        """,
    )
    embedded_clang("-c", write("host_side.c", "int launches;\n"), "-o", tmp_path / "k.o")
    build = load(tmp_path, cpu="gfx90a")
    assert {kernel.processor for kernel in build.kernels()} == {"gfx90a"}
    assert build.sites.filter(callee="_Z6repairff")["live"].to_list() == [None]
    assert not any("link" in notice for notice in build.warnings)
