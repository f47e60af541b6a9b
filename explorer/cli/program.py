"""The `inline-explorer` program: finds the command, runs it, and reports its errors."""

import difflib
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from explorer.cli.commands import COMMANDS
from explorer.model.errors import ExplorerError, InputError
from explorer.model.text import printable
from explorer.model.version import __version__

_DEBUG_VARIABLE = "INLINE_EXPLORER_DEBUG"


class _LazyGroup(click.Group):
    """A group that imports a command's module when the command is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = f"explorer.cli.commands.{cmd_name.replace('-', '_')}"
        return import_module(module).command if cmd_name in COMMANDS else None


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="`inline-explorer COMMAND --help` gives a command's options and examples.",
)
@click.version_option(__version__, message="%(prog)s %(version)s", help="Show the version.")
def program() -> None:
    """Why LLVM did or did not inline a call.

    \b
    inline-explorer demo                       look around a sample
    inline-explorer main.c -- -Iinclude        open your own code
    inline-explorer why main.c --callee parse  explain the calls to parse
    """


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and returns its exit status."""
    own, flags = list(arguments), []
    # Click would take what follows `--` for more inputs.
    if "--" in own:
        own, flags = own[: own.index("--")], own[own.index("--") + 1 :]
    try:
        own = _with_command(own)
        return program.main(own, "inline-explorer", standalone_mode=False, obj=flags) or 0
    except ExplorerError as error:
        message = str(error)
    except click.ClickException as error:
        step = f"See `inline-explorer {own[0]} --help`."
        step += " Compiler flags go after `--`." if isinstance(error, click.NoSuchOption) else ""
        message = str(InputError(error.format_message(), next_step=step))
    except (KeyboardInterrupt, click.Abort):
        return 128 + signal.SIGINT
    except Exception as error:
        # Python and some libraries turn a Ctrl-C during an import into an error of their own.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            return 128 + signal.SIGINT
        if os.environ.get(_DEBUG_VARIABLE):
            raise
        message = printable(f"this is a bug in Inline Explorer: {type(error).__name__}: {error}")
        message += f"\n  Please report it, with what {_DEBUG_VARIABLE}=1 prints for this command."
    print(f"error: {message}", file=sys.stderr)
    return 2


def _with_command(arguments: list[str]) -> list[str]:
    """The arguments, with `open` in front if they name no command."""
    first = arguments[0] if arguments else "--help"
    if first in (*COMMANDS, "-h", "--help", "--version"):
        return arguments or [first]
    if first[:1].isalpha() and first.replace("-", "").isalpha() and not os.path.lexists(first):
        similar = difflib.get_close_matches(first, COMMANDS, n=1)
        step = f"Did you mean `{similar[0]}`?" if similar else "See `inline-explorer --help`."
        raise InputError("there is no such command or file", place=first, next_step=step)
    return ["open", *arguments]
