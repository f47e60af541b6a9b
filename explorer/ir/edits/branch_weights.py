"""Weights the branches that lead to a call, as `__builtin_expect` would."""

import re
from collections.abc import Iterator

from explorer.ir.control_flow import Body
from explorer.ir.lexer import NAME, Replacement
from explorer.ir.module import Module
from explorer.ir.records import Call

_LIKELY, _UNLIKELY = 2000, 1
_BRANCH = re.compile(rf"\n  (br|switch) (i\d+) (%{NAME})(,.*)\Z", re.DOTALL)
_WEIGHTS = re.compile(r", !prof !\d+")


def weighted_branches(module: Module, call: Call) -> Iterator[Replacement]:
    body = Body(module._text, module.functions[call.caller])
    own = body.block_at(call.span[0])
    for number, leads in body.control_flow().choices_on_the_way_to(own).items():
        if branch := _BRANCH.search(body.blocks[number]):
            opcode, kind, condition, rest = branch.groups()
            weights = ", ".join(f"i32 {_LIKELY if lead else _UNLIKELY}" for lead in leads)
            # The idle cast hides the condition from the pass that lowers the source's own
            # `__builtin_expect`, which would overwrite the weights.
            copy = f"%.likely.{number}"
            yield Replacement(
                body.starts[number] + branch.start(),
                body.starts[number] + branch.end(),
                f"\n  {copy} = bitcast {kind} {condition} to {kind}\n  {opcode} {kind} {copy}"
                f'{_WEIGHTS.sub("", rest)}, !prof !{{!"branch_weights", {weights}}}',
            )
