"""Turns the places in a build's debug info into SARIF locations."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from explorer.analysis.explain.source_files import locate, read_source
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import name_of, short
from explorer.model.errors import InputError
from explorer.model.records import Site
from explorer.model.text import printable

_Object = dict[str, Any]

ROOT = "SRCROOT"


class Places:
    """A build's places as SARIF locations. A file below the working folder is relative to that."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._artifacts: dict[tuple[str, str], _Object] = {}
        self._wide: dict[tuple[str, str], dict[int, str]] = {}

    def of_site(self, unit: str, site: Site) -> _Object:
        function = {
            "name": printable(short(site.function)),
            "fullyQualifiedName": printable(name_of(site.function).full),
            "decoratedName": printable(site.function),
            "kind": "function",
        }
        return {**self.of(unit, site.file, site.line, site.column), "logicalLocations": [function]}

    def of(
        self, unit: str, file: str | None, line: int | None, column: int | None = None
    ) -> _Object:
        """Without debug info, the place is the unit as a whole."""
        key = (unit, file or unit)
        if key not in self._artifacts:
            self._artifacts[key], self._wide[key] = (
                self._artifact(*key),
                dict(self._wide_lines(*key)),
            )
        physical: _Object = {"artifactLocation": self._artifacts[key]}
        if file and line and line > 0:
            physical["region"] = {"startLine": line}
            if column and column > 0:
                if text := self._wide[key].get(line):  # LLVM counts bytes.
                    column = len(text.encode()[: column - 1].decode(errors="ignore")) + 1
                physical["region"]["startColumn"] = column
        return {"physicalLocation": physical}

    def _artifact(self, unit: str, file: str) -> _Object:
        try:
            path = Path(os.path.abspath(locate(self._findings, unit, file)))  # noqa: PTH100
        except InputError:
            path = Path(os.path.normpath(file))
        if drive := re.match(r"[A-Za-z]:[\\/]", file):
            return {
                "uri": f"file:///{drive[0][:2]}" + quote(os.fsencode(file[2:].replace("\\", "/")))
            }
        if path.is_relative_to(root := Path.cwd()):
            path = path.relative_to(root)
        if path.is_absolute():
            return {"uri": path.as_uri()}
        return {"uri": quote(os.fsencode(path)), "uriBaseId": ROOT}

    def _wide_lines(self, unit: str, file: str) -> Iterator[tuple[int, str]]:
        """The lines that are not ASCII."""
        try:
            lines = read_source(self._findings, unit, file).lines
        except InputError:
            return
        yield from ((number, text) for number, text in enumerate(lines, 1) if not text.isascii())
