"""Dumps the module as the inliner found it, shortly before a decision."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from explorer.engine.llvm.optimiser_runs import OptimiserRuns
from explorer.ir.assembly import Assembly
from explorer.model.records import Inliner
from explorer.model.remarks.remark import Remark
from explorer.readers.remarks.yaml import read_remarks
from explorer.toolchain.llvm.ir_dumps import Watch

# The remarks that every version prints, and how to know them in its output.
_PRINTED = ("Inlined", "AlwaysInline", "TooCostly", "NeverInline")
_PRINTED_LINE = re.compile(
    r"^remark: (?!.*' to match profiling context).*' (?:not )?inlined into '", re.MULTILINE
)


@dataclass(frozen=True)
class Moment:
    """A decision, with the last dump before it."""

    number: int
    """The position of its remark among the cost model's."""
    remark: Remark
    module: Assembly
    earlier: tuple[Remark, ...]
    """The inlines between that module and this remark."""


def moments(compilation: OptimiserRuns, callers: Sequence[str]) -> Iterator[Moment]:
    """Every decision that the cost model makes in these functions."""
    watched = [name for name in callers if name and "," not in name]  # A comma parts the names.
    if not watched:
        return
    result = compilation.optimise(Watch(inlining_into=watched))
    remarks = read_remarks(result.remarks, compilation.job.name).remarks
    own = [remark for remark in remarks if remark.inliner is Inliner.COST_MODEL]
    printed = [number for number, remark in enumerate(own) if remark.name in _PRINTED]
    # A dump has no number of its own: its place among the remarks tells when it was made.
    texts = [result.printed_first, *(dump.printed_after for dump in result.dumps)]
    ends = list(accumulate(len(_PRINTED_LINE.findall(text)) for text in texts))
    if ends[-1] != len(printed):
        return
    for dump, (first, last) in zip(result.dumps, pairwise(ends), strict=True):
        earlier: list[Remark] = []
        for number in printed[first:last]:
            remark = own[number]
            if remark.caller in watched and remark.cost is not None:
                yield Moment(number, remark, dump.module, tuple(earlier))
            earlier += [remark] if remark.inlined else []
