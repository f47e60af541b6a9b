"""The options that several commands share, each declared once."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from explorer.model.settings import DEFAULT_TIMEOUT_SECONDS


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


Inputs = Annotated[
    list[Path],
    Argument(
        metavar="INPUT",
        help="Source, LLVM IR, remarks, a profile, a baseline, a build; - is stdin.",
    ),
]
FormatOption = Annotated[Format, Option("--format", help="JSON and CSV are never collapsed.")]
Library = Annotated[bool, Option("--library", help="Show the standard library's own calls too.")]


_CHANGES = (
    "Repeatable: threshold=N, level=3, llvm=19, target=TRIPLE[:CPU], flag=-OPTION=V, "
    "add=FUNCTION:ATTRIBUTE, drop=FUNCTION:ATTRIBUTE, feature=FUNCTION:+avx2, "
    "linkage=FUNCTION:internal, force=SITE, forbid=SITE, likely=SITE, "
    "policy=multiply:K|add:K|absolute:N, processor=NAME, loader=preinlined|heuristic."
)


def _option(name: str, metavar: str, text: str) -> Any:
    return Option(name, metavar=metavar, help=text)


@dataclass(frozen=True)
class CompilerOptions:
    profile: Annotated[
        Path | None,
        Option(
            "-p",
            "--profile",
            metavar="FILE",
            help="A sample profile, or an instrumentation .profdata.",
        ),
    ] = None
    changes: Annotated[list[str] | None, _option("--with", "CHANGE", _CHANGES)] = None
    level: Annotated[
        str | None,
        _option(
            "-O",
            "LEVEL",
            "0, 1, 2, 3, s or z. Default: that among the flags, else the IR's s or z, else 2.",
        ),
    ] = None
    target: Annotated[
        str | None, _option("--target", "TRIPLE", "Default: the IR's own, else the host's.")
    ] = None
    cpu: Annotated[
        str | None, _option("--cpu", "NAME", "The processor. A GPU picks the device's side.")
    ] = None
    llvm: Annotated[
        str | None,
        _option(
            "--llvm",
            "WHICH",
            "embedded (the default), a version from 14 on, or the path of a clang or its folder. "
            "For MLIR, an mlir-opt or any dialect's opt tool; the default is this machine's.",
        ),
    ] = None
    passes: Annotated[
        str | None,
        _option(
            "--passes",
            "PIPELINE",
            "A pipeline in place of the level's; needs an --llvm that has opt.",
        ),
    ] = None
    timeout: Annotated[
        float, _option("--timeout", "SECONDS", "The most that one run of a tool may take.")
    ] = DEFAULT_TIMEOUT_SECONDS
    units: Annotated[
        list[str] | None,
        _option("--unit", "PATTERN", "Only the units with this text or glob in their path."),
    ] = None
    source_root: Annotated[
        Path | None, _option("--source-root", "DIR", "Where to look for source files that moved.")
    ] = None
    no_cache: Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")] = (
        False
    )


@dataclass(frozen=True)
class NarrowingOptions:
    caller: Annotated[
        str | None, _option("--caller", "NAME", "A symbol, a demangled or a short name.")
    ] = None
    callee: Annotated[
        str | None, _option("--callee", "NAME", "An exact match wins, else a substring.")
    ] = None
    at: Annotated[
        str | None, _option("--at", "SITE", "A site's id, or FILE:LINE or FILE:LINE:COLUMN.")
    ] = None


@dataclass(frozen=True)
class ExplainingOptions:
    cost: Annotated[bool, Option("--cost", help="Break the cost down by line.")] = False
    ir: Annotated[bool, Option("--ir", help="The same, with every line and instruction.")] = False
    fix: Annotated[bool, Option("--fix", help="Find changes that flip it, and test them.")] = False
    size: Annotated[bool, Option("--size", help="Add its code and stack bytes.")] = False
    full_names: Annotated[
        bool, Option("--full-names", help="Add whole names, symbols, paths and history.")
    ] = False


@dataclass(frozen=True)
class ListingOptions:
    format: FormatOption = Format.TABLE
    limit: Annotated[
        int | None, Option("--limit", min=0, metavar="N", help="Show at most N; 0 shows all.")
    ] = None

    def most(self, in_a_table: int) -> int | None:
        """Only a table is cut short without being asked."""
        if self.limit is None:
            return in_a_table if self.format is Format.TABLE else None
        return self.limit or None


@dataclass(frozen=True)
class OutputOptions(ListingOptions):
    library: Library = False


def _knob(name: str, text: str) -> Any:
    return Option(name, min=0, max=2**31 - 1, metavar="N", help=text)


@dataclass(frozen=True)
class KnobOptions:
    """llvm-profgen's options of like names. None leaves its default."""

    hot_threshold: Annotated[
        int | None, _knob("--hot-threshold", "A hundredth of the hottest call's size limit: 1500.")
    ] = None
    cold_threshold: Annotated[int | None, _knob("--cold-threshold", "A cold call's limit: 0.")] = (
        None
    )
    previous_multiplier: Annotated[
        int | None, _knob("--previous-multiplier", "For calls that were inlined before: 100.")
    ] = None
    growth_limit: Annotated[
        int | None, _knob("--growth-limit", "A function's budget, in its own sizes: 12.")
    ] = None
    limit_min: Annotated[int | None, _knob("--limit-min", "The least budget: 100.")] = None
    limit_max: Annotated[int | None, _knob("--limit-max", "The largest budget: 50000.")] = None


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take one of the records above as a parameter, in place of all its options."""
    parameters = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {
        p.name: p.annotation for p in parameters if is_dataclass(p.annotation)
    }
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}
    flat = [
        member.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for parameter in parameters
        for member in (
            members[parameter.name].values() if parameter.name in groups else [parameter]
        )
    ]

    @functools.wraps(command)
    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{member: values.pop(member) for member in members[name]})
        command(**values)

    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run
