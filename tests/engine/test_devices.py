"""CUDA, HIP and OpenMP offload: each expected figure is what clang or opt reports by itself."""

import json
import shlex
import subprocess

import pytest

import explorer
from explorer.analysis.names.symbols import short
from tests.support import BIG, EARLY_IR, IR, SOURCES, THRESHOLDS, X86, load, needs, site, steps

GPU, REGION, FRAMES = map(explorer.sample, ("gpu", "openmp", "frames"))
PORTABLE, REFLECT = explorer.sample("predicates"), SOURCES / "reflect.cu"
NVPTX = {"target": "nvptx64-nvidia-cuda", "cpu": "sm_80"}
AMDGPU = {"target": "amdgcn-amd-amdhsa", "cpu": "gfx90a"}
DEVICE_ONLY = ("--offload-device-only", "-nogpulib", "-nogpuinc")


def judged(build):
    explained = [e for e in build.why() if e.threshold is not None]
    assert "unexplained" not in {step.rule for e in explained for step in e.threshold_steps}
    return {(short(e.caller), short(e.callee)): (e.inlined, e.cost, e.threshold) for e in explained}


@pytest.mark.parametrize(
    ("options", "inlined", "threshold"),
    [
        ({"target": X86}, False, 225),
        (NVPTX, True, 2475),
        (AMDGPU, True, 2475),
        ({"cpu": "sm_80"}, True, 2475),
        ({**NVPTX, "flags": "-mllvm -inline-threshold=20"}, False, 220),
        ({"target": "s390x-linux-gnu"}, False, 225),
        ({"target": X86, "changes": "policy=multiply:11"}, True, 2475),
        ({**NVPTX, "changes": "policy=multiply:1"}, False, 225),
        ({**NVPTX, "changes": "policy=add:1000"}, True, 1225),
        ({**AMDGPU, "changes": "policy=absolute:1000"}, True, 1000),
        ({**AMDGPU, "changes": ["policy=absolute:1000", "threshold=20"]}, False, 20),
        ({"target": X86, "level": 3, "changes": "policy=multiply:3"}, False, 750),
    ],
    ids=str,
)
def test_the_threshold_follows_the_target_or_the_policy(options, inlined, threshold):
    assert judged(load(GPU, **options)) == {("lane", "scramble"): (inlined, 980, threshold)}


def test_a_policy_moves_every_rules_threshold_to_the_other_targets():
    def thresholds(**options):
        return {call: figures[2] for call, figures in judged(load(THRESHOLDS, **options)).items()}

    assert thresholds(target=X86, changes="policy=multiply:11") == thresholds(**NVPTX)
    assert thresholds(**NVPTX, changes="policy=multiply:1") == thresholds(target=X86)
    (cold,) = load(THRESHOLDS, **NVPTX).why(caller="rare")
    assert steps(cold) == [("base", 225), ("cold-site", 45), ("target-multiplier", 495)]


def test_compare_shows_targets_side_by_side_and_plots_policies(cli, tmp_path):
    columns = ("--with", "target=nvptx64-nvidia-cuda:sm_80", "--with", "policy=add:100")
    arguments = ("compare", GPU, "--target", X86, *columns)
    (row,) = json.loads(cli(*arguments, "--format", "json", "-o", tmp_path / "p.svg").out)
    assert list(row["thresholds"].values()) == [225, 2475, 325]
    assert list(row["verdicts"].values()) == ["not-inlined", "inlined", "not-inlined"]
    assert "policy=add:100 (now: 325)" in (tmp_path / "p.svg").read_text()
    (line,) = [line for line in cli(*arguments).out.splitlines() if "user sets 20" in line]
    assert line.split()[-3:] == ["20", "220", "120"]


