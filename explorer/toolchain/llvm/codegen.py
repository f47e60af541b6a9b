"""Takes optimised IR through the code generator, and links the result for its debug info."""

import re
from dataclasses import dataclass

from explorer.ir.assembly import Assembly
from explorer.ir.edits.editor import Editor
from explorer.ir.indexing import read_functions
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import EMBEDDED, find_compiler

_WITHOUT_MACHINE_CODE = ("nvptx", "spirv")
# These have object formats of their own. `-elf` changes only that, and keeps the system's ABI.
_OTHER_FORMAT = re.compile(r"-(?:apple|windows|darwin)\b")
_ELF = b"\x7fELF"
_NEXT_STEP = "A change can ask for code that the target cannot make: check feature= and force=."


@dataclass(frozen=True)
class MachineCode:
    elf: bytes
    """Empty if the target has no such form."""
    stack_usage: bytes


def generate(clang: Clang, triple: str, ir: Assembly) -> MachineCode:
    module = clang.tools.folder / "final.ll"
    output, usage = module.with_suffix(".o"), module.with_suffix(".su")
    flags = ["-S" if triple.startswith(_WITHOUT_MACHINE_CODE) else "-c", "-w", "-fno-lto"]
    if _OTHER_FORMAT.search(triple):
        flags += [f"--target={triple}-elf"]
        editor = Editor(read_functions(ir))
        editor.clear_flag("CodeView")
        ir = editor.assembly()
    if any("split-dwarf" in flag for flag in clang.flags):
        flags.append("-gno-split-dwarf")
    module.write_bytes(bytes(ir))
    flags += ["-fstack-usage", "-Xclang", "-disable-llvm-passes"]
    clang.check(clang.run([*flags, "-o", str(output), "-x", "ir", str(module)]), _NEXT_STEP)
    made = output.read_bytes()
    return MachineCode(
        made if made.startswith(_ELF) else b"", usage.read_bytes() if usage.exists() else b""
    )


def linked(clang: Clang, elf: bytes) -> bytes:
    """The object linked alone: on some targets only a linker can resolve its debug info."""
    source, output = clang.tools.folder / "unlinked.o", clang.tools.folder / "linked"
    source.write_bytes(elf)
    lenient = ("--unresolved-symbols=ignore-all", "--noinhibit-exec", "--no-relax", "-e", "0")
    zig = find_compiler(EMBEDDED, clang.tools).executable
    clang.tools.run("the embedded linker", [zig, "ld.lld", source, "-o", output, *lenient])
    return output.read_bytes() if output.exists() else b""
