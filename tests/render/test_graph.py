import re

import pytest

from explorer import InputError
from tests.support import IR, THRESHOLDS, load


@pytest.mark.parametrize(
    ("name", "start"),
    [("g.png", b"\x89PNG"), ("g.PDF", b"%PDF"), ("g.svg", b"<?xml"), ("g.dot", b"digraph")],
)
def test_each_format_is_written_with_nothing_on_the_path(tmp_path, monkeypatch, name, start):
    monkeypatch.setenv("PATH", "")
    assert load(THRESHOLDS).graph().save(tmp_path / name).read_bytes().startswith(start)


def test_text_is_drawn_on_a_machine_without_fonts(write, tmp_path, monkeypatch):
    monkeypatch.setenv("FONTCONFIG_FILE", str(write("none.conf", "<fontconfig/>")))
    pdf = load(THRESHOLDS).graph().save(tmp_path / "g.pdf").read_bytes()
    assert re.search(rb"/FontName /\w+\+(?!CairoFont)", pdf)


def test_an_edge_tells_its_verdict_without_colour():
    edges = re.findall(r"-> .*", load(THRESHOLDS).graph(focus="hinted").dot)
    edges += re.findall(r"-> .*", load(THRESHOLDS).graph(focus="plain").dot)
    found = [re.search(r'label="(.*?)".* style=(\w+)', edge).groups() for edge in edges]
    assert found == [("365/487", "solid"), ("365/337", "dashed")]


def test_an_input_is_never_overwritten_even_through_a_link(write, tmp_path):
    source = write("unit.ll", (IR / "overrides.ll").read_text())
    (tmp_path / "g.dot").symlink_to(source)
    with pytest.raises(InputError, match="this is an input"):
        load(source).graph().save(tmp_path / "g.dot")


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "g.dot").mkdir()
    with pytest.raises(InputError, match=r"g\.dot: cannot be written"):
        load(THRESHOLDS).graph().save(tmp_path / "g.dot")
    assert [path.name for path in tmp_path.iterdir()] == ["g.dot"]
