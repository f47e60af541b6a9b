"""`CodegenUnit`: one module of a crate at one of LLVM's two stages, and the list of a program's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from explorer.engine.cargo.crates import (
    AFTER_IMPORTS,
    BEFORE_OPTIMISING,
    FINAL,
    MERGED,
    OBJECT,
    Crate,
)
from explorer.engine.inputs.unit_spec import MadeInput
from explorer.model.input_kind import InputKind
from explorer.model.records import Stage
from explorer.model.settings import PreLink, ProfileUse, Unit
from explorer.model.text import printable
from explorer.toolchain.llvm.discovery import Compiler


@dataclass(frozen=True)
class CodegenUnit(MadeInput):
    """The files that rustc saved of it. Only the last stage has `after` and `object`."""

    KIND = InputKind.RUST

    unit: Unit
    compiler: Compiler
    """Ours, which prints rustc's bitcode and repeats its optimiser's run."""
    module: str
    directory: str
    """Where rustc ran."""
    log: Path
    before: Path
    after: Path | None
    object: Path | None
    sources: tuple[Path, ...] = field(compare=False, repr=False)
    """Its crate's, without those that a build script wrote."""
    siblings: Sequence["CodegenUnit"] = field(default=(), compare=False, repr=False)
    """The other units whose remarks are in the same log."""


def codegen_units(crates: Sequence[Crate], shared: Unit, compiler: Compiler) -> list[CodegenUnit]:
    """The units of both stages. The standard library's own modules are not among them."""
    program, labels = crates[0], _labels(crates)
    units: list[CodegenUnit] = []
    names: dict[str, str] = {}

    def made(crate: Crate, stage: str, wanted: dict[str, Unit]) -> Iterator[CodegenUnit]:
        finals, objects = crate.modules(FINAL), crate.modules(OBJECT)
        built = Path(crate.out_dir).parent
        sources = tuple(file for file in crate.sources if not file.is_relative_to(built))
        for module, before in crate.modules(stage).items():
            if unit := wanted.get(module):
                files = (finals.get(module), objects.get(module))
                yield CodegenUnit(
                    replace(
                        unit,
                        level=crate.level,
                        llvm_options=crate.llvm_options,
                        profile=_profile(crate),
                    ),
                    *(compiler, module, crate.directory, crate.log, before),
                    *(files if unit.pre_link in (None, PreLink.NONE) else (None, None)),
                    sources=sources,
                )

    for crate in (crate for crate in crates if crate.is_captured):
        modules = list(crate.modules(BEFORE_OPTIMISING))
        own = {m: f"{labels[crate.stem]}-cgu.{number}" for number, m in enumerate(modules)}
        names |= own
        is_local = crate.lto is PreLink.NONE and bool(crate.modules(AFTER_IMPORTS))
        pre_link = PreLink.THIN if is_local else program.lto
        first = {m: replace(shared, name=name, pre_link=pre_link) for m, name in own.items()}
        units += made(crate, BEFORE_OPTIMISING, first)
        if is_local:
            local = replace(shared, stage=Stage.LINK, lto=PreLink.THIN, lto_is_local=True)
            if program.lto is not PreLink.NONE:
                local = replace(local, pre_link=program.lto)
            second = {m: replace(local, name=f"{name} (crate LTO)") for m, name in own.items()}
            units += made(crate, AFTER_IMPORTS, second)
    whole = replace(shared, stage=Stage.LINK, lto=program.lto)
    if program.lto is PreLink.THIN:
        second = {module: replace(whole, name=f"{name} (LTO)") for module, name in names.items()}
        units += made(program, AFTER_IMPORTS, second)
    elif program.lto is PreLink.FULL:
        merged = replace(whole, name=f"{labels[program.stem]} (LTO)")
        units += made(program, MERGED, dict.fromkeys(program.modules(MERGED), merged))
    return units


def with_siblings(made: CodegenUnit, units: Sequence[CodegenUnit]) -> CodegenUnit:
    alike = (u for u in units if (u.log, u.unit.stage) == (made.log, made.unit.stage))
    return replace(made, siblings=[other for other in alike if other is not made])


def _profile(crate: Crate) -> ProfileUse:
    if "profile-use" in crate.options:
        return ProfileUse.INSTRUMENTATION
    return ProfileUse.GENERATE if "profile-generate" in crate.options else ProfileUse.NONE


def _labels(crates: Sequence[Crate]) -> dict[str, str]:
    """By stem, each crate's name, with whatever tells it from a namesake."""
    labels = {crate.stem: crate.name for crate in crates}
    for longer in ("{0.name}-{0.types[0]}", "{0.name}-{0.version}", "{0.stem}"):
        counts = Counter(labels.values())
        labels |= {c.stem: longer.format(c) for c in crates[1:] if counts[labels[c.stem]] > 1}
    return {stem: printable(label) for stem, label in labels.items()}
