"""Finds the functions that the OpenMP runtime calls on the program's behalf."""

import re

from explorer.ir.module import Module
from explorer.ir.records import Call

_STARTS_REGION = re.compile(
    r"__kmpc_(?:fork_(?:call(?:_if)?|teams)|parallel_\w+|omp_(?:target_)?task_alloc"
    r"|(?:distribute_)?(?:for_)?static_loop_\w+)"
)


def regions_started(module: Module, call: Call) -> list[str]:
    """The outlined function, and on a GPU its wrapper too, among a call's arguments."""
    if not _STARTS_REGION.fullmatch(call.callee or ""):
        return []
    named = dict.fromkeys(module.globals_in_call(call))
    return [n for n in named if n != call.callee and n in module.functions]
