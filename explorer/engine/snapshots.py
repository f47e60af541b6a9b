"""Catches the module as the inliner found it, shortly before a decision."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from explorer.engine.compilation import Compilation
from explorer.model.records import Inliner
from explorer.model.remark import Remark
from explorer.readers.remarks_yaml import read_remarks
from explorer.toolchain.clang import Watch

# The remarks that every version prints, and how to know them in its output.
_PRINTED = ("Inlined", "AlwaysInline", "TooCostly", "NeverInline")
_PRINTED_LINE = re.compile(r"^remark: .*' (?:not )?inlined into '", re.MULTILINE)


@dataclass(frozen=True)
class Moment:
    number: int
    """That of its remark among the cost model's."""
    remark: Remark
    module: str
    earlier: tuple[Remark, ...]
    """What the inliner decided between that module and this remark."""


def moments(compilation: Compilation, callers: Sequence[str]) -> Iterator[Moment]:
    """Every decision that the cost model makes in these functions."""
    watched = [name for name in callers if name and "," not in name]  # A comma parts the names.
    if not watched:
        return
    result = compilation.optimise(Watch(inlining_into=watched))
    remarks = read_remarks(result.remarks, compilation.job.name).remarks
    own = [remark for remark in remarks if remark.inliner is Inliner.COST_MODEL]
    printed = [number for number, remark in enumerate(own) if remark.name in _PRINTED]
    # A dump has no number of its own: its place among the remarks tells when it was made.
    parts = [f"\n{result.before_dumps}", *result.dumps]
    ends = [_module_end(part) for part in parts]
    counts = [
        sum("to match profiling context" not in line for line in _printed_lines(part[end:]))
        for part, end in zip(parts, ends, strict=True)
    ]
    if sum(counts) != len(printed):
        return
    for dump, end, first, count in zip(
        result.dumps, ends[1:], accumulate(counts), counts[1:], strict=False
    ):
        module, numbers = dump[:end], printed[first : first + count]
        for at, number in enumerate(numbers):
            if own[number].caller in watched and own[number].cost is not None:
                yield Moment(number, own[number], module, tuple(own[n] for n in numbers[:at]))


def _module_end(dump: str) -> int:
    end = dump.find("\nremark: ")
    return len(dump) if end < 0 else end


def _printed_lines(text: str) -> Iterator[str]:
    return filter(_PRINTED_LINE.match, text.split("\n"))
