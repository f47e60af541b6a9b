"""Finds the calls that were inlined before LLVM saw a module, by their traces in its debug info."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from explorer.ir.module import Module
from explorer.model.records import Frame
from explorer.model.remarks.remark import Location

_INLINED = re.compile(r"scope: !(\d+), inlinedAt: !(\d+)")


class InlinedCall(NamedTuple):
    caller: str
    callee: str
    callee_location: Location
    location: Location
    chain: tuple[Frame, ...]
    """From the function whose source has the call, out to the caller."""


def inlined_calls(module: Module) -> Iterator[InlinedCall]:
    """Each inlined call that left an instruction, outer calls before those within them."""
    debug, callees = module.debug, {}
    for text in debug.nodes.values():
        if found := _INLINED.search(text):
            callees[found[2]] = found[1]
    chains: dict[str, tuple[Frame, ...]] = {}
    for node, scope in callees.items():
        pending = []
        at: str | None = node
        while at is not None and at not in chains and at not in pending:
            pending.append(at)
            at = debug.call_position(at).inlined_at
        chain = chains.get(at or "", ())
        for at in reversed(pending):
            place, (holder, start) = debug.call_position(at).location, debug.holder_of(at)
            frame = Frame(holder, max(place.line - start.line, 0), place.column, 0)
            chains[at] = chain = (frame, *chain)
            if at in callees:
                inner = debug.function_of(scope if at == node else callees[at])
                yield InlinedCall(chain[-1].function, *inner, place, chain)
