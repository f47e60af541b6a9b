"""`record`: runs a build, and saves its compiles, archives and links."""

import shlex
from pathlib import Path

import click

from explorer.cli import options
from explorer.cli.output import note, warn_of
from explorer.cli.subcommand import subcommand
from explorer.model.errors import InputError
from explorer.model.text import counted, printable


@subcommand(
    "record -o build.json -- make -j8",
    "record -o build.json -- sh -c './configure && make'",
)
@click.argument("misplaced", nargs=-1, metavar="-- COMMAND...", help="The build. No shell runs it.")
@options.output_file(required=True, help="Where to save the recording, as JSON.")
def command(misplaced: tuple[str, ...], path: Path) -> int:
    """Run a build, and save its compiles and links as an input."""
    from explorer.engine.recording.recorder import record_build

    words = click.get_current_context().obj
    if misplaced:
        line = shlex.join(["record", "-o", str(path), "--", *misplaced, *words])
        raise InputError("the build command goes after `--`", next_step=f"inline-explorer {line}")
    recorded = record_build(words, path)
    warn_of(recorded.notices)
    if saved := recorded.saved:
        archives = f", {counted(saved.archives, 'archive')}" if saved.archives else ""
        held = f"{counted(saved.compiles, 'compile')}{archives} and {counted(saved.links, 'link')}"
        kept = f", with {counted(saved.kept, 'step')} from the last recording" if saved.kept else ""
        file = shlex.quote(str(path) if path.suffix else str(path.absolute()))
        note(printable(f"Saved {held}{kept}. Next: inline-explorer {file}"))
    return recorded.status
