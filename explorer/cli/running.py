"""Runs a command line. It is the one place where errors become messages and exit statuses."""

import difflib
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

import typer

from explorer.cli import change_parser  # noqa: F401 (it declares more commands)
from explorer.cli.parser import DEFAULT_COMMAND, app, new_app
from explorer.model.errors import ExplorerError, InputError
from explorer.model.text import printable

_PROGRAM = "inline-explorer"
_BAD_INPUT = 2
_DEBUG_VARIABLE = "INLINE_EXPLORER_DEBUG"


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and returns its exit status."""
    own, flags = list(arguments), []
    if "--" in own:
        own, flags = own[: own.index("--")], own[own.index("--") + 1 :]
    try:
        status = _invoke(_with_command(own), flags)
    except ExplorerError as error:
        return _fail(str(error))
    except typer.TyperException as error:
        command = own[0] if own and own[0] in _commands() else DEFAULT_COMMAND
        hint = f"See `inline-explorer {command} --help`. Compiler flags go after `--`."
        return _fail(str(InputError(error.format_message(), next_step=hint)))
    except (KeyboardInterrupt, typer.Abort):
        return 128 + signal.SIGINT
    except Exception as error:
        if os.environ.get(_DEBUG_VARIABLE):
            raise
        return _fail(
            printable(f"this is a bug in Inline Explorer: {type(error).__name__}: {error}")
            + f"\n  Please report it, with what {_DEBUG_VARIABLE}=1 prints for the same command."
        )
    return status if isinstance(status, int) else 0


def _invoke(arguments: list[str], flags: list[str]) -> object:
    """A command that is named is built and run alone, which spares the work on all the others."""
    named = [command for command in app.registered_commands if command.name == arguments[0]]
    if not named:
        return app(arguments, _PROGRAM, standalone_mode=False)
    alone = new_app()
    alone.registered_commands = named
    return alone(arguments[1:], f"{_PROGRAM} {arguments[0]}", standalone_mode=False, obj=flags)


def _commands() -> list[str]:
    return [command.name or "" for command in app.registered_commands]


def _with_command(arguments: list[str]) -> list[str]:
    if not arguments:
        return ["--help"]
    first = arguments[0]
    if first in (*_commands(), "-h", "--help", "--version"):
        return arguments
    if first.replace("-", "").isalpha() and not first.startswith("-") and not Path(first).exists():
        similar = difflib.get_close_matches(first, _commands(), n=1)
        raise InputError(
            "there is no such command or file",
            place=first,
            next_step=f"Did you mean `{similar[0]}`?"
            if similar
            else "See `inline-explorer --help`.",
        )
    return [DEFAULT_COMMAND, *arguments]


def _fail(message: str) -> int:
    print(f"error: {message}", file=sys.stderr)
    return _BAD_INPUT
