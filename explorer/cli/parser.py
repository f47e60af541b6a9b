"""Declares the commands. What they do is imported only once one runs, to keep `--help` quick."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from explorer.cli.options import (
    CompilerOptions,
    ExplainingOptions,
    Format,
    FormatOption,
    Inputs,
    KnobOptions,
    Library,
    ListingOptions,
    NarrowingOptions,
    OutputOptions,
    with_option_groups,
)
from explorer.cli.plain_values import PlainCommand
from explorer.model.graph_kinds import GraphKind
from explorer.model.settings import DEFAULT_MAX_NODES
from explorer.model.version import __version__

DEFAULT_COMMAND = "open"
_FLAGS = "Flags for the compiler go last, after --, as in: -- -Iinclude -std=c++20"

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}

new_app = partial(
    typer.Typer, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
app = new_app(context_settings=_SETTINGS)

_Command = Callable[..., None]


def command(name: str, *, epilog: str | None = _FLAGS) -> Callable[[_Command], _Command]:
    return lambda run: app.command(
        name, cls=PlainCommand, context_settings=_SETTINGS, epilog=epilog
    )(with_option_groups(run))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"inline-explorer {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Why LLVM did or did not inline a call.

    \b
    inline-explorer demo                   look around a sample
    inline-explorer main.c -- -Iinclude    open your own code
    """


@command(DEFAULT_COMMAND)
def _open(
    context: Context, inputs: Inputs, output: OutputOptions, compiler: CompilerOptions
) -> None:
    """The terminal UI; in a pipe, the summary."""
    from explorer.cli import loading, opening

    opening.explore(loading.request(inputs, compiler, context.obj), output)


@command("demo")
def _demo(
    context: Context,
    *,
    name: Annotated[str | None, Argument(metavar="[NAME]", help="Default: the first one.")] = None,
    list_samples: Annotated[bool, Option("--list", help="List the samples.")] = False,
    output: OutputOptions,
    compiler: CompilerOptions,
) -> None:
    """The same, on a bundled sample."""
    from explorer.cli import commands, loading, opening
    from explorer.engine.demos import demo

    if list_samples:
        commands.list_samples(output.format)
        return
    sample = demo(name)
    if sample.profile and not compiler.profile:
        compiler = replace(compiler, profile=Path(sample.profile))
    flags = [*sample.flags, *context.obj]
    opening.explore(loading.request([Path(sample.path)], compiler, flags), output)


@command("summary")
def _summary(
    context: Context, inputs: Inputs, output: OutputOptions, compiler: CompilerOptions
) -> None:
    """Counts, and the misses that matter most."""
    from explorer.cli import loading, summary

    summary.summary(loading.request(inputs, compiler, context.obj), output)


@command("sites")
def _sites(
    context: Context,
    inputs: Inputs,
    narrowing: NarrowingOptions,
    output: OutputOptions,
    compiler: CompilerOptions,
) -> None:
    """One row for each call in the source, ranked."""
    from explorer.cli import commands, loading

    commands.sites(loading.request(inputs, compiler, context.obj), narrowing, output)


@command("decisions")
def _decisions(
    context: Context,
    inputs: Inputs,
    *,
    narrowing: NarrowingOptions,
    replay: Annotated[
        Path | None, Option(metavar="FILE", help="Write the inlines as an LLVM replay file.")
    ] = None,
    path: Annotated[
        Path | None,
        Option("-o", "--output", metavar="FILE", help="Save all of them as a .parquet baseline."),
    ] = None,
    output: OutputOptions,
    compiler: CompilerOptions,
) -> None:
    """Every decision, in the compiler's order."""
    from explorer.cli import commands, loading

    request = loading.request(inputs, compiler, context.obj)
    commands.decisions(request, narrowing, output, replay, path)


@command("why")
def _why(
    context: Context,
    inputs: Inputs,
    *,
    narrowing: NarrowingOptions,
    depth: ExplainingOptions,
    output: OutputOptions,
    compiler: CompilerOptions,
) -> None:
    """Explain the matching calls."""
    from explorer.cli import commands, loading

    request = loading.request(inputs, compiler, context.obj)
    commands.why(request, narrowing, output, depth)


