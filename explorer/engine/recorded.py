"""Tabulates a remarks file, for which there is no IR to tell whose call each remark is about."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, compress

import polars as pl

from explorer.engine.job import Job
from explorer.engine.rows import judgement_table
from explorer.engine.scan import Scan
from explorer.engine.scanners import Scanners
from explorer.model.errors import InputError, Notice
from explorer.model.schemas import CALLS, FUNCTIONS, UnitTables, table
from explorer.model.settings import InputKind, Level, ProfileUse, Settings, Unit
from explorer.readers.remarks import Form
from explorer.toolchain.process import Workspace


def read_unit(job: Job, tools: Workspace, scanners: Scanners) -> UnitTables:
    name = job.name
    unit = _stated_unit(name, job.settings, tools)
    job.progress("reading remarks")
    found = scanners.scan(job.path, name)
    judgements = judgement_table(name, found.remarks, found.holders)
    if found.undone:
        judgements = judgements.with_columns(judgements["stands"].scatter(found.undone, False))
    if found.form is Form.TEXT:  # Asking LLVM to print its refusals makes it count costs in full.
        unit = replace(unit, llvm_options=(*unit.llvm_options, "-inline-cost-full"))
    if judgements["hotness"].count():
        unit = replace(unit, profile=ProfileUse.INSTRUMENTATION)
    return UnitTables(
        unit,
        (*_cut_notice(job), *found.notices, *_notices(name, judgements)),
        judgements,
        table(CALLS, []),
        table(FUNCTIONS, _function_rows(name, found)),
    )


def _function_rows(unit: str, found: Scan) -> Iterator[tuple[object, ...]]:
    remarks = found.remarks
    tells_of_body = [outcome.name != "NoDefinition" for outcome in remarks.outcomes]
    defined = {
        *remarks.caller,
        *compress(remarks.callee, map(tells_of_body.__getitem__, remarks.outcome)),
    }
    symbols = list(remarks.symbols)
    for at in dict.fromkeys(chain.from_iterable(zip(remarks.caller, remarks.callee, strict=True))):
        file, line, _ = found.definitions.get(at) or (None, None, None)
        yield unit, symbols[at], at in defined, None, None, file, line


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


def _notices(name: str, judgements: pl.DataFrame) -> Iterator[Notice]:
    if judgements.is_empty():
        yield Notice(
            name,
            "this file holds no inlining remarks",
            "The unit may have no calls, or was built at -O0. A ThinLTO link writes its remarks "
            "to the numbered files beside this one.",
        )
    elif not judgements["line"].count():
        yield Notice(
            name,
            "these remarks have no locations, so a function's calls to one callee form one site",
            "Compile with -gline-tables-only, or give the IR itself.",
        )


def _cut_notice(job: Job) -> Iterator[Notice]:
    if job.is_cut:
        yield Notice(
            job.name,
            "the compressed file is cut or damaged; every whole record before that was loaded",
            "Compress or copy it again for the missing decisions.",
        )
