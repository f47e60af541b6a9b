"""Errors and advice, respelled for the front ends that have no command line."""

import ast
import re
from dataclasses import fields

import pytest

from explorer.model.errors import InputError
from explorer.model.request import Request
from explorer.model.settings import Settings
from explorer.views.typed_options import options_text, with_options
from explorer.views.vocabulary import IN_NOTEBOOK, IN_TERMINAL
from tests.support import ROOT

OPTIONS = "|".join(field.name.replace("_", "-") for field in fields(Settings))
OF_THE_COMMAND_LINE = re.compile(
    rf"(?<![\w-])--(?:{OPTIONS}|unit|with)(?![\w=-])|`--`| -p\b|`sites`"
)


def sentences():
    """Every text below the views that has a space, and so is no argument of a tool."""
    for layer in ("experiments", "analysis", "engine", "inliners", "readers", "toolchain", "model"):
        for path in (ROOT / "explorer" / layer).rglob("*.py"):
            nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
            docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
            texts = (
                n.value for n in nodes if isinstance(n, ast.Constant) and id(n) not in docstrings
            )
            yield from (text for text in texts if isinstance(text, str) and " " in text)


@pytest.mark.parametrize("words", [IN_NOTEBOOK, IN_TERMINAL], ids=["notebook", "terminal"])
def test_no_sentence_is_left_with_an_option_of_the_command_line(words):
    named = [text for text in sentences() if OF_THE_COMMAND_LINE.search(text)]
    assert len(named) > 40
    assert [text for text in map(words.text, named) if OF_THE_COMMAND_LINE.search(text)] == []


def test_a_tools_output_and_a_files_name_stay_as_they_are():
    given = InputError(
        "no", place="a --llvm 9.c", detail="use --target x", next_step="Pass --cpu sm_80."
    )
    error = IN_NOTEBOOK.error(given)
    assert (error.place, error.detail) == (given.place, given.detail)
    assert error.next_step == "Pass cpu=sm_80. Give cpu= to explorer.load."


def test_typed_options_are_spelled_as_they_are_read():
    text = "inputs=\"'a b.c' c.c\" flags=\"-I 'x y' -DA=1\" level=s timeout=2.5 profile=p.prof"
    request = with_options(Request((), Settings(cpu="dropped")), text)
    assert [path.name for path in request.inputs] == ["a b.c", "c.c"]
    assert (request.settings.flags, request.settings.cpu) == (("-I", "x y", "-DA=1"), None)
    assert with_options(Request((), Settings()), options_text(request)) == request


@pytest.mark.parametrize("text", ["flags", "colour=red", "timeout=soon", "timeout=0", "flags='a"])
def test_a_bad_option_is_refused_with_a_next_step(text):
    with pytest.raises(InputError) as refusal:
        with_options(Request((), Settings()), text)
    assert refusal.value.next_step
