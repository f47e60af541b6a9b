"""Makes large remark files from the corpus, with clang-22."""

import gzip
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product
from pathlib import Path

CORPUS = Path(__file__).parent.parent / "data" / "corpus"
UNITS = ("json.cpp", "regex.cpp", "image.c", "font.c")

_NAME = re.compile(rb"(?m)^((?:  - Calle[er]|Function): +[\w.$]+)$")
_NAME_IN_LOG = re.compile(rb"(?:remark: '|inlined into ')[\w.$]+")


def compiled(folder):
    """The remarks of all passes, for each unit at -O2 and at -O3, and one at -Os."""

    def remarks(level, unit):
        path = folder / f"{Path(unit).stem}{level}.opt.yaml"
        if not path.exists():
            flags = (level, "-gline-tables-only", f"-foptimization-record-file={path}")
            command = ["clang-22", *flags, "-c", CORPUS / unit, "-o", path.with_suffix(".o")]
            subprocess.run(command, check=True)
        return path

    with ThreadPoolExecutor(2) as pool:
        builds = [*product(("-O2", "-O3"), UNITS), ("-Os", "image.c")]
        return list(pool.map(remarks, *zip(*builds, strict=True)))


def split_by_pass(text):
    """The inliner's records, and all others."""
    records = re.split(rb"(?m)^(?=--- !)", text)
    is_inline = re.compile(rb"--- !\w+\nPass: +inline\n").match
    return b"".join(filter(is_inline, records)), b"".join(r for r in records if not is_inline(r))


def renamed_copies(text, count):
    """Each copy has functions of its own, as another part of a program would."""
    return (_NAME.sub(rb"\1.%d" % number, text) for number in range(count))


def renamed_log_copies(text, count):
    return (_NAME_IN_LOG.sub(rb"\g<0>.%d" % number, text) for number in range(count))


def written(path, parts):
    if not path.exists():
        with path.with_suffix(".partial").open("wb") as file:
            file.writelines(parts)
        path.with_suffix(".partial").rename(path)
    return path


def in_other_forms(folder):
    """json's inlining decisions as a build log and as YAML, and all its remarks as a bitstream."""
    log, yaml, bitstream = (folder / f"json.{end}" for end in ("log", "inline.yaml", "bitstream"))
    if not yaml.exists():
        command = ["clang-22", "-O2", "-gline-tables-only", "-c", CORPUS / "json.cpp"]
        command += ["-Rpass=inline$", "-Rpass-missed=inline$", "-o", folder / "json.o"]
        command += [
            "-fsave-optimization-record=bitstream",
            f"-foptimization-record-file={bitstream}",
        ]
        log.write_bytes(subprocess.run(command, check=True, capture_output=True).stderr)
        command = ["llvm-remarkutil-22", "bitstream2yaml", bitstream]
        text = subprocess.run(command, check=True, capture_output=True).stdout
        # clang prints these only with a profile.
        records = re.split(rb"(?m)^(?=--- !)", split_by_pass(text)[0])
        yaml.write_bytes(b"".join(r for r in records if b" NoDefinition\n" not in r))
    return log, yaml, bitstream


def small_files(folder, text, count):
    """The records dealt into `count` files, of which every tenth is compressed."""

    def shares(text):
        cuts = [text.find(b"\n--- !", len(text) * n // count) + 1 for n in range(1, count)]
        return (text[start:end] for start, end in pairwise([0, *cuts, len(text)]))

    if not folder.exists():
        partial = folder.with_suffix(".partial")
        for number, parts in enumerate(zip(*map(shares, split_by_pass(text)), strict=True)):
            path = partial / f"{number // 100:02}" / f"{number:04}.opt.yaml"
            path.parent.mkdir(parents=True, exist_ok=True)
            if number % 10:
                path.write_bytes(b"".join(parts))
            else:
                path.with_suffix(".yaml.gz").write_bytes(gzip.compress(b"".join(parts)))
        partial.rename(folder)
    return folder


def mlir_pairs(folder, count):
    """A module of `count` public functions, each of which calls a private one of its own."""
    pair = """\
func.func private @callee{0}(%a: i32, %b: i32) -> i32 {{
  %0 = arith.muli %a, %b : i32
  %1 = arith.addi %0, %a : i32
  %2 = arith.xori %1, %b : i32
  return %2 : i32
}}
func.func @caller{0}(%a: i32, %b: i32) -> i32 {{
  %0 = arith.subi %a, %b : i32
  %1 = func.call @callee{0}(%0, %b) : (i32, i32) -> i32
  %2 = arith.muli %1, %a : i32
  %3 = arith.addi %2, %0 : i32
  return %3 : i32
}}
"""
    return written(folder / f"pairs-{count}.mlir", (pair.format(n).encode() for n in range(count)))
