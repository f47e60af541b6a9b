"""Every output is run on awkward names, and on nothing at all."""

import csv
import io
import json
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from tests.support import AWKWARD_NAMES, load

SHOWN = [name.replace("\x1b", "\\x1b") for name in AWKWARD_NAMES]
COMMANDS = ("summary", "sites", "decisions", "why")


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, _attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("command", COMMANDS)
def test_in_a_terminal(cli, awkward, command):
    result = cli(command, awkward, "--limit", "0")
    assert all(name in result.out for name in (*SHOWN, awkward.name))
    assert "\x1b" not in result.out + result.err


def test_in_an_error(cli, write):
    result = cli("summary", write("\x1b[2J.c", "#error \x1b]0;title\x07 [red]"))
    assert "\\x1b[2J.c" in result.err
    assert "[red]" in result.err
    assert not {"\x1b", "\x07"} & set(result.err)


def test_in_json(cli, awkward):
    out = cli("decisions", awkward, "--format", "json").out
    assert {row["callee"] for row in json.loads(out)} == {"g", *AWKWARD_NAMES}
    assert out.isascii()


def test_in_csv(cli, awkward):
    rows = csv.DictReader(io.StringIO(cli("sites", awkward, "--format", "csv").out))
    assert {row["callee"] for row in rows} == {"g", "'=1+1", *SHOWN} - {"=1+1"}


def test_in_html(awkward):
    build = load(awkward)
    for shown in (build, build.why(caller="main")):
        page = Page(shown._repr_html_())
        assert all(name in page.text for name in (*SHOWN, awkward.name))
        assert page.tags == {"div", "span", "table", "tr", "td"}


def test_in_a_graph(awkward, tmp_path):
    path = awkward.rename(awkward.with_name("<i>&amp;\\N.ll"))
    image = ElementTree.parse(load(path).graph().save(tmp_path / "g.svg"))
    texts = [node.text for node in image.iter("{http://www.w3.org/2000/svg}text")]
    assert set(SHOWN) <= set(texts)
    assert texts[1].startswith(path.name)


@pytest.mark.parametrize("name", ["empty.c", "empty.ll", "empty.yaml"])
def test_an_input_without_calls_works_everywhere(cli, write, tmp_path, name):
    path = write(name, "")
    for command in COMMANDS:
        assert [cli(command, path, "--format", f).status for f in ("table", "json", "csv")] == [
            0
        ] * 3
    assert json.loads(cli("sites", path, "--format", "json").out) == []
    assert cli("graph", path, "-o", tmp_path / "g.png").status == 0
    assert "0 calls" in Page(load(path)._repr_html_()).text
