"""Tabulates a remarks file, for which there is no IR to tell whose call each remark is about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from explorer.engine.holders import definitions_in, holding_functions, standing
from explorer.engine.rows import judgement_table
from explorer.model.errors import InputError, Notice
from explorer.model.remark import Location, Remark
from explorer.model.schemas import CALLS, FUNCTIONS, UnitTables, table
from explorer.model.settings import InputKind, Level, ProfileUse, Progress, Settings, Unit
from explorer.readers.files import mapped
from explorer.readers.remarks import Form, read_any_remarks
from explorer.toolchain.process import Workspace


def read_unit(
    path: Path, name: str, settings: Settings, tools: Workspace, progress: Progress
) -> UnitTables:
    unit = _stated_unit(name, settings, tools)
    progress("reading remarks")
    with mapped(path, name) as data:
        form, read = read_any_remarks(data, name)
    if form is Form.TEXT:  # Asking LLVM to print its refusals makes it count each cost in full.
        unit = replace(unit, llvm_options=(*unit.llvm_options, "-inline-cost-full"))
    remarks = read.remarks
    if any(remark.hotness is not None for remark in remarks):
        unit = replace(unit, profile=ProfileUse.INSTRUMENTATION)
    progress("matching decisions to calls")
    definitions = definitions_in(remarks)
    functions = list(holding_functions(remarks, definitions))
    return UnitTables(
        unit,
        (*read.notices, *_notices(name, remarks)),
        judgement_table(name, remarks, functions, standing(remarks, functions)),
        table(CALLS, []),
        table(FUNCTIONS, _function_rows(name, remarks, definitions)),
    )


def _stated_unit(name: str, settings: Settings, tools: Workspace) -> Unit:
    """Nothing is compiled, so the options state how the remarks were made."""
    if settings.passes:
        raise InputError(
            "--passes has nothing to run on: this is a remarks file",
            place=name,
            next_step="Give the source or the IR, or leave --passes out.",
        )
    unit = Unit(name, InputKind.REMARKS, level=settings.level)
    if not settings.flags and not settings.target:
        return unit
    from explorer.engine.start import NO_INPUT, configured
    from explorer.engine.target_probe import measure_scale
    from explorer.toolchain.discovery import find_compiler

    compiler = find_compiler(settings.llvm, tools)
    invocation = configured(compiler, settings, tools, None).invocation(NO_INPUT)
    return replace(
        unit,
        level=None if invocation.level is Level.O0 else invocation.level,
        llvm_options=invocation.llvm_options,
        target=settings.target and invocation.triple,
        scale=measure_scale(compiler, invocation.triple, tools) if settings.target else None,
    )


def _notices(name: str, remarks: Sequence[Remark]) -> Iterator[Notice]:
    if not remarks:
        yield Notice(
            name,
            "this file holds no inlining remarks",
            "The unit may have no calls, or was built at -O0. A ThinLTO link writes its remarks "
            "to the numbered files beside this one.",
        )
    elif not any(remark.location for remark in remarks):
        yield Notice(
            name,
            "these remarks have no locations, so a function's calls to one callee form one site",
            "Compile with -gline-tables-only, or give the IR itself.",
        )


def _function_rows(
    unit: str, remarks: Sequence[Remark], definitions: Mapping[str, Location]
) -> Iterator[tuple[object, ...]]:
    defined: dict[str, bool] = {}
    for remark in remarks:
        defined[remark.caller] = True
        defined[remark.callee] = defined.get(remark.callee) or remark.name != "NoDefinition"
    for symbol, has_body in defined.items():
        file, line, _ = definitions.get(symbol) or (None, None, None)
        yield unit, symbol, has_body, None, None, file, line, None, None, None
