"""What worked with a release, and what it saved, works now."""

import json
import re

import pytest

from tests.contract import surface
from tests.support import DATA, needs

RELEASES = DATA / "releases"


@needs("mlir-opt-22")
@pytest.mark.parametrize(
    ("part", "starts"), [("flag", "flag "), ("json", ("json ", "csv ")), ("python", "python ")]
)
def test_every_released_flag_key_and_name_is_still_there(part, starts):
    lines = (line for file in RELEASES.glob("*.txt") for line in file.read_text().splitlines())
    released = {line for line in lines if line.startswith(starts)}
    assert len(released) > 200
    assert sorted(released - set(surface.PARTS[part]())) == []


def holds(found, expected):
    """Later releases may add keys."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("saved", sorted(RELEASES.glob("*.parquet")), ids=lambda path: path.stem)
def test_a_released_baseline_of_each_kind_of_input_opens_whole(saved, cli):
    expected = json.loads(saved.with_suffix(".json").read_text())
    found = {c: json.loads(cli(c, saved, "--format", "json").out) for c in expected}
    found["sites"].sort(key=lambda site: site["id"])
    assert expected["decisions"]
    for command in expected:
        assert holds(found[command], expected[command]), command
    assert re.search(r"[Ii]nlined", cli("why", saved).out)
