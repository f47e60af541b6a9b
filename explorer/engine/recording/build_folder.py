"""Lists the compiles, archives and links of a CMake or Ninja build folder, by reading alone."""

import os
import re
from pathlib import Path

from explorer.engine.recording.notices import listed, variables_left_out
from explorer.model.build_steps import BuildStep
from explorer.model.errors import InputError, Notice
from explorer.readers.builds.build_files import CONFIGURE_AGAIN, text_of
from explorer.readers.builds.cmake_makefiles import read_makefiles
from explorer.readers.builds.ninja import read_ninja
from explorer.readers.builds.shell import ShellCommand
from explorer.readers.files import as_shown
from explorer.toolchain.recording.build_tools import files_of, tool_named
from explorer.toolchain.recording.process_log import LOGGED_VARIABLES
from explorer.toolchain.recording.response_text import with_response_files

_CONFIGURATIONS = ("Release", "RelWithDebInfo", "MinSizeRel")
# These are given a compiler's command, and do not run it.
_NO_LAUNCHER = re.compile(
    r"(?:.*/)?(?:echo|printf|cmake_echo_color|clang-(?:scan-deps|tidy|check)(?:-\d+)?)"
)
_RECORD = "Record the build instead: inline-explorer record -o build.json -- COMMAND"


def steps_in_folder(build_file: Path, name: str, notices: list[Notice]) -> list[BuildStep]:
    """The steps of the default target. `build_file` is a Ninja manifest, or CMake's Makefile2."""
    is_ninja = build_file.suffix == ".ninja"
    folder = Path(os.path.realpath(build_file.parents[0 if is_ninja else 1]))
    if is_ninja:
        read = read_ninja(_configuration(folder / build_file.name, name, notices))
    else:
        read = read_makefiles(folder)
    if (home := _configured_in(folder)) and os.path.realpath(home) != str(folder):
        message = f"this folder was configured as {home}, and its commands still name those paths"
        notices.append(Notice(name, message, CONFIGURE_AGAIN))
    elif read.changed_since:
        message = f"{as_shown(read.changed_since)} has changed since this folder was configured"
        notices.append(Notice(name, message, "Build once, so that its commands are up to date."))
    steps: list[BuildStep] = []
    unexpanded: list[str] = []
    variables: list[str] = []
    for command in read.commands:
        if found := _step(command):
            steps.append(found[1])
            unexpanded += command.unexpanded
            variables += (w for w in found[0] if w.partition("=")[0] in LOGGED_VARIABLES[1:])
        elif command.words[0] in ("cd", "-c", "-o") or {"-c", "-o"} <= {*command.words}:
            unexpanded += command.unexpanded  # It may hide a step's folder, or its program.
    if not steps:
        message = "this build runs no C or C++ compiler by itself"
        raise InputError(message, place=name, next_step=_RECORD)
    if unexpanded:
        message = f"left out the words that only a shell can expand: {listed(unexpanded)}"
        notices.append(Notice(name, message, _RECORD))
    if variables:
        notices.append(variables_left_out(name, variables))
    return steps


def _step(command: ShellCommand) -> tuple[tuple[str, ...], BuildStep] | None:
    """The launcher's words and the step, if the command compiles, archives or links."""
    for at, word in enumerate(command.words):
        if _NO_LAUNCHER.fullmatch(word):
            break
        # In `generate.py --cc gcc`, the compiler is an option's value.
        if tool_named(word) and not (at and re.fullmatch(r"--?\w[\w-]+", command.words[at - 1])):
            launcher = command.words[:at]
            words = with_response_files(
                command.words[at:], command.directory, command.response_files
            )
            step = BuildStep(command.directory, tuple(words))
            # In `cp cc tools/`, a name is no program.
            is_run = not launcher or any(re.fullmatch(r"-[co]|.*\.a", w) for w in step.words)
            return (launcher, step) if is_run and (files_of(step) or command.unexpanded) else None
    return None


def _configuration(manifest: Path, name: str, notices: list[Notice]) -> Path:
    """The manifest itself or, for the main one of Ninja Multi-Config, that of a release build."""
    parts = sorted(manifest.parent.glob("CMakeFiles/impl-*.ninja"))
    known = [part.stem.removeprefix("impl-") for part in parts]
    if manifest.name != "build.ninja" or not known:
        return manifest
    chosen = next((own for own in _CONFIGURATIONS if own in known), known[0])
    if others := [own for own in known if own != chosen]:
        other = as_shown(manifest.with_name(f"build-{others[0]}.ninja"))
        message = f"of the configurations {', '.join(known)}, this is {chosen}"
        notices.append(Notice(name, message, f"For another, open its file, such as {other}"))
    return manifest.with_name(f"build-{chosen}.ninja")


def _configured_in(folder: Path) -> str | None:
    cache = folder / "CMakeCache.txt"
    text = text_of(cache) if cache.is_file() else ""
    found = re.search(r"^CMAKE_CACHEFILE_DIR:INTERNAL=(.+)", text, re.MULTILINE)
    return found[1] if found else None
