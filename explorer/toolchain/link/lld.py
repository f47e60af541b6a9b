"""`Lld`: the linker of a compiler's LLVM, or the embedded one, run in a private folder."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from explorer.model.errors import InputError, ToolError
from explorer.toolchain.llvm.discovery import EMBEDDED, Compiler, find_compiler
from explorer.toolchain.llvm.response_files import response_file
from explorer.toolchain.processes.workspace import Finished, Workspace

_LONGEST_COMMAND = 30_000


@dataclass(frozen=True)
class Lld:
    command: tuple[str, ...]
    compiler: Compiler
    """The clang of the same LLVM, which runs ThinLTO's back ends."""

    def run(self, tools: Workspace, arguments: Sequence[str]) -> Finished:
        """Links in the workspace's folder. All that lld prints is in the result's `stderr`."""
        if sum(map(len, arguments)) > _LONGEST_COMMAND:
            (file := tools.folder / "lld.rsp").write_bytes(response_file(arguments))
            arguments = [f"@{file}"]
        inside = replace(tools, directory=tools.folder)
        command = [*self.command, "--no-color-diagnostics", *arguments]
        return inside.run("lld", command, as_one_stream=True)

    def checked(self, tools: Workspace, arguments: Sequence[str]) -> Finished:
        said = self.run(tools, arguments)
        if not said.status:
            return said
        errors = re.findall(r"(?m)^(?:.*\berror: |>>> ).*", said.stderr)
        detail = replace(said, stderr="\n".join(errors) or said.stderr).message
        if said.crash:
            step = "Try another LLVM with --llvm."
            raise ToolError(
                f"lld crashed ({said.crash})", place=tools.place, detail=detail, next_step=step
            )
        raise InputError(
            "the link fails",
            place=tools.place,
            detail=detail,
            next_step="Check that the build itself links. If its files or flags have changed "
            "since it was recorded, record it again.",
        )


def find_lld(compiler: Compiler, tools: Workspace) -> Lld:
    """The compiler's own lld, or else the embedded one, which reads any older bitcode."""
    if own := compiler.tool("ld.lld"):
        return Lld((str(own),), compiler)
    embedded = compiler if compiler.embedded else find_compiler(EMBEDDED, tools)
    if compiler.major > embedded.major:
        raise InputError(
            f"{compiler.label} has no ld.lld, and the embedded one cannot read its bitcode",
            place=tools.place,
            next_step=f"Install lld {compiler.major}, or pass --llvm embedded.",
        )
    back_end = compiler if compiler.major == embedded.major else embedded
    return Lld((str(embedded.executable), "ld.lld"), back_end)
