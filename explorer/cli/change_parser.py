"""Declares the commands that compile more than once."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from explorer.cli.options import (
    CompilerOptions,
    Format,
    FormatOption,
    Inputs,
    ListingOptions,
    OutputOptions,
)
from explorer.cli.parser import command

_Size = Annotated[bool, Option("--size/--no-size", help="Measure the change in code and stack.")]


@command("what-if")
def _what_if(
    context: Context,
    inputs: Inputs,
    *,
    size: _Size = True,
    output: OutputOptions,
    compiler: CompilerOptions,
) -> None:
    """The build with all --with changes, against the plain one."""
    from explorer.cli import change_commands, loading

    request = loading.request(inputs, compiler, context.obj)
    change_commands.what_if_command(request, output, size=size)


@command("compare")
def _compare(
    context: Context,
    inputs: Inputs,
    *,
    path: Annotated[
        Path | None,
        Option(
            "-o", "--output", metavar="FILE", help="Plot thresholds against the user's setting."
        ),
    ] = None,
    output: OutputOptions,
    compiler: CompilerOptions,
) -> None:
    """Each --with change as a column beside the plain build."""
    from explorer.cli import change_commands, loading

    change_commands.compare(loading.request(inputs, compiler, context.obj), path, output)


@command("sweep")
def _sweep(
    context: Context,
    inputs: Inputs,
    *,
    thresholds: Annotated[
        str | None, Option(metavar="N,N,...", help="Default: nine from 0 to 1000.")
    ] = None,
    path: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="Plot it: .svg, .png or .pdf.")
    ] = None,
    output_format: FormatOption = Format.TABLE,
    compiler: CompilerOptions,
) -> None:
    """Inlined calls and code bytes against the threshold."""
    from explorer.cli import change_commands, loading

    request = loading.request(inputs, compiler, context.obj)
    change_commands.sweep(request, thresholds, path, output_format)


@command("diff")
def _diff(
    context: Context,
    first: Annotated[Path, Argument(metavar="A", help="An input, or a saved baseline.")],
    second: Annotated[Path, Argument(metavar="B", help="Another. --with changes only this one.")],
    *,
    gate: Annotated[
        bool, Option("--fail-on-regression", help="Exit with 1 if a call is inlined less in B.")
    ] = False,
    size: _Size = False,
    output: OutputOptions,
    compiler: CompilerOptions,
) -> None:
    """What two builds decided differently."""
    from explorer.cli import change_commands, loading

    request = loading.request([first, second], compiler, context.obj)
    raise typer.Exit(change_commands.diff(request, output, size=size, gate=gate))


@command("stack")
def _stack(
    context: Context,
    inputs: Inputs,
    *,
    function: Annotated[
        str | None, Option(metavar="NAME", help="Show this function's path and shares in full.")
    ] = None,
    output: ListingOptions,
    compiler: CompilerOptions,
) -> None:
    """Code and frame bytes, and the deepest stack paths."""
    from explorer.cli import change_commands, loading

    change_commands.stack(loading.request(inputs, compiler, context.obj), function, output)
