"""What differs on Windows, with stand-ins for its line ends, drives and backslashes."""

import ntpath
import os
import shutil
from pathlib import Path, PureWindowsPath

from explorer.model.paths import shared_folder, typed_words
from tests.support import THRESHOLDS, load, needs

CRLF_CLANG = """\
#!/bin/bash
{clang} "$@" 2>"$TMPDIR/said$$"
status=$?
sed 's/$/\\r/' "$TMPDIR/said$$" >&2
for word; do
  [[ $last == -o && $word == *.ll ]] && sed -i 's/$/\\r/' "$word" && touch {mark}
  last=$word
done
exit $status
"""


@needs("clang-22")
def test_a_clang_that_ends_its_lines_with_crlf_gives_the_same_answers(write, monkeypatch, tmp_path):
    expected = load(THRESHOLDS, llvm="22")
    script = CRLF_CLANG.format(clang=shutil.which("clang-22"), mark=tmp_path / "converted")
    (clang := write("bin/clang", script)).chmod(0o755)
    monkeypatch.setattr(os, "linesep", "\r\n")
    found = load(THRESHOLDS, llvm=clang)
    assert (tmp_path / "converted").exists()
    assert (found.sites.equals(expected.sites), found.why() == expected.why()) == (True, True)


def test_paths_on_two_drives_share_no_folder(monkeypatch):
    monkeypatch.setattr(os.path, "commonpath", ntpath.commonpath)
    assert shared_folder(map(PureWindowsPath, ("C:/LLVM/bin", "D:/project"))) == Path()
    assert str(shared_folder(map(PureWindowsPath, ("D:/a/b", "D:/a/c")))) == r"D:\a"


def test_a_backslash_escapes_unless_it_separates_folders(monkeypatch):
    line = r'-Ic:\my\ files "-Dx=a #b"'
    assert typed_words(line) == ["-Ic:my files", "-Dx=a #b"]
    with monkeypatch.context() as windows:
        windows.setattr(os, "sep", "\\")
        words = typed_words(line)
    assert words == ["-Ic:\\my\\", "files", "-Dx=a #b"]
