"""Logs each run of a tool, with a command that can be pasted into a shell."""

import logging
import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from explorer.model.text import printable

LOGGER = logging.getLogger("explorer.tools")


def log_run(
    tool: str,
    command: Sequence[str],
    environment: Mapping[str, str],
    place: str | None,
    outcome: str,
    directory: Path | None = None,
) -> None:
    """Logs one DEBUG record, which has `tool`, `command` and `place` as attributes."""
    if LOGGER.isEnabledFor(logging.DEBUG):
        line = shell_line(command, environment)
        LOGGER.debug(
            "# %s\n%s",
            printable(f"{place}: {tool}: {outcome}" if place else f"{tool}: {outcome}"),
            f"(cd {_quoted(str(directory))} && {line})" if directory else line,
            extra={"tool": tool, "command": list(command), "place": place},
        )


def shell_line(command: Sequence[str], environment: Mapping[str, str]) -> str:
    """The command as one line of shell, with no control characters."""
    variables = [f"{name}={_quoted(value)}" for name, value in environment.items()]
    return " ".join([*variables, *map(_quoted, command)])


def _quoted(word: str) -> str:
    if printable(word) == word:
        return shlex.quote(word)
    # Plain quotes would pass a terminal escape on, and only $'...' can spell one out.
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"
