"""Writes decisions as an LLVM inline replay file."""

import polars as pl

from explorer.model.errors import InputError
from explorer.model.records import Frame, Origin
from explorer.model.remarks.remark import replay_line


def replay_text(decisions: pl.DataFrame) -> bytes:
    """The replay file, with one line for each inline that the compiler made.

    LLVM matches a line by callee and chain, which refusals and calls without a location lack.
    """
    inlines = decisions.filter(
        "inlined", pl.col("chain").list.len() > 0, origin=Origin.COMPILER.value
    )
    if inlines.is_empty():
        raise InputError(
            "there are no inlines by the compiler, with their locations, to replay",
            next_step="Give source, or IR or remarks with debug info, in which a call is inlined.",
        )
    rows = inlines.select("inliner", "caller", "callee", "chain").rows()
    return "".join(
        replay_line(inliner, caller, callee, (Frame(**frame) for frame in chain))
        for inliner, caller, callee, chain in rows
    ).encode()
