"""Warns of IR whose decisions would mislead, with the command that makes good IR."""

from collections.abc import Iterable, Iterator

from explorer.ir.bitcode.producer import Producer
from explorer.ir.module import Module
from explorer.ir.records import Function
from explorer.model.attributes import value_of
from explorer.model.changes import Change, SetLevel, SetLlvm
from explorer.model.errors import InputError, Notice
from explorer.model.settings import Level, Settings
from explorer.readers.input_kinds import CLANG_IR_COMMAND, OPEN_CARGO_PROJECT
from explorer.toolchain.llvm.discovery import Compiler
from explorer.toolchain.llvm.offload import is_gpu

# A few functions escape a level's attributes: those that the compiler generates, for example.
_NEARLY_ALL = 0.8


def level_of(module: Module) -> Level:
    """The level that IR shows: -Os and -Oz mark every function, the others nothing."""
    for attribute, level in (("minsize", Level.OZ), ("optsize", Level.OS)):
        if _nearly_all_have(attribute, [f for f in module.definitions if _takes_level(f)]):
            return level
    return Level.O2


def ir_notices(
    name: str, module: Module, producer: Producer, compiler: Compiler, settings: Settings
) -> Iterator[Notice]:
    remake = f"Make IR that no pass has touched: {CLANG_IR_COMMAND} FILE"
    remake = OPEN_CARGO_PROJECT if producer.is_rustc else remake
    if _made_at_o0(module, producer):
        yield Notice(
            name,
            "this IR was made at -O0, so it does not show what an optimised build does",
            remake,
        )
    elif _already_optimised(module, producer):
        yield Notice(
            name,
            "this IR is already optimised, so these are the decisions of a second round, "
            "not those that made it",
            remake,
        )
    if producer.llvm_major and producer.llvm_major != compiler.major:
        age = "a newer" if producer.llvm_major > compiler.major else "an older"
        yield Notice(
            name,
            f"this IR comes from {age} LLVM, {producer.llvm_major}, but {compiler.label} "
            "decides, and versions decide differently",
            # No older clang can make late predicates, so that IR cannot be made again.
            None
            if "spirv" in (producer.triple or "")
            else _use_matching_compiler(producer, compiler),
        )
    if producer.is_rustc and settings.level is None and level_of(module) is Level.O2:
        yield Notice(
            name,
            "rustc's IR does not tell its level, so -O2 is assumed",
            "`rustc -O` and `cargo build --release` use level 3: pass -O3 to match them.",
        )
    picks_gpu = is_gpu(producer.triple or "")
    if (settings.cpu and not picks_gpu) or settings.target not in (
        None,
        producer.triple or settings.target,
    ):
        yield Notice(
            name,
            "the IR keeps its front end's choices of ABI, CPU and features, "
            "whatever --target and --cpu say",
            "Give the source to see another target's decisions in full.",
        )
    if not module.has_debug_info and module.calls:
        yield Notice(
            name,
            "this IR has no debug info, so its sites have no source lines",
            "For source lines, make it with "
            + ("-C debuginfo=line-tables-only." if producer.is_rustc else "-gline-tables-only."),
        )


def change_notices(name: str, changes: Iterable[Change]) -> Iterator[Notice]:
    """Warns of the changes that would reach the front end too, if there were source."""
    for change in changes:
        if isinstance(change, SetLevel | SetLlvm):
            yield Notice(
                name,
                f"{change} changes only the optimiser: IR keeps its front end's choices, "
                "such as the attributes of its level",
                "Give the source to see the change in full.",
            )


def unreadable_ir(error: InputError, producer: Producer, compiler: Compiler) -> InputError:
    """The compiler's refusal to parse IR, put down to its version where that is likely."""
    if producer.llvm_major and producer.llvm_major > compiler.major:
        message = (
            f"this IR comes from a newer LLVM, {producer.llvm_major}, "
            f"and {compiler.label} cannot read it"
        )
        next_step = _use_matching_compiler(producer, compiler)
    else:
        message = f"{compiler.label} cannot read this IR"
        next_step = "Fix it or make it again. If a newer LLVM made it, name that one with --llvm."
    return InputError(message, place=error.place, detail=error.detail, next_step=next_step)


def _use_matching_compiler(producer: Producer, compiler: Compiler) -> str:
    step = f"Pass --llvm {producer.llvm_major} (or the path of that clang)"
    if producer.is_rustc:
        return f"{step}."
    if "spirv" in (producer.triple or ""):  # No older clang can make late predicates.
        return f"{step}. Text IR (-S) is read more often than bitcode."
    return f"{step}, or make the IR with clang {compiler.major}: {CLANG_IR_COMMAND} FILE"


def _takes_level(function: Function) -> bool:
    """Whether its attributes show the level: `cold` always brings optsize, and `optnone` never."""
    return not {"cold", "optnone"} & set(function.attributes)


def _nearly_all_have(attribute: str, functions: list[Function]) -> bool:
    having = sum(attribute in function.attributes for function in functions)
    return having > 0 and having >= _NEARLY_ALL * len(functions)


def _made_at_o0(module: Module, producer: Producer) -> bool:
    functions = [f for f in module.definitions if "alwaysinline" not in f.attributes]
    is_optimised = module.debug.is_optimised()
    if is_optimised or not functions:
        return False
    if producer.is_rustc:
        return is_optimised is False or not module.assembly.has_keyword("noundef")
    # With -disable-O0-optnone, noinline is what remains.
    return _nearly_all_have("optnone", functions) or (
        producer.llvm_major is not None
        and all("noinline" in function.attributes for function in functions)
        and any(value_of(f.attributes, "frame-pointer") for f in module.functions.values())
        and not any(symbol.startswith("llvm.lifetime.") for symbol in module.functions)
        and not module.assembly.has_keyword("!tbaa")
    )


def _already_optimised(module: Module, producer: Producer) -> bool:
    """Whether it has what only a pass writes: inferred attributes, or `local_unnamed_addr`."""
    functions = list(module.functions.values())
    if is_gpu(producer.triple or ""):
        # The front end links in a device library's optimised functions, and makes them internal.
        functions = [f for f in module.definitions if f.is_kernel or f.linkage != "internal"]
    if any(function.has_local_unnamed_addr for function in functions):
        return True
    if producer.is_rustc:
        return module.assembly.has_keyword("tail call")
    return producer.llvm_major is not None and any(
        "nosync" in function.attributes for function in functions if function.defined
    )
