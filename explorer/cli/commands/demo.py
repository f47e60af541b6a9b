"""`demo`: opens or lists the bundled samples."""

from pathlib import Path

import click

from explorer.cli import options
from explorer.cli.options import Output
from explorer.cli.output import hint, show, write_records
from explorer.cli.subcommand import subcommand
from explorer.model.settings import Settings


@subcommand("demo --list", "demo gpu", "why demo:gpu")
@click.argument("name", required=False, help="Default: the first sample.")
@click.option("--list", "list_samples", is_flag=True, help="List the samples.")
@options.output()
@options.settings
def command(name: str | None, list_samples: bool, output: Output, settings: Settings) -> None:
    """Open a bundled sample; other commands take one as demo:NAME."""
    from explorer.cli.opening import explore
    from explorer.engine.demos import SAMPLES, Sample, demo
    from explorer.views.tool_tables import sample_table

    if not list_samples:
        explore([Path(f"demo:{demo(name).name}")], settings, output)
    elif output.is_table:
        show([*sample_table(SAMPLES), hint("Other commands take one as their input: demo:NAME")])
    else:
        write_records(output, Sample, SAMPLES)
