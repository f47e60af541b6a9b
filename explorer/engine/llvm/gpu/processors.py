"""Resolves a module's late predicates for one processor, and makes it that processor's module."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import count

from explorer.ir.gpu.predicates import SPEC_CONSTANT, predicate_name
from explorer.ir.indexing import without_use_order
from explorer.ir.module import Module
from explorer.model.attributes import value_of
from explorer.model.errors import InputError
from explorer.readers.remarks.yaml import read_remarks
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import EMBEDDED, find_compiler
from explorer.toolchain.llvm.flags import target_flags
from explorer.toolchain.processes.workspace import Workspace

# SPIR-V's private, constant and generic address spaces have other numbers on AMDGPU.
_SPACES = {None: 5, "2": 4, "4": 0}
_SPIRV_WORD = re.compile(
    r'"[^"\n]*"|(?<![\w.%@$!-])(?:(ptr)(?: addrspace\((\d+)\))?(?![\w.:-])'
    r"|(spir_func |spir_kernel )|addrspace\((\d+)\) ?)"
)
_ALLOCA = re.compile(r"(\n  \S+ = alloca [^\n!]*?)(?=, !|\n)")
_OF_THE_TARGET = re.compile(r' "target-(?:cpu|features)"="[^"]*"')
_GROUP = re.compile(r"\nattributes #\d+ = \{.*")
_WAVES = {"wavefrontsize32", "wavefrontsize64"}
# These intrinsics have one address space on every target, and SPIR-V's code uses it as its own.
_GIVES_CONSTANT = r"ptr( @llvm\.amdgcn\.(?:implicitarg|dispatch|queue|kernarg\.segment)\.ptr\(\).*)"
_TAKES_FLAT = r"(@llvm\.amdgcn\.is\.(?:shared|private)\(ptr) addrspace\(5\)"
_UNKNOWN = "@unknown.predicate"


@dataclass(frozen=True)
class Processor:
    name: str
    triple: str
    features: Set[str] = frozenset()
    """Those that clang puts on its functions."""
    answers: Mapping[str, bool] = field(default_factory=dict)
    """Whether it has each of some others."""
    layout: str = ""

    def value(self, predicate: str) -> int | None:
        """In `has.`, a comma means all of, and a bar any of."""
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
    """clang lists only some of a processor's features, and from 23 on none. So the embedded one
    gives its list, and the back end is asked about the others that the predicates name."""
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
    layout = re.search(r"target datalayout = .*", own)
    return Processor(name, triple, listed, answers, layout[0] if layout else "")


def _asked_of_back_end(clang: Clang, name: str, features: Sequence[str]) -> dict[str, bool]:
    """A function that asks for a feature is inlined only where the processor has it."""
    ir = "declare void @elsewhere()\n" + "".join(
        f'define void @asks{n}() "target-features"="+{feature}" {{\n'
        "  call void @elsewhere()\n  ret void\n}\n"
        f"define void @plain{n}() {{\n  call void @asks{n}()\n  ret void\n}}\n"
        for n, feature in enumerate(features)
    )
    probe = Clang(clang.compiler, (*target_flags(offload.AMDGCN, name), "-O2"), clang.tools)
    result = probe.optimise(ir)
    inlined = {r.callee: r.inlined for r in read_remarks(result.remarks, "probe").remarks}
    return {
        feature: inlined[f"asks{n}"]
        for n, feature in enumerate(features)
        if f"asks{n}" in inlined and f"'+{feature}' is not a recognized" not in result.printed_first
    }


def _embedded(tools: Workspace) -> Clang:
    return Clang(find_compiler(EMBEDDED, tools), (), tools)


def _empty_function(clang: Clang, triple: str, cpu: str | None, flags: Sequence[str]) -> str | None:
    source = clang.tools.folder / "processor.c"
    source.write_text("void f(void) {}\n", encoding="ascii")
    waves = [flag for flag in flags if "wavefrontsize" in flag]
    probe = Clang(clang.compiler, (*target_flags(triple, cpu), *waves), clang.tools)
    said = probe.run(["-S", "-emit-llvm", "-o", "-", str(source)])
    return None if said.status else said.stdout.decode("latin-1")


def _features(text: str | None) -> frozenset[str]:
    found = re.search(r'"target-features"="([^"]*)"', text or "")
    return frozenset(f[1:] for f in found[1].split(",") if f[:1] == "+") if found else frozenset()


def for_processor(module: Module, triple: str, processor: Processor) -> str:
    """The text of the module. Its calls stay, in their order. An unknown predicate becomes a value
    that no pass can see through."""
    is_spirv = triple.startswith("spirv")
    if triple.startswith("nvptx") != (processor.triple == offload.NVPTX) or not offload.is_gpu(
        triple
    ):
        raise InputError(
            f"{processor.name} cannot run code for {triple}",
            place=f"processor={processor.name}",
            next_step="Use target=TRIPLE:CPU on the source, or name a processor of that vendor.",
        )

    def resolved(call: re.Match[str]) -> str:
        value = processor.value(predicate_name(module, call[2]))
        if value is None:
            return f"{call[1]} = load volatile i1, ptr addrspace(1) {_UNKNOWN}"
        return f"{call[1]} = or i1 {'true' if value else 'false'}, false"

    text = SPEC_CONSTANT.sub(resolved, without_use_order(module.text))
    if _UNKNOWN in text:
        text += f"\n{_UNKNOWN} = external addrspace(1) global i1\n"
    if is_spirv:
        text = _ALLOCA.sub(r"\1, addrspace(5)", _SPIRV_WORD.sub(_on_amdgpu, text))
        text = _with_fixed_spaces(text)
        text = re.sub(r"target datalayout = .*", lambda _: processor.layout, text, count=1)
        text = re.sub(r"target triple = .*", f'target triple = "{processor.triple}"', text, count=1)
    usual = _usual_features(module)
    return _GROUP.sub(lambda group: _with_processor(group[0], processor, usual), text)


def _with_fixed_spaces(text: str) -> str:
    numbers = count()

    def giving(call: re.Match[str]) -> str:
        own = f"%.constant.{next(numbers)}"
        cast = f"addrspacecast ptr addrspace(4) {own} to ptr"
        return f"\n  {own} = {call[2]}ptr addrspace(4){call[3]}\n  {call[1]} = {cast}"

    def taking(call: re.Match[str]) -> str:
        own = f"%.flat.{next(numbers)}"
        return (
            f"\n  {own} = addrspacecast ptr addrspace(5) {call[3]} to ptr{call[1]}{call[2]} {own})"
        )

    text = re.sub(rf"\n  (%\S+) = (.*){_GIVES_CONSTANT}", giving, text)
    text = re.sub(rf"(\n  %.*){_TAKES_FLAT}[^%\n]*(%[^)\n]+)\)", taking, text)
    return re.sub(_TAKES_FLAT, r"\1", re.sub(_GIVES_CONSTANT, r"ptr addrspace(4)\1", text))


def _on_amdgpu(word: re.Match[str]) -> str:
    pointer, of_pointer, convention, alone = word.groups()
    if convention:
        return "amdgpu_kernel " if convention == "spir_kernel " else ""
    if not pointer and not alone:
        return word[0]
    number = _SPACES.get(of_pointer or alone, of_pointer or alone)
    space = f"addrspace({number})" if number else ""
    return f"ptr {space}".strip() if pointer else space and f"{space} "


def _usual_features(module: Module) -> frozenset[str]:
    """What the functions have from the module's own processor, which for SPIR-V is everything."""
    defined = [function for function in module.functions.values() if function.defined]
    kernels = [f for f in defined if "_kernel " in module.text[slice(*f.header)].partition("@")[0]]
    lists = Counter(value_of(f.attributes, "target-features") or "" for f in kernels or defined)
    commonest = min(lists, key=lambda listed: (-lists[listed], len(listed)), default="")
    return frozenset(commonest.split(","))


def _with_processor(group: str, processor: Processor, usual: Set[str]) -> str:
    """A function keeps the features that it asks for itself."""
    if not _OF_THE_TARGET.search(group):
        return group
    listed = re.search(r'"target-features"="([^"]*)"', group)
    features = [f for f in (listed[1].split(",") if listed else ()) if f not in usual or "ptx" in f]
    if processor.triple == offload.NVPTX:
        features.append(f"+{processor.name}")
    features += (f"+{feature}" for feature in sorted(processor.features))
    new = f'"target-cpu"="{processor.name.partition(":")[0]}" '
    new += f'"target-features"="{",".join(dict.fromkeys(features))}"'
    return f"{_OF_THE_TARGET.sub('', group).removesuffix('}')}{new} }}"


def predicates_of(module: Module) -> list[str]:
    nodes = (node for _, node in SPEC_CONSTANT.findall(module.text))
    return list(dict.fromkeys(predicate_name(module, node) for node in nodes))
