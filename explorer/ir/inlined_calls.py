"""Finds the calls that were inlined before LLVM saw a module, by their traces in its debug info."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from explorer.ir.module import Module
from explorer.model.records import Frame
from explorer.model.remarks.remark import Location

_LOCATION = re.compile(r"(?:distinct )?!DILocation\([^!]*!(\d+)(?:, inlinedAt: !(\d+))?")


class InlinedCall(NamedTuple):
    caller: str
    callee: str
    callee_location: Location
    location: Location
    chain: tuple[Frame, ...]
    """From the function whose source has the call, out to the caller."""


def inlined_calls(
    module: Module, is_wanted: Callable[[str], bool] = lambda file: True
) -> list[InlinedCall]:
    """The inlined calls that left an instruction, outer ones first.

    A call is left out if neither the file of its function nor that of its callee `is_wanted`.
    """
    debug, function_of = module.debug, cache(module.debug.function_of)
    # Of each location its scope, and of each that something was inlined at, the callee's.
    scopes, callees, outer = {}, {}, {}
    for node, text in debug.nodes.items():
        if found := _LOCATION.match(text):
            scopes[node] = found[1]
            if found[2]:
                callees[found[2]], outer[node] = found[1], found[2]

    @cache
    def chain_at(node: str) -> tuple[Frame, ...]:
        place, (holder, start) = debug.call_position(node).location, function_of(scopes[node])
        frame = Frame(holder, max(place.line - start.line, 0), place.column, 0)
        return (frame, *(chain_at(outer[node]) if node in outer else ()))

    calls = []
    for node, scope in callees.items():
        callee, start = function_of(scope)
        if is_wanted(start.file) or is_wanted(function_of(scopes[node])[1].file):
            chain, place = chain_at(node), debug.call_position(node).location
            calls.append(InlinedCall(chain[-1].function, callee, start, place, chain))
    return sorted(calls, key=lambda call: len(call.chain))
