"""Resolves a module's late predicates for one processor, and makes it that processor's module."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from explorer.model.attributes import value_of
from explorer.model.errors import InputError
from explorer.model.module import Module
from explorer.readers.ir import without_use_order
from explorer.readers.predicates import SPEC_CONSTANT, predicate_name
from explorer.toolchain import offload
from explorer.toolchain.clang import Clang
from explorer.toolchain.discovery import EMBEDDED, find_compiler
from explorer.toolchain.flags import target_flags
from explorer.toolchain.process import Workspace

# SPIR-V's private, constant and generic address spaces have other numbers on AMDGPU.
_SPACES = {None: 5, "2": 4, "4": 0}
_SPIRV_WORD = re.compile(
    r'"[^"\n]*"|(?<![\w.%@$!-])(?:(ptr)(?: addrspace\((\d+)\))?(?![\w.:-])'
    r"|(spir_func |spir_kernel )|addrspace\((\d+)\) ?)"
)
_ALLOCA = re.compile(r"(\n  \S+ = alloca [^\n!]*?)(?=, !|\n)")
_OF_THE_TARGET = re.compile(r' "target-(?:cpu|features)"="[^"]*"')
_GROUP = re.compile(r"\nattributes #\d+ = \{.*")
_UNKNOWN = "@unknown.predicate"


@dataclass(frozen=True)
class Processor:
    name: str
    triple: str
    features: Set[str] | None
    """None if the embedded compiler does not know it."""
    known_features: Set[str] = frozenset()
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
        if self.features is None or feature not in {*self.features, *self.known_features}:
            return None
        return feature in self.features


def look_up(name: str, clang: Clang, flags: Sequence[str]) -> Processor:
    """Its features come from the embedded compiler: from 23 on, clang no longer lists them."""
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
        return Processor(name, triple, None)
    embedded = _embedded(tools)
    listed, every = (
        _empty_function(embedded, triple, name, flags),
        _empty_function(embedded, offload.SPIRV, None, ()),
    )
    layout = re.search(r"target datalayout = .*", own)
    return Processor(
        name, triple, _features(listed) or None, _features(every), layout[0] if layout else ""
    )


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
        text = re.sub(r"target datalayout = .*", lambda _: processor.layout, text, count=1)
        text = re.sub(r"target triple = .*", f'target triple = "{processor.triple}"', text, count=1)
    usual = _usual_features(module)
    return _GROUP.sub(lambda group: _with_processor(group[0], processor, usual), text)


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
    features += (f"+{feature}" for feature in sorted(processor.features or ()))
    new = f'"target-cpu"="{processor.name.partition(":")[0]}" '
    new += f'"target-features"="{",".join(dict.fromkeys(features))}"'
    return f"{_OF_THE_TARGET.sub('', group).removesuffix('}')}{new} }}"


def unknown_predicates(module: Module, processor: Processor) -> Iterator[str]:
    names = dict.fromkeys(predicate_name(module, n) for _, n in SPEC_CONSTANT.findall(module.text))
    return (name for name in names if processor.value(name) is None)
