"""A Cargo build's verdicts are those of the binary that Cargo makes."""

import shutil

import pytest

import explorer
from explorer.engine.cargo.replayed_costs import of_remark, of_row
from explorer.engine.cargo.rustc_run import RustcRun
from explorer.engine.trials import open_job
from explorer.model import schemas
from explorer.model.errors import InputError
from explorer.model.settings import silently
from explorer.readers.machine_code import read_object
from tests.benchmarks.cargo import disagreements, plain_build
from tests.support import needs

pytestmark = [needs("cargo", "llvm-objdump-22"), pytest.mark.xdist_group("cargo")]

BY_PROFILE = {
    "release": {"bucket": ("link", False, None), "weigh": ("link", True, 50)},
    "thin": {"bucket": ("link", True, 30), "weigh": ("link", True, 50)},
    "fat": {"bucket": ("link", True, -14970), "weigh": ("compile", True, -14950)},
}


def last(build, callee, **options):
    return build.why(callee=callee, **options)[-1]


@pytest.mark.parametrize("profile", BY_PROFILE)
def test_each_profile_has_the_verdicts_of_its_binary(profile, opened, workspace, tmp_path):
    build = opened(profile)
    for callee, expected in BY_PROFILE[profile].items():
        found = last(build, callee)
        assert (found.stage, found.inlined, found.cost) == expected
    assert (last(build, "scramble").cost, last(build, "scramble").threshold) == (560, 375)
    assert (last(build, "low_byte").inlined, last(build, "low_byte").inliner) == (True, "mir")
    program = plain_build(workspace / "Cargo.toml", tmp_path, "--profile", profile)
    checked, wrong = disagreements(build, program)
    assert (checked > 100, wrong) == (True, [])
    assert build._findings.sites.schema == schemas.SITES
    assert build._findings.decisions.schema == schemas.DECISIONS
    weigh = last(build, "weigh", cost=True)
    assert sum(part.cost for part in weigh.cost_parts) == weigh.cost


def test_a_cost_names_what_was_inlined_into_the_callee(opened):
    parts = last(opened("release"), "scramble", cost=True).cost_parts
    labels = {part.label for part in parts if part.inlined}
    assert labels
    assert all(
        label.endswith(("rotate_left, already inlined", "wrapping_mul, already inlined"))
        for label in labels
    )


def test_both_stages_can_be_repeated_as_rustc_logged_them(opened):
    found = opened("release")._findings
    repeated = set()
    for result in found.results.units.values():
        with open_job(result.request, found.memory, silently) as job:
            repeated |= set(map(of_remark, RustcRun(job, job.made).replayed))
    logged = found.decisions.drop_nulls("cost")
    assert set(logged["stage"]) == {"compile", "link"}
    assert set(map(of_row, logged.rows(named=True))) - repeated == set()


def test_a_decision_that_cannot_be_repeated_keeps_rustcs_verdict(workspace, monkeypatch):
    optimise = RustcRun.optimise
    monkeypatch.setattr(
        RustcRun, "optimise", lambda run, watch: optimise(run, watch, ["-inline-instr-cost=6"])
    )
    found = last(explorer.load(workspace / "Cargo.toml", cache=False), "weigh", cost=True)
    assert (found.inlined, found.cost, found.cost_parts) == (True, 50, None)
    assert "could not repeat this decision" in found.cost_note


def test_a_refused_import_has_its_cause(opened):
    build = opened("release")
    large, never = (last(build, name) for name in ("distinct", "too_costly"))
    assert (large.import_refusal.reason, large.import_refusal.limit) == ("too large", 100)
    assert f"-C llvm-args=-import-instr-limit={large.import_refusal.size}" in large.advice[0]
    assert (never.import_refusal.reason, "#[inline(never)]" in never.summary) == ("noinline", True)
    imported = last(build.what_if(f"import-limit={large.import_refusal.size}"), "distinct")
    assert (imported.import_refusal, imported.reason or imported.remark) == (None, "TooCostly")


def test_advice_is_in_the_words_of_rust_and_cargo(opened):
    (advice,) = last(opened("release"), "bucket").advice
    assert '`#[inline]`, or set `lto = "thin"`' in advice


@pytest.mark.parametrize(
    ("change", "file", "old", "new"),
    [
        ("add=bucket:inlinehint", "mixer/src/lib.rs", "pub fn bucket", "#[inline] pub fn bucket"),
        ("drop=too_costly:noinline", "tally/src/score.rs", "#[inline(never)]", ""),
        (
            "level=s",
            "Cargo.toml",
            "[profile.thin]",
            '[profile.release]\nopt-level="s"\n[profile.thin]',
        ),
        ("lto=off", "Cargo.toml", "[profile.thin]", '[profile.release]\nlto="off"\n[profile.thin]'),
    ],
)
def test_a_what_if_is_the_build_of_the_edited_project(
    change, file, old, new, opened, workspace, tmp_path
):
    edited = shutil.copytree(workspace, tmp_path / "edited")
    (edited / file).write_text((edited / file).read_text().replace(old, new))
    program = plain_build(edited / "Cargo.toml", tmp_path, "--release")
    changed = opened("release").what_if(change)

    def sizes(data):
        return sorted(function.size for function in read_object(data, "program").functions)

    assert sizes(changed._findings.results.binary(silently, None)) == sizes(program.read_bytes())
    assert len(explorer.diff(opened("release"), changed).flipped) > 0


