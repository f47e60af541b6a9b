"""Tabulates nvcc's log, in which a call is judged several times and the last word counts."""

import polars as pl

from explorer.engine.job import Job
from explorer.engine.recorded.remarks_file import damage_notices, function_table
from explorer.engine.recorded.scan import with_source_functions
from explorer.engine.remarks.judgement_table import judgement_table
from explorer.model.errors import Notice
from explorer.model.input_kind import InputKind
from explorer.model.observed.nvcc import PUT_OFF
from explorer.model.schemas import CALLS, UnitTables, table
from explorer.model.settings import Unit
from explorer.model.text import counted
from explorer.readers.files import mapped
from explorer.readers.gpu.nvcc_log import read_nvcc_log
from explorer.readers.remarks.forms import Form

_SITE = ("function", "callee", "file", "line", "column")


def read_unit(job: Job) -> UnitTables:
    name = job.name
    job.progress("reading nvcc's remarks")
    with mapped(job.path, name) as data:
        found = with_source_functions(name, Form.TEXT, *read_nvcc_log(data, name))
    is_put_off = pl.col("reason").eq_missing(PUT_OFF)
    is_settled = (~is_put_off).any().over(_SITE)
    is_inlined_later = pl.col("inlined").last().over("caller", *_SITE)
    judgements = judgement_table(name, found.remarks, found.holders).with_columns(
        stands=~pl.col("inlined") & ~is_inlined_later & ~(is_put_off & is_settled)
    )
    notices = list(damage_notices(found.files[0], is_cut=job.is_cut))
    left_out = (name,) if notices else ()
    if open_ended := judgements.filter("stands", is_put_off).n_unique(_SITE):
        message = f"nvcc puts off {counted(open_ended, 'call')}, and the log has no later word"
        step = "They are listed as not inlined, but nvcc inlines most of them without a remark."
        notices.append(Notice(name, message, step))
    return UnitTables(
        Unit(name, InputKind.NVCC_LOG, compiler="decided by nvcc, not by LLVM's own inliner"),
        tuple(notices),
        judgements,
        table(CALLS, []),
        function_table(found),
        left_out=left_out,
    )
