"""Asks clang which x86 features it turns on along with one. LLVM's own back end implies fewer."""

import re
from collections.abc import Sequence

from explorer.ir.indexing import read_module
from explorer.model.attributes import value_of
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.flags import target_flags

_X86 = re.compile(r"x86_64|i[3-6]86")


def is_x86(triple: str) -> bool:
    return _X86.match(triple) is not None


def implied(clang: Clang, triple: str, features: Sequence[str]) -> dict[str, list[str]]:
    """For each feature, what `target("feature")` adds to a function: itself, and those it needs."""
    found = {feature: [feature] for feature in features}
    asked = [feature for feature in features if re.fullmatch(r"\+[\w.-]+", feature)]
    if not asked or not is_x86(triple):
        return found
    source = clang.tools.folder / "features.c"
    functions = (
        f'__attribute__((target("{feature[1:]}"))) void f{number}(void) {{}}\n'
        for number, feature in enumerate(asked)
    )
    source.write_text("void plain(void) {}\n" + "".join(functions), encoding="ascii")
    probe = Clang(clang.compiler, (*target_flags(triple, None), "-w"), clang.tools)
    module = read_module(probe.unoptimised_ir([str(source)]))

    def features_of(name: str) -> list[str]:
        return (value_of(module.functions[name].attributes, "target-features") or "").split(",")

    for number, feature in enumerate(asked):
        added = (f for f in features_of(f"f{number}") if f not in features_of("plain"))
        found[feature] = list(dict.fromkeys((feature, *added)))
    return found
