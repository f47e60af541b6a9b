"""Turns a remark into a row of the judgements table."""

from explorer.model.records import Origin
from explorer.model.remark import Location, Remark


def judgement_row(
    unit: str,
    remark: Remark,
    *,
    function: str,
    written_at: Location | None,
    ordinal: int,
    call: int | None,
    stands: bool,
) -> tuple[object, ...]:
    chain = [
        {
            "function": frame.function,
            "line_offset": frame.line_offset,
            "column": frame.column,
            "discriminator": frame.discriminator,
        }
        for frame in remark.chain
    ]
    return (
        *(unit, remark.caller, remark.callee, remark.inlined, remark.inliner.value, remark.name),
        *(remark.reason, remark.cost, remark.threshold),
        *(remark.location or (None, None, None)),
        *(chain, remark.hotness, function, *(written_at or (None, None, None))),
        *(ordinal, call, stands, Origin.COMPILER.value, True, None, None),
        *(None, None, None),
    )
