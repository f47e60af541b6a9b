"""`sites`: lists the calls in the source, ranked."""

from explorer.cli import options
from explorer.cli.options import Inputs, Output
from explorer.cli.output import show, write, write_rows
from explorer.cli.subcommand import subcommand
from explorer.model.settings import Settings


@subcommand("sites main.c --caller parse", "sites build/ --format csv")
@options.inputs
@options.selection
@options.output(sarif=True)
@options.settings
def command(inputs: Inputs, calls: dict[str, str], output: Output, settings: Settings) -> None:
    """List each call in the source with its verdict, ranked."""
    from explorer.cli.selecting import load_selected, showing_for, warn_if_none
    from explorer.model.schemas import SITE_KEYS
    from explorer.views.sites.selection_report import sites_answer

    findings, selected = load_selected(inputs, settings, calls)
    warn_if_none(len(selected.sites), findings, calls)
    showing = showing_for(output, narrows=bool(calls))
    if output.is_table:
        show(sites_answer(findings, selected, showing))
    elif output.format == "sarif":
        from explorer.render.sarif import sites_log

        write(sites_log(findings, selected.sites.slice(0, showing.limit)))
    else:
        rows = selected.sites.select(SITE_KEYS).slice(0, showing.limit)
        write_rows(output, SITE_KEYS, rows.iter_rows(named=True))
