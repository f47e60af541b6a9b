"""Checks that each unit of a compile database has the decisions of the build's own command.

Run it with: python -m tests.benchmarks.databases BUILD/compile_commands.json...

It runs the database's commands, with flags added for remarks, so give it only builds that you
trust, made with clang.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support import as_rows, load, parsed_by_pyyaml


def own_decisions(entry, folder):
    """What the entry's command decides, with each location's line and column."""
    record = folder / "own.yaml"
    words = entry.get("arguments") or shlex.split(entry["command"])
    added = ["-gline-tables-only", "-mllvm", "-inline-cost-full", "-w", "-o", folder / "own.o"]
    added += [f"-foptimization-record-file={record}", "-foptimization-record-passes=inline"]
    if any(word.startswith("-g") and word != "-g0" for word in words):
        added.pop(0)
    added.append("-gcolumn-info")
    if any("clang-cl" in word for word in words):
        added = [f"/clang:{word}" for word in added]
    subprocess.run([*words, *added], cwd=entry["directory"], check=True)
    return without_files(parsed_by_pyyaml(record.read_text()))


def without_files(rows):
    return [(*row[:-1], row[-1] and row[-1][1:]) for row in rows]


def main(databases):
    for database in databases:
        entries = {}
        for entry in json.loads(Path(database).read_text()):
            entries.setdefault(os.path.normpath(Path(entry["directory"], entry["file"])), entry)
        build, equal, units, decisions = load(database), 0, 0, 0
        rows = without_files(as_rows(build))
        names = [os.path.realpath(name) for name in build.decisions["unit"]]
        for path, entry in entries.items():
            if not path.endswith((".S", ".s", "cmake_pch.hxx.cxx", "cmake_pch.h.c")):
                with tempfile.TemporaryDirectory() as folder:
                    expected = own_decisions(entry, Path(folder))
                ours = [row for row, name in zip(rows, names, strict=True) if name == path]
                units, decisions = units + 1, decisions + len(expected)
                equal += ours == expected
                if ours != expected:
                    print(f"  differs: {path}: {len(ours)} decisions, not {len(expected)}")
        print(f"{database}: {equal} of {units} units equal; {decisions} decisions")
        print(*(f"  {warning}\n" for warning in build.warnings), sep="", end="")


if __name__ == "__main__":
    main(sys.argv[1:])
