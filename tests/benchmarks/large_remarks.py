"""Makes large remark files from the corpus, with clang-22."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

CORPUS = Path(__file__).parent.parent / "data" / "corpus"
UNITS = ("json.cpp", "regex.cpp", "image.c", "font.c")

_NAME = re.compile(rb"(?m)^((?:  - Calle[er]|Function): +[\w.$]+)$")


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


def written(path, parts):
    if not path.exists():
        with path.with_suffix(".partial").open("wb") as file:
            file.writelines(parts)
        path.with_suffix(".partial").rename(path)
    return path
