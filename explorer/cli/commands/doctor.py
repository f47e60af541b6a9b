"""`doctor`: tries each tool, and says what it enables."""

import click

from explorer.cli import options
from explorer.cli.options import Output
from explorer.cli.output import progress_shown, show, write_records
from explorer.cli.subcommand import subcommand


@subcommand("doctor", "doctor --llvm 19 --verbose")
@click.option("--llvm", metavar="WHICH", help="Check this compiler as the one that decides.")
@options.output(limit=False, library=False)
def command(llvm: str | None, output: Output) -> None:
    """Show which tools were found, and what each enables."""
    from explorer.engine.tool_checks import Check, checkup
    from explorer.views.tool_tables import checkup_table

    with progress_shown(in_logs=False) as progress:
        checks = checkup(llvm, progress)
    if output.is_table:
        show(checkup_table(checks))
    else:
        write_records(output, Check, checks)