@command("graph")
def _graph(
    context: Context,
    inputs: Inputs,
    *,
    path: Annotated[
        Path, Option("-o", "--output", metavar="FILE", help=".svg, .png, .pdf, .dot or .html.")
    ],
    kind: Annotated[
        GraphKind, Option(help="A diff is of two inputs, or of --with against the plain build.")
    ] = GraphKind.CALLS,
    focus: Annotated[
        str | None, Option(metavar="NAME", help="Draw what is around this function.")
    ] = None,
    depth: Annotated[
        int | None, Option(min=0, metavar="N", help="At most N calls from the focus, or the roots.")
    ] = None,
    max_nodes: Annotated[
        int, Option(min=1, metavar="N", help="Keep the N most important boxes.")
    ] = DEFAULT_MAX_NODES,
    library: Library = False,
    output_format: FormatOption = Format.TABLE,
    compiler: CompilerOptions,
) -> None:
    """Draw the calls, an inline tree, the contexts or a diff."""
    from explorer.cli import commands, loading

    request = loading.request(inputs, compiler, context.obj)
    output = OutputOptions(output_format, library=library)
    commands.graph(request, path, kind, focus, depth, max_nodes, output)


_Profile = Annotated[Path, Argument(metavar="FILE", help="A sample profile, text or extbinary.")]
_TextProfile = Annotated[
    Path | None, Option("-o", "--output", metavar="FILE", help="Write a text profile.")
]
_Function = Annotated[str | None, Option(metavar="NAME", help="Only this function's contexts.")]


@command("profile", epilog=None)
def _profile(
    file: _Profile,
    *,
    path: _TextProfile = None,
    function: _Function = None,
    tree: Annotated[bool, Option("--tree", help="Show the context tree.")] = False,
    output: ListingOptions,
) -> None:
    """A profile's kind, summary and hottest contexts."""
    from explorer.cli import profile_commands

    profile_commands.profile(file, path, function, output, tree=tree)


@command("preinline", epilog=None)
def _preinline(
    file: _Profile,
    *,
    path: _TextProfile = None,
    flat: Annotated[bool, Option("--flat", help="Write flat contexts, not nested ones.")] = False,
    sizes: Annotated[
        Path | None, Option(metavar="TSV", help="Take sizes from rows of BYTES, tab, CONTEXT.")
    ] = None,
    binary: Annotated[
        Path | None, Option(metavar="PROGRAM", help="Take sizes from it, through llvm-profgen.")
    ] = None,
    llvm: Annotated[str | None, Option(metavar="WHICH", help="Whose llvm-profgen.")] = None,
    replay: Annotated[
        bool, Option("--replay", help="Repeat the profiled program's inlining.")
    ] = False,
    mark_all: Annotated[
        bool, Option("--mark-all", help="Mark every context, and judge none.")
    ] = False,
    merge_cold: Annotated[
        bool, Option("--merge-cold", help="Only merge cold contexts, and judge none.")
    ] = False,
    knobs: KnobOptions,
    function: _Function = None,
    output: ListingOptions,
) -> None:
    """Run a model of llvm-profgen's preinliner."""
    from explorer.analysis.profiles.preinlining import PreinlineRequest
    from explorer.cli import profile_commands
    from explorer.inliners.preinliner.decisions import Knobs

    given = {name: value for name, value in vars(knobs).items() if value is not None}
    request = PreinlineRequest(
        Knobs(**given, replay=replay), flat, sizes, binary, llvm, mark_all, merge_cold
    )
    profile_commands.preinline(file, path, function, request, output)


@command("doctor", epilog=None)
def _doctor(
    llvm: Annotated[
        str | None, Option(metavar="WHICH", help="Check this compiler as the one that decides.")
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show which tools were found, and what each enables."""
    from explorer.cli import commands

    commands.doctor(llvm, output_format)