@pytest.mark.parametrize("options", [{"cpu": "gfx90a"}, {"flags": "--offload-arch=gfx90a"}])
def test_hip_source_is_compiled_for_the_device(options):
    assert judged(load(SOURCES / "private_array.hip", **options)) == {
        ("global_pointer", "fill"): (True, -25, 3712),
        ("small_array", "fill"): (True, -25, 69712),
        ("large_array_escapes", "leak"): (True, 0, 69712),
    }


def test_flags_for_the_host_do_not_reach_the_device():
    flags = f"--target={X86} -Xarch_host -mavx2 -fopenmp --offload-arch=sm_80"
    assert "nvptx64  sm_80" in repr(load(REGION, flags=flags))


def test_without_a_processor_it_is_the_hosts_side_and_says_so(write):
    build = load(write("a.cu", "int f(int x) { return x; } int g() { return f(1); }"))
    assert site(build)["threshold"] == 337
    assert "--cpu sm_80" in build.warnings[0]


@pytest.mark.parametrize(
    "text", ["#include <hip/hip_runtime.h>", "void k(int *p) { p[threadIdx.x] = 1; }"]
)
@pytest.mark.usefixtures("without_toolkits")
def test_source_that_needs_a_vendors_headers_gets_the_command_for_its_ir(cli, write, text):
    source = write("my kernel.cu", text)
    result = cli("summary", source, "--cpu", "sm_86", "--", "-DN=3")
    command = shlex.split(result.err.splitlines()[-1])
    assert result.status == 2
    assert {"clang", "-DN=3", "--offload-arch=sm_86", "--offload-device-only", str(source)} < {
        *command
    }


@needs("clang-22")
def test_device_ir_is_optimised_for_its_own_processor(tmp_path):
    ir = tmp_path / "device.ll"
    flags = [
        "-O2",
        "-w",
        "-gline-tables-only",
        *EARLY_IR,
        "-S",
        *DEVICE_ONLY,
        "--offload-arch=sm_80",
    ]
    subprocess.run(["clang-22", *flags, REFLECT, "-o", ir], check=True)
    assert judged(load(ir)) == {("scale", "scale_ampere"): (True, -30, 3712)}
    assert judged(load(ir, changes="processor=sm_70")) == {
        ("scale", "scale_older"): (True, -25, 3712)
    }


def test_reflect_guards_its_calls_and_rules_one_out():
    build = load(REFLECT, cpu="sm_80")
    assert build.sites.select("guard", "reason").rows() == [
        ("__CUDA_ARCH >= 800", "below the threshold"),
        ("__CUDA_ARCH < 800", "ruled out by its predicate"),
    ]
    assert judged(build) == {("scale", "scale_ampere"): (True, -30, 3712)}
    assert judged(build.what_if("processor=sm_70")) == {("scale", "scale_older"): (True, -25, 3712)}


def test_a_guard_is_followed_through_a_variable_a_switch_and_an_or(write):
    source = """
        #define D __attribute__((device))
        D void a(), b(), c(), d();
        D void f(int x) {
          int arch = __nvvm_reflect("__CUDA_ARCH");
          switch (arch) { case 700: a(); break; default: b(); }
          if (arch < 600 || arch > 890) c();
          if (x) d();
        }"""
    sites = load(write("a.cu", source), cpu="sm_80").sites
    assert {short(callee): guard for callee, guard in sites["callee", "guard"].rows()} == {
        "a": "__CUDA_ARCH == 700",
        "b": None,
        "c": "__CUDA_ARCH < 600 or __CUDA_ARCH > 890",
        "d": None,
    }


@pytest.mark.parametrize(
    ("processor", "callee", "cost"),
    [
        ("gfx90a", "blend_cdna2", -165025),
        ("gfx1030", "blend_rdna", -165025),
        ("gfx906", "blend_anywhere", -165030),
    ],
)
def test_resolved_portable_ir_decides_as_clang_23_does_for_that_processor(processor, callee, cost):
    build = load(PORTABLE, changes=f"processor={processor}")
    assert judged(build) == {("blend", callee): (True, cost, 3712)}
    assert len(build.sites.filter(reason="ruled out by its predicate")) == 2
    assert "if not is.gfx90a and has.gfx10-insts" in build.graph().dot


