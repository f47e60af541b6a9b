"""Weights the branches that lead to a call, as `__builtin_expect` would."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from explorer.ir.control_flow import ControlFlow
from explorer.ir.indexing import block_starts, body_blocks
from explorer.ir.lexer import NAME
from explorer.ir.module import Module, Replacement

_LIKELY, _UNLIKELY = 2000, 1
_BRANCH = re.compile(rf"\n  (br|switch) (i\d+) (%{NAME})(,.*)\Z", re.DOTALL)
_WEIGHTS = re.compile(r", !prof !\d+")


def weighted_branches(module: Module, call_index: int) -> Iterator[Replacement]:
    call = module.calls[call_index]
    header_end = module.functions[call.caller].header[1]
    blocks = body_blocks(module.text, header_end)
    starts = block_starts(blocks, header_end)
    own = bisect_right(starts, call.span[0]) - 1
    for number, leads in ControlFlow(blocks).choices_on_the_way_to(own).items():
        if branch := _BRANCH.search(blocks[number]):
            opcode, kind, condition, rest = branch.groups()
            weights = ", ".join(f"i32 {_LIKELY if lead else _UNLIKELY}" for lead in leads)
            # The idle cast hides the condition from the pass that lowers the source's own
            # `__builtin_expect`, which would overwrite the weights.
            copy = f"%.likely.{number}"
            yield Replacement(
                starts[number] + branch.start(),
                starts[number] + branch.end(),
                f"\n  {copy} = bitcast {kind} {condition} to {kind}\n  {opcode} {kind} {copy}"
                f'{_WEIGHTS.sub("", rest)}, !prof !{{!"branch_weights", {weights}}}',
            )
