import shutil

import pytest

from tests.support import DATA


@pytest.fixture(autouse=True)
def tree(tmp_path, monkeypatch):
    """The working folder, with a small program for each goal."""
    folder = shutil.copytree(DATA / "tuning", tmp_path / "tree")
    shutil.copy(DATA / "heat" / "hot.c", folder)
    monkeypatch.chdir(folder)
    return folder
