"""`what-if`: compares a build with all the `--with` changes against the plain one."""

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.subcommand import subcommand
from explorer.model.errors import InputError
from explorer.model.settings import Settings


@subcommand("what-if main.c --with threshold=500", "what-if main.c --with add=parse:noinline")
@options.inputs
@options.size(default=True)
@options.output()
@options.settings
def command(inputs: Inputs, size: bool, output: Output, settings: Settings) -> None:
    """Show what all the --with changes do, against the plain build."""
    from explorer.cli.diff_report import print_difference
    from explorer.cli.loading import load_what_if, request_for

    if not settings.changes:
        raise InputError("there is no change to try", next_step="Name one: --with threshold=500")
    print_difference(*load_what_if(request_for(inputs, settings)), output, size=size)
