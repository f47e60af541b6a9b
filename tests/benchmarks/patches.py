"""Checks patches against the real compilers: each is applied with git to a copy, which is built.

    python -m tests.benchmarks.patches FOLDER [PROGRAM...]

FOLDER holds the unpacked sources that PROGRAMS names: Debian's (`apt-get source cjson tinyxml2
yaml-cpp`), Lua 5.4's own archive, and the crates getopts, unicode-width and version_check.
They are not changed.

A patch passes if it applies, the program builds and links with no new warning, and the call has
left the machine code.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import polars as pl

import explorer
from explorer.analysis.names.symbols import name_of
from explorer.experiments.fixes.verification import Verifier
from explorer.inliners.cost_model.reasons import NO_DEFINITION, NOT_IMPORTED
from explorer.model.records import Goal
from explorer.model.settings import silently
from tests.support import findings

SEED = 15


class Program(NamedTuple):
    folder: str
    refusals: int
    sources: str = ""
    """As make's wildcards. A Cargo project has none."""
    flags: str = ""
    left_out: str = ""


PROGRAMS = {
    "lua": Program("lua-5.*", 100, "src/*.c", "-std=gnu99 -DLUA_USE_POSIX", "src/luac.c"),
    "cjson": Program("cjson-*", 60, "cJSON.c cJSON_Utils.c test.c", "-std=c89 -pedantic"),
    "tinyxml2": Program("tinyxml2-*", 40, "tinyxml2.cpp contrib/html5-printer.cpp", "-std=c++11"),
    "yaml-cpp": Program("yaml-cpp-*", 10, "src/*.cpp util/parse.cpp", "-std=c++17 -Iinclude"),
    "rust": Program("getopts-*", 30),
}
CRATES = {
    "getopts": 'unicode-width.path = "../unicode-width"',
    "unicode-width": "",
    "version_check": "",
}
MAIN = """fn main() {
    let mut options = getopts::Options::new();
    options.optopt("o", "out", "a file", "NAME").optmulti("v", "version", "a version", "V");
    let found = options.optflag("h", "help", "help").parse(std::env::args()).unwrap();
    println!("{} {} {:?}", options.usage("x"), options.short_usage("x"), found.opt_str("o"));
    for wanted in found.opt_strs("v") {
        let date = version_check::is_min_date(&wanted);
        let version = version_check::is_min_version(&wanted);
        println!("{version:?} {date:?} {:?}", version_check::triple());
    }
}"""
CARGO = ("cargo", "build", "--release", "--offline", "--target-dir=target")
MAKEFILE = """\
OBJECTS := $(addsuffix .o,$(filter-out {left_out},$(wildcard {sources})))
program: $(OBJECTS)
\t{clang} -fuse-ld=lld $(OBJECTS) -lm -o $@
%.o: %
\t{clang} -O2 -gline-tables-only -Wall -Wextra {flags} -MMD -c $< -o $@
-include $(OBJECTS:.o=.d)
.SUFFIXES:
"""
MAKE = ("make", "-s", "-r", "-f", "benchmark.mk")
CALL = re.compile(r"^ *([0-9a-f]+):\s+(?:call|j)\w*\s+(?:0x\w+ <([^+>]+)>|\*.*)$", re.MULTILINE)


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, errors="replace", **options)


def warnings_in(said):
    return set(re.findall(r"warning: (?!.* generated \d+ warning)(.*)", said.stderr))


def calls_at(binary, callee, file, line, column):
    """How many instructions of the program call this function from this place."""
    listing = run("llvm-objdump-22", "-d", "--no-show-raw-insn", binary, check=True).stdout
    wanted = name_of(callee).path
    addresses = [
        f"0x{address}\n"
        for address, target in CALL.findall(listing)
        if (name_of(target).path == wanted if target else name_of(callee).is_rust)
    ]
    symbolizer = ("llvm-symbolizer-22", "--output-style=JSON", "--obj", binary)
    rows = run(*symbolizer, input="".join(addresses), check=True).stdout.splitlines()
    frames = (json.loads(row)["Symbol"][0] for row in rows)
    places = ((Path(f["FileName"]).name, f["Line"], f["Column"]) for f in frames)
    return sum(place == (Path(file).name, line, column) for place in places)


def moved(old, new, line, column):
    """Where a place of one text is in the other."""
    old, new = (path.read_bytes().splitlines(keepends=True) for path in (old, new))
    for kind, a, a_end, b, b_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if a < line <= a_end and kind == "equal":
            return line - a + b, column
        if a < line <= a_end:
            at = len(b"".join(old[a : line - 1])) + column - 1
            was, now = b"".join(old[a:a_end]), b"".join(new[b:b_end])
            # What follows the call's own token is alike, or else what comes before it.
            is_after = was[at:] == now[len(now) - len(was) + at :]
            at += len(now) - len(was) if is_after else 0
            return b + 1 + now.count(b"\n", 0, at), at - now.rfind(b"\n", 0, at)
    raise ValueError(f"there is no line {line}")