def test_a_call_keeps_its_id_under_another_profile_setting(opened):
    build = opened("release")
    changed = last(build.what_if("lto=off"), "weigh")
    assert (changed.site, changed.inlined) == (last(build, "weigh").site, False)


def test_fixes_are_built_as_their_advice_says(opened):
    (fix,) = last(opened("release"), "low_byte", fix=True).fixes
    assert fix.advice == "Mark mixer::low_byte `#[inline(never)]`."
    assert (fix.changes, fix.verified) == (("add=mixer::low_byte:noinline",), True)
    assert fix.code_bytes_delta > 0


def test_a_threshold_builds_again(opened):
    found = last(opened("release").what_if("threshold=374"), "scramble")
    assert (found.inlined, found.threshold) == (True, 561)


def test_sizes_are_those_of_rustcs_own_code(opened):
    build = opened("release")
    functions = read_object(build._findings.results.binary(silently, None), "tally").functions
    (holder,) = (f for f in functions if "across_units" in f.name)
    found = last(build, "weigh", size=True).footprint
    assert (found.caller_code_bytes, found.callee_code_bytes) == (holder.size, None)
    assert holder.size // 2 < found.inlined_code_bytes < holder.size


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("force=main.rs:8", "cannot be tried on a Cargo build"),
        ("llvm=19", "cannot be tried on a Cargo build"),
        ("add=black_box:noinline", "comes prebuilt"),
        ("drop=weigh:cold", "score.rs:3 starts no single `fn` with that attribute"),
    ],
)
def test_a_change_that_rust_cannot_make_is_refused(change, message, opened):
    with pytest.raises(InputError, match=message):
        opened("release").what_if(change)


def test_fat_lto_opens_for_a_target_that_lld_does_not_take(package, write, monkeypatch):
    """Without `core`, it needs no library of that target."""
    monkeypatch.setenv("RUSTC_BOOTSTRAP", "1")
    manifest = package("", '[lib]\ncrate-type = ["cdylib"]\n[profile.release]\nlto = true\n')
    write(
        "src/lib.rs",
        """#![feature(no_core, lang_items)] #![no_core]
        #[lang = "pointee_sized"] trait A {} #[lang = "meta_sized"] trait B: A {}
        #[lang = "sized"] trait C: B {} #[lang = "copy"] trait D {}
        extern "C" { fn outside(x: u32) -> u32; }
        #[inline(never)] fn apart(x: u32) -> u32 { unsafe { outside(x) } }
        #[no_mangle] pub extern "C" fn f(x: u32) -> u32 { apart(apart(x)) }""",
    )
    build = explorer.load(manifest, flags=["--lib", "--target", "wasm32-unknown-unknown"])
    assert (last(build, "apart").stage, last(build, "apart").inlined) == ("link", False)


LATE_CREDIT = """
use std::hint::black_box;
macro_rules! eight { ($e:expr) => { $e; $e; $e; $e; $e; $e; $e; $e; } }
fn tiny(x: u32) -> u32 { x + 1 }
fn apply(f: fn(u32) -> u32, port: *mut u32, mut x: u32) -> u32 {
    eight!({ eight!(unsafe { %s }); });
    eight!(x = f(x)); eight!(x = f(x));
    x
}
fn main() {
    let (mut port, x) = (0, black_box(1));
    let port: *mut u32 = black_box(&mut port);
    black_box(apply(tiny, port, x) + apply(black_box(tiny as _), port, x));
}
"""


@pytest.mark.filterwarnings("ignore::explorer.ExplorerWarning")
@pytest.mark.parametrize(("stores", "is_late"), [(4, True), (1, False)])
def test_an_inline_that_only_logging_brings_about_gets_a_warning(
    stores, is_late, package, tmp_path_factory
):
    flags = "[profile.release]\ncodegen-units = 1\n"
    manifest = package(LATE_CREDIT % ("port.write_volatile(x);" * stores), flags)
    program = plain_build(manifest, tmp_path_factory.mktemp("plain"), "--release")
    build = explorer.load(manifest)
    assert bool(disagreements(build, program)[1]) is is_late
    assert len(build.warnings) == is_late
    assert all("may not inline the call at main.rs:13" in own for own in build.warnings)