def test_unresolved_ir_keeps_every_call_behind_its_guard():
    build = load(IR / "dispatch_spirv.ll")
    assert set(judged(build).values()) == {(True, -30, 337)}
    assert dict(build.sites["callee", "guard"].rows()) == {
        "blend_cdna2": "is.gfx90a",
        "blend_rdna": "not is.gfx90a and has.gfx10-insts",
        "blend_anywhere": "not is.gfx90a and not has.gfx10-insts",
    }


@pytest.mark.parametrize(
    ("predicate", "left", "flags"),
    [
        ("has.", {"blend_rdna"}, ""),
        ("has.gws", {"blend_rdna"}, ""),  # clang 22 leaves it out of the processor's list.
        ("has.gfx10-insts,wavefrontsize32", {"blend_rdna"}, ""),
        ("has.gfx10-insts,wavefrontsize32", {"blend_anywhere"}, "-mwavefrontsize64"),
        ("has.mai-insts|gfx10-insts", {"blend_rdna"}, ""),
        ("has.mai-insts,not-invented-yet", {"blend_anywhere"}, ""),
        ("has.not-invented-yet", {"blend_rdna", "blend_anywhere"}, ""),
        ("is.gfx10-3-generic", {"blend_anywhere"}, ""),
    ],
)
def test_predicates_combine_and_an_unknown_feature_is_not_false(write, predicate, left, flags):
    ir = write("a.ll", (IR / "dispatch_spirv.ll").read_text().replace("has.gfx10-insts", predicate))
    build = load(ir, changes="processor=gfx1030", flags=flags)
    assert set(build.decisions["callee"]) == left
    assert any("not known whether" in warning for warning in build.warnings) == (len(left) == 2)


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        (
            "%r = add i32 %x, 1",
            "%r = call addrspace(4) i32 @llvm.amdgcn.permlanex16.i32"
            "(i32 %x, i32 %x, i32 1, i32 1, i1 false, i1 false)",
            "llvm.amdgcn.permlanex16",
        ),
        (
            "@blend_anywhere(i32 %x) addrspace(4) {",
            '@blend_anywhere(i32 %x) addrspace(4) "target-features"="+mai-insts" {',
            "+mai-insts",
        ),
    ],
)
def test_a_live_call_that_needs_a_missing_feature_is_warned_of(write, old, new, named):
    declaration = (
        "declare i32 @llvm.amdgcn.permlanex16.i32(i32, i32, i32, i32, i1, i1) addrspace(4)"
    )
    ir = write("a.ll", (IR / "dispatch_spirv.ll").read_text().replace(old, new) + declaration)
    for processor, count in (("gfx906", 1), ("gfx90a", 0)):
        warnings = load(ir, changes=f"processor={processor}").warnings
        assert sum(named in text and "lacks" in text for text in warnings) == count


def test_the_predicate_builtins_say_that_they_need_clang_23(cli):
    result = cli("summary", PORTABLE.with_suffix(".hip"), "--cpu", "gfx90a")
    assert (result.status, "needs clang 23" in result.err) == (2, True)
    assert "--offload-arch=amdgcnspirv" in result.err


@pytest.mark.parametrize(
    ("name", "said"), [("gfx1", "knows no GPU"), ("sm_80", "cannot run code for")]
)
def test_a_processor_that_does_not_fit_is_an_error(cli, name, said):
    assert said in cli("summary", PORTABLE, "--with", f"processor={name}").err