class Checker:
    """Builds copies of the working folder, always in the same place."""

    def __init__(self, program, copy):
        self.program, self.copy = program, copy
        self.binary = Path("program" if program.sources else "target/release/program")
        self.command = MAKE if program.sources else CARGO

    def opened(self):
        if self.command is CARGO:
            self.warnings = warnings_in(run(*CARGO, check=True))
            return findings(Path("Cargo.toml"))
        clang = "clang++-22" if ".cpp" in self.program.sources else "clang-22"
        Path(MAKE[-1]).write_text(MAKEFILE.format(clang=clang, **self.program._asdict()))
        recording = (sys.executable, "-m", "explorer", "record", "-o", "build.json", "--", *MAKE)
        self.warnings = warnings_in(run(*recording, check=True))
        return findings(Path("build.json"))

    def build(self, patch):
        """What goes wrong in a build with the patch, or None."""
        shutil.rmtree(self.copy, ignore_errors=True)
        shutil.copytree(".", self.copy, symlinks=True)
        if (said := run("git", "apply", input=patch, cwd=self.copy)).returncode:
            return f"it does not apply: {said.stderr}"
        if (said := run(*self.command, cwd=self.copy)).returncode:
            return f"it does not build: {said.stderr}"
        if new := warnings_in(said) - self.warnings:
            return f"it warns: {new}"
        return None

    def fault(self, site, patch, before):
        """What is wrong with the patch, or None."""
        if fault := self.build(patch):
            return fault
        file = site["file"]
        place = moved(Path(file), self.copy / file, site["line"], site["column"])
        left = calls_at(self.copy / self.binary, site["callee"], file, *place)
        # The calls of one macro, or of one template's instances, share a place.
        return "the call is left" if left >= (before if site["has_twins"] else 1) else None


def refusals(build, program):
    """The refused calls from the program's own code to a body of its own, in a seeded order."""
    is_own = pl.col("file").is_in([str(path) for path in Path().rglob("*")])
    # In C and C++ only LTO brings a body across. In Rust an attribute does.
    left_to_flags = [NO_DEFINITION, NOT_IMPORTED] if program.sources else [""]
    bodies = build.functions.filter("defined", is_own)["symbol"]
    rows = (
        build.sites.with_columns(has_twins=pl.len().over("file", "line", "column") > 1)
        .filter(is_own, "live", pl.col("callee").is_in(bodies.implode()))
        .filter(pl.col("verdict").is_in(["not-inlined", "partly"]))
        .filter(~pl.col("reason").is_in(left_to_flags).fill_null(False))
        .sort("file", "line", "column", "id")
        .rows(named=True)
    )
    random.Random(SEED).shuffle(rows)
    return rows


def patches_for(build, site):
    """The patches that `why --fix` offers, without their prices or its search for a threshold."""
    verifier = Verifier(build, site["id"], Goal.INLINE, silently)
    fixes = [verifier.pursue(own).fix for own in verifier.start.to_inline() if own.edits]
    return [fix for fix in fixes if fix.verified and fix.patch and not fix.flags], fixes


def write_workspace(crates, folder):
    """The crates as members of a workspace, with a program that uses them."""
    package = '[package]\nname = "{}"\nversion = "0.1.0"\nedition = "{}"\n[dependencies]\n{}\n'
    for name, dependencies in CRATES.items():
        shutil.copytree(next(crates.glob(f"{name}-*/src")), folder / name / "src")
        (folder / name / "Cargo.toml").write_text(package.format(name, 2015, dependencies))
    (folder / "src").mkdir()
    (folder / "src/main.rs").write_text(MAIN)
    rest = "".join(f'{name}.path = "{name}"\n' for name in CRATES)
    rest += '[workspace]\n[profile.release]\ndebug = "line-tables-only"'
    (folder / "Cargo.toml").write_text(package.format("program", 2021, rest))


def check(name, source, scratch):
    program, counts = PROGRAMS[name], Counter()
    if program.sources:
        shutil.copytree(source, scratch / "source", symlinks=True)
    else:
        write_workspace(source.parent, scratch / "source")
    with chdir(scratch / "source"):
        checker = Checker(program, scratch / "copy")
        build = checker.opened()
        for site in refusals(build, program):
            place = [site[key] for key in ("callee", "file", "line", "column")]
            if not (before := calls_at(checker.binary, *place)):
                counts["skipped: no instruction has its place"] += 1
                continue
            offered, tried = patches_for(build, site)
            kind = "for cost" if site["cost"] is not None else "for another reason"
            counts.update({"refusals": 1, kind: 1, f"{kind}, with a patch": bool(offered)})
            for fix in offered:
                fault = checker.fault(site, fix.patch, before)
                counts["wrong patches" if fault else "right patches"] += 1
                if fault:
                    print("WRONG", *place, fault, fix.patch, sep="\n  ", flush=True)
            if not offered:
                outcomes = [f"{fix.advice} {fix.outcome}" for fix in tried]
                print("no patch", *place, site["reason"], outcomes, flush=True)
            if counts["refusals"] % 10 == 0:
                print(name, dict(counts), file=sys.stderr, flush=True)
            if counts["refusals"] == program.refusals:
                break
    return counts


def main(folder, *names):
    total = Counter()
    for name in names or PROGRAMS:
        source = next(path for path in Path(folder).glob(PROGRAMS[name].folder) if path.is_dir())
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["INLINE_EXPLORER_CACHE"] = f"{scratch}/cache"
            os.environ["PYTHONPATH"] = str(Path(explorer.__file__).parent.parent)
            total += (counts := check(name, source.resolve(), Path(scratch).resolve()))
        print(name, dict(counts), flush=True)
    print("in all", dict(total))
    return bool(total["wrong patches"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
