"""Writes unified diffs as `git apply` and `patch -p1` take them, and applies them in memory."""

import difflib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from explorer.model.errors import InputError
from explorer.model.paths import shared_folder

_FOLDER = b"Apply in "
_HUNK = re.compile(rb"@@ -(\d{1,9})(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@")
_NO_NEWLINE = b"\n\\ No newline at end of file\n"
_NEEDS_QUOTES = re.compile(rb'[\x00-\x1f"\\\x7f]')
_REMAKE = "Make it again with `git diff` or `diff -u`, from the working folder."


@dataclass(frozen=True)
class Hunk:
    file: Path
    """Absolute, and without symbolic links."""
    line: int
    """Where it starts in the old text, from 1."""
    rows: tuple[bytes, ...]
    """Its lines, each after its sign."""

    def side(self, sign: bytes) -> list[bytes]:
        return [row[1:] for row in self.rows if row[:1] in (b" ", sign)]


def as_bytes(diff: str) -> bytes:
    """A diff's text keeps the bytes of a source that is not UTF-8."""
    return diff.encode(errors="surrogateescape")


def as_text(diff: bytes) -> str:
    return diff.decode(errors="surrogateescape")


def write_diff(texts: Mapping[Path, tuple[bytes, bytes]]) -> str:
    """The diff of each file's old and new text, with paths from the working folder.

    Neither tool takes `..`. If a file is outside, the first line names the folder to apply it in.
    """
    changed = sorted(file for file, (old, new) in texts.items() if old != new)
    root = here = Path.cwd()
    if not all(file.is_relative_to(here) for file in changed):
        root = shared_folder([here, *changed])
        if root == root.parent:
            root = Path(os.path.commonpath([file.parent for file in changed]))
    rows = [] if root == here else [_FOLDER + _quoted(os.fsencode(root)) + b"\n"]
    for file in changed:
        name = os.fsencode(file.relative_to(root).as_posix())
        end = b"\t\n" if b" " in name else b"\n"
        rows += [b"--- " + _quoted(b"a/" + name) + end, b"+++ " + _quoted(b"b/" + name) + end]
        old, new = map(_lines, texts[file])
        _, _, *hunks = difflib.diff_bytes(difflib.unified_diff, old, new)
        rows += (row if row.endswith(b"\n") else row + _NO_NEWLINE for row in hunks)
    return as_text(b"".join(rows))


def whole_file(file: Path, old: bytes, new: bytes) -> Hunk:
    rows = (*(b"-" + row for row in _lines(old)), *(b"+" + row for row in _lines(new)))
    return Hunk(file, 1, rows)


def folder_of(diff: str) -> Path | None:
    """The folder in which to apply a diff, if it is not the working folder."""
    first = as_bytes(diff.partition("\n")[0])
    return Path(_unquoted(first.removeprefix(_FOLDER))) if first.startswith(_FOLDER) else None


def read_diff(diff: str, place: str) -> tuple[Hunk, ...]:
    hunks = tuple(_hunks(_lines(as_bytes(diff)), folder_of(diff) or Path(), place))
    if not hunks:
        raise InputError("this is not a unified diff", place=place, next_step=_REMAKE)
    return hunks


def applied(text: bytes, hunks: Sequence[Hunk], place: str) -> bytes:
    """A file's text after one diff's hunks for it. A hunk may have moved, but must match."""
    lines, shift = _lines(text), 0
    for hunk in hunks:
        old, new = hunk.side(b"-"), hunk.side(b"+")
        expected = hunk.line - bool(old) + shift
        starts = sorted(range(len(lines) + 1), key=lambda at: abs(at - expected))
        start = next((at for at in starts if lines[at : at + len(old)] == old), None)
        if start is None:
            raise InputError(
                f"the patch does not fit {hunk.file.name} at line {hunk.line}",
                place=place,
                next_step="It is applied already, or the file has changed. Make it again.",
            )
        lines[start : start + len(old)] = new
        shift += start - expected + len(new) - len(old)
    return b"".join(lines)


def _hunks(lines: Sequence[bytes], root: Path, place: str) -> Iterator[Hunk]:
    file, at = None, 0
    while at < len(lines):
        line, at = lines[at], at + 1
        if line.startswith(b"+++ "):
            if b" /dev/null" in (line[3:13], lines[at - 2][3:13]):
                step = "Leave that file out of the patch."
                message = "a patch that adds or deletes a file cannot be tried"
                raise InputError(message, place=f"{place}:{at}", next_step=step)
            name = _unquoted(line[4:].rstrip(b"\r\n").partition(b"\t")[0]).replace("\0", "")
            file = Path(os.path.realpath(root / name.removeprefix("b/")))
        elif file and (header := _HUNK.match(line)):
            old, new, rows = int(header[2] or 1), int(header[3] or 1), list[bytes]()
            while old > 0 or new > 0:
                row = b"".join(lines[at : at + 1])
                row = b" " + row if row in (b"\n", b"\r\n") else row  # Editors strip the space.
                if row[:1] not in (b" ", b"-", b"+"):
                    message = "this hunk is cut short"
                    raise InputError(message, place=f"{place}:{at}", next_step=_REMAKE)
                is_last = b"".join(lines[at + 1 : at + 2]).startswith(b"\\")
                rows.append(row.removesuffix(b"\n") if is_last else row)
                old, new, at = old - (row[:1] != b"+"), new - (row[:1] != b"-"), at + 1 + is_last
            yield Hunk(file, int(header[1]), tuple(rows))


def _lines(text: bytes) -> list[bytes]:
    return re.findall(rb"[^\n]*\n|[^\n]+", text)


def _quoted(name: bytes) -> bytes:
    escaped = _NEEDS_QUOTES.sub(lambda found: b"\\%03o" % found[0][0], name)
    return name if escaped == name else b'"' + escaped + b'"'


def _unquoted(name: bytes) -> str:
    if name.startswith(b'"'):
        name = name[1:-1].decode("unicode_escape", "replace").encode("latin-1", "replace")
    return os.fsdecode(name)
