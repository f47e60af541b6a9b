"""Every kind of graph is written in every format from empty, very deep and awkward input."""

import json
from functools import cache

import pytest

from tests.render.inputs import SHOWN_NAMES, hard_builds, svg_texts

KINDS = ("calls", "remaining", "inline-tree", "contexts", "diff")
STARTS = {"png": b"\x89PNG", "pdf": b"%PDF", "dot": b"digraph", "html": b"<!doctype html>"}

pytestmark = pytest.mark.xdist_group("hard graphs")


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    return cache(lambda shape: hard_builds(shape, tmp_path_factory.mktemp(shape)))


def graph_of(kind, code, other, profile):
    if kind == "diff":
        return other.graph(against=code)
    return (profile if kind == "contexts" else code).graph(kind=kind, focus=root_of(kind, code))


def root_of(kind, code):
    return "main" if kind == "inline-tree" and "main" in code.sites["function"] else None


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", ["empty", "deep", "awkward"])
def test_a_graph_is_written_in_each_format(builds, tmp_path, shape, kind):
    graph = graph_of(kind, *builds(shape))
    files = {suffix: graph.save(tmp_path / f"g.{suffix}").read_bytes() for suffix in STARTS}
    assert {suffix: files[suffix][: len(start)] for suffix, start in STARTS.items()} == STARTS
    assert b"\x1b" not in files["dot"] + files["html"]
    texts = svg_texts(graph)
    if shape == "awkward":
        assert set(SHOWN_NAMES) <= set(texts)
        page = files["html"].decode()
        assert page.count("<script") == page.count("</script") == 2
        scene = json.loads(page.partition('id="scene">')[2].partition("</script")[0])
        assert set(SHOWN_NAMES) <= {box["tip"][0] for box in scene["boxes"]}
    elif shape == "deep" and kind != "remaining":
        assert 40 <= sum(text[0] == "f" and text[1:].isdigit() for text in texts) <= 80
        assert any(text.startswith("Left out") for text in texts)
    else:
        assert "There is no call to draw." in texts
