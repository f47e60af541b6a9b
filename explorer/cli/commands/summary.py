"""`summary`: prints a build's counts and its most important misses."""

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.subcommand import subcommand
from explorer.model.settings import Settings


@subcommand("summary main.c -O3 -- -Iinclude", "summary main.opt.yaml --format json")
@options.inputs
@options.output()
@options.settings
def command(inputs: Inputs, output: Output, settings: Settings) -> None:
    """Print the counts, and the misses that matter most."""
    from explorer.cli.opening import print_summary

    print_summary(inputs, settings, output)
