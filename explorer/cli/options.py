"""The arguments and options that several commands share, as decorators."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from explorer.model.changes import parse_changes
from explorer.model.settings import (
    DEFAULT_BLOCK_SIZE,
    DEFAULT_TIMEOUT_SECONDS,
    LARGEST_BLOCK_SIZE,
    Level,
    Settings,
)
from explorer.model.tuning import Metric

Inputs = Sequence[Path]
_Target = TypeVar("_Target", bound=Callable[..., Any])

ROWS_SHOWN = 50
SHOW_LIBRARY = "--library shows them"


class Count(click.IntRange):
    """A whole number within a range. It may be written `3.0`, as a script's float would be."""

    name = "whole number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        value = re.sub(r"\.0+$", "", str(value))
        return super().convert(value, param, ctx)


class _SharedOption(click.Option):
    """An option that `--help` lists under the heading `section`."""

    def __init__(self, *names: Any, section: str, **attributes: Any) -> None:
        super().__init__(*names, **attributes)
        self.section = section


def in_section(section: str, names: str, metavar: str | None, text: str, **more: Any) -> Any:
    """Declares an option under a heading of `--help`. With no `metavar` it is a flag."""
    more |= {"metavar": metavar, "show_default": True} if metavar else {"is_flag": True}
    return click.option(*names.split(), cls=_SharedOption, section=section, help=text, **more)


def group(name: str, make: Callable[..., object], *options: Any) -> Callable[[_Target], _Target]:
    """Adds the options to a command, which gets `make(**their_values)` as its parameter `name`."""

    keys = [option(click.Command(name)).params[0].name for option in options]

    def add(body: Any) -> Any:
        @wraps(body)
        def run(**values: Any) -> Any:
            own = {key: values.pop(key) for key in keys}
            return body(**values, **{name: make(**own)})

        for option in reversed(options):
            option(run)
        return run

    return add


inputs = click.argument(
    "inputs",
    nargs=-1,
    required=True,
    type=Path,
    metavar="INPUT...",
    help="Source, LLVM IR, MLIR, remarks, a profile, a baseline, a compile_commands.json or a "
    "folder. - is stdin, and demo:NAME a bundled sample.",
)
profile_file = click.argument("file", type=Path, help="A sample profile, text or extbinary.")
output_file = partial(click.option, "-o", "--output", "path", type=Path, metavar="FILE")
size = partial(click.option, "--size/--no-size", help="Measure the change in code and stack.")
number = partial(click.option, type=Count(0), metavar="N", show_default=True)
text_profile = output_file(help="Write a text profile.")
contexts_of = click.option("--function", metavar="NAME", help="Only this function's contexts.")


def workload(command: _Target) -> _Target:
    """Adds `--run` and `--metric`."""
    metric = click.option(
        "--metric",
        type=click.Choice([metric.value for metric in Metric]),
        metavar="WHAT",
        help="Measure time (the default) or instructions.",
    )
    run = "The workload, run with no shell. {} stands for the built program."
    return click.option("--run", metavar="COMMAND", help=run)(metric(command))


@dataclass(frozen=True)
class Output:
    """The values of `--format`, `--limit` and `--library`."""

    format: str
    limit: int | None = None
    library: bool = False

    @property
    def is_table(self) -> bool:
        return self.format == "table"

    def most(self, in_a_table: int) -> int | None:
        """The most rows to show, or None for all. Only a table is cut short without `--limit`."""
        if self.limit is None:
            return in_a_table if self.is_table else None
        return self.limit or None


def output(
    *, limit: bool = True, library: bool = True, sarif: bool = False
) -> Callable[[_Target], _Target]:
    """Adds `--format`, `--limit` and `--library`, which the command gets as `output`."""
    option = partial(in_section, "Output")
    names = ("table", "json", "csv", *(["sarif"] if sarif else []))
    formats = {"type": click.Choice(names), "default": "table"}
    chosen = [option("--format", "|".join(names), "Only a table is collapsed.", **formats)]
    if limit:
        chosen += [option("--limit", "N", "Show at most N; 0 shows all.", type=Count(0))]
    if library:
        chosen += [option("--library", None, "Show the standard library's own calls too.")]
    return group("output", Output, *chosen)


