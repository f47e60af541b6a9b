import json
import shlex
import shutil
import subprocess

import pytest

from tests.support import DATA


@pytest.fixture(autouse=True)
def tree(tmp_path, monkeypatch):
    """The working folder: three units that call across, each callee refused in its own way."""
    monkeypatch.chdir(shutil.copytree(DATA / "link", tmp_path / "tree"))
    return tmp_path / "tree"


@pytest.fixture
def built(tree):
    """Runs commands, and gives a recording of them. One that starts with `#` is not recorded."""

    def built(*commands, run=True):
        steps = []
        for command in commands:
            words = shlex.split(command.lstrip("#"))
            if run:
                subprocess.run(words, check=True)
            if not command.startswith("#"):
                steps.append({"directory": str(tree), "arguments": words})
        recording = {"format": "inline-explorer build", "format_version": 1, "steps": steps}
        recording |= {"written_by": "a test", "saved_in": str(tree), "finished": 0, "status": 0}
        (tree / "build.json").write_text(json.dumps({**recording, "already_built": []}))
        return tree / "build.json"

    return built


@pytest.fixture
def case(built):
    """The tree as a program: `native.c` without LTO, and the rest with these flags."""

    def case(flags="-O2 -flto=thin", link="", clang="clang-22", run=True):
        return built(
            f"{clang} {flags} -c main.c store.c",
            f"{clang} -O2 -c native.c",
            f"{clang} {flags} -fuse-ld=lld-22 {link} main.o store.o native.o -o app",
            run=run,
        )

    return case
