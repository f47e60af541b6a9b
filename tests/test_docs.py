"""The manual's links resolve, and the tutorial shows what its commands print."""

import json
import os
import re
import shlex
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pytest

from tests.support import ROOT

PAGES = (
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("notebooks/*.ipynb")),
)
CODE_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`]*`")
# An inline link or image, a link definition, or an HTML attribute.
LINK = re.compile(r'\]\(([^)\s]+)|^\[[^]]+\]: +(\S+)|\b(?:src|href)="([^"]+)"', re.MULTILINE)
OMITTED_LINES = re.compile(r"^\.\.\.$", re.MULTILINE)


def prose(page):
    """A page's Markdown, without its code blocks."""
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".ipynb":
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown"]
        text = "\n\n".join("".join(cell["source"]) for cell in cells)
    return CODE_BLOCK.sub("", text)


def anchors(page):
    """The anchors that GitHub gives to a page's headings. It numbers the repeated ones."""
    headings = re.findall(r"^#+ +(.+)$", prose(page), re.MULTILINE)
    slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {*slugs, *(f"{slug}-{n}" for slug in slugs for n in range(1, slugs.count(slug)))}


def relative_links(page):
    """Each link into the repository, with the file and the anchor that it leads to."""
    for match in LINK.finditer(CODE_SPAN.sub("", prose(page))):
        link = urlsplit(match[match.lastindex])
        if not (link.scheme or link.netloc):
            target = page.parent / unquote(link.path) if link.path else page
            yield link.geturl(), target.resolve(), link.fragment


def console_steps(page):
    """Each `$ command` in a page's console blocks, with the output that is shown for it."""
    for language, block in CODE_BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "console":
            for step in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                command, _, shown = step.partition("\n")
                yield command, shown


def run_in_shell(command, folder):
    python = shlex.quote(sys.executable)
    functions = f'python() {{ {python} "$@"; }}; inline-explorer() {{ python -m explorer "$@"; }}'
    done = subprocess.run(
        ["bash", "-c", f"{functions}; {command}"],
        cwd=folder,
        env=os.environ | {"COLUMNS": "100"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


def assert_shows(printed, shown):
    """The passages between the `...` lines must be printed in that order, however spaced."""
    rest = f" {' '.join(printed.split())} "
    for passage in filter(str.strip, OMITTED_LINES.split(shown)):
        _, found, after = rest.partition(f" {' '.join(passage.split())} ")
        assert found, f"The page shows:\n{passage}\nThe command prints:\n{printed}"
        rest = f" {after}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_anchor_and_image_resolves(page):
    broken = [
        link
        for link, target, anchor in relative_links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {target for _, target, _ in relative_links(ROOT / "README.md")}
    assert {page.resolve() for page in ROOT.glob("docs/**/*.md")} <= linked


def test_the_tutorial_shows_what_its_commands_print(tmp_path):
    steps = list(console_steps(ROOT / "docs" / "tutorial.md"))
    assert any(shown for _, shown in steps)
    for command, shown in steps:
        assert_shows(run_in_shell(command, tmp_path), shown)
