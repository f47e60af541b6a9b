"""Cargo is run with the user's settings, and their tree stays as it was."""

import multiprocessing
import subprocess
from concurrent.futures import ProcessPoolExecutor

import pytest

from explorer.model.errors import InputError, ToolError
from tests.support import load, needs

pytestmark = needs("cargo")

MAIN = """
    #[cfg_attr(apart, inline(never))]
    #[cfg_attr(feature = "apart", inline(never))]
    fn step(x: usize) -> usize { x * 3 }
    fn main() { std::process::exit(step(std::env::args().count()) as i32) }
"""
HELPER = '[package]\nname = "helper"\nversion = "0.1.0"\nedition = "2021"\n'
USES_HELPER = '[dependencies]\nhelper = { path = "helper" }\n'


def is_inlined(build, callee="step"):
    return build.why(callee=callee)[-1].inlined


def state(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return set(folder.rglob("*")), {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in files}


@pytest.mark.parametrize("lock", ["missing", "current", "stale"])
def test_the_tree_stays_as_it_was(lock, package, write, tmp_path):
    write("helper/Cargo.toml", HELPER)
    write("helper/src/lib.rs", "")
    write("build.rs", "fn main() {}")
    package(MAIN, USES_HELPER * (lock == "current"))
    if lock != "missing":
        subprocess.run(["cargo", "generate-lockfile", "-q"], check=True)
    manifest = package(MAIN, USES_HELPER)
    before = state(tmp_path)
    build = load(manifest)
    assert (is_inlined(build), is_inlined(build.what_if("add=step:noinline"))) == (True, False)
    assert build.why(callee="step")[0].file == "src/main.rs"
    assert state(tmp_path) == before


@pytest.mark.parametrize("way", ["variable", "config", "feature", "wrapper", "config's wrapper"])
def test_the_users_settings_are_in_force(way, package, write, monkeypatch, tmp_path):
    manifest = package(MAIN, "[features]\napart = []\n")
    write("tools/wrap", '#!/bin/sh\nexec "$@" --cfg apart\n').chmod(0o755)
    if way == "variable":
        monkeypatch.setenv("RUSTFLAGS", "--cfg apart")
    elif way == "config":
        write(".cargo/config.toml", '[build]\nrustflags = ["--cfg", "apart"]')
    elif way == "wrapper":
        monkeypatch.setenv("RUSTC_WRAPPER", str(tmp_path / "tools/wrap"))
    elif way == "config's wrapper":
        write(".cargo/config.toml", '[build]\nrustc-wrapper = "tools/wrap"')
    monkeypatch.chdir(tmp_path.parent)
    assert not is_inlined(load(manifest, flags=["--features", "apart"] * (way == "feature")))


def test_an_edit_shows_when_opened_again_but_stops_a_what_if(package):
    old = load(package(MAIN))
    new = load(package(MAIN.replace("fn step", "#[inline(never)] fn step")))
    assert (is_inlined(old), is_inlined(new)) == (True, False)
    with pytest.raises(InputError, match="has changed since it was opened"):
        old.what_if("threshold=10")


def test_program_picks_among_binaries(package, write):
    manifest = package(MAIN)
    write("src/bin/second-one.rs", MAIN.replace("step", "leap"))
    with pytest.raises(InputError, match=r"makes 2 programs\n.*--program: .*second_one"):
        load(manifest)
    with pytest.raises(InputError, match="no program is called 'third'"):
        load(manifest, program="third")
    assert is_inlined(load(manifest, program="second-one"), "leap")


def test_code_that_the_link_drops_is_not_live(package, write):
    function = "#[inline(never)] pub fn {}() {{ std::process::exit({}) }}\n"
    write("src/lib.rs", function.format("used", 1) + function.format("unused", 2))
    build = load(package("fn main() { small::used() }"))
    exits = build.sites.filter(build.sites["callee"].str.contains("4exit"))
    assert dict(exits.select("line", "live").rows()) == {1: True, 2: False}


def test_a_library_opens_with_a_warning(package, write, tmp_path):
    manifest = package("")
    (tmp_path / "src/main.rs").unlink()
    write("src/lib.rs", "pub fn leave() { std::process::exit(1) }")
    build = load(manifest)
    assert "comes prebuilt with Rust's standard library" in build.why(callee="exit")[-1].summary
    assert "small is a library" in build.warnings[0]


def test_the_dev_profile_inlines_nothing(package):
    (found,) = load(package(MAIN), flags=["--profile", "dev"]).why(callee="step")
    assert (found.inlined, found.reason) == (False, "not optimised")


def test_units_are_read_on_an_executor(package):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        assert is_inlined(load(package(MAIN), executor=executor))


@pytest.mark.parametrize(
    ("main", "more", "flags", "message"),
    [
        ("fn main() { missing() }", "", [], r"`cargo build` fails(?s:.*)src/main.rs:1:13"),
        (MAIN, "[broken", [], r"`cargo build` fails(?s:.*)Cargo.toml:5"),
        (MAIN, "", ["--features", "none"], r"`cargo build` fails\n.*none"),
        (MAIN, "", ["--locked"], r"`cargo build` fails\n.*lock file"),
        (MAIN, "", ["--target-dir=out"], "--target-dir=out cannot be passed on"),
    ],
)
def test_a_failing_build_shows_cargos_error(main, more, flags, message, package):
    with pytest.raises(InputError, match=message):
        load(package(main, more), flags=flags)


def test_a_missing_cargo_is_named(package, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ToolError, match=r"needs cargo.*\n.*Install Rust"):
        load(package(MAIN))


def test_a_manifest_in_a_folder_is_not_built(package, tmp_path):
    package(MAIN)
    with pytest.raises(InputError, match=r"not built unasked.*\n.*Name the file: .*Cargo.toml"):
        load(tmp_path)
