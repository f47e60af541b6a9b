"""`open`: browses a build in the terminal UI. It is the default command."""

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.subcommand import subcommand
from explorer.model.settings import Settings


@subcommand("main.c -O3 -- -Iinclude", "open build/compile_commands.json")
@options.inputs
@options.output()
@options.settings
def command(inputs: Inputs, output: Output, settings: Settings) -> None:
    """Browse a build in the terminal UI (in a pipe: its summary)."""
    from explorer.cli.opening import explore

    explore(inputs, settings, output)
