"""Opens LLVM's own tests of the inliner and the sample loader, and compares with clang-22.

Run it with: python -m tests.benchmarks.llvm_tests LLVM_SOURCE_TREE [PART_OF_A_NAME...]
It exits 1 unless all that clang takes opens, and 99% of that has clang's decisions.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import zip_longest
from pathlib import Path

import yaml

import explorer
from explorer.readers.profiles.formats import read_profile
from tests.support import COMPARED, X86, load

CLANG = "clang-22"
PASSES = "^(sample-profile-)?inline$"
LEAST_EQUAL = 0.99


def cases(transforms):
    """Each test of the inliner, and each of the loader with every profile that it names."""
    for test in sorted((transforms / "Inline").rglob("*.ll")):
        yield test, None
    for test in sorted((transforms / "SampleProfile").glob("*.ll")):
        named = re.findall(r"%[Sp]/(Inputs/[\w.+-]+)", test.read_text(errors="replace"))
        profiles = [test.parent / name for name in dict.fromkeys(named) if not name.endswith(".ll")]
        for profile in profiles or [None]:
            yield test, profile


def clangs_decisions(test, profile, folder):
    """The decisions of one plain compile, in order; None if clang does not take the input."""
    triple = re.search(r'^target triple = "(.+)"', test.read_text(errors="replace"), re.MULTILINE)
    triple, record = triple[1] if triple else X86, folder / "record.yaml"
    command = [CLANG, "-O2", "-w", f"--target={triple}", "-mllvm", "-inline-cost-full"]
    command += ["-nogpulib"] if triple.startswith(("amdgcn", "nvptx")) else []
    command += [f"-fprofile-sample-use={profile}"] if profile else []
    command += [f"-foptimization-record-file={record}", f"-foptimization-record-passes={PASSES}"]
    command += ["-fno-crash-diagnostics", "-S", "-emit-llvm", "-o", folder / "out.ll", test]
    if subprocess.run(command, capture_output=True, check=False).returncode:
        return None
    rows = []
    for node in yaml.compose_all(record.read_text(), Loader=yaml.CBaseLoader):
        if node.tag in ("!Passed", "!Missed"):
            remark = yaml.CBaseLoader("").construct_document(node)
            keys = {key: value for item in remark["Args"] for key, value in item.items()}
            numbers = (int(keys[key]) if key in keys else None for key in ("Cost", "Threshold"))
            call = keys.get("Caller", remark["Function"]), keys.get("Callee")
            rows.append((*call, node.tag == "!Passed", *numbers, keys.get("Reason")))
    return rows


def compare(test, profile, folder):
    """What became of one test, and the error or the first difference."""
    if (expected := clangs_decisions(test, profile, folder)) is None:
        return "refused by clang", None
    try:
        build = load(test, profile=profile, level="2", cache=False)
        found = build.decisions.filter(origin="compiler").select(COMPARED).rows()
        build.why()
    except Exception as error:
        return "does not open", f"{type(error).__name__}: {error}"
    for ours, clangs in zip_longest(found, expected):
        if ours != clangs:
            return "differs", f"ours {ours}, clang's {clangs}"
    return "equal", None


def check_profiles(inputs, folder):
    """Reads each file that clang takes as a sample profile, and returns how many were refused."""
    (empty := folder / "empty.ll").touch()
    files = [path for path in sorted(inputs.iterdir()) if path.is_file()]
    taken = [path for path in files if clangs_decisions(empty, path, folder) is not None]
    refused = 0
    for path in taken:
        try:
            read_profile(path, path.name)
        except explorer.InputError as error:
            refused += 1
            print(f"not read: {error}", flush=True)
    print(f"profiles: {len(taken) - refused} read, of {len(taken)} that {CLANG} reads")
    return refused


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    transforms, wanted = Path(sys.argv[1], "llvm", "test", "Transforms"), sys.argv[2:]
    if not transforms.is_dir():
        sys.exit(f"{transforms} is not a folder: name the root of an LLVM source tree")
    counts = Counter()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        unread = 0 if wanted else check_profiles(transforms / "SampleProfile" / "Inputs", folder)
        for test, profile in cases(transforms):
            label = f"{test.relative_to(transforms)}{f' -p {profile.name}' if profile else ''}"
            if not wanted or any(part in label for part in wanted):
                outcome, detail = compare(test, profile, folder)
                counts[outcome] += 1
                if detail:
                    print(f"{label} {outcome}: {detail}", flush=True)
    taken = counts.total() - counts["refused by clang"]
    opened = taken - counts["does not open"]
    print(f"{CLANG} takes {taken} of {counts.total()}: {opened} open, {counts['equal']} are equal")
    sys.exit(bool(unread or opened < taken or counts["equal"] < LEAST_EQUAL * taken))


if __name__ == "__main__":
    main()