def given(**values: Any) -> dict[str, Any]:
    """The values of the options that were given."""
    return {name: value for name, value in values.items() if value is not None}


_selecting = partial(in_section, "Which calls")
_BY_NAME = (
    _selecting("--caller", "NAME", "A symbol, a demangled or a short name."),
    _selecting("--callee", "NAME", "An exact match wins, else a substring."),
)
selection_by_name = group("calls", given, *_BY_NAME)
selection = group(
    "calls",
    given,
    *_BY_NAME,
    _selecting("--at", "SITE", "A site's id, or FILE:LINE or FILE:LINE:COLUMN."),
)


def _settings(level: str | None, changes: list[str], no_cache: bool, **values: Any) -> Settings:
    context = click.get_current_context()
    return Settings(
        level=None if level is None else Level.parse(level),
        changes=parse_changes(changes),
        flags=tuple(context.obj),
        # A result from the cache would leave no files to keep.
        cache=not no_cache and context.params["keep_temps"] is None,
        **values,
    )


_LEVELS = "0, 1, 2, 3, s or z. Default: that among the flags, else the IR's s or z, else 2."
_CHANGES = (
    "Repeatable: threshold=N, level=3, llvm=19, target=TRIPLE[:CPU], flag=-OPTION=V, "
    "add=FUNCTION:ATTRIBUTE, drop=FUNCTION:ATTRIBUTE, feature=FUNCTION:+avx2, "
    "linkage=FUNCTION:internal, force=SITE, forbid=SITE, likely=SITE, "
    "policy=multiply:K|add:K|absolute:N, processor=NAME, loader=preinlined|heuristic, "
    "lto=off|thin|full, import-limit=N, cflag=-FLAG, patch=FILE."
)
_HEAT = "Rank by a measured run: perf.data, the text of `perf script`, or callgrind's output."
_COMPILERS = (
    "embedded (the default), a version from 14 on, or the path of a clang or its folder. "
    "For MLIR, an mlir-opt or any dialect's opt tool; the default is this machine's."
)
_TIMEOUT = {"type": float, "default": f"{DEFAULT_TIMEOUT_SECONDS:g}"}
_BLOCK = {"type": Count(1, LARGEST_BLOCK_SIZE), "default": DEFAULT_BLOCK_SIZE}
_build = partial(in_section, "The build (flags for the compiler go last, after --)")
settings = group(
    "settings",
    _settings,
    _build("-O level", "LEVEL", _LEVELS),
    _build("-p --profile", "FILE", "A sample profile, or an instrumentation .profdata.", type=Path),
    _build("--heat", "FILE", _HEAT, type=Path),
    _build("--with changes", "CHANGE", _CHANGES, multiple=True),
    _build("--program", "NAME", "Which of a build's programs to open, if it has several."),
    _build("--target", "TRIPLE", "Default: the IR's own, else the host's."),
    _build("--cpu", "NAME", "The processor. A GPU picks the device's side."),
    _build("--block-size", "N", "The threads of a GPU's block, for its occupancy.", **_BLOCK),
    _build("--llvm", "WHICH", _COMPILERS),
    _build("--passes", "PIPELINE", "Replaces the level's pipeline; needs an --llvm that has opt."),
    _build(
        "--unit units", "PATTERN", "Only units whose path has this text or glob.", multiple=True
    ),
    _build("--source-root", "DIR", "Where to look for source files that moved.", type=Path),
    _build("--timeout", "SECONDS", "The most that one run of a tool may take.", **_TIMEOUT),
    _build("--no-cache", None, "Neither read nor write the cache."),
)

_diagnostic = partial(in_section, "Diagnostics")
DIAGNOSTICS = (
    _diagnostic("--verbose", None, "Print each tool's command, status and time on stderr."),
    _diagnostic("--quiet", None, "Print no progress, warnings or notes on stderr."),
    _diagnostic("--keep-temps", "DIR", "Keep each tool's files in DIR. The cache is not used."),
)
