"""Runs LLVM's cost printer, through an installed opt or else through the embedded linker."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from explorer.ir.assembly import Assembly
from explorer.model.errors import InputError
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import EMBEDDED, find_compiler, installed_compilers
from explorer.toolchain.llvm.flags import target_flags
from explorer.toolchain.processes.workspace import Finished

_NOT_LINKED = ("nvptx", "wasm", "spirv")
# Before this version the printer ignores the target, so its costs are rarely the inliner's.
_KNOWS_TARGETS = 22


def printed_costs(
    clang: Clang, triple: str, ir: Assembly, replay: bytes, llvm_options: Sequence[str]
) -> Iterator[tuple[str, Assembly]]:
    """The reports and the module, after the replay's inlines, from each tool that can be tried."""
    folder = clang.tools.folder
    module = folder / "cut.ll"
    module.write_bytes(bytes(ir))
    passes = "require<profile-summary>,function(print<inline-cost>)"
    options = [option for option in llvm_options if "inline-replay" not in option]
    if replay:
        (folder / "replay").write_bytes(replay)
        passes = f"cgscc(inline),{passes}"
        options += [
            f"-cgscc-inline-replay={folder / 'replay'}",
            "-cgscc-inline-replay-scope=Module",
            "-cgscc-inline-replay-fallback=NeverInline",
        ]
    result = folder / "replayed.ll"
    for tool in _tools(clang, triple):
        if tool is None:
            said = _through_linker(clang, triple, module, result, passes, options)
        else:
            command = [str(tool), f"-passes={passes}", *options, "-S", "-o", str(result)]
            command += ["-relocation-model=pic"] if ir.has_flag("PIC Level") else []
            said = clang.tools.run("opt", [*command, module])
        if not said.status:
            yield said.stderr, Assembly.from_bytes(result.read_bytes())


def _tools(clang: Clang, triple: str) -> list[Path | None]:
    """The opt programs to try, in order. None stands for the embedded linker."""
    compiler = clang.compiler
    own: list[Path | None] = [compiler.opt] if compiler.opt else []
    if not triple.startswith(_NOT_LINKED):
        return [*own, None] if compiler.major >= _KNOWS_TARGETS else [None, *own]
    if compiler.major < _KNOWS_TARGETS or not own:
        others = [c for c in installed_compilers(clang.tools) if c.major >= _KNOWS_TARGETS]
        own = [*(other.opt for other in others if other.opt), *own]
    if not own:
        raise InputError(
            "for this target a cost breakdown needs an installed opt, and none was found",
            place=clang.tools.place,
            next_step=f"Install LLVM {_KNOWS_TARGETS} or later, or name yours with --llvm.",
        )
    return own


def _through_linker(
    clang: Clang, triple: str, module: Path, result: Path, passes: str, options: Sequence[str]
) -> Finished:
    """Runs the passes in lld, which reads and writes only bitcode."""
    embedded = find_compiler(EMBEDDED, clang.tools)
    converter = Clang(embedded, tuple(target_flags(triple, None)), clang.tools)

    def convert(form: str, source: Path, output: Path) -> Finished:
        unchanged = ("-w", "-emit-llvm", "-Xclang", "-disable-llvm-passes")
        return converter.run([form, *unchanged, "-o", str(output), "-x", "ir", str(source)])

    before, after = module.with_suffix(".bc"), result.with_suffix(".bc")
    if (said := convert("-c", module, before)).status:
        return said
    command = [str(embedded.executable), "ld.lld", "-r", str(before), "--lto-emit-llvm"]
    command += ["-o", str(after), f"--lto-newpm-passes={passes}"]
    command += [word for option in options for word in ("-mllvm", option)]
    said = clang.tools.run("the embedded linker", command)
    return said if said.status else replace(said, status=convert("-S", after, result).status)
