"""Asks clang what a GPU has, and retargets a module to it."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from explorer.ir.assembly import Assembly
from explorer.ir.gpu.retargeting import for_processor, spirv_as_amdgpu
from explorer.ir.indexing import read_functions
from explorer.ir.module import Module
from explorer.ir.probes import attribute_probe
from explorer.model.attributes import value_of
from explorer.model.errors import InputError
from explorer.readers.remarks.yaml import read_remarks
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import EMBEDDED, find_compiler
from explorer.toolchain.llvm.flags import target_flags
from explorer.toolchain.processes.workspace import Workspace

_WAVES = {"wavefrontsize32", "wavefrontsize64"}


@dataclass(frozen=True)
class Processor:
    name: str
    triple: str
    features: Set[str] = frozenset()
    """The features that clang puts on its functions."""
    answers: Mapping[str, bool] = field(default_factory=dict)
    """Whether it has each of the other features that were asked about."""
    layout: str = ""

    def value(self, predicate: str) -> int | None:
        """A predicate's value, if known. In `has.`, a comma means all of, and a bar any of."""
        if predicate == "__CUDA_ARCH" and (number := re.match(r"sm_(\d+)", self.name)):
            return int(number[1]) * 10
        if predicate.startswith("is.") and self.triple == offload.AMDGCN:
            return int(predicate[3:] == self.name.partition(":")[0])
        if not predicate.startswith("has.") or "(" in predicate:
            return None
        choices = [
            {self._has(feature) for feature in group.split("|")}
            for group in predicate[4:].split(",")
            if group
        ]
        if {False} in choices:
            return 0
        return 1 if all(True in choice for choice in choices) else None

    def _has(self, feature: str) -> bool | None:
        return feature in self.features or self.answers.get(feature)


def look_up(
    name: str, clang: Clang, flags: Sequence[str], predicates: Sequence[str] = ()
) -> Processor:
    """The GPU of this name, with its features.

    clang lists only some of them, and from 23 on none. So the embedded one gives its list, and
    the back end is asked about the others that the predicates name.
    """
    triple, tools = offload.triple_of(name), clang.tools
    own = (
        _empty_function(clang, triple, name, flags) if triple not in (None, offload.SPIRV) else None
    )
    if own is None or triple is None:
        raise InputError(
            f"{clang.compiler.label} knows no GPU called {name!r}",
            place=f"processor={name}",
            next_step="Name one such as gfx90a, gfx1030 or sm_80.",
        )
    if triple != offload.AMDGCN:
        return Processor(name, triple)
    listed = _features(_empty_function(_embedded(tools), triple, name, flags))
    named = {
        f for text in predicates if text[:4] == "has." for f in re.findall(r"[\w.-]+", text[4:])
    }
    answers = _asked_of_back_end(clang, name, sorted(named - listed - _WAVES))
    answers |= {wave: wave in listed for wave in _WAVES if listed}
    return Processor(name, triple, listed, answers, own.data_layout)


def _asked_of_back_end(clang: Clang, name: str, features: Sequence[str]) -> dict[str, bool]:
    """Whether the processor has each feature: only then is a callee that asks for it inlined."""
    ir = attribute_probe([((), [f'"target-features"="+{feature}"']) for feature in features])
    probe = Clang(clang.compiler, (*target_flags(offload.AMDGCN, name), "-O2"), clang.tools)
    result = probe.optimise(ir)
    inlined = {r.callee: r.inlined for r in read_remarks(result.remarks, "probe").remarks}
    return {
        feature: inlined[f"callee{n}"]
        for n, feature in enumerate(features)
        if f"callee{n}" in inlined
        and f"'+{feature}' is not a recognized" not in result.printed_first
    }


def _embedded(tools: Workspace) -> Clang:
    return Clang(find_compiler(EMBEDDED, tools), (), tools)


def _empty_function(
    clang: Clang, triple: str, cpu: str | None, flags: Sequence[str]
) -> Assembly | None:
    source = clang.tools.folder / "processor.c"
    source.write_text("void f(void) {}\n", encoding="ascii")
    waves = [flag for flag in flags if "wavefrontsize" in flag]
    probe = Clang(clang.compiler, (*target_flags(triple, cpu), *waves), clang.tools)
    said = probe.run(["-S", "-emit-llvm", "-o", "-", str(source)])
    return None if said.status else Assembly.from_bytes(said.stdout)


def _features(ir: Assembly | None) -> frozenset[str]:
    listed = ir and value_of(read_functions(ir).functions["f"].attributes, "target-features")
    return frozenset(feature[1:] for feature in (listed or "").split(",") if feature[:1] == "+")


def retarget(module: Module, triple: str, processor: Processor) -> Assembly:
    """The module for this processor, with its late predicates resolved."""
    if triple.startswith("nvptx") != (processor.triple == offload.NVPTX) or not offload.is_gpu(
        triple
    ):
        raise InputError(
            f"{processor.name} cannot run code for {triple}",
            place=f"processor={processor.name}",
            next_step="Use target=TRIPLE:CPU on the source, or name a processor of that vendor.",
        )
    features = [processor.name] if processor.triple == offload.NVPTX else sorted(processor.features)
    cpu = processor.name.partition(":")[0]
    ir = for_processor(module, cpu, [f"+{feature}" for feature in features], processor.value)
    if triple.startswith("spirv"):
        return spirv_as_amdgpu(ir, processor.triple, processor.layout)
    return ir
