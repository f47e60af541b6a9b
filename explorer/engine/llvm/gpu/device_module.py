"""Prepares a GPU's module for the optimiser: its processor, its predicates and their guards."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from explorer.engine.job import Job
from explorer.engine.llvm.gpu.processors import Processor, look_up, retarget
from explorer.ir.gpu.predicates import guards, has_predicates, spec_constants
from explorer.ir.indexing import read_module
from explorer.ir.module import Module
from explorer.ir.records import Guarded
from explorer.model.attributes import value_of
from explorer.model.errors import Notice
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import Compiler
from explorer.toolchain.llvm.flags import target_flags
from explorer.toolchain.processes.workspace import Workspace

# The options that the driver adds for a language, which it cannot know of an IR file.
_FOR_HIP, _FOR_CUDA = "-amdgpu-internalize-symbols", "-enable-memcpyopt-without-libcalls"


@dataclass(frozen=True)
class OnDevice:
    module: Module
    triple: str
    processor: str | None
    guards: Mapping[int, Guarded] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()

    @property
    def language_options(self) -> list[str]:
        if self.triple.startswith("spirv"):
            return []
        ir = self.module.assembly
        return [_FOR_HIP] * ir.has_global("__hip_cuid_") + [_FOR_CUDA] * ir.has_flag(
            "nvvm-reflect-ftz"
        )

    @property
    def language_flags(self) -> list[str]:
        """CUDA fuses any multiply and add, also those of libdevice, which carry no flag for it."""
        return ["-ffp-contract=fast"] * (_FOR_CUDA in self.language_options)


def on_device(
    job: Job, compiler: Compiler, tools: Workspace, module: Module, triple: str, cpu: str | None
) -> OnDevice:
    """The module as its processor's optimiser takes it. `cpu` is the one that the options name."""
    name = job.settings.processor
    cpu = name or cpu or _own_processor(module)
    is_unresolved = triple.startswith("spirv") and not name
    processor = Processor(cpu or "", triple)
    found, notices = guards(module), []
    if name:
        processor = look_up(
            name, Clang(compiler, (), tools), job.settings.flags, spec_constants(module)
        )
        notices = list(_notices(job.name, module, triple, processor))
        retargeted = retarget(module, triple, processor)
        triple = processor.triple
        printer = Clang(compiler, (*target_flags(triple, name), "-w"), tools)
        module = read_module(printer.reprinted(retargeted))
    elif is_unresolved:
        notices = [_unresolved(job.name, module)]
    return OnDevice(
        module,
        triple,
        None if is_unresolved else cpu,
        {n: Guarded(str(guard), guard.fails(processor.value)) for n, guard in found.items()},
        tuple(notices),
    )


def _own_processor(module: Module) -> str | None:
    """The GPU that most functions name. The optimiser needs it for `__nvvm_reflect`."""
    named = (value_of(f.attributes, "target-cpu") for f in module.functions.values())
    counts = Counter(name for name in named if offload.triple_of(name))
    return counts.most_common(1)[0][0] if counts else None


def _unresolved(name: str, module: Module) -> Notice:
    open_still = ", with every predicate still open" if has_predicates(module) else ""
    return Notice(
        name,
        "SPIR-V is optimised only once its processor is known; these are the decisions for no "
        f"processor{open_still}",
        "`--with processor=NAME` resolves them.",
    )


def _notices(name: str, module: Module, triple: str, processor: Processor) -> Iterator[Notice]:
    if unknown := [text for text in spec_constants(module) if processor.value(text) is None]:
        yield Notice(
            name,
            f"it is not known whether {', '.join(unknown)} holds on {processor.name}, so the calls "
            "on both sides stay",
            "This compiler does not know that feature. Name the one that made this IR with --llvm.",
        )
    if not has_predicates(module) and not triple.startswith("spirv"):
        yield Notice(
            name,
            f"this IR has no late predicates for processor={processor.name} to resolve; the front "
            "end has folded its tests of the processor",
            "Give the source, or IR for --offload-arch=amdgcnspirv.",
        )
