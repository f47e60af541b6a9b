import shlex

import pytest
import typer
from typer.core import TyperCommand

from explorer.cli.plain_values import PlainCommand
from explorer.cli.running import app

LINES = (
    "summary a.c",
    "summary a.c - 'b c.ll' -O3 --format=json --no-cache --unit x --unit '' -p p.prof",
    "why a.c --cost --callee f --with threshold=1 --with level=3 --limit 3",
    "what-if a.c --no-size --with threshold=1",
    "graph a.c -o g.svg --kind inline-tree --focus main",
    "diff a.c b.c --fail-on-regression",
    "demo",
    "demo gpu --list",
    "preinline p.prof -o out.prof --flat",
)
MISTAKES = ("summary", "summary a.c --format xml", "diff a b c", "graph a.c", "sites a --limit x")


def received(line):
    """What the command's function is called with."""
    name, *arguments = shlex.split(line)
    own, calls = typer.Typer(), []
    declared = next(command for command in app.registered_commands if command.name == name)

    def record(**values):
        calls.append({key: value for key, value in values.items() if key != "context"})

    record.__signature__ = declared.callback.__signature__
    record.__annotations__ = declared.callback.__annotations__
    own.command(cls=declared.cls)(record)
    try:
        own(arguments, standalone_mode=False)
    except typer.TyperException as error:
        return error.format_message()
    return calls[0]


@pytest.mark.parametrize("line", LINES + MISTAKES)
def test_a_command_gets_what_typer_would_give_it(line, monkeypatch):
    plain = received(line)
    monkeypatch.setattr(PlainCommand, "parse_args", TyperCommand.parse_args)
    assert repr(plain) == repr(received(line))
    assert isinstance(plain, str) == (line in MISTAKES)
