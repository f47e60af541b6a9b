"""Lists the steps of a build, from a recording or from a CMake or Ninja build folder."""

import os
import re
from pathlib import Path

from explorer.engine.cache.memory import MemoryCache
from explorer.model.build_steps import BuildStep
from explorer.model.errors import Notice
from explorer.readers.files import mapped
from explorer.readers.unpacking import STDIN, without_bom

_IS_RECORDING = re.compile(rb'\s*\{.*"format"\s*:\s*"inline-explorer build"', re.DOTALL)
_HEAD_BYTES = 1 << 16
_BUILD_FILES = ("build.ninja", "CMakeFiles/Makefile2")


def steps_of(
    path: Path, name: str, memory: MemoryCache, timeout: float, notices: list[Notice]
) -> list[BuildStep] | None:
    """The build's steps in order, or None if `path` is neither a recording nor a build folder.

    No program is run, so `timeout` limits nothing.
    """
    is_folder = path != STDIN and os.path.isdir(path)  # noqa: PTH112 (a name may be too long)
    if is_folder or path.suffix == ".ninja":
        files = [path / file for file in _BUILD_FILES] if is_folder else [path]
        if not (found := next(filter(os.path.isfile, files), None)):
            return None
        from explorer.engine.recording.build_folder import steps_in_folder

        return steps_in_folder(found, name, notices)
    plain = memory.plain(path, name)
    with mapped(plain.path, name) as data:
        if not _IS_RECORDING.match(without_bom(data[:_HEAD_BYTES])):
            return None
    from explorer.engine.recording.opening import recorded_steps

    return recorded_steps(plain.whole(name), path, name, notices)
