"""Reads the commands of the Makefiles that CMake generates. Make is not run: it would regenerate.

They use little of Make: plain rules, and variables that refer to no others.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from explorer.readers.builds.build_files import (
    FolderCommands,
    damaged,
    first_newer,
    post_order,
    text_of,
)
from explorer.readers.builds.shell import ShellCommand, commands_in

_ASSIGNMENT = re.compile(r"(\w++) = ?(.*)")
_RULE = re.compile(r"((?>[^\s:#\\]|\\.)++) *+:(.*)")
_NAME = re.compile(r"(?>[^\s\\]|\\.)++")
_REFERENCE = re.compile(r"\$(?:(\$)|\((\w++)\))")
_GENERATED_FROM = re.compile(r"set\(CMAKE_MAKEFILE_DEPENDS\n((?>  \"[^\n]*+\n)*+)")


def read_makefiles(folder: Path) -> FolderCommands:
    """The commands of the target `all`. The folder's path is absolute."""
    commands: list[ShellCommand] = []
    for target in _Makefile(folder / "CMakeFiles" / "Makefile2").needed_for("all"):
        if target.endswith(".dir/all"):
            own = target.removesuffix("/all")
            home = folder / re.sub(r"\\(.)", r"\1", own)
            makefile = _Makefile(home / "build.make")
            for name in makefile.needed_for(f"{own}/build"):
                for line in makefile.recipe(name):
                    commands += _with_link_scripts(line, folder)
    listing = folder / "CMakeFiles" / "Makefile.cmake"
    listed = _GENERATED_FROM.search(text_of(listing))
    paths = (folder / path for path in re.findall(r'"(.*)"', listed[1] if listed else ""))
    return FolderCommands(commands, first_newer(paths, listing))


def _with_link_scripts(line: str, folder: Path) -> Iterator[ShellCommand]:
    for command in commands_in(line, folder):
        match command.words:
            case (_, "-E", "cmake_link_script", script, *_):
                yield from commands_in(text_of(command.directory / script), command.directory)
            case _:
                yield command


class _Makefile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._variables: dict[str, str] = {}
        self._prerequisites: dict[str, list[str]] = defaultdict(list)
        self._recipes: dict[str, list[str]] = defaultdict(list)
        self._read(text_of(path))

    def needed_for(self, target: str) -> Iterator[str]:
        if target not in self._prerequisites:
            raise damaged(self._path, f"it has no target `{target}`")
        return post_order([target], lambda name: self._prerequisites.get(name, ()))

    def recipe(self, target: str) -> Iterator[str]:
        for line in self._recipes.get(target, ()):
            yield _REFERENCE.sub(self._value, line).lstrip("\t@+-")

    def _value(self, reference: re.Match[str]) -> str:
        value = self._variables.get(reference[2], "").replace("$(EQUALS)", "=")
        return reference[1] or value.replace("$$", "$").replace("\\#", "#")

    def _read(self, text: str, *, is_included: bool = False) -> None:
        target = ""
        for line in text.replace("\\\n", " ").split("\n"):
            if line.startswith("\t"):
                self._recipes[target].append(line)
            elif line.startswith("include "):
                # The other includes hold dependencies on headers, and progress marks.
                if line.endswith("/flags.make") and not is_included:
                    self._read(text_of(self._path.with_name("flags.make")), is_included=True)
            elif assignment := _ASSIGNMENT.fullmatch(line):
                self._variables[assignment[1]] = assignment[2]
            elif rule := _RULE.fullmatch(line):
                target = rule[1]
                self._prerequisites[target] += _NAME.findall(rule[2])