@pytest.mark.parametrize("cpu", ["sm_80", "gfx90a"])
def test_openmp_regions_have_names_and_edges_through_the_runtime(cpu):
    build = load(REGION, cpu=cpu, flags="-fopenmp")
    kernel = "run::omp_target@9"
    ((caller, callee, reason),) = build.decisions.filter("inlined")[
        "caller", "callee", "reason"
    ].rows()
    assert (short(caller), short(callee)) == (f"{kernel}::wrapper", f"{kernel}::outlined")
    assert reason == "always inline attribute"
    edges = {(short(a), b) for a, b in build.call_graph().edges}
    assert {(kernel, caller), (kernel, callee)} <= edges
    pinned = build.what_if(f"add={kernel}::outlined:noinline")
    (row,) = pinned.stack(kernel)
    assert list(map(short, row.path)) == [kernel, f"{kernel}::wrapper", f"{kernel}::outlined"]


def test_on_the_host_regions_go_through_fork_call(write):
    source = BIG + "void f(void) {\n#pragma omp parallel\nbig(1);\n#pragma omp parallel\nbig(2);\n}"
    sites = load(write("a.c", source), flags="-fopenmp").sites
    started = sites.filter(reason="called by the OpenMP runtime")["callee"]
    assert [short(symbol) for symbol in started] == ["f::outlined", "f::outlined.1"]


@pytest.mark.parametrize(
    ("options", "before", "after"), [({"target": X86}, 152, 8), (NVPTX, 136, 0), (AMDGPU, 144, 16)]
)
def test_moving_noinline_to_the_wrapper_is_one_what_if(options, before, after):
    def frames(build):
        return {row.function: (row.frame_bytes, row.path_bytes) for row in build.stack()}

    pinned = load(FRAMES, flags="-DOUTLINED=NOINLINE", **options)
    moved = pinned.what_if("drop=region:noinline", "add=region_wrapper:noinline")
    assert frames(pinned) == {
        "entry": (before,) * 2,
        "region_wrapper": (before,) * 2,
        "region": (0, 0),
    }
    assert frames(moved) == {"entry": (after, after), "region_wrapper": (0, 0)}
    assert frames(moved) == frames(load(FRAMES, flags="-DWRAPPER=NOINLINE", **options))


def test_portable_ir_may_read_the_launchs_sizes_and_have_clang_23s_constants(write):
    body = """%p = call addrspace(4) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
      %n = load i32, ptr addrspace(4) %p
      %f = sitofp contract i32 %n to float
      %g = fmul contract float %f, 1.000000e-01
      %h = fadd float %g, f0x3EAAAAAB
      %r = fptosi float %h to i32"""
    ir = (IR / "dispatch_spirv.ll").read_text().replace("%r = mul i32 %x, 90", body)
    ir += "declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() addrspace(4)\n"
    ir += '!llvm.ident = !{!9}\n!9 = !{!"clang version 23.1.0"}\n'
    assert list(judged(load(write("a.ll", ir), cpu="gfx90a"))) == [("blend", "blend_cdna2")]


def test_a_conflict_in_hip_names_the_feature(write):
    source = """
        __attribute__((device, target("dot7-insts"))) int f(int x) { return x; }
        __attribute__((global)) void k(int *p) { *p = f(*p); }"""
    (found,) = load(write("a.hip", source), cpu="gfx900").why(callee="f")
    assert found.missing_features == ("+dot7-insts",)


@pytest.mark.usefixtures("without_toolkits")
def test_a_kernel_without_a_processor_says_to_name_one(cli):
    assert "pass --cpu sm_80" in cli("summary", REFLECT).err


def test_a_call_to_openmps_private_copy_is_one_site_in_a_well_named_kernel(write):
    source = "int leaf(int x) { return x + 1; }\nvoid l2_l2_norm(int *p) {\n"
    source += "#pragma omp target map(p[0:1])\n*p = leaf(*p);\n}"
    call = site(load(write("a.c", source), cpu="gfx90a", flags="-fopenmp"), callee="leaf")
    assert (short(call["function"]), call["verdict"]) == ("l2_l2_norm::omp_target@3", "inlined")
