"""Reads the commands of a Ninja manifest, as `ninja -t commands` lists them.

Ninja itself is not asked: it does not print every response file, and it may not be installed.
"""

import os
import posixpath
import re
import shlex
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from explorer.readers.builds.build_files import (
    FolderCommands,
    damaged,
    first_newer,
    post_order,
    text_of,
)
from explorer.readers.builds.shell import ShellCommand, commands_in

_LINE = re.compile(r"( *+)(?:#[^\n]*+|((?>[^$\n]++|\$.)*+))(?:\n|\$?\Z)", re.DOTALL)
_CONTINUATION = re.compile(r"(\$\$)|\$\n *+")
_BINDING = re.compile(r"([\w.-]++) *+= *+(.*)")
_REFERENCE = re.compile(r"\$(?:([$ :])|\{([\w.-]++)\}|([\w-]++))")
_PATH_OR_MARK = re.compile(r"(?>[^$ :|]++|\$.)++|:|\|[|@]?")
_DEEPEST, _LONGEST_VALUE = 32, 64 << 20


@dataclass(frozen=True)
class _Scope:
    variables: ChainMap[str, str]
    rules: ChainMap[str, dict[str, str]]


@dataclass(eq=False)
class _Edge:
    """A `build` statement. Its paths are by the mark in front of them: none, `|`, `||` or `|@`."""

    file: Path
    scope: _Scope
    rule: Mapping[str, str]
    outputs: dict[str, list[str]]
    inputs: dict[str, list[str]]
    bindings: dict[str, str] = field(default_factory=dict)

    def value(self, name: str, quote: Callable[[str], str], depth: int = 0) -> str:
        if name in ("in", "in_newline", "out"):
            paths = self.outputs[""] if name == "out" else self.inputs[""]
            return ("\n" if name == "in_newline" else " ").join(map(quote, paths))
        if name in self.bindings:
            return self.bindings[name]
        if name not in self.rule:
            return self.scope.variables.get(name, "")
        if depth == _DEEPEST:
            raise ValueError(f"the variable `{name}` refers to itself")
        return _evaluated(self.rule[name], lambda inner: self.value(inner, quote, depth + 1))


def read_ninja(manifest: Path) -> FolderCommands:
    """The commands of the default targets. The manifest's path is absolute."""
    graph = _Graph(manifest.parent)
    graph.read(manifest, _Scope(ChainMap(), ChainMap({"phony": {}})), ())
    commands: list[ShellCommand] = []
    for edge in post_order(graph.default_edges(), graph.needed_by):
        try:
            line, name = edge.value("command", shlex.quote), edge.value("rspfile", str)
            files = {name: edge.value("rspfile_content", shlex.quote)} if name else {}
        except ValueError as error:
            raise damaged(edge.file, str(error)) from None
        commands += (replace(c, response_files=files) for c in commands_in(line, graph.folder))
    generator = graph.makers.get(manifest.name)
    read = [*generator.inputs[""], *generator.inputs.get("|", ())] if generator else []
    return FolderCommands(commands, first_newer((graph.folder / path for path in read), manifest))


class _Graph:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.makers: dict[str, _Edge] = {}
        self._defaults: list[str] = []

    def default_edges(self) -> list[_Edge]:
        return [self.makers[path] for path in self._defaults or self.makers]

    def needed_by(self, edge: _Edge) -> Iterator[_Edge]:
        paths = (path for mark, own in edge.inputs.items() if mark != "|@" for path in own)
        return (self.makers[path] for path in paths if path in self.makers)

    def read(self, file: Path, scope: _Scope, including: tuple[str, ...]) -> None:
        if (real := os.path.realpath(file)) in including or len(including) == _DEEPEST:
            raise damaged(file, "it includes itself")
        text = text_of(file)
        if text.rpartition("\n")[2].strip():
            raise damaged(file, "it ends within a line", text.count("\n") + 1)
        for start, head, bindings in _statements(text):
            try:
                self._add(head, bindings, file, scope, (*including, real))
            except ValueError as error:
                raise damaged(file, str(error), text.count("\n", 0, start) + 1) from None

    def _add(
        self, head: str, lines: list[str], file: Path, scope: _Scope, including: tuple[str, ...]
    ) -> None:
        def in_scope(name: str) -> str:
            return scope.variables.get(name, "")

        keyword, _, rest = head.partition(" ")
        if keyword == "build":
            bindings = {name: _evaluated(value, in_scope) for name, value in map(_binding, lines)}
            self._add_edge(rest, bindings, file, scope)
        elif keyword == "rule":
            scope.rules[rest.strip()] = dict(map(_binding, lines))
        elif keyword == "default":
            self._defaults += (paths := [_path(p, in_scope) for p in _PATH_OR_MARK.findall(rest)])
            if unknown := [path for path in paths if path not in self.makers]:
                raise ValueError(f"nothing builds the default target `{unknown[0]}`")
        elif keyword in ("include", "subninja"):
            inner = _Scope(scope.variables.new_child(), scope.rules.new_child())
            path = self.folder / _evaluated(rest.strip(), in_scope)
            self.read(path, scope if keyword == "include" else inner, including)
        elif keyword != "pool":
            name, value = _binding(head)
            scope.variables[name] = _evaluated(value, in_scope)

    def _add_edge(self, text: str, bindings: dict[str, str], file: Path, scope: _Scope) -> None:
        def by_mark(words: list[str]) -> dict[str, list[str]]:
            paths: dict[str, list[str]] = {"": []}
            current = paths[""]
            for word in words:
                if word[0] == "|":
                    current = paths.setdefault(word, [])
                else:
                    current.append(_path(word, look_up))
            return paths

        def look_up(name: str) -> str:
            return bindings[name] if name in bindings else scope.variables.get(name, "")

        words = _PATH_OR_MARK.findall(text)
        if ":" not in words[:-1]:
            raise ValueError("this `build` names no rule")
        colon = words.index(":")
        if (rule := scope.rules.get(words[colon + 1])) is None:
            raise ValueError(f"there is no rule `{words[colon + 1]}`")
        outputs, inputs = by_mark(words[:colon]), by_mark(words[colon + 2 :])
        edge = _Edge(file, scope, rule, outputs, inputs, bindings)
        self.makers.update((path, edge) for paths in outputs.values() for path in paths)


def _statements(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each statement's offset, its first line, and the indented lines below it."""
    statement: tuple[int, str, list[str]] | None = None
    for found in _LINE.finditer(text):
        if not (line := found[2]):
            continue
        if "\n" in line:
            line = _CONTINUATION.sub(r"\1", line)
        if found[1] and statement:
            statement[2].append(line)
        else:
            yield from [statement] if statement else ()
            statement = (found.start(), line, [])
    yield from [statement] if statement else ()


def _binding(line: str) -> tuple[str, str]:
    if not (found := _BINDING.fullmatch(line)):
        raise ValueError("this is not a Ninja statement")
    return found[1], found[2]


def _path(text: str, look_up: Callable[[str], str]) -> str:
    return posixpath.normpath(_evaluated(text, look_up))


def _evaluated(text: str, look_up: Callable[[str], str]) -> str:
    if "$" in text:
        text = _REFERENCE.sub(lambda found: found[1] or look_up(found[2] or found[3]), text)
    if len(text) > _LONGEST_VALUE:
        raise ValueError(f"a value is longer than {_LONGEST_VALUE >> 20} MiB")
    return text
