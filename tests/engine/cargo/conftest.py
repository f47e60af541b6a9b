import shutil
from functools import cache

import pytest

from tests.support import DATA, load


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    """Two crates, with a call for each of the three inliners. It has no Cargo.lock."""
    return shutil.copytree(DATA / "rust", tmp_path_factory.mktemp("rust") / "work space")


@pytest.fixture(scope="session")
def opened(workspace):
    return cache(lambda profile: load(workspace / "Cargo.toml", flags=["--profile", profile]))


@pytest.fixture
def package(write, tmp_path, monkeypatch):
    """Writes a package that builds in a moment, in the working folder."""
    monkeypatch.chdir(tmp_path)

    def package(main, more=""):
        write("src/main.rs", main)
        start = '[package]\nname = "small"\nversion = "0.1.0"\nedition = "2021"\n'
        return write("Cargo.toml", start + more)

    return package
