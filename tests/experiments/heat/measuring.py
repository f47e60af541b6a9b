"""Builds programs with the real clang, and measures them with the real perf and valgrind."""

import subprocess

from tests.support import DATA, needs

HOT = DATA / "heat" / "hot.c"
NEEDS_TOOLS = needs("clang-22", "perf", "valgrind", "llvm-symbolizer-22")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def build(program, *arguments):
    """Before version 3.20, valgrind cannot read clang's DWARF 5."""
    run("clang-22", "-O2", "-gdwarf-4", "-gline-tables-only", *arguments, "-o", program)
    return program


def perf_record(data, command, *options):
    run("perf", "record", "-q", "-N", "-e", "cpu-clock:u", *options, "-o", data, *command)
    return data


def perf_script(data, text, *options):
    text.write_text(run("perf", "script", "-i", data, *options))
    return text


def callgrind(output, command, *options):
    run("valgrind", "--tool=callgrind", f"--callgrind-out-file={output}", *options, *command)
    return output
