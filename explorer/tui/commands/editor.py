"""Opens a place in the user's editor."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from explorer.model.errors import InputError, ToolError
from explorer.model.paths import typed_words

# How each editor is told a place. All the others take `+LINE FILE`.
_PLACES = {
    **dict.fromkeys(("code", "codium", "cursor"), ("--goto", "{file}:{line}:{column}")),
    **dict.fromkeys(("subl", "zed", "hx", "helix"), ("{file}:{line}:{column}",)),
    **dict.fromkeys(("clion", "idea", "kate", "mate"), ("--line", "{line}", "{file}")),
}


def editor_command(path: Path, line: int, column: int) -> list[str]:
    setting = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ""
    next_step = "Set EDITOR to a command, as in: export EDITOR=vim"
    try:
        words = typed_words(setting)
    except ValueError:
        raise InputError(f"{setting!r} is not a command", next_step=next_step) from None
    if not words:
        raise InputError("no editor is set", next_step=next_step)
    if not shutil.which(words[0]):
        raise ToolError(f"the editor {words[0]!r} was not found", next_step=next_step)
    # An absolute path cannot be taken for an option.
    place = {"file": path.absolute(), "line": line, "column": column}
    forms = _PLACES.get(Path(words[0]).stem, ("+{line}", "{file}"))
    return [*words, *(form.format(**place) for form in forms)]


def edit(app: App[Any], path: Path, line: int, column: int) -> None:
    command = editor_command(path, line, column)
    try:
        with app.suspend():
            problem = _run(command)
    except SuspendNotSupported:
        problem = "this terminal cannot be handed over"
    if problem:
        step = f"Try it yourself: {shlex.join(command)}"
        raise ToolError(f"the editor did not work: {problem}", next_step=step)


def _run(command: list[str]) -> str | None:
    """Runs the editor, and returns any problem: on a raise, Textual would lose the terminal."""
    try:
        status = subprocess.run(command, check=False).returncode
    except (OSError, KeyboardInterrupt) as error:
        return str(error) or "it was interrupted"
    return f"it exited with status {status}" if status else None
