"""Tabulates a remarks file, for which there is no IR to tell whose call each remark is about."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

import polars as pl

from explorer.engine.job import Job
from explorer.engine.recorded.scan import Scan, ScannedFile
from explorer.engine.remarks.judgement_table import indices, judgement_table, places
from explorer.model.errors import InputError, Notice
from explorer.model.input_kind import InputKind
from explorer.model.schemas import CALLS, FUNCTIONS, UnitTables, table
from explorer.model.settings import Level, Settings, Unit
from explorer.readers.remarks.forms import Form
from explorer.readers.unpacking import Plain
from explorer.toolchain.processes.workspace import Workspace


def read_unit(job: Job) -> UnitTables:
    stated = _stated_unit(job.name, job.settings, job.tools)
    job.progress("reading remarks")
    (tables,) = _tabulated(job.scanners.scan(job.path, job.name), stated, [job.name] * job.is_cut)
    return tables


def read_units(job: Job, files: Mapping[str, Plain]) -> list[UnitTables]:
    """The tables of small files, with the settings of one's job. A doubtful file is left out."""
    stated = _stated_unit(job.name, job.settings, job.tools)
    job.progress("reading remarks")
    found = job.scanners.scan_together([(file.path, name) for name, file in files.items()])
    return list(_tabulated(found, stated, {name for name, file in files.items() if file.is_cut}))


def _tabulated(found: Scan, stated: Unit, cut: Container[str]) -> Iterator[UnitTables]:
    """Each file's tables. They are slices of one, since a table takes milliseconds to make."""
    files, calls = found.files, table(CALLS, [])
    units = _repeated(files, [file.remarks for file in files])
    judgements = judgement_table(units, found.remarks, found.holders)
    if found.undone:
        judgements = judgements.with_columns(judgements["stands"].scatter(found.undone, False))
    functions = function_table(found)
    first_remark = first_function = 0
    for file in files:
        # Asking LLVM to print its refusals makes it count costs in full.
        options = stated.llvm_options + ("-inline-cost-full",) * (file.form is Form.TEXT)
        yield UnitTables(
            replace(stated, name=file.name, llvm_options=options, profile=file.profile),
            tuple(_notices(file, is_cut=file.name in cut)),
            judgements.slice(first_remark, file.remarks),
            calls,
            functions.slice(first_function, file.functions),
            left_out=(file.name,) if file.name in cut or file.notices else (),
        )
        first_remark += file.remarks
        first_function += file.functions


def _repeated(files: Sequence[ScannedFile], counts: Sequence[int]) -> pl.Series:
    """Each file's name, as often as its count says."""
    ends = pl.Series(counts, dtype=pl.Int64).cum_sum()
    numbers = ends.search_sorted(pl.int_range(sum(counts), eager=True), "right")
    return pl.Series([file.name for file in files], dtype=pl.String)[numbers]


def function_table(found: Scan) -> pl.DataFrame:
    symbols = pl.Series(list(found.remarks.symbols), dtype=pl.String)
    known = places(found.starts, ("file", "line", "column")).select(
        "file",
        "line",
        unit=_repeated(found.files, [file.functions for file in found.files]),
        symbol=symbols[indices(found.functions)],
        defined=pl.Series(found.have_bodies, dtype=pl.Boolean),
    )
    return pl.concat([FUNCTIONS.to_frame(), known], how="diagonal", rechunk=True)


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


def damage_notices(file: ScannedFile, *, is_cut: bool) -> Iterator[Notice]:
    if is_cut:
        yield Notice(
            file.name,
            "the compressed file is cut or damaged; every whole record before that was loaded",
            "Compress or copy it again for the missing decisions.",
        )
    yield from file.notices


def _notices(file: ScannedFile, *, is_cut: bool) -> Iterator[Notice]:
    yield from damage_notices(file, is_cut=is_cut)
    if not file.remarks:
        yield Notice(
            file.name,
            "this file holds no inlining remarks",
            "The unit may have no calls, or was built at -O0. A ThinLTO link writes its remarks "
            "to the numbered files beside this one.",
        )
    elif not file.has_locations:
        yield Notice(
            file.name,
            "these remarks have no locations, so a function's calls to one callee form one site",
            "Compile with -gline-tables-only, or give the IR itself.",
        )
