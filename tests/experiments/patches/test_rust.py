"""Rust's attributes go where a person would put them, and Cargo's own build takes the patch."""

import shutil
import subprocess

import pytest

from explorer.experiments.patches.rewrite import NoPatch, spliced
from explorer.experiments.patches.rust_functions import rewrites
from explorer.model import source_edits as edits
from tests.experiments.patches.test_c_family import ALLOW, ALWAYS, HINT, split
from tests.support import DATA, load, needs

F = "_ZN5crate1f17h0123456789abcdefE"
CLOSURE = "_ZN5crate1f28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE"


@pytest.mark.parametrize(
    ("edit", "line", "marked"),
    [
        (
            HINT(F),
            3,
            "impl S {\r\n    /// é fn f\r\n    «|#[inline]\r\n    »pub(crate) const fn f() {} }",
        ),
        (HINT(F), 1, 'fn g() { "fn f"; } «|#[inline] »unsafe extern "C" fn f() {}'),
        (ALWAYS(F), 3, "#[«inline|inline(always)»]\n// why\nfn f<T>(_: T)\nwhere T: Copy {}"),
        (ALLOW(F), 3, "«#[inline(never)]\n|»#[cold]\nfn f() {}"),
        (ALLOW(F), 2, "«#[cfg_attr(unix, inline(never))]\n|»fn f() {}"),
        (
            HINT(F),
            2,
            "macro_rules! m { ($v:vis $n:ident) => {\n  «|#[inline]\n  »$v fn $n() {} } }",
        ),
        (
            ALWAYS(F),
            1,
            "macro_rules! m { () => { #[«inline|inline(always)»] pub(super) fn f() {} } }",
        ),
        (ALWAYS(CLOSURE), 1, "fn f() { g(«|#[inline(always)] »move ¦x¦ x); }"),
        (ALWAYS(CLOSURE), 1, "fn f() { g(«|#[inline(always)] »¦x¦ x.map(¦y¦ y)); }"),
        (ALWAYS(CLOSURE), 1, "fn f() { let c = «|{ #[inline(always)] »¦x¦ x + 1«| }»; }"),
        (edits.AddTargetFeatures(F, "avx2"), 1, '«|#[target_feature(enable = "avx2")]\n»fn f() {}'),
    ],
)
def test_a_function(edit, line, marked):
    old, new = (text.replace("¦", "|").encode().decode("latin-1") for text in split(marked))
    assert spliced(old, rewrites("a.rs", old, line, edit)[0].splices) == new


def test_a_derived_method_has_no_patch():
    with pytest.raises(NoPatch, match="not written out"):
        rewrites("a.rs", "#[derive(Hash)]\nstruct S;", 1, HINT(F))


@needs("cargo", "nm")
def test_a_patch_across_crates_applies_and_cargo_then_inlines(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DATA / "rust", tmp_path / "rust"))
    found = load("Cargo.toml").why(callee="bucket", fix=True)[-1]
    fix = next(fix for fix in found.fixes if fix.patch)
    assert (fix.verified_in, fix.advice) == ("source", "Mark mixer::bucket `#[inline]`.")
    assert "flags" in {fix.verified_in for fix in found.fixes}
    subprocess.run(["git", "apply"], input=fix.patch, text=True, check=True)
    subprocess.run(["cargo", "build", "--release", "--target-dir=target"], check=True)
    symbols = subprocess.check_output(["nm", "target/release/tally"], text=True)
    assert "across_crates" in symbols
    assert "6bucket" not in symbols
