"""Rewrites a GPU module for one processor: its late predicates, features and address spaces."""

import re
from collections import Counter
from collections.abc import Callable, Sequence, Set
from itertools import count

from explorer.ir.assembly import Assembly
from explorer.ir.edits.editor import Editor
from explorer.ir.gpu.predicates import SPEC_CONSTANT, predicate_name
from explorer.ir.lexer import find_all, substituted
from explorer.ir.module import Module
from explorer.model.attributes import key_of, value_of

# SPIR-V's private, constant and generic address spaces have other numbers on AMDGPU.
_SPACES = {None: 5, "2": 4, "4": 0}
_SPIRV_WORD = re.compile(
    r"(?<![\w.%@$!-])(?:(ptr)(?: addrspace\((\d+)\))?(?![\w.:-])"
    r"|(spir_func |spir_kernel )|addrspace\((\d+)\) ?)"
)
_ALLOCA = re.compile(r"(\n  \S+ = alloca [^\n!]*?)(?=, !|\n)")
# These intrinsics have one address space on every target, and SPIR-V's code uses it as its own.
_GIVES_CONSTANT = r"ptr( @llvm\.amdgcn\.(?:implicitarg|dispatch|queue|kernarg\.segment)\.ptr\(\).*)"
_TAKES_FLAT = r"(@llvm\.amdgcn\.is\.(?:shared|private)\(ptr) addrspace\(5\)"
_UNKNOWN = "@unknown.predicate"
_CPU, _FEATURES = "target-cpu", "target-features"


def for_processor(
    module: Module, cpu: str, features: Sequence[str], value: Callable[[str], int | None]
) -> Assembly:
    """The module with its predicates resolved and this processor on its functions.

    Its calls stay, in their order. A predicate whose `value` is None becomes one that no pass can
    see through. A function keeps the features that it asks for itself.
    """
    editor, has_unknown = Editor(module), False
    for call in find_all(SPEC_CONSTANT, module._text):
        known = value(predicate_name(module, call[2]))
        has_unknown |= known is None
        result = (
            f"load volatile i1, ptr addrspace(1) {_UNKNOWN}"
            if known is None
            else f"or i1 {'true' if known else 'false'}, false"
        )
        editor.replace_code(*call.span(), f"{call[1]} = {result}")
    editor.append_code(f"\n{_UNKNOWN} = external addrspace(1) global i1\n" * has_unknown)
    usual = _usual_features(module)
    for function in module.functions.values():
        others = [a for a in function.attributes if key_of(a) not in (_CPU, _FEATURES)]
        if len(others) < len(function.attributes):
            had = filter(None, (value_of(function.attributes, _FEATURES) or "").split(","))
            own = (feature for feature in had if feature not in usual or "ptx" in feature)
            listed = ",".join(dict.fromkeys((*own, *features)))
            editor.set_attributes(
                function.symbol, [*others, f'"{_CPU}"="{cpu}"', f'"{_FEATURES}"="{listed}"']
            )
    return editor.assembly()


def spirv_as_amdgpu(assembly: Assembly, triple: str, data_layout: str) -> Assembly:
    """What `for_processor` made of SPIR-V, with AMDGPU's address spaces and conventions."""
    text = _ALLOCA.sub(r"\1, addrspace(5)", substituted(_SPIRV_WORD, _on_amdgpu, assembly._text))
    targets = {"datalayout": data_layout, "triple": triple}
    return Assembly(
        substituted(
            re.compile(r"target (datalayout|triple) = .*"),
            lambda line: f'target {line[1]} = "{targets[line[1]]}"',
            _with_fixed_spaces(text),
        )
    )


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
    number = _SPACES.get(of_pointer or alone, of_pointer or alone)
    space = f"addrspace({number})" if number else ""
    return f"ptr {space}".strip() if pointer else space and f"{space} "


def _usual_features(module: Module) -> Set[str]:
    """The features that functions have from the module's own processor: for SPIR-V, all."""
    kernels = [function for function in module.definitions if function.is_kernel]
    lists = Counter(value_of(f.attributes, _FEATURES) or "" for f in kernels or module.definitions)
    commonest = min(lists, key=lambda listed: (-lists[listed], len(listed)), default="")
    return frozenset(commonest.split(","))
