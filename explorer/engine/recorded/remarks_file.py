"""Tabulates a remarks file, for which there is no IR to tell whose call each remark is about."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from explorer.engine.job import Job
from explorer.engine.recorded.scan import Scan
from explorer.engine.remarks.judgement_table import indices, judgement_table, places
from explorer.model.errors import InputError, Notice
from explorer.model.input_kind import InputKind
from explorer.model.records import Inliner
from explorer.model.schemas import CALLS, FUNCTIONS, UnitTables, table
from explorer.model.settings import Level, ProfileUse, Settings, Unit
from explorer.readers.remarks.forms import Form
from explorer.toolchain.processes.workspace import Workspace


def read_unit(job: Job) -> UnitTables:
    name = job.name
    unit = _stated_unit(name, job.settings, job.tools)
    job.progress("reading remarks")
    found = job.scanners.scan(job.path, name)
    judgements = judgement_table(name, found.remarks, found.holders)
    if found.undone:
        judgements = judgements.with_columns(judgements["stands"].scatter(found.undone, False))
    if found.form is Form.TEXT:  # Asking LLVM to print its refusals makes it count costs in full.
        unit = replace(unit, llvm_options=(*unit.llvm_options, "-inline-cost-full"))
    if (judgements["inliner"] == Inliner.SAMPLE_LOADER.value).any():
        unit = replace(unit, profile=ProfileUse.SAMPLE)
    elif judgements["hotness"].count():
        unit = replace(unit, profile=ProfileUse.INSTRUMENTATION)
    return UnitTables(
        unit,
        (*cut_notice(job), *found.notices, *_notices(name, judgements)),
        judgements,
        table(CALLS, []),
        function_table(name, found, judgements),
        left_out=(name,) if job.is_cut or found.notices else (),
    )


def function_table(unit: str, found: Scan, judgements: pl.DataFrame) -> pl.DataFrame:
    """The FUNCTIONS table, in the order in which the remarks first name them."""
    remarks = found.remarks
    caller, callee = indices(remarks.caller), indices(remarks.callee)
    with_body = pl.concat([caller, callee.filter(judgements["remark"] != "NoDefinition")])
    named = pl.select(pl.concat_arr(pl.lit(caller), pl.lit(callee))).to_series().explode()
    numbers = named.drop_nulls().unique(maintain_order=True)
    starts = places(map(found.definitions.get, numbers.to_list()), ("file", "line", "column"))
    known = pl.DataFrame(
        {
            "symbol": pl.Series(list(remarks.symbols), dtype=pl.String)[numbers],
            "defined": numbers.is_in(with_body.implode()),
            **starts["file", "line"].to_dict(),
        }
    )
    rows = pl.concat([FUNCTIONS.to_frame(), known], how="diagonal")
    return rows.with_columns(unit=pl.lit(unit))


def _stated_unit(name: str, settings: Settings, tools: Workspace) -> Unit:
    """The unit as the options describe it: nothing is compiled, so they state how it was made."""
    if settings.passes:
        raise InputError(
            "--passes has nothing to run on: this is a remarks file",
            place=name,
            next_step="Give the source or the IR, or leave --passes out.",
        )
    unit = Unit(name, InputKind.REMARKS, level=settings.level)
    if not settings.flags and not settings.target:
        return unit
    from explorer.engine.llvm.target_probe import measure_scale
    from explorer.engine.llvm.unoptimised_ir import NO_INPUT, configured
    from explorer.toolchain.llvm.discovery import find_compiler

    compiler = find_compiler(settings.llvm, tools)
    invocation = configured(compiler, settings, tools, None).invocation(NO_INPUT)
    return replace(
        unit,
        level=None if invocation.level is Level.O0 else invocation.level,
        llvm_options=invocation.llvm_options,
        pre_link=invocation.pre_link if any("lto" in flag for flag in settings.flags) else None,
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


def cut_notice(job: Job) -> Iterator[Notice]:
    if job.is_cut:
        yield Notice(
            job.name,
            "the compressed file is cut or damaged; every whole record before that was loaded",
            "Compress or copy it again for the missing decisions.",
        )
