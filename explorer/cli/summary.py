"""The `summary` command. It stands apart from the others, so as not to wait for their imports."""

from explorer.cli.loading import load
from explorer.cli.options import Format, OutputOptions
from explorer.cli.output import show, write, write_records
from explorer.model.request import Request
from explorer.render.json_csv import as_mapping, to_json
from explorer.views import overview
from explorer.views.command_line import command_line
from explorer.views.document import Tone, line

SHOW_LIBRARY = "--library shows them"


def summary(request: Request, output: OutputOptions) -> None:
    findings = load(request)
    limit = overview.MISSES_SHOWN if output.limit is None else output.limit or None
    if output.format is Format.TABLE:
        blocks = overview.overview(
            findings, library=output.library, how_to_show=SHOW_LIBRARY, limit=limit
        )
        if findings.sites["actionable"].any():
            command = command_line(request, ["why", "--at", "SITE"])
            blocks += [(), line(f"To explain one: {command}", Tone.MUTED)]
        show(blocks)
        return
    record = overview.summary(findings, limit)
    if output.format is Format.JSON:
        write(to_json(record))
    else:
        counts = {key: value for key, value in as_mapping(record).items() if isinstance(value, int)}
        counts |= {f"sites_{name.replace('-', '_')}": n for name, n in record.verdicts.items()}
        write_records(output.format, list(counts), [counts])
