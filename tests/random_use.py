"""What the seeded tests of both front ends share: things to type, and the check of their end."""

import os
import random

import pytest

from explorer.build import Build
from explorer.model.errors import ExplorerError
from explorer.views.vocabulary import Vocabulary

SEED = int(os.environ.get("INLINE_EXPLORER_SEED", "1"))
CHANGES = (
    *(
        "threshold=0",
        "threshold=100",
        "threshold=900",
        "level=3",
        "level=s",
        "level=2 threshold=40",
    ),
    *("add=rotate:noinline", "add=bulky:alwaysinline", "drop=pinned:noinline", "force=toy.c:127"),
    *("loader=heuristic", "loader=preinlined", "policy=multiply:3"),
    *("add=rotat:cold", "treshold=1", "target=foo", "llvm=99", "forbid=toy.c:1", "'", ""),
)
FILTERS = ("", "not inlined", "main → ", "flipped", "rot", "✗", "no such thing", "[/]")
COMPARED = ("id", "function", "callee", "verdict", "reason", "cost", "threshold")


@pytest.fixture
def rounds(pytestconfig):
    return 10 if pytestconfig.getoption("--thorough") else 2


@pytest.fixture
def chance(monkeypatch, tmp_path):
    """Yields the seeded choices. The test fails if a front end met an error that is a bug."""
    bugs, reworded = [], Vocabulary.error

    def watched(words, error):
        bugs.extend([] if isinstance(error, ExplorerError) else [error])
        return reworded(words, error)

    monkeypatch.setattr(Vocabulary, "error", watched)
    monkeypatch.chdir(tmp_path)
    yield random.Random(SEED)
    if bugs:
        raise bugs[0]


def assert_is_the_what_if(session, shown):
    """`shown` is the text of the banner, or of the whole screen."""
    typed = shown.partition("What if ")[2].partition("  ")[0].split()
    changes = [word for word in typed if "=" in word]
    assert changes == list(map(str, session.changes))
    plain = Build(session.plain.findings)
    expected = plain.what_if(changes) if changes else plain
    assert session.build.findings.sites[COMPARED].equals(expected.sites[COMPARED])
    return changes
