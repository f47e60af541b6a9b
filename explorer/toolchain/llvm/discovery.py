"""Finds the compiler that `--llvm` names, and the others on this machine."""

import importlib.util
import os
import platform
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from explorer.model.errors import InputError, ToolError
from explorer.model.settings import LLVM_VARIABLE
from explorer.toolchain.processes.workspace import Workspace

EMBEDDED = "embedded"
OLDEST_MAJOR = 14

NEWEST_MAJOR_SOUGHT = 40
VERSIONED_FOLDERS = (
    "/usr/lib/llvm-{}/bin",
    "/usr/lib64/llvm{}/bin",
    "/usr/lib/llvm/{}/bin",
    "/opt/homebrew/opt/llvm@{}/bin",
    "/usr/local/opt/llvm@{}/bin",
)
_WHAT_LLVM_TAKES = (
    "--llvm takes `embedded`, a major version such as 19, or the path of a clang or of its "
    "folder.\n`inline-explorer doctor` lists the compilers that were found."
)


@dataclass(frozen=True)
class Compiler:
    executable: Path
    version: str
    host: str
    embedded: bool

    @property
    def major(self) -> int:
        return int(self.version.partition(".")[0])

    @property
    def label(self) -> str:
        return f"LLVM {self.version}" + (" (embedded)" if self.embedded else "")

    @property
    def command(self) -> list[str]:
        """The plain clang driver's command. `zig cc` would add flags that change decisions."""
        if self.embedded:
            resources = self.executable.parent / "lib"
            return [str(self.executable), "clang", "-resource-dir", str(resources)]
        is_cl = "clang-cl" in self.executable.name
        return [str(self.executable), *(["--driver-mode=gcc"] if is_cl else [])]

    @property
    def opt(self) -> Path | None:
        return self.tool("opt")

    def tool(self, name: str) -> Path | None:
        """The path of another program of the same LLVM installation, if it has one."""
        if self.embedded:
            return None
        beside = shutil.which(name, path=self.executable.resolve().parent)
        found = beside or shutil.which(f"{name}-{self.major}")
        return Path(found) if found else None


def find_compiler(which: str | None, tools: Workspace) -> Compiler:
    which = which or os.environ.get(LLVM_VARIABLE) or EMBEDDED
    if which == EMBEDDED:
        return _embedded(tools)
    by_version = which.isascii() and which.isdigit() and len(which) < 5
    for path in _with_major(int(which)) if by_version else _at_path(which):
        compiler = _installed(path, tools)
        if by_version and (compiler is None or compiler.major != int(which)):
            continue
        if compiler is None:
            raise InputError(
                "this is not a working clang", place=str(path), next_step=_WHAT_LLVM_TAKES
            )
        if compiler.major < OLDEST_MAJOR:
            raise InputError(
                f"this is clang {compiler.version}, and {OLDEST_MAJOR} or later is needed",
                place=str(path),
                next_step="Pass --llvm embedded, or install a newer clang.",
            )
        return compiler
    raise InputError("no such clang was found", place=f"--llvm {which}", next_step=_WHAT_LLVM_TAKES)


def installed_compilers(tools: Workspace) -> list[Compiler]:
    """One compiler for each major version that `--llvm N` can name."""
    majors = range(OLDEST_MAJOR, NEWEST_MAJOR_SOUGHT + 1)
    paths = dict.fromkeys(path for major in majors for path in _with_major(major))
    compilers = [compiler for path in paths if (compiler := _installed(path, tools))]
    first = {compiler.major: compiler for compiler in reversed(compilers)}
    return [first[major] for major in majors if major in first]


def _with_major(major: int) -> list[Path]:
    found = [
        shutil.which(f"clang-{major}"),
        *(shutil.which("clang", path=folder.format(major)) for folder in VERSIONED_FOLDERS),
        shutil.which("clang"),
    ]
    return [Path(path) for path in found if path]


def _at_path(which: str) -> list[Path]:
    path = os.path.expanduser(which)  # noqa: PTH111 (Path would drop a leading "./")
    found = [shutil.which(name) for name in (f"{path}/bin/clang", f"{path}/clang", path)]
    return [Path(executable).absolute() for executable in found if executable]


def _installed(path: Path, tools: Workspace) -> Compiler | None:
    try:
        text = tools.run("clang", [path, "--version"]).stdout.decode(errors="replace")
    except ToolError:
        return None
    version = re.search(r"clang version (\d+(?:\.\d+)*)", text)
    target = re.search(r"^Target: (\S+)", text, re.MULTILINE)
    if version is None:
        return None
    return Compiler(path, version[1], target[1] if target else _host_triple(), embedded=False)


def _embedded(tools: Workspace) -> Compiler:
    spec = importlib.util.find_spec("ziglang")
    zig = shutil.which("zig", path=Path(spec.origin).parent) if spec and spec.origin else None
    said = tools.run("the embedded clang", [zig, "clang", "--version"]) if zig else None
    version = re.search(rb"clang version ([\d.]+)", said.stdout) if said else None
    if zig is None or version is None:
        raise ToolError(
            "the embedded clang is missing or does not start",
            detail=said.message if said else None,
            next_step="Reinstall the `ziglang` package, or name your own clang with --llvm.",
        )
    return Compiler(Path(zig), version[1].decode(), _host_triple(), embedded=True)


def _host_triple() -> str:
    """This machine's target triple. The embedded clang would default to musl, whatever it has."""
    machine = platform.machine().lower()
    machine = {"amd64": "x86_64", "arm64": "aarch64"}.get(machine, machine)
    systems = {"darwin": "apple-macosx", "win32": "w64-windows-gnu"}
    if sys.platform in systems:
        return f"{machine}-{systems[sys.platform]}"
    return f"{machine}-unknown-linux-{'gnu' if platform.libc_ver()[0] == 'glibc' else 'musl'}"
