import pytest

import explorer
from tests.support import IR, REMARKS, X86, load, site

FEATURES = explorer.sample("features")
ARM, AMDGPU = "aarch64-linux-gnu", "amdgcn-amd-amdhsa"


def pair(triple, caller, callee, body=""):
    return f"""
        target triple = "{triple}"
        declare void @elsewhere(<8 x float>)
        define void @f(ptr %p) {callee} {{
          {body}
          ret void
        }}
        define void @top(ptr %p) {caller} {{
          call void @f(ptr %p)
          ret void
        }}"""


def test_the_missing_features_are_named_and_the_fix_names_the_one_that_brings_the_rest():
    build = load(FEATURES, target=X86)
    assert (site(build, callee="narrow")["cost"], site(build, callee="narrow")["threshold"]) == (
        -30,
        337,
    )
    (narrow,) = build.why(caller="narrow_calls_wide")
    assert (narrow.reason, narrow.missing_features) == (
        "conflicting attributes",
        ("+avx2", "+avx", "+xsave"),
    )
    (baseline,) = build.why(caller="baseline_calls_wide", fix=True)
    assert [fix.changes for fix in baseline.fixes] == [("feature=baseline_calls_wide:+avx2",)]
    assert 'target("avx2")' in baseline.fixes[0].advice


@pytest.mark.parametrize(
    ("triple", "caller", "callee", "cause"),
    [
        (
            X86,
            '"target-cpu"="znver3"',
            '"target-cpu"="haswell"',
            "compiled for haswell, and the caller for znver3",
        ),
        (ARM, '"tune-cpu"="cortex-a57"', '"tune-cpu"="apple-m1"', "tuned for apple-m1"),
        (X86, "sanitize_address", '"other"="1"', "only the caller has `sanitize_address`"),
        (X86, "", '"no-builtins"', "only the callee has `no-builtins`"),
        (
            X86,
            "",
            'sanitize_thread "target-features"="+bmi2"',
            "+bmi2, which the caller lacks, and only the callee has `sanitize_thread`",
        ),
        (AMDGPU, '"amdgpu-ieee"="true"', '"amdgpu-ieee"="false"', "amdgpu-ieee"),
    ],
)
def test_each_cause_is_named_and_lifting_it_inlines_the_call(write, triple, caller, callee, cause):
    (found,) = load(write("a.ll", pair(triple, caller, callee))).why(callee="f", fix=True)
    assert cause in found.summary
    assert "other" not in found.summary
    assert (found.missing_features is None) == ("bmi2" not in cause)
    assert found.fixes


def test_a_conflict_in_the_callees_own_code_is_told_from_one_of_attributes(write):
    body = "call void @elsewhere(<8 x float> zeroinitializer)"
    ir = pair(X86, '"target-features"="+avx"', "", body)
    (found,) = load(write("a.ll", ir)).why(callee="f")
    assert (found.reason, "their attributes fit" in found.summary) == (
        "conflicting attributes",
        True,
    )


def test_amdgpus_limit_on_blocks_is_named_although_the_attributes_are_the_same(write):
    body = "%c = load volatile i1, ptr %p\n br i1 %c, label %a, label %b\na:\n"
    body += "store volatile i8 1, ptr %p\n br label %b\nb:"
    build = load(write("a.ll", pair(AMDGPU, "", "", body)), flags="-mllvm -amdgpu-inline-max-bb=2")
    (found,) = build.why(callee="f", fix=True)
    assert "limit on basic blocks" in found.summary
    assert found.missing_features is None
    assert found.fixes[0].changes == ("add=f:inlinehint",)


def test_always_inline_past_a_missing_feature_is_warned_of(cli):
    build = load(IR / "forced_mismatch.ll")
    (found,) = build.why(callee="gather_bits")
    assert (found.reason, found.missing_features) == ("always inline attribute", ("+bmi2",))
    assert "forced gather_bits into baseline, which lacks +bmi2" in build.warnings[-1]
    assert "Cannot select" in cli("stack", IR / "forced_mismatch.ll").err
    refused = cli("summary", FEATURES, "--target", X86, "--", "-DFORCE")
    assert "requires target feature 'avx2'" in refused.err


def test_clang_23_names_the_features_as_the_conflict_and_refuses_even_a_forced_call():
    """Its recorded remarks on `forced_mismatch.ll` and the features sample."""
    refused = [e for e in load(REMARKS / "conflicts-clang23.opt.yaml").why() if not e.inlined]
    assert {e.caller for e in refused} == {"baseline", "baseline_calls_wide", "narrow_calls_wide"}
    assert {e.reason for e in refused} == {"conflicting target features"}
    assert all("not compiled for" in e.summary for e in refused)
