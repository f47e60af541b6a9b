"""Runs the optimiser on a module, and tabulates what its inliners did."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import polars as pl

from explorer.engine.llvm.attribute_conflicts import conflicts
from explorer.engine.llvm.calls.matching import Matching
from explorer.engine.llvm.calls.tables import Written, tabulate
from explorer.engine.llvm.compilation import Compilation
from explorer.engine.llvm.gpu.missing_features import missing_feature_notices
from explorer.engine.llvm.optimiser_runs import OptimiserRuns
from explorer.engine.llvm.profile.loader_setup import health_notices
from explorer.engine.llvm.profile.loader_trace import loader_run, with_loader_rows
from explorer.ir.assembly import Assembly
from explorer.model.errors import Notice
from explorer.model.input_kind import InputKind
from explorer.model.json_cells import to_cell
from explorer.model.levels import Level
from explorer.model.observed.attribute_conflicts import CONFLICT_REASONS
from explorer.model.remarks.remark import Remark
from explorer.model.schemas import JUDGEMENTS, UnitTables, table
from explorer.model.settings import ProfileUse


def decide(compilation: Compilation) -> UnitTables:
    job, prepared = compilation.job, compilation.prepared
    with ThreadPoolExecutor(1) as meanwhile:
        written = meanwhile.submit(
            Written.of, prepared.module, prepared.tags.calls, prepared.guards
        )
        result = compilation.optimised()
    job.progress("matching decisions to calls")
    unit, read = compilation.unit_as_run(), compilation.read(result.remarks)
    matching = Matching(prepared.tags, read.remarks)
    optimised = compilation.final_module
    notices = [*prepared.notices, *read.notices, *compilation.policy_notices(read.remarks)]
    if job.settings.processor:
        notices += missing_feature_notices(compilation, optimised)
    tables = UnitTables(
        unit, tuple(notices), *tabulate(unit, written.result(), matching, optimised)
    )
    tables = with_conflicts(tables, compilation, read.remarks)
    if unit.profile is ProfileUse.SAMPLE:
        dumps = [dump.module for dump in result.dumps]
        return _with_loader(tables, compilation, matching, dumps)
    return tables


def with_conflicts(
    tables: UnitTables, compilation: OptimiserRuns, remarks: Sequence[Remark]
) -> UnitTables:
    """The tables, with the cause of each conflict of attributes."""
    if not (found := conflicts(compilation, remarks)):
        return tables
    keys, added = ("caller", "callee"), ("note", "missing_features", "lifts", "conflict")
    causes = table(
        pl.Schema({name: JUDGEMENTS[name] for name in (*keys, *added)}),
        (
            (*pair, c.cause, list(c.missing_features), list(c.lifts), to_cell(c))
            for pair, c in found.items()
        ),
    )
    is_forced = pl.col("remark") == "AlwaysInline"
    applies = is_forced | pl.col("reason").is_in(CONFLICT_REASONS)
    rows = (
        tables.judgements.drop(added)
        .join(causes, on=keys, how="left", maintain_order="left")
        .with_columns(pl.when(applies).then(pl.col(name)) for name in added)
    )
    forced = rows.filter(is_forced).drop_nulls("missing_features").unique(keys, maintain_order=True)
    notices = (
        Notice(
            f"{file}:{line}" if line else tables.unit.name,
            f"`always_inline` forced {callee} into {caller}, which lacks {' '.join(missing)}",
            "Code generation can fail, or use instructions that the processor lacks. "
            f"Give {caller} those features.",
        )
        for file, line, caller, callee, missing in forced.select(
            "file", "line", *keys, "missing_features"
        ).iter_rows()
        if missing
    )
    warning = pl.format("It was forced in although {}.", "note")
    rows = rows.with_columns(note=pl.when(is_forced).then(warning).otherwise("note"))
    return replace(
        tables, judgements=rows.select(JUDGEMENTS.names()), notices=(*tables.notices, *notices)
    )


def _with_loader(
    tables: UnitTables,
    compilation: Compilation,
    matching: Matching,
    dumps: Sequence[Assembly],
) -> UnitTables:
    job, prepared, unit = compilation.job, compilation.prepared, tables.unit

    def only(message: str, next_step: str) -> UnitTables:
        return replace(tables, notices=(*tables.notices, Notice(job.name, message, next_step)))

    if job.profile is None or prepared.samples is None:
        return only(
            "a profile among the flags is used, but its loader's refusals are not worked out",
            "Name the profile with -p.",
        )
    if len(dumps) < 2 or unit.level is Level.O0:
        return only("at this level the profile decides no inlining", "Pass -O1 or more.")
    from explorer.inliners.sample_loader import refusals

    job.progress("working out the loader's refusals")
    model = refusals.explain_loader if job.settings.explains_loader else refusals.report_only
    findings = model(
        loader_run(
            job.profile,
            prepared.samples,
            prepared.clang,
            unit,
            matching,
            prepared.assembly,
            dumps,
        )
    )
    source = job.path if job.kind is InputKind.SOURCE else None
    return replace(
        tables,
        unit=replace(unit, report=findings.report),
        notices=(*tables.notices, *health_notices(findings.report, source, job.profile)),
        judgements=with_loader_rows(tables.judgements, tables.calls, findings),
    )
