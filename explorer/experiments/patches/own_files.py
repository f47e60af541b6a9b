"""`OwnFiles`: reads the source as a build's patches leave it, and tells whose a file is."""

import os
import re
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.analysis.sites.standard_library import in_library
from explorer.engine.cache import disk
from explorer.engine.llvm.overlay import patched_texts
from explorer.experiments.patches.rewrite import NoPatch, OnlyByHand
from explorer.model.paths import shared_folder
from explorer.readers.files import as_shown

_OF_DEPENDENCIES = re.compile(
    r"_deps|(?:third|3rd)[-_]?party|vendor(?:ed)?|subprojects|externals?|node_modules"
    r"|site-packages|vcpkg(?:_installed)?|\.conan2?|\.cargo|\.rustup",
    re.IGNORECASE,
)
_VENDORED = ".cargo-checksum.json"
_LINE_END = re.compile(r"\r\n?|\n")
_INSTALLED = re.compile(r"/usr/(?:local/)?(?:include|lib\w*|share)/|/nix/store/|/opt/.*/include/")


class OwnFiles:
    def __init__(self, findings: Findings) -> None:
        self._changes = findings.request.settings.changes
        self._homes = [Path.cwd(), *(Path(os.path.realpath(p)) for p in findings.request.inputs)]
        self._texts: dict[str, str] = {}

    def text(self, file: str) -> str:
        """In Latin-1, so that an index is an offset in bytes."""
        if file not in self._texts:
            path = Path(file)
            data = patched_texts(self._changes, [path]).get(path) or disk.content(path)
            self._texts[file] = data.decode("latin-1")
        return self._texts[file]

    def line_at(self, file: str, offset: int) -> int:
        return 1 + len(_LINE_END.findall(self.text(file), 0, offset))

    def offset_of(self, file: str, line: int, column: int) -> int:
        starts = [0, *(end.end() for end in _LINE_END.finditer(self.text(file)))]
        if not 0 < line <= len(starts):
            raise OnlyByHand(f"{shown(file)} has no line {line}.")
        return starts[line - 1] + max(column - 1, 0)

    def require_own(self, file: str, what: str, *, is_system: bool = False) -> None:
        """Raises NoPatch unless it is the user's, as the folders that they open or work in are."""
        path = Path(file)
        if not path.is_file():
            raise OnlyByHand(f"{what} is in no file that a patch could name.")
        shared = max(len(shared_folder([home, path]).parts) for home in self._homes)
        is_opened = shared == len(path.parts)
        folders = path.parents[: max(len(path.parts) - shared - 1, 0)]
        # `cargo vendor` leaves this file in each crate, wherever it puts them.
        if any((folder / _VENDORED).exists() for folder in folders):
            crate = f"whose crate has a vendored one's {_VENDORED}"
            raise NoPatch(f"{what} is in {shown(file)}, {crate}, and is not patched.")
        if any(_OF_DEPENDENCIES.fullmatch(folder.name) for folder in folders):
            raise NoPatch(f"{what} is in {shown(file)}, a dependency, which is not patched.")
        if is_system or (not is_opened and (in_library("", file) or _INSTALLED.match(file))):
            raise NoPatch(f"{what} is in {path.name}, a system header, which is not patched.")


def shown(file: str) -> str:
    return str(as_shown(Path(file)))
