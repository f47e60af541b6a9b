"""Hands clang patched copies of source files through `-ivfsoverlay`, under their own names."""

import json
import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from explorer.engine.cache import disk
from explorer.model.changes import ApplyPatch, Change


def patched_texts(changes: Sequence[Change], files: Collection[Path]) -> dict[Path, bytes]:
    """The text of each of these files that the changes' patches touch, after all of them."""
    texts: dict[Path, bytes] = {}
    for patch in (change for change in changes if isinstance(change, ApplyPatch)):
        for file, real in patch.reached(dict.fromkeys(files)):
            texts[file] = patch.applied_to(real, texts.get(file) or disk.content(real))
    return texts


def overlay_flags(texts: Mapping[Path, bytes], folder: Path) -> list[str]:
    """Writes the texts and their map to the folder."""
    if not texts:
        return []
    copies: dict[str, Path] = {}  # One for all of a file's names, or `#pragma once` would fail.
    roots: dict[str, Path] = {}
    for file, text in texts.items():
        real = os.path.realpath(file)
        copy = copies.setdefault(real, folder / f"patched-{len(copies)}{file.suffix}")
        copy.write_bytes(text)
        roots |= dict.fromkeys((os.path.normpath(file.absolute()), real), copy)
    overlay = {
        "version": 0,
        "use-external-names": False,
        "roots": [
            {"type": "file", "name": name, "external-contents": str(copy)}
            for name, copy in roots.items()
        ],
    }
    path = folder / "overlay.yaml"
    path.write_bytes(os.fsencode(json.dumps(overlay, ensure_ascii=False)))
    # The driver would drop its own form of the flag for preprocessed source.
    return ["-Xclang", "-ivfsoverlay", "-Xclang", str(path)]
