"""Spells a request as the `inline-explorer` command line that reproduces it."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from explorer.model.changes import ApplyPatch, Change
from explorer.model.request import Request
from explorer.model.settings import DEFAULT_BLOCK_SIZE, DEFAULT_TIMEOUT_SECONDS

SAVED_PATCH = "fixes.patch"


def command_line(request: Request, command: Sequence[str], before: Request | None = None) -> str:
    """Returns the command line. `command` is a name and options, or empty for the terminal UI."""
    settings = request.settings
    inputs = [*(before.inputs if before else ()), *request.inputs]
    words = ["inline-explorer", *command[:1], *map(_as_argument, inputs)]
    words += [settings.level.flag] if settings.level else []
    for name in ("profile", "heat", "target", "cpu", "llvm", "passes", "source_root", "program"):
        if value := getattr(settings, name):
            words += [f"--{name.replace('_', '-')}", str(value)]
    words += [word for pattern in settings.units for word in ("--unit", pattern)]
    if settings.timeout != DEFAULT_TIMEOUT_SECONDS:
        words += ["--timeout", f"{settings.timeout:g}"]
    if settings.block_size != DEFAULT_BLOCK_SIZE:
        words += ["--block-size", str(settings.block_size)]
    typed = dict.fromkeys(map(_as_typed, settings.changes))
    words += [word for change in typed for word in ("--with", change)]
    words += [*command[1:], *(["--", *settings.flags] if settings.flags else [])]
    return shlex.join(words)


def _as_typed(change: Change) -> str:
    """A fix's patch has to be exported first."""
    is_unsaved = isinstance(change, ApplyPatch) and not change.is_in_a_file
    return f"{change.KEY}={SAVED_PATCH}" if is_unsaved else str(change)


def _as_argument(path: Path) -> str:
    return f"./{path}" if str(path).startswith("-") and str(path) != "-" else str(path)
