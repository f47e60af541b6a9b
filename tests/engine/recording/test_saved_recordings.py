"""A recording is stored data: it opens as it was saved, or is refused with the cause."""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from explorer import InputError
from tests.engine.recording.projects import MADE, lines, opened
from tests.support import DATA, THRESHOLDS, needs

SAMPLE = DATA / "recordings" / "format-1.json"
TEXT = SAMPLE.read_text()


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        gzip.compress(TEXT.encode(), mtime=0),
        json.dumps(json.loads(TEXT) | {"added_later": 1}, sort_keys=True).encode(),
    ],
    ids=["as saved", "from Windows", "UTF-16", "gzip", "rewritten"],
)
def test_format_1_opens(write, content):
    path = write("any-name", content)
    assert (lines(path, "/src/app"), opened(path)[1]) == (MADE, "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TEXT.replace('"format_version": 1', '"format_version": 2'), "has format 2.*\n.*Upgrade"),
        (TEXT.replace('"format_version": 1', '"format_version": "1"'), "format_version"),
        (TEXT.replace('"format_version": 1,', ""), "no `format_version`"),
        (TEXT[:-60], r"b.json:\d+:\d+: this recording is cut or damaged"),
        (TEXT.replace('"-O2"', "2"), r"steps\[0\].arguments\[1\]"),
        (TEXT.replace('"-O2"', r'"\u0000"'), "step 1 holds a NUL"),
        (TEXT.replace('"-O2"', r'"\ud800"'), "damaged"),
        (TEXT.replace('"/src/app/lib"', '"lib"'), "step 2 needs"),
        (TEXT.replace('"-O2"', "[" * 100_000), "damaged"),
    ],
    ids=range(9),
)
def test_a_newer_or_damaged_recording_is_refused(write, text, said):
    with pytest.raises(InputError, match=said):
        opened(write("b.json", text))


@needs("gcc")
def test_a_recording_follows_its_tree_and_only_its_tree(cli, tree):
    Path("out").mkdir()
    words = ["-c", "{}/main.c", "-I{}/lib", "--sysroot={}-other", "-o", "out/main.o"]
    cli("record", "-o", "out/b.json", "--", "gcc", *(word.format(tree) for word in words))
    copy = shutil.copytree(tree, tree.parent / "deeper" / "copy")
    (step,) = opened(copy / "out" / "b.json")[0]
    assert step.directory == copy
    assert step.words[2:5] == (f"{copy}/main.c", f"-I{copy}/lib", f"--sysroot={tree}-other")
    assert opened(shutil.copy("out/b.json", copy.parent)) == opened("out/b.json")


def test_other_inputs_are_none_and_import_no_reader(write, tmp_path):
    others = [THRESHOLDS, tmp_path, write("a.json", '[{"file": "a"}]'), write("empty", "")]
    script = (
        "import sys, pathlib; from explorer.engine.inputs.build_steps import *\n"
        "print([steps_of(pathlib.Path(p), p, MemoryCache(), 1, []) for p in sys.argv[1:]],"
        "[m for m in sys.modules if 'recording' in m or '.builds' in m or m == 'polars'])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, *others], text=True)
    assert printed == "[None, None, None, None] []\n"
