import pytest

from tests.engine.recording.projects import MAKEFILES, SOURCES


@pytest.fixture
def tree(tmp_path, monkeypatch):
    """A project with a library in a subfolder, as the working folder."""
    root = tmp_path / "tree"
    (root / "lib").mkdir(parents=True)
    for name, text in (SOURCES | MAKEFILES).items():
        (root / name).write_text(text)
    monkeypatch.chdir(root)
    monkeypatch.setenv("CC", "gcc")
    monkeypatch.setenv("CCACHE_DIR", str(tmp_path / "ccache"))
    return root


@pytest.fixture
def record(cli):
    return lambda *command: cli("record", "-o", "build.json", "--", *command)
