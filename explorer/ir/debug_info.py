"""Resolves the debug metadata of textual IR into source locations."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from explorer.ir.lexer import string
from explorer.model.remarks.remark import Location

_NODE = re.compile(r"\n!(\d+) = ([^\n]*)")
_LINE_AND_COLUMN = re.compile(r"!DILocation\(line: (\d+), column: (\d+)")
_LOCATION = re.compile(
    r"!DILocation\(line: (\d{1,10})(?:, column: (\d{1,10}))?"
    r"(?:, scope: !(\d+))?(?:, inlinedAt: !(\d+))?"
)
_FIELD = re.compile(r'\b(\w++): (?:"([^"]*)"|!?(\w+))')

PathOf = Callable[[str, str], str]
"""Gives the name to show for a file, from its directory and its own name."""


class CallPosition(NamedTuple):
    location: Location
    inlined_at: str | None
    function: str | None
    """The function that the call was written in, if it was inlined from there."""


def metadata_nodes(text: str) -> dict[str, str]:
    return dict(_NODE.findall(text))


def _number(fields: dict[str, str], key: str) -> int:
    text = fields.get(key, "")
    return int(text) if text.isdecimal() and len(text) <= 10 else 0


class DebugInfo:
    def __init__(self, nodes: dict[str, str], path_of: PathOf | None = None) -> None:
        self.nodes, self._path_of = nodes, path_of
        self._scopes: dict[str, dict[str, str]] = {}
        self._paths: dict[str, str] = {}

    def call_position(self, node: str) -> CallPosition:
        found = _LOCATION.search(self.nodes.get(node, ""))
        line, column, scope, inlined_at = found.groups("") if found else (0, 0, "", "")
        location = Location(self._file(scope), int(line), int(column or 0))
        return CallPosition(
            location, inlined_at or None, self._function(scope) if inlined_at else None
        )

    def inline_chain(self, node: str | None) -> Iterator[Location]:
        """A location, then those of the calls that it was inlined at."""
        return (position.location for position in self.positions(node))

    def positions(self, node: str | None) -> Iterator[CallPosition]:
        seen = set()
        while node is not None and node not in seen:
            seen.add(node)
            yield (position := self.call_position(node))
            node = position.inlined_at

    def scope_of(self, node: str) -> tuple[int, int]:
        """The first line of a location's function, and the location's discriminator."""
        scope = self._parse(node).get("scope", "")
        discriminator = _number(self._scope(scope), "discriminator")
        return _number(self._subprogram(scope), "line"), discriminator

    def positions_in_use(self) -> set[tuple[int, int]]:
        """The line and column of every location."""
        found = set(_LINE_AND_COLUMN.findall("\n".join(self.nodes.values())))
        return {(int(line), int(column)) for line, column in found}

    def function_location(self, node: str) -> Location:
        return Location(self._file(node), _number(self._scope(node), "line"), 0)

    def function_of(self, scope: str) -> tuple[str, Location]:
        """The symbol of a scope's function, and where that starts."""
        fields = self._subprogram(scope)
        return self._function(scope) or "", Location(self._path(fields), _number(fields, "line"), 0)

    def directory(self) -> str | None:
        """The folder in which the compiler ran."""
        file = next(self._compile_units(), {}).get("file", "")
        return string(self._scope(file).get("directory", "")) or None

    def is_optimised(self) -> bool | None:
        """Whether the front end ran for an optimised build. None without debug info."""
        flags = {unit.get("isOptimized") for unit in self._compile_units()}
        return "true" in flags if flags else None

    def _compile_units(self) -> Iterator[dict[str, str]]:
        units = (node for node, text in self.nodes.items() if "!DICompileUnit(" in text[:24])
        return map(self._scope, units)

    def _parse(self, node: str) -> dict[str, str]:
        return {key: text or word for key, text, word in _FIELD.findall(self.nodes.get(node, ""))}

    def _scope(self, node: str) -> dict[str, str]:
        if node not in self._scopes:
            self._scopes[node] = self._parse(node)
        return self._scopes[node]

    def _file(self, scope: str) -> str:
        return self._path(self._scope(scope))

    def _path(self, scope: dict[str, str]) -> str:
        if (node := scope.get("file", "")) not in self._paths:
            folder, name = (string(self._scope(node).get(k, "")) for k in ("directory", "filename"))
            self._paths[node] = self._path_of(folder, name) if self._path_of else name
        return self._paths[node]

    def _function(self, scope: str) -> str | None:
        fields = self._subprogram(scope)
        return string(fields.get("linkageName") or fields.get("name", "")) or None

    def _subprogram(self, scope: str) -> dict[str, str]:
        seen = set()
        while "!DILexicalBlock" in self.nodes.get(scope, "")[:32] and scope not in seen:
            seen.add(scope)
            scope = self._scope(scope).get("scope", "")
        return self._scope(scope)
