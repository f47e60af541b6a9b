"""Takes optimised IR through the code generator, and links the result for its debug info."""

import re
from dataclasses import dataclass

from explorer.ir.assembly import Assembly
from explorer.ir.edits.editor import Editor
from explorer.ir.edits.type_tests import has_type_tests, pass_type_tests
from explorer.ir.gpu.contraction import with_contraction
from explorer.ir.indexing import read_functions
from explorer.model.attributes import value_of
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import EMBEDDED, find_compiler

FIRST_WITH_RESOURCE_REMARKS = 15

_RESOURCE_REMARKS = ("-Rpass-analysis=kernel-resource-usage", "-fno-caret-diagnostics")
_WITHOUT_MACHINE_CODE = ("nvptx", "spirv")
# The driver takes these only with LTO.
_WITHOUT_LTO = ("-fno-lto", "-fno-whole-program-vtables", "-fno-virtual-function-elimination")
_NEXT_STEP = "A change can ask for code that the target cannot make: check feature= and force=."


@dataclass(frozen=True)
class MachineCode:
    output: bytes
    """The object file in the target's own format, or assembly if it has none."""
    stack_usage: bytes
    remarks: bytes = b""
    """What the AMDGPU back end printed of each kernel's resources."""


def generate(clang: Clang, triple: str, ir: Assembly, *, debug_info: bool = True) -> MachineCode:
    module = clang.tools.folder / "final.ll"
    output, usage = module.with_suffix(".o"), module.with_suffix(".su")
    flags = ["-S" if triple.startswith(_WITHOUT_MACHINE_CODE) else "-c", "-w", *_WITHOUT_LTO]
    if any("cfi" in flag for flag in clang.flags):
        flags.append("-fno-sanitize=cfi")
    if any("split-dwarf" in flag for flag in clang.flags):
        flags.append("-gno-split-dwarf")
    if ir.has_flag("CodeView") or has_type_tests(ir) or not debug_info:
        editor = Editor(read_functions(ir))
        editor.clear_flag("CodeView")  # It then writes DWARF, beside the same code.
        if not debug_info:
            editor.clear_flag(
                "Debug Info Version"
            )  # LLVM drops that of a version it does not know.
        pass_type_tests(editor)
        ir = editor.assembly()
    contraction = [flag for flag in clang.flags if flag.startswith("-ffp-contract=")][-1:]
    if triple.startswith(("nvptx", "amdgcn")) and contraction == ["-ffp-contract=fast"]:
        ir = with_contraction(ir)
    module.write_bytes(bytes(ir))
    flags += ["-fstack-usage", "-Xclang", "-disable-llvm-passes"]
    flags += _RESOURCE_REMARKS if triple.startswith("amdgcn") else ()
    flags += _as_for_cuda(ir) if triple.startswith("nvptx") else ()
    clang.check(said := clang.run([*flags, "-o", str(output), "-x", "ir", str(module)]), _NEXT_STEP)
    frames = usage.read_bytes() if usage.exists() else b""
    return MachineCode(output.read_bytes(), frames, said.stderr.encode())


def assembly_of(clang: Clang, ir: Assembly) -> str:
    """A probe's assembly."""
    module = clang.tools.folder / "probe.ll"
    module.write_bytes(bytes(ir))
    flags = ["-S", "-O2", "-w", *_WITHOUT_LTO, "-Xclang", "-disable-llvm-passes"]
    clang.check(said := clang.run([*flags, "-o", "-", "-x", "ir", str(module)]))
    return said.stdout.decode(errors="replace")


def _as_for_cuda(ir: Assembly) -> list[str]:
    """The flags for the PTX version that the front end chose: NVPTX ignores a function's own."""
    functions = read_functions(ir).functions.values()
    features = {value_of(function.attributes, "target-features") or "" for function in functions}
    versions = [int(own) for text in features for own in re.findall(r"\+ptx(\d+)", text)]
    return ["-Xclang", "-target-feature", "-Xclang", f"+ptx{max(versions)}"] if versions else []


def linked(clang: Clang, elf: bytes) -> bytes:
    """An ELF object linked alone: on some targets only a linker can resolve its debug info."""
    source, output = clang.tools.folder / "unlinked.o", clang.tools.folder / "linked"
    source.write_bytes(elf)
    lenient = ("--unresolved-symbols=ignore-all", "--noinhibit-exec", "--no-relax", "-e", "0")
    zig = find_compiler(EMBEDDED, clang.tools).executable
    clang.tools.run("the embedded linker", [zig, "ld.lld", source, "-o", output, *lenient])
    return output.read_bytes() if output.exists() else b""
