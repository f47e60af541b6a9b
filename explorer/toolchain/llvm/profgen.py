"""Asks llvm-profgen for a program's disassembly, with the inline context of each instruction."""

import shutil
from pathlib import Path

from explorer.model.errors import InputError
from explorer.toolchain.llvm.discovery import EMBEDDED, find_compiler, installed_compilers
from explorer.toolchain.processes.workspace import Workspace


def find_profgen(llvm: str | None, tools: Workspace) -> Path | None:
    """The llvm-profgen of the named LLVM, else the one on the PATH, else the newest LLVM's."""
    named = find_compiler(llvm, tools) if llvm and llvm != EMBEDDED else None
    if named is None and (on_path := shutil.which("llvm-profgen")):
        return Path(on_path)
    compilers = [named] if named else installed_compilers(tools)[::-1]
    return next(filter(None, (compiler.tool("llvm-profgen") for compiler in compilers)), None)


def disassembly(binary: Path, llvm: str | None, tools: Workspace) -> list[str]:
    profgen = find_profgen(llvm, tools)
    if profgen is None:
        raise InputError(
            "--binary needs llvm-profgen, which was not found",
            place=tools.place,
            next_step="Install LLVM's tools or name them with --llvm; or pass --sizes TSV.",
        )
    options = ("disassembly-only", "source-locations", "pseudo-probe", "canonical-fname")
    command = [str(profgen), f"--binary={binary}", f"--output={tools.folder / 'unused'}"]
    said = tools.run("llvm-profgen", [*command, *(f"--show-{option}" for option in options)])
    if said.status:
        raise InputError(
            "llvm-profgen cannot read this program",
            place=tools.place,
            detail=said.message,
            next_step="Give the profiled executable, unstripped, with its probes and debug info.",
        )
    return said.stdout.decode(errors="surrogateescape").split("\n")
