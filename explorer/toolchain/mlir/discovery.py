"""Finds the mlir-opt to run: the one that `--llvm` names, this machine's, or the `mlir` extra's."""

import importlib.util
import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from explorer.model.errors import InputError, ToolError
from explorer.model.settings import LLVM_VARIABLE
from explorer.toolchain.llvm.discovery import (
    EMBEDDED,
    NEWEST_MAJOR_SOUGHT,
    OLDEST_MAJOR,
    VERSIONED_FOLDERS,
)
from explorer.toolchain.processes.workspace import Workspace

_TOOL = "mlir-opt"
_INSTALL_EXTRA = "pip install iree-base-compiler (the `mlir` extra)"
_WHAT_LLVM_TAKES = (
    "For MLIR, --llvm takes a major version such as 22, the folder of an mlir-opt, the path of "
    "any dialect's opt tool, or `embedded` for the `mlir` extra's."
)


@dataclass(frozen=True)
class MlirOpt:
    executable: Path
    version: str

    @property
    def major(self) -> int:
        return int(self.version.partition(".")[0])

    @property
    def name(self) -> str:
        return re.sub(r"-\d+$", "", self.executable.stem)

    @property
    def label(self) -> str:
        return f"{self.name} {self.version}"


def find_mlir_opt(which: str | None, tools: Workspace) -> MlirOpt:
    if which:
        if found := _named(which, tools):
            return found
        if which == EMBEDDED:
            raise ToolError(
                "the `mlir` extra is not installed",
                place=f"--llvm {which}",
                next_step=f"Run {_INSTALL_EXTRA}, or leave --llvm out.",
            )
        raise InputError(
            "no such MLIR tool was found", place=f"--llvm {which}", next_step=_WHAT_LLVM_TAKES
        )
    # The variable is there for every input, and may well name a clang with no MLIR beside it.
    preferred = os.environ.get(LLVM_VARIABLE)
    found = _named(preferred, tools) if preferred else None
    found = found or next(_working_tools([*_on_machine(), _from_extra()], tools), None)
    if found is None:
        raise ToolError(
            "MLIR needs an mlir-opt, and none was found",
            place=tools.place,
            next_step="Install one (Debian and Ubuntu: apt install mlir-22-tools), or name your "
            f"dialect's opt tool with --llvm PATH, or get IREE's: {_INSTALL_EXTRA}",
        )
    return found


def _named(which: str, tools: Workspace) -> MlirOpt | None:
    if which == EMBEDDED:
        return next(_working_tools([_from_extra()], tools), None)
    if which.isascii() and which.isdigit() and len(which) < 5:
        found = _working_tools([*_with_major(int(which)), shutil.which(_TOOL)], tools)
        return next((tool for tool in found if tool.major == int(which)), None)
    path = os.path.expanduser(which)  # noqa: PTH111 (Path would drop a leading "./")
    paths = [shutil.which(name) for name in (f"{path}/bin/{_TOOL}", f"{path}/{_TOOL}", path)]
    # A clang stands for its installation.
    if paths[-1] and Path(paths[-1]).name.startswith("clang"):
        paths.append(shutil.which(_TOOL, path=Path(paths[-1]).resolve().parent))
    return next(_working_tools(paths, tools), None)


def _on_machine() -> Iterator[str | None]:
    yield shutil.which(_TOOL)
    for major in range(NEWEST_MAJOR_SOUGHT, OLDEST_MAJOR - 1, -1):
        yield from _with_major(major)


def _with_major(major: int) -> Iterator[str | None]:
    yield shutil.which(f"{_TOOL}-{major}")
    yield from (shutil.which(_TOOL, path=folder.format(major)) for folder in VERSIONED_FOLDERS)


def _from_extra() -> str | None:
    spec = importlib.util.find_spec("iree")
    folders = spec.submodule_search_locations if spec else None
    found = (
        shutil.which("iree-opt", path=Path(f, "compiler", "_mlir_libs")) for f in folders or ()
    )
    return next(filter(None, found), None)


def _working_tools(paths: list[str | None], tools: Workspace) -> Iterator[MlirOpt]:
    for path in filter(None, paths):
        try:
            said = tools.run(_TOOL, [path, "--version"])
        except ToolError:
            continue
        version = re.search(rb"LLVM version (\d+(?:\.\d+)*)", said.stdout)
        if version and (Path(path).name.startswith(_TOOL) or _knows_mlir(path, tools)):
            yield MlirOpt(Path(path).absolute(), version[1].decode())


def _knows_mlir(path: str, tools: Workspace) -> bool:
    """Whether the program is an MLIR tool. LLVM's own `opt` prints the same version."""
    return b"--mlir-print-debuginfo" in tools.run(_TOOL, [path, "--help"]).stdout
