"""Picks a build's compiles, archives and links out of all the programs that it ran."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from explorer.readers.builds.build_files import post_order
from explorer.readers.builds.recording import RecordedStep
from explorer.toolchain.recording.build_tools import StepFiles, Tool, files_of, tool_named
from explorer.toolchain.recording.process_log import Process
from explorer.toolchain.recording.response_text import with_response_files

# These may answer without running the compiler. Any other launcher or script runs it, and that run
# is the one to keep: libtool and wrappers change the flags.
_CACHES = ("ccache", "sccache", "buildcache", "distcc", "icecc")


@dataclass(frozen=True, eq=False)
class Step:
    recorded: RecordedStep
    files: StepFiles


def with_files(recorded: Iterable[RecordedStep]) -> list[Step]:
    """The steps that build something."""
    return [Step(own, files) for own in recorded if (files := files_of(own.step))]


def steps_among(processes: Sequence[Process]) -> list[Step]:
    return _without_tests(with_files(_top_level(processes)))


def _top_level(processes: Sequence[Process]) -> Iterator[RecordedStep]:
    """Each successful run of a tool that no other tool started."""
    within_tool: set[int] = set()
    for process in processes:
        if process.parent in within_tool:
            within_tool.add(process.id)
        elif words := _tool_command(process):
            within_tool.add(process.id)
            if not process.failed:
                words = [
                    *with_response_files(words, Path(process.directory), process.response_files)
                ]
                variables = {k: v for k, v in process.variables.items() if v and k != "PATH"}
                yield RecordedStep(process.directory, tuple(words), variables)


def _tool_command(process: Process) -> list[str] | None:
    words = process.words
    while words and Path(words[0]).name in _CACHES:
        words = words[1:]
        while words and "=" in words[0]:  # ccache's own settings
            words = words[1:]
    is_zig = words[1:] and Path(words[0]).name == "zig" and tool_named(words[1]) is Tool.DRIVER
    if not (words and (is_zig or tool_named(words[0]))):
        return None
    return [_located(words[0], process), *words[1:]]


def _located(program: str, process: Process) -> str:
    """The program's path on the build's PATH, past any cache that stands in under its name."""

    def is_cache(path: str | Path) -> bool:
        return Path(os.path.realpath(path)).name in _CACHES

    if os.sep in program and not is_cache(Path(process.directory, program)):
        return program
    name = Path(program).name
    for folder in process.variables.get("PATH", os.defpath).split(os.pathsep):
        found = shutil.which(os.path.join(process.directory, folder, name))  # noqa: PTH118
        if found and not is_cache(found):
            return found
    return name


def _without_tests(steps: list[Step]) -> list[Step]:
    """Drops the test programs of a handwritten configure script, of which no file is left."""
    naming: dict[str, list[Step]] = defaultdict(list)
    for step in steps:
        for path in (*step.files.inputs, *step.files.outputs):
            naming[path].append(step)
    made = {path for step in steps for path in step.files.outputs}

    def is_left(step: Step) -> bool:
        own = (*step.files.sources, *step.files.outputs)
        return not own or any(map(os.path.isfile, own))

    def neighbours(step: Step) -> list[Step]:
        paths = made.intersection((*step.files.inputs, *step.files.outputs))
        return [other for path in paths for other in naming.pop(path, ())]

    kept = set(post_order(filter(is_left, steps), neighbours))
    return [step for step in steps if step in kept]
